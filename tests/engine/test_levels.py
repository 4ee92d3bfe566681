import random
from itertools import pairwise

import pytest
from PySide6.QtGui import QImage
from samples import EVERY_RULE_SET, random_game

from uttt_qt import wording
from uttt_qt.cli import main
from uttt_qt.engine.levels import LADDER, STYLES, Level, choose_move
from uttt_qt.errors import UtttError
from uttt_qt.lab import ladder
from uttt_qt.lab.match import MatchScore
from uttt_qt.players import level_ratings as ratings
from uttt_qt.players.level_names import level_face, level_name
from uttt_qt.rules import Mark, Position, Rules


@pytest.fixture(scope="module")
def small_engine():
    from uttt_qt.engine.engine import Engine

    return Engine(1)


def positions(games):
    for seed in range(games):
        game = random_game(seed, EVERY_RULE_SET[seed % 8])
        yield from (game.position_after(count) for count in range(len(game.steps)))


def wins(start, move):
    return (outcome := start.play(move).outcome) is not None and outcome.winner is start.turn


def takes_board(start, move):
    return bool(start.winning_cells(move.board, start.turn) >> move.cell & 1)


def test_the_shipped_ratings_were_measured_with_this_network_and_these_styles():
    rows = ratings.read_table(ratings.SHIPPED)
    stated = [(row["level"], row["fingerprint"]) for row in rows]
    assert stated == [(level.value, ladder.fingerprint(level)) for level in LADDER], (
        "run `uttt lab ladder`"
    )
    assert all(int(lower["rating"]) < int(upper["rating"]) for lower, upper in pairwise(rows))


def test_each_level_has_a_name_and_a_sentence_of_its_own():
    for words in (level_name, wording.level_summary):
        assert len(set(map(words, LADDER))) == len(LADDER) >= 12


def test_from_easy_up_no_win_in_one_is_missed(small_engine, monkeypatch):
    starts = [p for p in positions(40) if any(wins(p, move) for move in p.legal_moves)]
    assert len(starts) > 30
    rng = random.Random(0)
    for level in LADDER[LADDER.index(Level.EASY) :]:
        # However badly it misjudges, and not just almost always.
        monkeypatch.setitem(STYLES, level, STYLES[level]._replace(noise=2000))
        for start in starts:
            assert wins(start, choose_move(small_engine, start, level, rng).best.move), level


def test_a_weak_level_likes_taking_boards(small_engine, monkeypatch):
    starts = [p for p in positions(14) if len({takes_board(p, m) for m in p.legal_moves}) == 2]

    def taken(level):
        rng = random.Random(0)
        moves = (choose_move(small_engine, start, level, rng).best.move for start in starts)
        return sum(map(takes_board, starts, moves))

    for level in (Level.LEVEL_2, Level.EASY):
        usual = taken(level)
        monkeypatch.setitem(STYLES, level, STYLES[level]._replace(greed=0))
        assert usual > taken(level)


def test_each_named_level_beats_the_one_below(small_engine):
    def points(stronger, weaker, seed):
        rng, now = random.Random(seed), Position(rules=Rules(most_boards=True))
        mark = Mark.X if seed % 2 else Mark.O
        while not now.outcome:
            level = stronger if now.turn is mark else weaker
            now = now.play(choose_move(small_engine, now, level, rng).best.move)
        return {mark: 1, mark.other: 0, None: 0.5}[now.outcome.winner]

    for weaker, stronger in pairwise((Level.BEGINNER, Level.EASY, Level.MEDIUM, Level.HARD)):
        assert sum(points(stronger, weaker, seed) for seed in range(16)) >= 12, stronger


def rungs_scoring(*points):
    return [ladder.Rung(level, MatchScore(list(points)), None) for level in LADDER[1:]]


def test_scores_become_ratings(tmp_path):
    ladder.write_ratings(rungs_scoring(1, 1, 0.5, 0.5), path := tmp_path / "ladder.tsv")
    rows = ratings.read_table(path)
    assert [row["rating"] for row in rows[:3]] == ["200", "390", "580"]
    assert [rows[-1][name] for name in ("level", "won", "drawn", "lost")] == ["master", *"220"]


@pytest.mark.parametrize("points", [(1, 0), (1, 1, 1, 0.5)])
def test_a_step_that_is_too_small_or_too_large_writes_no_ratings(tmp_path, points):
    rungs = rungs_scoring(1, 0.5)
    rungs[4] = rungs[4]._replace(standing=MatchScore(list(points)))
    with pytest.raises(UtttError, match="The step to level-6 is not between 58% and 80%"):
        ladder.write_ratings(rungs, path := tmp_path / "ladder.tsv")
    assert not path.exists()


def test_the_ladder_command_plays_every_step(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(STYLES, Level.MASTER, STYLES[Level.BEGINNER])
    monkeypatch.setattr(ladder, "LADDER", steps := (Level.BEGINNER, Level.MEDIUM, Level.MASTER))
    output = tmp_path / "ladder.tsv"
    assert main(["lab", "ladder", "--games", "2", "--master-games", "4", "--output", str(output)])
    said = capsys.readouterr()
    assert len(said.out.splitlines()) == len(steps) - 1
    assert said.out.splitlines()[-1].startswith("+0 ")
    assert "master is not between" in said.err


def test_each_level_has_a_face_of_its_own(qapp):
    faces = [QImage(str(level_face(level))) for level in Level]
    assert len({bytes(face.constBits()) for face in faces if not face.isNull()}) == len(Level)
