"""The saved options: one small JSON file, checked value by value."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from enum import Enum
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from uttt_qt.engine.levels import Level
from uttt_qt.i18n import LANGUAGES
from uttt_qt.players.lineup import Starter, clean_name
from uttt_qt.rules import Penalty, Rules
from uttt_qt.rules.options import TURN_SECONDS
from uttt_qt.storage.salvage import read_object
from uttt_qt.storage.save_queue import SaveQueue
from uttt_qt.storage.shared_file import FileFormat, SharedFile

VERSION = 1
# Stands for a relay that was chosen, or may have been, in a file that can no longer be read.
UNKNOWN_RELAY = "?"
_FURTHEST_PIXEL = 100_000


class Opponent(Enum):
    COMPUTER = "computer"
    HUMAN = "human"
    NETWORK = "network"


class ThemeChoice(Enum):
    SYSTEM = "system"
    LIGHT = "light"
    DARK = "dark"


@dataclass(frozen=True, kw_only=True)
class Settings:
    player1: str = ""
    player2: str = ""
    players: tuple[str, ...] = ()
    # Who had the two seats when another name first took one: see players/pairs.py.
    score_owners: tuple[str, ...] = ()
    starter: Starter = Starter.PLAYER1
    clear_board: bool = False
    clear_all: bool = False
    most_boards: bool = False
    turn_seconds: int = 0
    penalty: Penalty = Penalty.SKIP
    theme: ThemeChoice = ThemeChoice.SYSTEM
    animations: bool = True
    preview: bool = True
    coordinates: bool = False
    sound: bool = True
    volume: int = 60
    confirm_close: bool = True
    confirm_help: bool = True
    # The ntfy server for new online games. Empty for the public one.
    relay: str = ""
    # Empty until the player picks one: the system's language is used.
    language: str = ""
    opponent: Opponent = Opponent.COMPUTER
    # None for Match me. The other players' choices wait, by name, until they are seated again.
    level: Level | None = None
    levels: dict[str, str] = field(default_factory=dict)
    offer_tutorial: bool = True
    geometry: tuple[int, ...] = ()
    maximised: bool = False
    last_folder: str = ""
    # How often the score has been reset, for each pair of players.
    score_resets: dict[str, int] = field(default_factory=dict)

    @property
    def rules(self) -> Rules:
        return Rules(
            clear_board=self.clear_board,
            clear_all=self.clear_all,
            most_boards=self.most_boards,
            turn_seconds=self.turn_seconds,
            penalty=self.penalty if self.turn_seconds else Penalty.SKIP,
        )


DEFAULTS = Settings()
# What "Reset options" leaves alone: these are remembered, or their default is less private.
_NOT_OPTIONS = (
    "relay",
    "player1",
    "player2",
    "players",
    "score_owners",
    "starter",
    "last_folder",
    "language",
    "opponent",
    "level",
    "levels",
    "offer_tutorial",
    "geometry",
    "maximised",
    "score_resets",
)
_IS_ALLOWED: dict[str, Callable[[Any], bool]] = {
    "turn_seconds": lambda value: value in (0, *TURN_SECONDS),
    "score_owners": lambda value: [type(name) for name in value] == [str, str],
    "volume": lambda value: 0 <= value <= 100,
    "language": lambda value: value in ("", *LANGUAGES),
    "geometry": lambda value: (
        len(value) == 4
        and all(type(number) is int and abs(number) < _FURTHEST_PIXEL for number in value)
    ),
}
# In these, a bad entry costs only itself.
_IS_ALLOWED_ENTRY: dict[str, Callable[[Any], bool]] = {
    "players": lambda name: type(name) is str and name == clean_name(name) != "",
    "levels": lambda level: type(level) is str,
    "score_resets": lambda count: type(count) is int,
}
_NAMES = [setting.name for setting in fields(Settings)]

Stored = dict[str, Any]


def _checked(name: str, stored: object) -> Any:
    """The stored value as far as it makes sense, and otherwise this one setting's default."""
    default: Any = UNKNOWN_RELAY if name == "relay" else getattr(DEFAULTS, name)
    if isinstance(default, Enum) or name == "level":
        choices = Level if name == "level" else type(default)
        return next((choice for choice in choices if choice.value == stored), default)
    value: Any = tuple(stored) if isinstance(stored, list) else stored
    if type(value) is not type(default) or not _IS_ALLOWED.get(name, lambda _value: True)(value):
        return default
    if is_allowed := _IS_ALLOWED_ENTRY.get(name):
        if isinstance(value, dict):
            return {key: entry for key, entry in value.items() if is_allowed(entry)}
        return tuple(filter(is_allowed, value))
    return clean_name(value) if name in ("player1", "player2") else value


