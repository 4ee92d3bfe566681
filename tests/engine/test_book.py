import random
from functools import reduce

import pytest
from samples import game_of

from uttt_qt.cli import main
from uttt_qt.coach import evidence
from uttt_qt.coach.review import review_game
from uttt_qt.engine import book
from uttt_qt.engine.analysis import analyse
from uttt_qt.engine.book import book_line, book_path, book_ranking, read_book
from uttt_qt.engine.engine import Engine
from uttt_qt.engine.levels import Level, choose_move
from uttt_qt.engine.limits import Limits
from uttt_qt.lab.book import Scope, Searches, sound_positions
from uttt_qt.rules import Game, Position, Rules, format_position
from uttt_qt.rules.position import count_marks
from uttt_qt.rules.symmetry import SYMMETRIES, standard_form, twins, twins_of


@pytest.mark.parametrize("rules", book.RULES)
def test_it_has_every_position_to_four_plies_and_the_sound_lines_to_ten(rules):
    rows = read_book(book_path(rules)).rows
    marks = [sum(map(row[:-4].count, "xo")) for row in rows]
    assert [marks.count(plies) for plies in range(5)] == [1, 15, 102, 822, 6920]
    sound = sound_positions(read_book(book_path(rules)).lines, rules, Scope())
    assert {format_position(position) for position in sound} <= rows.keys()
    assert max(map(count_marks, sound)) == max(marks) == 10


def test_it_is_within_two_megabytes():
    assert sum(book_path(rules).stat().st_size for rules in book.RULES) <= 2_000_000


def test_each_move_has_a_legal_line_for_the_board_as_it_lies_and_is_worth_what_follows():
    rng = random.Random(1)
    for _game in range(25):
        position = Position(rules=rng.choice(book.RULES))
        while ranking := book_ranking(position):
            assert len(ranking.lines) == len(twins(position))
            move, symmetry = rng.choice(position.legal_moves), rng.choice(SYMMETRIES)
            line = book_line(position, move)
            assert (line.move, len(line.continuation)) == (move, book.LINE_PLIES - 1)
            assert book_line(symmetry.position(position), symmetry.move(move)).score == line.score
            reduce(Position.play, line.continuation, position := position.play(move))
            if after := book_ranking(position):
                assert after.best.score.value == -line.score.value


def test_other_rules_have_no_book_and_a_timer_makes_no_difference():
    assert book_ranking(Position(rules=Rules(clear_board=True))) is None
    assert book_ranking(Position(rules=Rules(turn_seconds=5))) == book_ranking(Position())
    assert book_ranking(Position(rules=Rules(most_boards=True))) != book_ranking(Position())


def test_early_verdicts_are_the_books_and_need_no_look(engine, monkeypatch):
    monkeypatch.setattr(evidence, "analyse", None)
    game = game_of("1-2 2-5 5-5 5-2")
    for finding in list(review_game(engine, game))[1:]:
        position, verdict = game.position_after(finding.index), finding.verdict
        assert verdict.played.score == book_line(position, verdict.played.move).score
        assert finding.evaluation.best.score == book_ranking(position).best.score


def test_the_command_makes_a_book_and_resumes(tmp_path, monkeypatch):
    words = [
        "lab",
        "book",
        str(tmp_path),
        "--nodes",
        "300",
        "--views",
        "2",
        "--all-plies",
        "1",
        "--sound-plies",
        "3",
    ]
    assert main([*words, "--threads", "2", "--output", str(tmp_path / "first.gz")]) == 0
    made, game = read_book(tmp_path / "first.gz"), Game()
    while lines := made.lines(game.position):
        game = game.play(lines[0].move)
    assert len(game.steps) == 4
    monkeypatch.setattr("uttt_qt.lab.book.analyse", None)
    assert main([*words, "--output", str(tmp_path / "again.gz")]) == 0
    assert (tmp_path / "again.gz").read_bytes() == (tmp_path / "first.gz").read_bytes()


def test_master_plays_from_the_book_only_in_a_hurry(engine):
    position, rng = game_of("5-5 5-1").position, random.Random(1)

    def choose(level, **limits):
        return choose_move(engine, position, level, rng, limits=Limits(**limits))

    hurried = choose(Level.MASTER, seconds=0.02)
    assert (hurried.nodes, hurried.best) == (0, book_ranking(position).best)
    assert choose(Level.MASTER, seconds=0.1, depth=2).nodes > 0
    assert choose(Level.MASTER, nodes=100).nodes > 0
    assert choose(Level.HARD, seconds=0.02).nodes > 0


def test_a_moves_score_is_the_mean_over_the_mirror_images(tmp_path):
    position, limits = game_of("5-5 5-2").position, Limits(nodes=5000)
    position = standard_form(position).position(position)
    ranked = Searches(tmp_path / "journal", 10_000, 2, 1).rank({position})[position]
    alone = [analyse(Engine(64), position, limits, view=v, rank_all=True).lines for v in (0, 1)]
    values = [{min(twins_of(position, it.move)): it.score.value for it in each} for each in alone]
    assert values[0] != values[1]
    assert {min(twins_of(position, it.move)): it.score.value for it in ranked} == {
        move: round((value + values[1][move]) / 2) for move, value in values[0].items()
    }
