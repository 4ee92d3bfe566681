"""What the engine's numbers mean."""

import math
from dataclasses import dataclass

from uttt_qt.rules import Move

# An estimate is the log-odds of the expected result, times this.
POINTS_PER_LOGIT = 256
ESTIMATE_LIMIT = 3000
# A win in n plies scores WIN - n. Anything beyond DECIDED is a proof, never an estimate.
WIN = 30_000
DECIDED = WIN - 1000


@dataclass(frozen=True, slots=True)
class Score:
    """The worth of a position or move to the side that moves."""

    value: int
    proven: bool = False
    # An estimate's chance of a draw.
    draw: float = 0

    @property
    def chance(self) -> float:
        """The expected result: the chance of winning, a draw counting half."""
        if abs(self.value) > DECIDED:
            return float(self.value > 0)
        return 1 / (1 + math.exp(-self.value / POINTS_PER_LOGIT))

    @property
    def chances(self) -> tuple[float, float, float]:
        """Of a win, a draw and a loss."""
        draw = 1 if self.is_proven_draw else self.draw
        win = max(0, self.chance - draw / 2)
        return win, draw, max(0, 1 - win - draw)

    @property
    def wins_in(self) -> int | None:
        """The mover's own moves, this one included, within which it can force a win."""
        return (WIN - self.value + 1) // 2 if self.value > DECIDED else None

    @property
    def loses_in(self) -> int | None:
        """The opponent's moves within which it can force a win."""
        return (WIN + self.value) // 2 if self.value < -DECIDED else None

    @property
    def is_proven_draw(self) -> bool:
        return self.proven and self.value == 0


@dataclass(frozen=True, slots=True)
class Line:
    """A move, its score, and the play expected to follow it."""

    move: Move
    score: Score
    continuation: tuple[Move, ...] = ()


@dataclass(frozen=True, slots=True)
class Report:
    """What a search has found: its best line or, when ranking, every move's, best first."""

    lines: tuple[Line, ...]
    depth: int
    nodes: int
    seconds: float

    @property
    def best(self) -> Line:
        return self.lines[0]
