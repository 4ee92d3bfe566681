"""Scores and records, always derived from the stored results, so that nothing counts twice."""

import contextlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from uttt_qt.ai.levels import Level
from uttt_qt.errors import RecordError
from uttt_qt.rules import Mark, Record, read_record
from uttt_qt.storage.games import GameStore
from uttt_qt.storage.lineup import Lineup

# The scoreboard that a game counts towards, and the event from which its shots count.
SERIES_TAG, SHOTS_FROM_TAG = "Series", "ShotsFrom"
WINNING_RUN = 3
_WINNERS = {"1-0": Mark.X, "0-1": Mark.O, "1/2-1/2": None}


@dataclass(frozen=True)
class Tally:
    """The pairs hold the first player's count, then the second's."""

    wins: tuple[int, int] = (0, 0)
    draws: int = 0
    shots: tuple[int, int] = (0, 0)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            (self.wins[0] + other.wins[0], self.wins[1] + other.wins[1]),
            self.draws + other.draws,
            (self.shots[0] + other.shots[0], self.shots[1] + other.shots[1]),
        )


def _result_tally(tags: Mapping[str, str], result: str) -> Tally:
    if result not in _WINNERS:
        return Tally()
    first, second = Lineup.from_tags(tags).marks
    winner = _WINNERS[result]
    return Tally((int(winner is first), int(winner is second)), int(winner is None))


def game_tally(record: Record) -> Tally:
    since = record.tags.get(SHOTS_FROM_TAG, "")
    first_event = int(since) if since.isdecimal() and len(since) < 9 else 0
    first, second = (record.game.shots(m, first_event) for m in Lineup.from_tags(record.tags).marks)
    return _result_tally(record.tags, record.result) + Tally(shots=(first, second))


def series_tally(store: GameStore, series: str, leaving_out: Path) -> Tally:
    total = Tally()
    for entry in store.entries():
        tags = store.tags(entry)
        if tags.get(SERIES_TAG) != series or entry.path == leaving_out:
            continue
        if tags.get("Penalty") != "drink":
            total += _result_tally(tags, tags["Result"])
            continue
        with contextlib.suppress(RecordError):
            total += game_tally(read_record(entry.path))
    return total


@dataclass(frozen=True)
class LevelRecords:
    """The player's results against each level, and the level to try after a winning run."""

    tallies: dict[Level, Tally]
    suggestion: Level | None


def level_records(store: GameStore) -> LevelRecords:
    counts: Counter[tuple[Level, Tally]] = Counter()
    latest: list[tuple[Level, Tally]] = []
    for entry in store.entries():
        tags = store.tags(entry)
        if SERIES_TAG not in tags or tags["Result"] not in _WINNERS:
            continue
        if level := Lineup.from_tags(tags).second.level:
            result = (level, _result_tally(tags, tags["Result"]))
            counts[result] += 1
            if len(latest) < WINNING_RUN:
                latest.append(result)

    won, lost, drawn = Tally((1, 0)), Tally((0, 1)), Tally(draws=1)
    tallies = {
        level: Tally((counts[level, won], counts[level, lost]), counts[level, drawn])
        for level in Level
    }
    steps_up = pairwise(Level)
    suggestion = next(
        (up for level, up in steps_up if latest == [(level, won)] * WINNING_RUN), None
    )
    return LevelRecords(tallies, suggestion)
