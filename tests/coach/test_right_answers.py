"""A verdict rests on the position and the effort alone, and on enough evidence."""

import random
import statistics
from dataclasses import replace

import pytest
import referee
from effort import hurry_the_coach
from samples import EVERY_RULE_SET, ONE_GAME, endgames, game_of, open_positions, random_game

from uttt_qt.coach import evidence, words
from uttt_qt.coach.evaluations import Evaluation, Evaluations, evaluation_of, in_the_light_of
from uttt_qt.coach.hint import find_hint
from uttt_qt.coach.judge import judge
from uttt_qt.coach.lines import played_out
from uttt_qt.coach.looks import Comparison
from uttt_qt.coach.review import accuracy, review_game
from uttt_qt.coach.verdicts import Grade
from uttt_qt.engine.analysis import analyse
from uttt_qt.engine.levels import Level, choose_move
from uttt_qt.engine.limits import Limits
from uttt_qt.engine.scores import WIN, Line, Report, Score
from uttt_qt.rules import Game, Mark, Move, Penalty, Position, Rules, parse_position
from uttt_qt.rules.symmetry import SYMMETRIES

SHORT = Limits(nodes=5000)


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    hurry_the_coach(monkeypatch)
    monkeypatch.setattr(referee, "PROVED_MOVES", 3)


@pytest.mark.parametrize("number", range(1, 8))
def test_a_turned_or_mirrored_game_gets_the_same_verdicts_turned(engine, number):
    rules = replace(EVERY_RULE_SET[number - 1], turn_seconds=5, penalty=Penalty.LOSE_BOARD)
    game = game_of(ONE_GAME) if number == 1 else random_game(number, rules, 0.04, longest=60)
    symmetry = SYMMETRIES[number]
    turned = list(review_game(engine, symmetry.game(game)))
    referee.check_review(symmetry.game(game), turned)
    expected = [
        (f.verdict and f.verdict.turned(symmetry), f.stake) for f in review_game(engine, game)
    ]
    assert [(finding.verdict, finding.stake) for finding in turned] == expected


def test_a_position_and_its_mirror_images_get_the_same_figures_whatever_came_before(engine):
    for start in open_positions(game_of(ONE_GAME))[3::9]:
        first = analyse(engine, start, SHORT, rank_all=True).lines
        for symmetry in SYMMETRIES:
            engine.search(game_of(ONE_GAME).position, SHORT)
            again = analyse(engine, symmetry.position(start), SHORT, rank_all=True).lines
            assert [(line.move, line.score) for line in again] == [
                (symmetry.move(line.move), line.score) for line in first
            ]


def test_a_hint_does_not_depend_on_what_came_before(engine):
    starts = open_positions(game_of(ONE_GAME))[::6]
    forwards = [find_hint(engine, start) for start in starts]
    assert [find_hint(engine, start) for start in reversed(starts)] == forwards[::-1]


@pytest.mark.parametrize(("moves", "ideas"), [("", 15), ("5-5", 2), ("5-1", 6), ("5-2 2-1", 9)])
def test_moves_that_are_the_same_by_symmetry_get_one_line(engine, moves, ideas):
    assert len(analyse(engine, game_of(moves).position, SHORT, rank_all=True).lines) == ideas


def test_the_twin_of_the_best_move_is_the_best_move(engine):
    start = game_of("5-5").position
    grades = {judge(engine, start, Move(4, corner)).grade for corner in (0, 2, 6, 8)}
    assert grades == {Grade.BEST}


def test_a_move_that_keeps_a_solved_win_is_never_an_error(engine, monkeypatch):
    monkeypatch.undo()
    wins = [(start, right) for start, value, right in endgames() if value == "win"]
    grades = {judge(engine, start, move).grade for start, right in wins[:12] for move in right}
    assert grades == {Grade.BEST, Grade.GOOD}


def scripted(monkeypatch, start, figures):
    """Each look at `start`, and at the position after a move, finds the next of these pairs."""

    def look(_engine, position, _limits, *, view, **_how):
        best, played = figures[min(view, len(figures) - 1)]
        score = best if position == start else replace(played, value=-played.value)
        return Report((Line(position.legal_moves[-1], score),), 9, 1 + view, 0)

    monkeypatch.setattr(evidence, "analyse", look)


EVEN, BEHIND, AHEAD = Score(0), Score(-200), Score(400)


