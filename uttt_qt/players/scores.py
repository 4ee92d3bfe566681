"""What a game adds to a score. Scores are sums over the stored games, so nothing counts twice."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace

from uttt_qt.players.handicaps import HEAD_START_TAG
from uttt_qt.players.helped import RATING_TAG
from uttt_qt.players.lineup import Lineup
from uttt_qt.players.tournament import TOURNAMENT_TAG
from uttt_qt.rules import Record

# The scoreboard that a game counts towards, and the event from which its shots count.
SERIES_TAG, SHOTS_FROM_TAG = "Series", "ShotsFrom"
# `[Scored "no"]` keeps a game off every scoreboard, although it is played from the start.
UNSCORED_TAG = "Scored"
# Every copy of a game has the same, whatever its file is called, and only one of them is counted.
ID_TAG = "GameId"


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

    @property
    def mirrored(self) -> "Tally":
        return Tally(self.wins[::-1], self.draws, self.shots[::-1])


def game_tally(record: Record, lineup: Lineup | None = None) -> Tally:
    game, (first, second) = record.game, (lineup or Lineup.from_tags(record.tags)).marks
    since = record.tags.get(SHOTS_FROM_TAG, "")
    first_event = int(since) if since.isdecimal() and len(since) < 9 else 0
    shots = (game.shots(first, first_event), game.shots(second, first_event))
    if game.outcome is None:
        return Tally(shots=shots)
    winner = game.outcome.winner
    return Tally((int(winner is first), int(winner is second)), int(winner is None), shots)


def is_practice(record: Record) -> bool:
    """Whether it began from a position that was set up, or left the line of a finished game."""
    is_set_up = not record.game.start.is_the_start
    return UNSCORED_TAG in record.tags or (is_set_up and HEAD_START_TAG not in record.tags)


def unscored_tags(tags: Mapping[str, str]) -> dict[str, str]:
    counted = (SERIES_TAG, SHOTS_FROM_TAG, RATING_TAG, TOURNAMENT_TAG)
    return {name: value for name, value in tags.items() if name not in counted}


def unscored(record: Record) -> Record:
    return replace(record, tags=unscored_tags(record.tags))


def new_id_tag() -> dict[str, str]:
    return {ID_TAG: os.urandom(8).hex()}
