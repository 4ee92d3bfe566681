"""The game's vocabulary: marks, events and outcomes."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple


class Mark(Enum):
    X = "x"
    O = "o"  # noqa: E741

    @property
    def other(self) -> "Mark":
        return Mark.O if self is Mark.X else Mark.X


class Move(NamedTuple):
    """A cell of a small board. Both count from 0 in reading order; notation counts from 1."""

    board: int
    cell: int

    def __str__(self) -> str:
        return f"{self.board + 1}-{self.cell + 1}"


class Timeout(Enum):
    TIMEOUT = "timeout"

    def __str__(self) -> str:
        return "timeout"


TIMEOUT = Timeout.TIMEOUT
Event = Move | Timeout


class Ending(Enum):
    LINE = "line"
    MOST_BOARDS = "most-boards"
    ALL_CLOSED = "all-closed"
    TIME = "time"
    RESIGNATION = "resignation"
    AGREEMENT = "agreement"


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game ended. `winner` is None for a draw."""

    winner: Mark | None
    ending: Ending

    @property
    def result(self) -> str:
        return {Mark.X: "1-0", Mark.O: "0-1", None: "1/2-1/2"}[self.winner]


def points_for(mark: Mark, outcome: Outcome) -> float:
    return {mark: 1, mark.other: 0, None: 0.5}[outcome.winner]


def move_at(row: int, column: int) -> Move:
    """The cell in this row and column of the whole grid, from 0 at the top left."""
    return Move(row // 3 * 3 + column // 3, row % 3 * 3 + column % 3)
