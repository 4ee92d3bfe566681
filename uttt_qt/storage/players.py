"""The players of this machine, in a file that windows share, and which two of them are seated."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Literal

from PySide6.QtCore import Signal

from uttt_qt.engine.levels import Level
from uttt_qt.errors import PlayerError
from uttt_qt.i18n import _
from uttt_qt.options import PairOptions, Settings
from uttt_qt.players.lineup import NAMELESS, Lineup, clean_name
from uttt_qt.players.people import People, Player
from uttt_qt.storage.pair_options import (
    Pair,
    Pairs,
    earlier_pairs,
    joined,
    options_of,
    with_options,
)
from uttt_qt.storage.record_file import Records, record_format
from uttt_qt.storage.save_queue import SaveQueue
from uttt_qt.storage.settings import SettingsStore
from uttt_qt.storage.shared_file import SharedFile
from uttt_qt.system.owned import AppOwned

VERSION = 1
FILE_NAME = "players.json"
_FORM = record_format(VERSION, {"players": Player, "pairs": Pair})

Chair = Literal["player1", "player2"]
CHAIRS: tuple[Chair, Chair] = ("player1", "player2")


def _name_in(settings: Settings, chair: Chair) -> str:
    return clean_name(getattr(settings, chair)) or NAMELESS[CHAIRS.index(chair)]


def _with_earlier_names(people: People, settings: Settings) -> People:
    """Releases up to 1.1 kept names, and each one's choice of level, in the settings."""
    first = _name_in(settings, "player1")
    levels = settings.levels | {first.casefold(): settings.level.value if settings.level else ""}
    for name in (first, _name_in(settings, "player2"), *settings.players):
        key = clean_name(name).casefold()
        if key and not (people.get(key) or people.named(name)):
            people = people.add(name).change(key, level=levels.get(key, ""))
    # Whoever takes a name leaves room for the next newcomer.
    return people.add(NAMELESS[0]).add(NAMELESS[1])


def _pairs(stored: Records, settings: Settings) -> Pairs:
    seated = (_name_in(settings, chair).casefold() for chair in CHAIRS)
    return stored["pairs"] or earlier_pairs(settings, *seated)


class PlayerStore(AppOwned):
    # The players have changed, or who is seated.
    changed = Signal()

    def __init__(self, folder: Path, queue: SaveQueue, settings: SettingsStore) -> None:
        super().__init__()
        self.path = folder / FILE_NAME
        self._file, self._settings = SharedFile(self.path, queue, _FORM), settings
        self._levels_for_this_run: dict[str, Level | None] = {}
        self._cached: tuple[Records, Settings, People] | None = None
        self._file.look()  # so that damage is told of at launch

    @property
    def people(self) -> People:
        stored, settings = self._file.value, self._settings.values
        if not (self._cached and self._cached[0] is stored and self._cached[1] is settings):
            self._cached = (
                stored,
                settings,
                _with_earlier_names(People(stored["players"]), settings),
            )
        return self._cached[2]

    def ids_of(self, key: str) -> tuple[str, ...]:
        return self.people.ids_of(key.casefold())

    def find(self, name: str) -> Player:
        """Whoever has this name, or had it last."""
        people = self.people
        return people.named(name) or people.get(name.casefold()) or Player(name.casefold(), name)

    def seated(self, chair: Chair) -> Player:
        """Never the same player in both chairs, not even after a merge."""
        first, second = (self.find(_name_in(self._settings.values, each)) for each in CHAIRS)
        if chair == "player1":
            return first
        others = (second, *map(self.find, NAMELESS[::-1]))
        return next(each for each in others if each.id != first.id)

    def level_of(self, player: Player) -> Level | None:
        """None for Match me."""
        return self._levels_for_this_run.get(player.id, player.chosen_level)

    def options_of(self, lineup: Lineup) -> PairOptions:
        return options_of(_pairs(self._file.value, self._settings.values), lineup, self.people)

    def change_options(self, lineup: Lineup, **changes: Any) -> None:
        settings, people = self._settings.values, self.people

        def changed(stored: Records) -> Records:
            options = replace(
                options_of(pairs := _pairs(stored, settings), lineup, people), **changes
            )
            return stored | {"pairs": with_options(pairs, lineup, people, options)}

        self._file.change(changed)
        self.changed.emit()

    def change(self, change: Callable[[People], People]) -> None:
        settings = self._settings.values

        def changed(stored: Records) -> Records:
            people = change(_with_earlier_names(People(stored["players"]), settings))
            return stored | {"players": people.players, "pairs": _pairs(stored, settings)}

        self._file.change(changed)
        self.changed.emit()

    def welcome(self, name: str) -> Player:
        """The player of this name, who is added or shown again if need be."""
        self.change(lambda people: _shown(people.add(name), name))
        return self.find(clean_name(name))

    def seat(self, chair: Chair, name: str) -> None:
        """A name that is new is added. Whoever has it in the other chair changes places."""
        arriving = self.welcome(name)
        first, second = map(self.seated, CHAIRS)
        if chair == "player1":
            self._seat(arriving, first if arriving.id == second.id else second)
        else:
            self._seat(second if arriving.id == first.id else first, arriving)

    def rename(self, player: Player, text: str) -> None:
        name = self.people.checked_name(text, player)
        self._keep_seats(lambda people: people.rename(player.id, name))

    def merge(self, player: Player, into: Player) -> None:
        if player.id == into.id:
            raise PlayerError(_("A player cannot be merged with themselves."))
        self._keep_seats(lambda people: people.merge(player.id, into.id))

    def set_hidden(self, player: Player, is_hidden: bool) -> None:
        """A hidden player gives up their chair."""
        self._keep_seats(lambda people: people.change(player.id, is_hidden=is_hidden))

    def _keep_seats(self, change: Callable[[People], People]) -> None:
        keys = [self.seated(chair).id for chair in CHAIRS]
        self.change(change)
        people = self.people
        named = [each for each in people.everyone if not each.is_nameless]
        waiting = [*map(people.get, keys), *named, *map(people.named, NAMELESS)]
        self._seat(*list(dict.fromkeys(p for p in waiting if p and not p.is_hidden))[:2])

    def _seat(self, first: Player, second: Player) -> None:
        names = zip(CHAIRS, (first.name, second.name), strict=True)
        seats = {str(c): name for c, name in names if name != _name_in(self._settings.values, c)}
        self._settings.change(lambda saved: {"score_owners": saved.owners, **seats})
        self.changed.emit()

    def choose_level(self, level: Level | None, is_for_this_run: bool = False) -> None:
        key, value = self.seated("player1").id, level.value if level else ""
        self._levels_for_this_run = {key: level} if is_for_this_run else {}
        if not is_for_this_run:
            self.change(lambda people: people.change(key, level=value))

    def adopt(self, keys: Iterable[str]) -> None:
        """Release 1.1 could forget a name and keep its results. Those players are hidden."""
        for key in keys:
            if key and clean_name(key) == key and not self.people.get(key):
                self.change(partial(People.add, name=key.title(), is_hidden=True))

    def add(self, data: bytes) -> None:
        """Take from another such file whatever is not here."""
        others = _FORM.decode(data)[0]

        def with_others(stored: Records) -> Records:
            people = People(stored["players"]).join(People(others["players"]))
            return stored | {
                "players": people.players,
                "pairs": joined(stored["pairs"], others["pairs"]),
            }

        self._file.change(with_others)
        self.changed.emit()


def _shown(people: People, name: str) -> People:
    player = people.named(name)
    return people.put(replace(player, is_hidden=False)) if player else people
