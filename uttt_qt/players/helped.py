"""Which games count for a rating: those begun against the computer, and played without help."""

import os
from collections.abc import Mapping
from enum import StrEnum

# The game's name in the player's history. Without one, nobody knows what help it had.
RATING_TAG = "RatingId"
HELPED_TAG = "Helped"


class Help(StrEnum):
    HINT = "hint"
    UNDO = "undo"
    ANALYSIS = "analysis"
    POSITION = "position"


def new_rating_tag() -> dict[str, str]:
    return {RATING_TAG: os.urandom(6).hex()}


def is_rated(tags: Mapping[str, str]) -> bool:
    return bool(tags.get(RATING_TAG)) and HELPED_TAG not in tags
