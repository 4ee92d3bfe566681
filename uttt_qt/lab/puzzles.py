"""Mines puzzles from games between the engine's levels, at most one from each game."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from uttt_qt.coach.puzzles.bundled import EASIEST, HARDEST, Goal, Puzzle, format_puzzles
from uttt_qt.coach.puzzles.themes import theme_of
from uttt_qt.engine.engine import Engine
from uttt_qt.engine.levels import Level, choose_move
from uttt_qt.engine.limits import Limits
from uttt_qt.lab.only_moves import MoveSequence, only_draw, only_win
from uttt_qt.rules import Mark, Position, format_position
from uttt_qt.rules.grid import PLACES, SYMMETRIES

PuzzleKind = tuple[Goal, int]

_PLAYERS = (Level.EASY, Level.MEDIUM, Level.HARD)
# With more empty cells than these, a solver that tries every move takes too long to confirm one.
_EMPTY_CELLS = range(10, 27)
_FEWEST_CHOICES = 3
# Per cent of the puzzles, by the number of the solver's moves. The last is for any more, too.
_SHARES = {Goal.WIN: (7, 16, 16, 13, 10, 7, 4, 3), Goal.DRAW: (8, 7, 5, 4)}
# Each kind may pass its share a little, or the rarest would keep the run going for long.
_LEEWAY = 1.1
_PROVERS = {Goal.WIN: only_win, Goal.DRAW: only_draw}
_GLANCE, _LOOK = Limits(depth=1), Limits(nodes=100_000)


def write_puzzles(path: Path, mined: Iterator[Puzzle]) -> None:
    # A path that cannot be written should fail before the work, not after it.
    with path.open("a", encoding="utf-8", newline="\n") as stream:
        puzzles = sorted(mined, key=lambda puzzle: (puzzle.difficulty, puzzle.notation))
        stream.truncate(0)
        stream.write(format_puzzles(puzzles))


def mine(count: int, seed: int) -> Iterator[Puzzle]:
    engine, rng = Engine(4), random.Random(seed)
    found, seen = Counter[PuzzleKind](), set[str]()

    def filled(kind: PuzzleKind) -> float:
        return found[kind] / (_SHARES[kind[0]][kind[1] - 1] * count / 100 * _LEEWAY)

    while found.total() < count:
        goals = [
            goal
            for goal, shares in _SHARES.items()
            if any(filled((goal, length)) < 1 for length in range(1, len(shares) + 1))
        ]
        lines = [
            (position, goal, line)
            for position, goal, line in _proven_lines(engine, play_game(engine, rng), goals)
            if filled(_kind(goal, line)) < 1 and seen.isdisjoint(_shapes(position, line))
        ]
        if lines:
            position, goal, line = min(lines, key=lambda each: filled(_kind(*each[1:])))
            found[_kind(goal, line)] += 1
            seen.update(_shapes(position, line))
            rating = difficulty(engine, position, goal, line)
            yield Puzzle(format_position(position), goal, line, theme_of(position, line), rating)


def _kind(goal: Goal, line: MoveSequence) -> PuzzleKind:
    return goal, min((len(line) + 1) // 2, len(_SHARES[goal]))


def play_game(
    engine: Engine, rng: random.Random, players: Sequence[Level] = _PLAYERS
) -> list[Position]:
    levels, positions = {mark: rng.choice(players) for mark in Mark}, [Position()]
    while not (last := positions[-1]).outcome:
        positions.append(last.play(choose_move(engine, last, levels[last.turn], rng).best.move))
    return positions[:-1]


def _proven_lines(
    engine: Engine, game: list[Position], goals: list[Goal]
) -> Iterator[tuple[Position, Goal, MoveSequence]]:
    # From the end, so that the table knows what each position leads to.
    for position in reversed(game):
        empty = sum(position.empty_cells(board).bit_count() for board in range(9))
        if empty in _EMPTY_CELLS and len(position.legal_moves) >= _FEWEST_CHOICES:
            for goal in goals:
                if line := _PROVERS[goal](engine, position):
                    yield position, goal, line


def _steps(position: Position, line: MoveSequence) -> Iterator[Position]:
    """The positions in which the solver moves."""
    for number, move in enumerate(line):
        if number % 2 == 0:
            yield position
        position = position.play(move)


def _shapes(position: Position, line: MoveSequence) -> set[str]:
    return {shape_of(step) for step in _steps(position, line)}


def shape_of(position: Position) -> str:
    """The same when turned, mirrored, or with X and O swapped, whatever lies in closed boards."""
    mover = position.turn

    def sign(board: int, cell: int) -> str:
        if position.is_closed(board):
            return {mover: "W", mover.other: "L", None: "D"}[position.board_winner(board)]
        if position.empty_cells(board) >> cell & 1:
            return "?" if board in position.playable_boards else "."
        return "w" if cell in PLACES[position.cells_of(mover)[board]] else "l"

    signs = [[sign(board, cell) for cell in range(9)] for board in range(9)]
    return min("".join(signs[b][cell] for b in turn for cell in turn) for turn in SYMMETRIES)


def difficulty(engine: Engine, position: Position, goal: Goal, line: MoveSequence) -> int:
    """Grows with the moves to foresee, the choices on the way, and right moves that look wrong."""
    engine.forget()
    ahead, choices, surprises = (len(line) + 1) // 2, 0.0, 0.0
    for step, move in zip(_steps(position, line), line[::2], strict=True):
        glance = engine.search(step, _GLANCE, rank_all=True).lines
        if not glance[0].score.wins_in:
            choices += math.log2(sum(not each.score.loses_in for each in glance))
            surprises += math.log2(1 + [each.move for each in glance].index(move))
    if goal is Goal.DRAW:
        # To hold a draw is to see how each other move loses.
        losses = engine.search(position, _LOOK, rank_all=True).lines
        ahead = max(each.score.loses_in or 0 for each in losses) + 1
    points = 0.5 + 0.5 * ahead + 0.35 * choices + 0.7 * surprises
    return max(EASIEST, min(HARDEST, round(points)))