@pytest.mark.parametrize(
    ("figures", "grade"),
    [
        ([(EVEN, BEHIND)], Grade.MISTAKE),
        ([(EVEN, BEHIND), (EVEN, EVEN)], Grade.BEST),
        ([(EVEN, BEHIND), (EVEN, EVEN), (EVEN, BEHIND)], Grade.MISTAKE),
        ([(EVEN, Score(-60)), (EVEN, EVEN), (EVEN, BEHIND)], Grade.BEST),
        ([(BEHIND, EVEN), (BEHIND, AHEAD), (EVEN, BEHIND), (EVEN, EVEN)], Grade.BEST),
        ([(BEHIND, EVEN), (BEHIND, AHEAD), (EVEN, BEHIND), (EVEN, BEHIND)], Grade.MISTAKE),
        ([(Score(2500), AHEAD)], Grade.GOOD),
        ([(Score(2500), EVEN)], Grade.BLUNDER),
    ],
)
def test_a_move_is_blamed_only_when_two_looks_agree(engine, monkeypatch, figures, grade):
    start = game_of("5-2", Rules(clear_all=True)).position  # These rules have no book.
    scripted(monkeypatch, start, figures)
    assert judge(engine, start, Move(1, 0)).grade is grade


def test_late_in_a_game_a_loss_between_two_likely_draws_is_no_fault():
    best, played = Score(60, draw=0.85), Score(-10, draw=0.95)
    faults = [Comparison(cells, best, played).shows_a_fault for cells in (75, 40)]
    assert faults == [True, False]


def test_accuracy_tells_random_play_from_good_play(engine, monkeypatch):
    hurry_the_coach(monkeypatch, 2000)

    def played_at(level, seed):
        game, rng = Game(), random.Random(seed)
        while not game.outcome:
            game = game.play(choose_move(engine, game.position, level, rng).best.move)
        return game

    def mean(games):
        reviews = [list(review_game(engine, game)) for game in games]
        return statistics.fmean(accuracy(findings, mark) for findings in reviews for mark in Mark)

    assert mean(map(random_game, range(3))) < 0.35
    assert mean(played_at(Level.HARD, seed) for seed in range(3)) > 0.7


def test_the_best_founded_evaluation_is_kept():
    def at(effort, value, proven=False):
        return Evaluation(Line(Move(0, 0), Score(value, proven)), effort=effort)

    offers = [at(9, 1), at(7, 2), at(21, 3), at(3, WIN - 9, True), at(40, 5), at(1, WIN - 5, True)]
    known, kept = Evaluations(), []
    for offer in offers:
        known.offer(Position(), offer)
        kept.append(offers.index(known[Position()]))
    assert kept == [0, 0, 2, 3, 3, 5]


def test_one_moves_draw_is_not_the_positions():
    draw, unclear = Line(Move(0, 0), Score(0, True)), Line(Move(0, 1), Score(-30))
    assert evaluation_of(Report((draw,), 9, 1, 0)).best.score.is_proven_draw
    assert not evaluation_of(Report((draw, unclear), 9, 1, 0)).best.score.proven


def test_no_shallow_estimate_beats_a_better_founded_figure():
    start, best = game_of("5-2").position, Line(Move(1, 0), Score(10))
    ranked = [Line(Move(1, cell), Score(value)) for cell, value in ((4, 90), (2, 50), (1, -70))]
    shown = [(line.move.cell, line.score.value) for line in in_the_light_of(best, start, ranked)]
    assert shown == [(0, 10), (4, 10), (1, -70)]


@pytest.mark.parametrize(
    ("score", "shown"),
    [
        (Score(0, True), (0, 100, 0)),
        (Score(WIN - 3, True), (0, 0, 100)),
        (Score(0, draw=1), (0, 99, 1)),
        (Score(3000), (1, 0, 99)),
        (Score(104, draw=0.5), (15, 50, 35)),
    ],
)
def test_the_three_chances_add_up_and_only_a_proof_is_certain(score, shown):
    assert sorted(words.percents(score, Mark.O)) == sorted(shown)
    assert words.percents(score, Mark.O)[::-1] == words.percents(score, Mark.X)
    assert score.value == 0 or words.percents(score, Mark.O)[2] == shown[2]


def test_a_hint_plays_out_a_win_whose_proof_a_fresh_search_would_not_find(engine, monkeypatch):
    monkeypatch.setattr("uttt_qt.coach.hint.BUDGET", Limits(nodes=1_500_000))
    start = parse_position(
        ".......x./..o...o../....x...x/......o../..o.xo..o/......x../.x..x..x./...x..oo./"
        "ox....... o -"
    )
    found = find_hint(engine, start)
    assert found.score.wins_in
    referee.check_hint(start, found)


def test_the_line_of_a_proven_draw_holds_it_whatever_the_search_expected(engine):
    start = Position(
        x_cells=(0, 145, 1, 42, 7, 2, 40, 326, 132),
        o_cells=(146, 330, 456, 384, 0, 20, 2, 160, 8),
        required=8,
    )
    expected = (Move(1, 5), Move(5, 7), Move(7, 3), Move(3, 6))
    line = played_out(engine, start, Line(Move(8, 1), Score(0, proven=True), expected))
    end = Game(start).play_all((line.move, *line.continuation)).position
    assert len(line.continuation) >= 4
    assert not end.outcome or end.outcome.winner is None
    assert end.outcome or engine.search(end, Limits(nodes=200_000)).best.score.is_proven_draw
