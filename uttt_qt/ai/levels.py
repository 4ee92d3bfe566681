"""The five levels. Below Master each does a counted amount of work, the same on every machine."""

import random
from collections.abc import Callable
from dataclasses import replace
from enum import Enum
from typing import TYPE_CHECKING, NamedTuple

from uttt_qt.ai.limits import Limits, StopFlag
from uttt_qt.rules import Move, Position

if TYPE_CHECKING:
    from uttt_qt.ai.engine import Engine
    from uttt_qt.ai.scores import Line, Report


class Level(Enum):
    BEGINNER = "beginner"
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    MASTER = "master"


class _Style(NamedTuple):
    budget: Limits
    # The spread, in points, of its misjudgement of each move.
    noise: int
    # How often it looks only at the marks, and not at where the move sends the opponent.
    overlooks: float = 0


_STYLES = {
    Level.BEGINNER: _Style(budget=Limits(depth=1), noise=1500, overlooks=0.9),
    Level.EASY: _Style(budget=Limits(depth=1), noise=170, overlooks=0.4),
    Level.MEDIUM: _Style(budget=Limits(depth=3), noise=80),
    Level.HARD: _Style(budget=Limits(nodes=10_000), noise=20),
    Level.MASTER: _Style(budget=Limits(seconds=1), noise=0),
}
# Every level varies its first moves, so that no memorised line beats it twice.
_OPENING_MARKS = 10
_OPENING_NOISE = 13
# How much a finished game stands out to a player who is not looking ahead.
_OBVIOUS = 1500


def choose_move(
    engine: "Engine",
    position: Position,
    level: Level,
    rng: random.Random,
    *,
    stop: StopFlag | None = None,
    limits: Limits | None = None,
    threads: int | None = None,
    on_depth: Callable[["Report"], None] | None = None,
) -> "Report":
    """Play as this level. `limits` replaces Master's budget, and can only cut a lower level's.

    Only Master uses more than one thread, since the others must repeat themselves.
    """
    style = _STYLES[level]
    moves = position.legal_moves
    if level is Level.MASTER:
        budget = limits or (style.budget if len(moves) > 1 else Limits(depth=2))
    else:
        budget, threads = style.budget.within(limits or Limits()), 1
        engine.forget()
    marks = sum(cells.bit_count() for cells in (*position.x_cells, *position.o_cells))
    noise = max(style.noise, _OPENING_NOISE if marks < _OPENING_MARKS else 0)
    bias = {move: round(rng.gauss(0, noise)) for move in moves}
    if rng.random() >= style.overlooks:
        return engine.search(
            position, budget, stop=stop, bias=bias, threads=threads, on_depth=on_depth
        )

    def appeal(line: "Line") -> int:
        return _worth_of_marks(engine, position, line.move) + bias[line.move]

    report = engine.search(position, budget, stop=stop, rank_all=True, threads=1)
    return replace(report, lines=(max(report.lines, key=appeal),))


def _worth_of_marks(engine: "Engine", position: Position, move: Move) -> int:
    after = position.play(move)
    if outcome := after.outcome:
        return {position.turn: _OBVIOUS, after.turn: -_OBVIOUS, None: 0}[outcome.winner]
    return max(-_OBVIOUS, min(_OBVIOUS // 2, -engine.evaluate(replace(after, required=None))))
