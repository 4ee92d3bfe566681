"""Who is playing, and which mark each has. Names and scores follow the person."""

import random
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum

from uttt_qt.engine.levels import Level
from uttt_qt.i18n import _
from uttt_qt.players.level_names import level_name
from uttt_qt.rules import Mark, Outcome

LONGEST_NAME = 30
# Files hold default names in English, so that they are shown in whatever language is chosen.
_PLAYER_1, _PLAYER_2, _COMPUTER = "Player 1", "Player 2", "Computer"
_OUTSIDE_ENGINE = "ugi"
NAMELESS = (_PLAYER_1, _PLAYER_2)
# In a file, the id of a person who is none of this machine's players.
_NOBODY = "-"
# A friend has an id in each session, which names its scoreboard and is merged into their own.
FRIEND_PREFIX = "network-"
_FRIEND_ID = re.compile(rf"{FRIEND_PREFIX}[0-9a-f]{{8}}")
ID_TAGS = ("XPlayerId", "OPlayerId")
_TAGS = ("XLevel", "OLevel", *ID_TAGS)
_DIRECTION_CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


class Starter(Enum):
    PLAYER1 = "player1"
    PLAYER2 = "player2"
    RANDOM = "random"

    def first_players_mark(self, rng: random.Random) -> Mark:
        if self is Starter.RANDOM:
            return rng.choice(list(Mark))
        return Mark.X if self is Starter.PLAYER1 else Mark.O


def clean_name(name: str) -> str:
    return clean_line(name)[:LONGEST_NAME].strip()


def clean_line(text: str) -> str:
    """One line, without the control characters that could disturb the text around it."""
    kept = (
        letter
        for letter in " ".join(text.split())
        if unicodedata.category(letter) not in ("Cc", "Cs") and letter not in _DIRECTION_CONTROLS
    )
    return "".join(kept).strip()


@dataclass(frozen=True)
class Seat:
    """`opponent` is the computer's level as files name it, which may be one of a later release.

    `player` is the id of one of this machine's players or of a friend, or empty for anybody else.
    """

    name: str
    opponent: str = ""
    is_remote: bool = False
    player: str = ""
    colour: int | None = field(default=None, compare=False)

    @property
    def key(self) -> str:
        """What the seat's scores are kept under."""
        return self.player or self.name.casefold()

    @property
    def level(self) -> Level | None:
        return next((level for level in Level if level.value == self.opponent), None)

    @property
    def is_outside_engine(self) -> bool:
        return self.opponent == _OUTSIDE_ENGINE

    @property
    def is_friend(self) -> bool:
        """Also in a stored game that is no longer linked to them."""
        return self.is_remote or _FRIEND_ID.fullmatch(self.player) is not None

    @property
    def is_local_human(self) -> bool:
        return not (self.opponent or self.is_remote)

    @property
    def shown_name(self) -> str:
        if level := self.level:
            return level_name(level)
        defaults = {_PLAYER_1: _("Player 1"), _PLAYER_2: _("Player 2"), _COMPUTER: _("Computer")}
        return defaults.get(self.name) or clean_name(self.name)


def human_seat(name: str, number: int, is_remote: bool = False) -> Seat:
    player = "" if is_remote else name.casefold()
    return Seat(name or NAMELESS[number - 1], is_remote=is_remote, player=player)


def computer_seat(level: Level) -> Seat:
    return Seat(_COMPUTER, level.value)


def outside_engine_seat(name: str) -> Seat:
    return Seat(name, _OUTSIDE_ENGINE)


@dataclass(frozen=True)
class Lineup:
    """`first` is always a person at this machine."""

    first: Seat
    second: Seat
    first_mark: Mark = Mark.X

    def seat(self, mark: Mark) -> Seat:
        return self.first if mark is self.first_mark else self.second

    @property
    def marks(self) -> tuple[Mark, Mark]:
        return self.first_mark, self.first_mark.other

    @property
    def local_marks(self) -> list[Mark]:
        """Those of the people at this machine."""
        return [mark for mark in self.marks if self.seat(mark).is_local_human]

    @property
    def shown_names(self) -> dict[Mark, str]:
        return dict(zip(self.marks, self.shown_pair, strict=True))

    @property
    def shown_pair(self) -> tuple[str, str]:
        """The first player's name and the second's, which can always be told apart."""
        first, second = self.first.shown_name, self.second.shown_name
        if first.casefold() != second.casefold():
            return first, second
        if self.second.is_friend or not (self.second.player or self.second.opponent):
            # Translators: a friend elsewhere who has the same name as the player here.
            return first, _("{name} (friend)", name=second)
        one, other = (_("{name} ({mark})", name=first, mark=mark.name) for mark in self.marks)
        return one, other

    def swapped(self) -> "Lineup":
        return replace(self, first_mark=self.first_mark.other)

    def for_rematch(self, outcome: Outcome) -> "Lineup":
        """The loser takes X; after a draw the players swap."""
        return self if outcome.winner is Mark.O else self.swapped()

    def to_tags(self) -> dict[str, str]:
        tags = {mark.name: self.seat(mark).name for mark in Mark}
        if self.second.opponent:
            tags[f"{self.first_mark.other.name}Level"] = self.second.opponent
        else:
            tags["Player1"] = self.first_mark.value
        for mark in Mark:
            seat = self.seat(mark)
            if not seat.opponent and seat.player != seat.name.casefold():
                tags[f"{mark.name}PlayerId"] = seat.player or _NOBODY
        return tags

    def put_in(self, tags: Mapping[str, str]) -> dict[str, str]:
        """These tags, with this lineup in place of the one that they had."""
        own = self.to_tags()
        return {name: text for name, text in tags.items() if name in own or name not in _TAGS} | own

    @classmethod
    def from_tags(cls, tags: Mapping[str, str]) -> "Lineup":
        def person(mark: Mark, number: int) -> Seat:
            name = tags.get(mark.name, "")
            friend = _FRIEND_ID.match(tags.get("Series", "")) if number == 2 else None
            player = tags.get(f"{mark.name}PlayerId", friend[0] if friend else name.casefold())
            return Seat(name or NAMELESS[number - 1], player="" if player == _NOBODY else player)

        for mark in (Mark.O, Mark.X):
            if opponent := tags.get(f"{mark.name}Level", "").strip().lower():
                computer = Seat(tags.get(mark.name) or _COMPUTER, opponent)
                return cls(person(mark.other, 1), computer, mark.other)
        mark = Mark.O if tags.get("Player1", "").lower() == "o" else Mark.X
        return cls(person(mark, 1), person(mark.other, 2), mark)
