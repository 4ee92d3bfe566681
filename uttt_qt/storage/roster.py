"""The people who play at this machine: remembered names, two of which are seated."""

from collections.abc import Callable
from typing import Literal

from uttt_qt.options import Settings
from uttt_qt.players.lineup import Seat, clean_name, human_seat
from uttt_qt.storage.settings import SettingsStore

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
    _update(store, seats, lambda names: names | {name})


def forget_player(store: SettingsStore, name: str) -> None:
    """The name's games and scores stay, and are there again when it is."""
    saved, seats = store.values, {}
    for chair, other in (CHAIRS, CHAIRS[::-1]):
        if seated(saved, chair) == name:
            free = (_DEFAULTS[CHAIRS.index(each)] for each in (chair, other))
            seats[chair] = next(default for default in free if default != seated(saved, other))
    _update(store, seats, lambda names: names - {name})


def _update(
    store: SettingsStore, seats: dict[Chair, str], change: Callable[[set[str]], set[str]]
) -> None:
    def decide(saved: Settings) -> dict[str, object]:
        names = change(set(own_names(saved))).difference(_DEFAULTS, [""])
        changes: dict[str, object] = {str(chair): name for chair, name in seats.items()}
        if "player1" in seats:
            changes |= _level_choices(saved, seats["player1"])
        owners = saved.owners
        return {"players": tuple(sorted(names)), "score_owners": owners, **changes}

    store.change(decide)


def _level_choices(saved: Settings, arriving: str) -> dict[str, object]:
    """Each player keeps the level that they chose, and a new one gets Match me."""
    leaving = {seated(saved, "player1").casefold(): saved.level.value if saved.level else ""}
    levels = saved.levels | leaving
    return {"levels": levels, "level": Seat("", levels.get(arriving.casefold(), "")).level}