def _as_stored(value: object) -> Any:
    if isinstance(value, Enum):
        return value.value
    return list(value) if isinstance(value, tuple) else value


def _settings(stored: Stored) -> Settings:
    return Settings(**{name: _checked(name, stored[name]) for name in _NAMES if name in stored})


def _decode(data: bytes) -> tuple[Stored, bool]:
    stored, is_broken = read_object(data)
    if is_broken:
        stored = {"relay": UNKNOWN_RELAY, **stored}
    elif isinstance(version := stored.get("version"), int) and version > VERSION:
        return stored, False
    mended = {name: _as_stored(_checked(name, stored[name])) for name in _NAMES if name in stored}
    return stored | mended, is_broken or any(stored[name] != mended[name] for name in mended)


FORM: FileFormat[Stored] = FileFormat(
    {}, _decode, lambda stored: json.dumps({"version": VERSION, **stored}, indent=2).encode()
)


class SettingsStore(QObject):
    """Only changes are written, so that another window's, or a later version's, survive."""

    changed = Signal(object)  # the Settings as they were before

    def __init__(self, path: Path, queue: SaveQueue) -> None:
        super().__init__()
        self._for_this_run: dict[str, Any] = {}
        self.values, self._is_guessing = DEFAULTS, False
        self._file = SharedFile(path, queue, FORM, on_saved=self._stop_guessing)
        self.values = _settings(self._file.value)
        if not self._file.has_been_read:
            self.values, self._is_guessing = Settings(relay=UNKNOWN_RELAY), True

    def update(self, **changes: Any) -> None:
        self.change(lambda _saved: changes)

    def change(self, decide: Callable[[Settings], dict[str, Any]]) -> None:
        """For changes that build on the settings as they are, which another window may alter."""
        for_this_run = self._for_this_run

        def changes_to(stored: Stored) -> dict[str, Any]:
            return decide(replace(_settings(stored), **for_this_run))

        changes = changes_to(self._file.value)
        self._for_this_run = {n: value for n, value in for_this_run.items() if n not in changes}
        self._file.change(
            lambda stored: stored | {n: _as_stored(v) for n, v in changes_to(stored).items()}
        )
        self._show(changes)

    def use(self, **changes: Any) -> None:
        """Change values for this run only, as a command-line option does."""
        self._for_this_run = self._for_this_run | changes
        self._show(changes)

    def resets_of(self, pairing: str) -> int:
        """How often this score has been reset, in any window."""
        known = (self.values, _settings(self._file.value))
        return max(each.score_resets.get(pairing, 0) for each in known)

    def reset_score(self, pairing: str) -> None:
        def count_on(saved: Settings) -> dict[str, Any]:
            resets = saved.score_resets
            return {"score_resets": resets | {pairing: resets.get(pairing, 0) + 1}}

        self.change(count_on)

    def reset_options(self) -> None:
        self.update(
            **{name: getattr(DEFAULTS, name) for name in _NAMES if name not in _NOT_OPTIONS}
        )

    def add(self, data: bytes, has_games: bool) -> None:
        """Take from another settings file whatever has not been chosen here."""
        other = _decode(data)[0]

        def merged(stored: Stored) -> Stored:
            own, theirs = _settings(stored), _settings(other)
            kept = dict(stored)
            if own.relay == UNKNOWN_RELAY:
                del kept["relay"]
            if not has_games and theirs.score_owners:
                kept.pop("score_owners", None)
            joined = {
                "players": sorted({*own.players, *theirs.players}),
                "levels": theirs.levels | own.levels,
                "score_resets": theirs.score_resets | own.score_resets,
            }
            return (
                stored
                | other
                | kept
                | {n: v for n, v in joined.items() if n in other and n in stored}
            )

        self._file.change(merged)
        self._reload()

    def _stop_guessing(self) -> None:
        if self._is_guessing:
            self._is_guessing = False
            self._reload()

    def _reload(self) -> None:
        if self._file.has_been_read:
            self._show(vars(_settings(self._file.value)) | self._for_this_run)

    def _show(self, changes: dict[str, Any]) -> None:
        before, self.values = self.values, replace(self.values, **changes)
        if self.values != before:
            self.changed.emit(before)
