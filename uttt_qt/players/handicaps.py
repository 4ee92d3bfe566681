"""Head starts, as `uttt lab handicaps` measured them, and the one for an even game."""

import functools
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from uttt_qt.engine.levels import LADDER
from uttt_qt.players.level_ratings import level_rating, read_table
from uttt_qt.rules import Mark, Position, Rules, parse_position
from uttt_qt.system.assets import RESOURCES

SHIPPED = RESOURCES / "handicaps.tsv"
# What X's start position was taken to be worth when the game began, in rating points.
HEAD_START_TAG = "HeadStart"


class Handicap(NamedTuple):
    """Marks that X has beforehand. A better player makes more of them.

    `worths` pairs a rating with the points that they add to it, lowest rating first.
    """

    position: Position
    worths: tuple[tuple[int, int], ...]

    def points(self, rating: float) -> int:
        for (low, at_low), (high, at_high) in pairwise(self.worths):
            if low <= rating <= high:
                return round(at_low + (at_high - at_low) * (rating - low) / (high - low))
        return self.worths[0 if rating < self.worths[0][0] else -1][1]

    def start(self, rules: Rules) -> Position:
        return replace(self.position, rules=rules)


def head_start_points(tags: Mapping[str, str]) -> int:
    stated = tags.get(HEAD_START_TAG, "")
    return int(stated) if stated.isdecimal() and len(stated) < 5 else 0


def boards_and_marks(position: Position) -> tuple[int, int]:
    """The boards that X has won, and its marks in the others."""
    cells = position.cells_of(Mark.X)
    marks = sum(cells[board].bit_count() for board in position.open_boards)
    return position.boards_of(Mark.X).bit_count(), marks


@functools.cache
def handicaps() -> tuple[Handicap, ...]:
    """From slight to huge."""
    return tuple(
        Handicap(
            parse_position(row["position"]),
            tuple((level_rating(at), int(row[at.value])) for at in LADDER if row.get(at.value)),
        )
        for row in read_table(SHIPPED)
    )


def even_start(weaker: float, stronger: float) -> Handicap | None:
    """None if the ratings are closer without one."""

    def miss(handicap: Handicap | None) -> float:
        return abs(weaker + (handicap.points(weaker) if handicap else 0) - stronger)

    return min([None, *handicaps()], key=miss)
