"""The saved options: one small JSON file, checked value by value."""

import contextlib
import json
from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from enum import Enum
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from uttt_qt.ai.levels import Level
from uttt_qt.i18n import LANGUAGES
from uttt_qt.rules import Penalty, Rules
from uttt_qt.rules.options import TURN_SECONDS
from uttt_qt.storage.lineup import Starter, clean_name
from uttt_qt.storage.save_queue import SaveQueue
from uttt_qt.system.folders import write_atomically

VERSION = 1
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
    # Who had the two seats when another name first took one: see storage/pairs.py.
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
# What "Reset options" leaves alone: these are remembered, rather than chosen in the dialog.
_NOT_OPTIONS = (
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
    "players": lambda value: all(
        type(name) is str and name == clean_name(name) != "" for name in value
    ),
    "score_owners": lambda value: [type(name) for name in value] == [str, str],
    "volume": lambda value: 0 <= value <= 100,
    "language": lambda value: value in ("", *LANGUAGES),
    "geometry": lambda value: (
        len(value) == 4
        and all(type(number) is int and abs(number) < _FURTHEST_PIXEL for number in value)
    ),
    "levels": lambda value: all(type(level) is str for level in value.values()),
    "score_resets": lambda value: all(type(count) is int for count in value.values()),
}


def _checked(name: str, stored: object) -> Any:
    """The stored value if it makes sense, and otherwise this one setting's default."""
    default = getattr(DEFAULTS, name)
    if isinstance(default, Enum) or name == "level":
        choices = Level if name == "level" else type(default)
        return next((choice for choice in choices if choice.value == stored), default)
    value = tuple(stored) if isinstance(stored, list) else stored
    if type(value) is not type(default) or not _IS_ALLOWED.get(name, lambda _value: True)(value):
        return default
    return clean_name(str(value)) if name in ("player1", "player2") else value


class SettingsStore(QObject):
    changed = Signal(object)  # the Settings as they were before

    def __init__(self, path: Path, queue: SaveQueue) -> None:
        super().__init__()
        self._path, self._queue = path, queue
        self._unsaved: dict[str, Any] = {}
        stored = self._read() or {}
        names = (setting.name for setting in fields(Settings))
        self.values = Settings(**{n: _checked(n, stored[n]) for n in names if n in stored})

    def update(self, **changes: Any) -> None:
        self._unsaved |= changes
        self._queue.save(self._path, self._write)
        self.use(**changes)

    def on_disk(self, name: str) -> Any:
        """A value as the file has it now, which another window may have changed."""
        return _checked(name, (self._read() or {}).get(name))

    def resets_of(self, pairing: str) -> int:
        """How often this score has been reset, in any window."""
        return self._all_resets(self._read(), self.values.score_resets).get(pairing, 0)

    def reset_score(self, pairing: str) -> None:
        self.update(score_resets=self.values.score_resets | {pairing: self.resets_of(pairing) + 1})

    @staticmethod
    def _all_resets(stored: dict[str, Any] | None, own: dict[str, int]) -> dict[str, int]:
        """A count only ever rises, so of two the higher is the newer."""
        others = _checked("score_resets", (stored or {}).get("score_resets"))
        return {name: max(others.get(name, 0), own.get(name, 0)) for name in others | own}

    def use(self, **changes: Any) -> None:
        """Change values for this run only, as a command-line option does."""
        before, self.values = self.values, replace(self.values, **changes)
        if self.values != before:
            self.changed.emit(before)

    def reset_options(self) -> None:
        names = (setting.name for setting in fields(Settings) if setting.name not in _NOT_OPTIONS)
        self.update(**{name: getattr(DEFAULTS, name) for name in names})

    def _read(self) -> dict[str, Any] | None:
        """None if the file is there but damaged."""
        try:
            stored = json.loads(self._path.read_bytes())
        except OSError:
            return {}
        except (ValueError, RecursionError):
            return None
        return stored if isinstance(stored, dict) else None

    def _write(self) -> None:
        # Only changes are merged in, so that another window's, or a later version's, survive.
        stored = self._read()
        if stored is None:
            with contextlib.suppress(OSError):
                self._path.replace(self._path.with_suffix(".damaged.json"))
        merged = {"version": VERSION, **(stored or {}), **self._unsaved}
        if "score_resets" in self._unsaved:
            merged["score_resets"] = self._all_resets(stored, self._unsaved["score_resets"])
        self._path.parent.mkdir(parents=True, exist_ok=True)
        text = json.dumps(merged, indent=2, default=lambda choice: choice.value)
        write_atomically(self._path, text.encode())
        self._unsaved = {}
