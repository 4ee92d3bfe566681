"""The people who play at this machine, and their friends elsewhere.

Games and results name them by id, which never changes. To rename is to merge into a new player, so
no stored game or result is ever rewritten.
"""

import unicodedata
import zlib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Annotated, Any

from msgspec import Meta

from uttt_qt.engine.levels import Level
from uttt_qt.errors import PlayerError
from uttt_qt.i18n import _
from uttt_qt.players.lineup import LONGEST_NAME, NAMELESS, Lineup, Seat, clean_line, clean_name

COLOURS = 8
# From any of a player's ids to all of them, today's first.
IdsOf = Callable[[str], tuple[str, ...]]


def _comparable(name: str) -> str:
    """An accent may be typed as part of its letter, or after it."""
    return unicodedata.normalize("NFC", name.casefold())


def colour_for(key: str) -> int:
    """For somebody who has not chosen one."""
    return zlib.crc32(key.encode()) % COLOURS


def only_id(key: str) -> tuple[str, ...]:
    return (key.casefold(),)


@dataclass(frozen=True)
class Player:
    """`level` is the one that they chose to play against, as files name it: empty for Match me."""

    id: str
    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
    colour: Annotated[int, Meta(ge=0, lt=COLOURS)] = 0
    is_hidden: bool = False
    merged_into: str = ""
    level: str = ""
    # Whether to be warned of a move that gives something away.
    looks_again: bool = False

    @property
    def is_nameless(self) -> bool:
        return self.name in NAMELESS

    @property
    def chosen_level(self) -> Level | None:
        return Seat("", self.level).level

    @property
    def seat(self) -> Seat:
        return Seat(self.name, player=self.id, colour=self.colour)

    @property
    def shown_name(self) -> str:
        return self.seat.shown_name


@dataclass(frozen=True)
class People:
    players: tuple[Player, ...] = ()

    @cached_property
    def _by_id(self) -> dict[str, Player]:
        return {each.id: each for each in self.players}

    @cached_property
    def everyone(self) -> list[Player]:
        """Those at this machine."""
        return [each for each in self._in_order if not each.seat.is_friend]

    @property
    def friends(self) -> list[Player]:
        return [each for each in self._in_order if each.seat.is_friend]

    @cached_property
    def _in_order(self) -> list[Player]:
        """Of the alphabet, with those who have no name last."""
        return sorted(
            (each for each in self.players if self.get(each.id) is each),
            key=lambda each: (each.is_nameless, each.name.casefold()),
        )

    def get(self, key: str) -> Player | None:
        """Whoever has this id now."""
        by_id, seen = self._by_id, set()
        player = by_id.get(key)
        while player and player.merged_into in by_id and player.id not in seen:
            seen.add(player.id)
            player = by_id[player.merged_into]
        return player

    def named(self, name: str) -> Player | None:
        key = _comparable(clean_name(name))
        return next((each for each in self.everyone if _comparable(each.name) == key), None)

    def ids_of(self, key: str) -> tuple[str, ...]:
        """Every id under which this player has played, today's first."""
        player = self.get(key)
        if player is None:
            return (key,)
        merged = (each.id for each in self.players if each.merged_into and each is not player)
        return (player.id, *(each for each in merged if self.get(each) is player))

    def current(self, lineup: Lineup) -> Lineup:
        """With its players as they are today."""

        def today(seat: Seat) -> Seat:
            player = self.get(seat.player)
            if player is None:
                return seat
            # As a friend's guest, the first player without a name goes by Player 2.
            keeps_name = player.is_nameless and seat.name in NAMELESS
            name = seat.name if keeps_name else player.name
            return replace(player.seat, name=name, is_remote=seat.is_remote)

        return replace(lineup, first=today(lineup.first), second=today(lineup.second))

    def put(self, *changed: Player) -> "People":
        players = {each.id: each for each in (*self.players, *changed)}
        return People(tuple(players.values()))

    def add(self, name: str, is_hidden: bool = False) -> "People":
        """Nothing changes if somebody has that name."""
        if self.named(name):
            return self
        used = Counter(each.colour for each in self.everyone if not each.is_nameless)
        is_nameless = name in NAMELESS
        colour = NAMELESS.index(name) if is_nameless else min(range(COLOURS), key=used.__getitem__)
        return self.put(Player(self._free_id(name), clean_name(name), colour, is_hidden))

    def befriend(self, series: str, friend: str, name: str) -> "People":
        """The friend has played that series. They keep their name if they come without one."""
        player = self.get(friend) or Player(friend, name, colour_for(friend))
        player = player if name in NAMELESS else replace(player, name=name)
        earlier = self._by_id.get(series, player)
        return self.put(replace(earlier, id=series, merged_into=player.id), player)

    def change(self, key: str, **changes: Any) -> "People":
        player = self.get(key)
        return self.put(replace(player, **changes)) if player else self

    def rename(self, key: str, name: str) -> "People":
        """If somebody else has that name, the two are merged."""
        player = self.get(key)
        if player is None:
            return self
        if (other := self.named(name)) and other is not player:
            return self.merge(key, other.id)
        is_own = other is player or name.casefold() in self.ids_of(key)
        new_id = player.id if other else name.casefold() if is_own else self._free_id(name)
        return self.put(replace(player, merged_into=new_id), replace(player, id=new_id, name=name))

    def merge(self, key: str, into: str) -> "People":
        player, other = self.get(key), self.get(into)
        if player is None or other is None or player is other:
            return self
        is_hidden = player.is_hidden and other.is_hidden
        return self.put(replace(player, merged_into=other.id), replace(other, is_hidden=is_hidden))

    def join(self, others: "People") -> "People":
        """With the players of another home. The same name is the same player."""
        joined = self
        for player in sorted(others.players, key=lambda each: bool(each.merged_into)):
            if joined.get(player.id) is None:
                is_own = not (player.merged_into or player.seat.is_friend)
                twin = joined.named(player.name) if is_own else None
                joined = joined.put(replace(player, merged_into=twin.id) if twin else player)
        for player in others.players:
            here = joined._by_id[player.id]
            looks_again = here.looks_again or player.looks_again
            joined = joined.put(
                replace(here, level=here.level or player.level, looks_again=looks_again)
            )
            if player.merged_into and not here.merged_into:
                joined = joined.merge(player.id, player.merged_into)
        return joined

    def checked_name(self, text: str, of: Player | None = None) -> str:
        """The name as it would be kept. It must be nobody's, or already that player's."""
        name = clean_name(text)
        if not name or len(clean_line(text)) > LONGEST_NAME:
            raise PlayerError(_("A name has from 1 to {most} characters.", most=LONGEST_NAME))
        other = self.named(name)
        is_nameless = name.casefold() in map(str.casefold, NAMELESS)
        if (other and other != of) or is_nameless:
            taken = other.shown_name if other else name
            raise PlayerError(_("There is already a player called {name}.", name=taken))
        return name

    def _free_id(self, name: str) -> str:
        """The name in lower case, under which release 1.1 kept results, unless it is taken."""
        key = clean_name(name).casefold()
        ids = (f"{key}#{number}" if number > 1 else key for number in count(1))
        return next(each for each in ids if self.get(each) is None)
