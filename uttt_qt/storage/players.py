"""The people who play at this machine: remembered names, two of which are seated."""

from typing import Literal

from uttt_qt.storage.lineup import Seat, clean_name, human_seat
from uttt_qt.storage.settings import Settings, SettingsStore

Chair = Literal["player1", "player2"]
CHAIRS: tuple[Chair, Chair] = ("player1", "player2")
_DEFAULTS = [human_seat("", number).name for number in (1, 2)]


def seated(settings: Settings, chair: Chair) -> str:
    return human_seat(getattr(settings, chair), CHAIRS.index(chair) + 1).name


def known_players(settings: Settings) -> list[str]:
    """Each name once, in alphabetical order, and then the two that need no typing."""
    names = [*settings.players, *(seated(settings, chair) for chair in CHAIRS), *_DEFAULTS]
    once = {name.casefold(): name for name in reversed(names)}
    return sorted(once.values(), key=lambda name: (name in _DEFAULTS, name.casefold()))


def own_names(settings: Settings) -> list[str]:
    return [name for name in known_players(settings) if name not in _DEFAULTS]


def seat_player(store: SettingsStore, chair: Chair, name: str) -> None:
    """A name that is new is remembered. Whoever has it in the other chair changes places."""
    saved, name = store.values, clean_name(name)
    name = next((n for n in known_players(saved) if n.casefold() == name.casefold()), name)
    other = CHAIRS[1 - CHAIRS.index(chair)]
    seats = {chair: name}
    if seated(saved, other) == name:
        seats[other] = seated(saved, chair)
    _update(store, {*own_names(saved), *store.on_disk("players"), name}, seats)


def forget_player(store: SettingsStore, name: str) -> None:
    """The name's games and scores stay, and are there again when it is."""
    saved, seats = store.values, {}
    for chair, other in (CHAIRS, CHAIRS[::-1]):
        if seated(saved, chair) == name:
            free = (_DEFAULTS[CHAIRS.index(each)] for each in (chair, other))
            seats[chair] = next(default for default in free if default != seated(saved, other))
    _update(store, {*own_names(saved), *store.on_disk("players")} - {name}, seats)


def _update(store: SettingsStore, names: set[str], seats: dict[Chair, str]) -> None:
    saved = store.values
    owners = saved.score_owners or store.on_disk("score_owners") or (saved.player1, saved.player2)
    players = tuple(sorted(names.difference(_DEFAULTS, [""])))
    changes: dict[str, object] = {str(chair): name for chair, name in seats.items()}
    if "player1" in seats:
        changes |= _level_choices(store, seats["player1"])
    store.update(players=players, score_owners=owners, **changes)


def _level_choices(store: SettingsStore, arriving: str) -> dict[str, object]:
    """Each player keeps the level that they chose, and a new one gets Match me."""
    saved = store.values
    leaving = {seated(saved, "player1").casefold(): saved.level.value if saved.level else ""}
    levels = saved.levels | store.on_disk("levels") | leaving
    return {"levels": levels, "level": Seat("", levels.get(arriving.casefold(), "")).level}
