"""The ladder of levels. Below Master each does a counted amount of work, the same everywhere."""

import random
from collections.abc import Callable
from dataclasses import replace
from enum import Enum
from typing import TYPE_CHECKING, NamedTuple

from uttt_qt.engine.book import book_line, book_ranking
from uttt_qt.engine.limits import Limits, StopFlag
from uttt_qt.rules import Move, Position
from uttt_qt.rules.position import count_marks, takes_board
from uttt_qt.rules.symmetry import twins_of

if TYPE_CHECKING:
    from uttt_qt.engine.engine import Engine
    from uttt_qt.engine.scores import Line, Report


class Level(Enum):
    """Weakest first. Files keep the values, so a level that is added later needs a new one."""

    BEGINNER = "beginner"
    LEVEL_2 = "level-2"
    LEVEL_3 = "level-3"
    EASY = "easy"
    LEVEL_5 = "level-5"
    LEVEL_6 = "level-6"
    LEVEL_7 = "level-7"
    MEDIUM = "medium"
    LEVEL_9 = "level-9"
    LEVEL_10 = "level-10"
    LEVEL_11 = "level-11"
    HARD = "hard"
    LEVEL_13 = "level-13"
    LEVEL_14 = "level-14"
    MASTER = "master"

    @property
    def number(self) -> int:
        return LADDER.index(self) + 1

    @property
    def above(self) -> "Level | None":
        return None if self is Level.MASTER else LADDER[self.number]


LADDER = tuple(Level)


class Style(NamedTuple):
    budget: Limits
    # The spread, in points, of its misjudgement of each move.
    noise: int
    # The points by which it overrates taking a board.
    greed: int = 0
    # How often it looks only at the marks, and not at where the move sends the opponent.
    overlooks: float = 0


_ONE_PLY = Limits(depth=1)
STYLES = {
    Level.BEGINNER: Style(_ONE_PLY, noise=2200, greed=1000, overlooks=1),
    Level.LEVEL_2: Style(_ONE_PLY, noise=780, greed=530, overlooks=0.9),
    Level.LEVEL_3: Style(_ONE_PLY, noise=330, greed=240, overlooks=0.7),
    Level.EASY: Style(_ONE_PLY, noise=190, greed=135, overlooks=0.45),
    Level.LEVEL_5: Style(_ONE_PLY, noise=137, greed=98, overlooks=0.24),
    Level.LEVEL_6: Style(_ONE_PLY, noise=102, greed=70, overlooks=0.08),
    Level.LEVEL_7: Style(Limits(depth=2), noise=118, greed=55),
    Level.MEDIUM: Style(Limits(depth=3), noise=91, greed=35),
    Level.LEVEL_9: Style(Limits(nodes=260), noise=70, greed=20),
    Level.LEVEL_10: Style(Limits(nodes=750), noise=50),
    Level.LEVEL_11: Style(Limits(nodes=2000), noise=37),
    Level.HARD: Style(Limits(nodes=6000), noise=24),
    Level.LEVEL_13: Style(Limits(nodes=22_000), noise=16),
    Level.LEVEL_14: Style(Limits(nodes=120_000), noise=8),
    Level.MASTER: Style(Limits(seconds=1), noise=0),
}
# Every level varies its first moves, so that no memorised line beats it twice.
_OPENING_MARKS = 10
_OPENING_NOISE = 13
# With more time for a move than this, no match has shown Master to gain by the book.
_BOOK_SECONDS = 0.02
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
    style = STYLES[level]
    moves = position.legal_moves
    if level is Level.MASTER:
        is_hurried = limits and limits.seconds is not None and limits.seconds <= _BOOK_SECONDS
        if is_hurried and (listed := book_move(position, rng)):
            return listed
        budget = limits or (style.budget if len(moves) > 1 else Limits(depth=2))
        engine.go_on_to(position)
    else:
        budget, threads = style.budget.within(limits or Limits()), 1
        engine.forget()
    noise = max(style.noise, _OPENING_NOISE if count_marks(position) < _OPENING_MARKS else 0)
    bias = {
        move: round(rng.gauss(0, noise)) + style.greed * takes_board(position, move)
        for move in moves
    }
    if rng.random() >= style.overlooks:
        return engine.search(
            position, budget, stop=stop, bias=bias, threads=threads, on_depth=on_depth
        )

    def appeal(line: "Line") -> tuple[bool, int]:
        sees_win = line.score.wins_in == 1 and level.number >= Level.EASY.number
        return sees_win, _worth_of_marks(engine, position, line.move) + bias[line.move]

    report = engine.search(position, budget, stop=stop, rank_all=True, threads=1)
    return replace(report, lines=(max(report.lines, key=appeal),))


def book_move(position: Position, rng: random.Random) -> "Report | None":
    """Varied as Master varies its searches. None outside the book."""
    if not (ranking := book_ranking(position)):
        return None
    best = max(ranking.lines, key=lambda line: line.score.value + rng.gauss(0, _OPENING_NOISE))
    line = book_line(position, rng.choice(twins_of(position, best.move)))
    return replace(ranking, lines=(line,), nodes=0) if line else None


def _worth_of_marks(engine: "Engine", position: Position, move: Move) -> int:
    after = position.play(move)
    if outcome := after.outcome:
        return {position.turn: _OBVIOUS, after.turn: -_OBVIOUS, None: 0}[outcome.winner]
    return max(-_OBVIOUS, min(_OBVIOUS // 2, -engine.evaluate(replace(after, required=None))))
