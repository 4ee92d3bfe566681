"""Which games count for a rating, and what help does to that: it cannot gain, nor dodge a loss."""

import os
from collections.abc import Collection, Mapping
from enum import StrEnum

from uttt_qt.rules import Mark

# The game's name in its players' history. Without one, nobody knows what help it had.
RATING_TAG = "RatingId"
# The first help, and between two people the marks of those who had any.
HELPED_TAG, HELPED_SIDES_TAG = "Helped", "HelpedSides"


class Help(StrEnum):
    HINT = "hint"
    WARNING = "warning"
    UNDO = "undo"
    ANALYSIS = "analysis"
    POSITION = "position"


def new_rating_tag() -> dict[str, str]:
    return {RATING_TAG: os.urandom(6).hex()}


def helped_marks(tags: Mapping[str, str], people: Collection[Mark]) -> set[Mark]:
    """Of the marks that `people` play."""
    sides = tags.get(HELPED_SIDES_TAG, "xo") if HELPED_TAG in tags else ""
    return {mark for mark in people if mark.value in sides}


def counts(mark: Mark, surprise: float, helped: Collection[Mark]) -> bool:
    """`surprise` is what a side scored above what was expected of it.

    Nobody gains with help, and nobody who had none loses to it.
    """
    return surprise < 0 if mark in helped else surprise > 0 or not helped
