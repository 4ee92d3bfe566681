import random
from collections import Counter, defaultdict

import pytest
from samples import O_WON, ROOT, X_WON, position

from uttt_qt.cli import main
from uttt_qt.coach.puzzles.bundled import (
    EARLY_FILE,
    EASIEST,
    HARDEST,
    PROVEN_FILE,
    Goal,
    bundled_puzzles,
    format_puzzles,
    parse_moves,
    parse_puzzles,
)
from uttt_qt.coach.puzzles.themes import PuzzleTheme, theme_of
from uttt_qt.engine.limits import Limits
from uttt_qt.lab import early_puzzles
from uttt_qt.lab.puzzles import mine, shape_of
from uttt_qt.rules import Position, format_position
from uttt_qt.rules.grid import PLACES, SYMMETRIES


@pytest.fixture
def faults_of(monkeypatch):
    """The benchmark's check, by a solver that shares nothing with the miner."""
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    import puzzles

    def check(start, goal, solution):
        text = solution if isinstance(solution, str) else " ".join(map(str, solution))
        row = {"position": format_position(start), "goal": goal.value, "solution": text}
        return [fault.split(": ")[-1] for fault in puzzles.faults_of(row)]

    return check


def empty_cells(puzzle):
    start = puzzle.position
    return sum(start.empty_cells(board).bit_count() for board in range(9))


def test_the_file_holds_a_thousand_of_every_length_theme_and_difficulty():
    puzzles = bundled_puzzles()
    assert len({puzzle.key for puzzle in puzzles}) == len(puzzles) >= 1000
    proven = [each for each in puzzles if each.goal is not Goal.BEST]
    assert format_puzzles(proven) == PROVEN_FILE.read_text(encoding="utf-8")
    kinds = Counter((puzzle.goal, puzzle.length) for puzzle in puzzles)
    assert all(kinds[Goal.WIN, length] >= 10 for length in range(1, 9))
    assert all(kinds[Goal.DRAW, length] >= 10 for length in range(1, 5))
    assert {puzzle.theme for puzzle in puzzles} == set(PuzzleTheme)
    assert {puzzle.difficulty for puzzle in puzzles} == set(range(EASIEST, HARDEST + 1))
    assert all(each.theme is theme_of(each.position, each.solution) for each in puzzles)


def turned(start, turn):
    def moved(boards):
        masks = {turn[b]: sum(1 << turn[c] for c in PLACES[mask]) for b, mask in enumerate(boards)}
        return tuple(masks[board] for board in range(9))

    required = None if start.required is None else turn[start.required]
    x_cells, o_cells = moved(start.x_cells), moved(start.o_cells)
    return Position(x_cells=x_cells, o_cells=o_cells, turn=start.turn, required=required)


def test_no_puzzle_repeats_another_by_symmetry():
    starts = [puzzle.position for puzzle in bundled_puzzles()]
    assert len({shape_of(start) for start in starts}) == len(starts)
    for start in starts[::100]:
        swapped = Position(
            x_cells=start.o_cells,
            o_cells=start.x_cells,
            turn=start.turn.other,
            required=start.required,
        )
        assert {shape_of(turned(swapped, turn)) for turn in SYMMETRIES} == {shape_of(start)}


def test_a_separate_solver_confirms_a_sample(faults_of):
    rng, kinds = random.Random(17), defaultdict(list)
    for puzzle in parse_puzzles(PROVEN_FILE.read_text(encoding="utf-8")):
        kinds[puzzle.goal, puzzle.length].append(puzzle)
    for puzzle in (each for kind in kinds.values() for each in rng.sample(kind, 4)):
        assert faults_of(puzzle.position, puzzle.goal, puzzle.solution) == []


def test_that_solver_sees_each_kind_of_fault(faults_of):
    """Spoils true puzzles with every other move, reply and goal."""
    found = Counter()
    small = [each for each in bundled_puzzles() if empty_cells(each) <= 14 and each.length == 2]
    for puzzle in small[:25]:
        start, (first, *_rest) = puzzle.position, puzzle.solution
        other_goal = Goal.DRAW if puzzle.goal is Goal.WIN else Goal.WIN
        spoiled = [(other_goal, puzzle.solution), (puzzle.goal, puzzle.solution[:2])]
        spoiled += [(puzzle.goal, [move]) for move in start.legal_moves if move != first]
        for goal, solution in spoiled:
            faults = faults_of(start, goal, solution)
            assert faults
            found.update(faults)
    # X wins at once with 3-3 or 3-7, and in two moves with 3-5.
    chance = position({1: X_WON, 2: X_WON, 3: "xx.x.....", 5: "ox.xxooox"}, required=3)
    found.update(faults_of(chance, Goal.WIN, "3-5 5-3 3-3"))
    assert set(found) == {
        "it ends with a reply",
        "it does not end in a win",
        "a defence lasts longer",
        "there is a shorter win",
        "another move wins too",
        "it is no draw",
        "another move holds too",
    }


