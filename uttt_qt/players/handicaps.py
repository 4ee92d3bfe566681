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


class HeadStart(NamedTuple):
    """`place` counts the handicaps from 1, and is negative if the second player gets it."""

    place: int
    handicap: Handicap
    points: int


def head_start(first: float, second: float, place: int | None = None) -> HeadStart | None:
    """The one in this place, or else the one that brings these ratings closest, if any does."""
    weaker, stronger = sorted((first, second))
    if place is None:
        worths = [0, *(each.points(weaker) for each in handicaps())]
        place = min(range(len(worths)), key=lambda each: abs(weaker + worths[each] - stronger))
        place *= 1 if first < second else -1
    if not 0 < abs(place) <= len(handicaps()):
        return None
    handicap = handicaps()[abs(place) - 1]
    return HeadStart(place, handicap, handicap.points(first if place > 0 else second))
