"""The player's results against each level of the computer."""

from dataclasses import dataclass
from itertools import pairwise

from uttt_qt.ai.levels import Level
from uttt_qt.storage.index import Index
from uttt_qt.storage.scores import Tally

WINNING_RUN = 3


@dataclass(frozen=True)
class LevelRecords:
    """`suggestion` is the level to try after a winning run."""

    tallies: dict[Level, Tally]
    suggestion: Level | None


def level_records(index: Index) -> LevelRecords:
    tallies, latest = index.opponent_tallies(), index.latest_results(WINNING_RUN)
    steps_up = pairwise(Level)
    return LevelRecords(
        {level: tallies.get(level.value, Tally()) for level in Level},
        next((up for level, up in steps_up if latest == [(level.value, True)] * WINNING_RUN), None),
    )