def test_the_miner_repeats_itself_and_is_confirmed(faults_of, tmp_path, capsys):
    (path := tmp_path / "mined.tsv").write_text("an older list")
    assert main(["lab", "puzzles", str(path), "--count", "4", "--seed", "3"]) == 0
    mined = set(parse_puzzles(path.read_text(encoding="utf-8")))
    assert set(mine(4, seed=3)) == mined
    assert next(mine(4, seed=4)) not in mined
    assert main(["lab", "puzzles", str(tmp_path / "no folder" / "mined.tsv")]) == 1
    assert len(capsys.readouterr().err.splitlines()) == 1
    assert len({(puzzle.goal, puzzle.length) for puzzle in mined}) == 4
    for puzzle in mined:
        assert faults_of(puzzle.position, puzzle.goal, puzzle.solution) == []


def test_the_early_puzzles_are_kept_apart_and_a_fresh_search_agrees_with_a_sample(engine):
    early = parse_puzzles(EARLY_FILE.read_text(encoding="utf-8"))
    themes = Counter(each.theme.value for each in early)
    assert len(early) >= 300
    assert {each.goal for each in early} == {Goal.BEST}
    assert set(themes) == {"safe-send", "take-board", "poisoned-board", "fork"}
    assert min(themes.values()) >= 50
    assert min(map(empty_cells, early)) >= 40
    assert sum(empty_cells(each) >= 60 for each in early) >= 90
    for puzzle in random.Random(1).sample(early, 3):
        found = early_puzzles.clear_best(engine, puzzle.position, Limits(nodes=1_000_000), 0.05, 6)
        assert (found,) == puzzle.solution


def test_the_miner_of_early_puzzles_wants_two_searches_to_agree(monkeypatch, tmp_path):
    monkeypatch.setattr(early_puzzles, "LONG_SEARCH", Limits(nodes=20_000))
    asked, clear_best = [], early_puzzles.clear_best

    def doubting(engine, start, limits, margin, view=0):
        found = clear_best(engine, start, limits, margin, view)
        asked.extend([format_position(start)] * bool(view and found))
        return None if view and len(asked) == 1 else found

    monkeypatch.setattr(early_puzzles, "clear_best", doubting)
    assert main(["lab", "puzzles", str(tmp_path / "early.tsv"), "--early", "--count", "1"]) == 0
    (puzzle,) = parse_puzzles((tmp_path / "early.tsv").read_text(encoding="utf-8"))
    assert [puzzle.notation] == asked[1:]


TWO, THEIRS = "xx.......", "oo......."


@pytest.mark.parametrize(
    ("theme", "boards", "line"),
    [
        (PuzzleTheme.FINISH, {1: X_WON, 9: X_WON, 5: TWO}, "5-3"),
        (PuzzleTheme.POISONED_BOARD, {5: TWO}, "5-9"),
        (PuzzleTheme.SACRIFICE, {1: THEIRS}, "5-1 1-3"),
        (PuzzleTheme.DOUBLE_THREAT, {1: X_WON, 2: X_WON, 3: TWO, 5: TWO, 8: TWO}, "5-3"),
        (PuzzleTheme.NO_SAFE_CELL, {1: X_WON, 2: X_WON, 3: TWO, 9: "ox.xxooox"}, "5-9 9-3"),
        (PuzzleTheme.TAKE_BOARD, {5: TWO}, "5-3"),
        (PuzzleTheme.BLOCK, {5: THEIRS}, "5-3"),
        (PuzzleTheme.FREE_CHOICE, {2: O_WON}, "5-1 1-2"),
        (PuzzleTheme.SAME_BOARD, {}, "5-5"),
        (PuzzleTheme.THREAT, {5: "x........"}, "5-2"),
        (PuzzleTheme.FORK, {5: "x...o...x"}, "5-3"),
        (PuzzleTheme.SAFE_SEND, {5: "xo.ox.oxo", 3: THEIRS}, "5-6"),
        (PuzzleTheme.QUIET, {1: THEIRS}, "5-1 1-9"),
    ],
)
def test_a_theme_says_what_the_move_does(theme, boards, line):
    assert theme_of(position(boards, required=5), parse_moves(line)) is theme
