"""The saved options: one small JSON file, checked value by value."""

import json
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, get_type_hints

from msgspec import to_builtins
from PySide6.QtCore import QObject, Signal

from uttt_qt.options import DEFAULTS, OPTIONS, PAIR_OPTIONS, UNKNOWN_RELAY, Settings
from uttt_qt.storage.salvage import JsonObject, read_object, valid_fields
from uttt_qt.storage.save_queue import SaveQueue
from uttt_qt.storage.shared_file import FileFormat, SharedFile

VERSION = 1
_CHAIRS = ("player1", "player2")
_KINDS = get_type_hints(Settings, include_extras=True)


def _settings(stored: JsonObject) -> Settings:
    """A value that makes no sense gives way to that one setting's default."""
    values = valid_fields(stored, _KINDS)
    for name, option in (OPTIONS | PAIR_OPTIONS).items():
        if option.choices and values.get(name) not in option.choices():
            values.pop(name, None)
    if "relay" in stored:
        values.setdefault("relay", UNKNOWN_RELAY)
    if "mailboxes" in stored:
        values.setdefault("mailboxes", "")
    return Settings(**values)


def _as_stored(values: JsonObject) -> JsonObject:
    stored: JsonObject = json.loads(json.dumps(to_builtins(values)))
    return stored


def _decode(data: bytes) -> tuple[JsonObject, bool]:
    stored, is_broken = read_object(data)
    if is_broken:
        stored = {"relay": UNKNOWN_RELAY, **stored}
    elif isinstance(version := stored.get("version"), int) and version > VERSION:
        return stored, False
    mended = _as_stored({n: v for n, v in vars(_settings(stored)).items() if n in stored})
    return stored | mended, is_broken or any(stored[name] != mended[name] for name in mended)


FORM: FileFormat[JsonObject] = FileFormat(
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

        def changes_to(stored: JsonObject) -> dict[str, Any]:
            return decide(replace(_settings(stored), **for_this_run))

        changes = changes_to(self._file.value)
        self._for_this_run = {n: value for n, value in for_this_run.items() if n not in changes}
        self._file.change(lambda stored: stored | _as_stored(changes_to(stored)))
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
            **{name: getattr(DEFAULTS, name) for name, row in OPTIONS.items() if not row.is_kept}
        )

    def add(self, data: bytes, has_games: bool) -> None:
        """Take from another settings file whatever has not been chosen here."""
        other = _decode(data)[0]

        def merged(stored: JsonObject) -> JsonObject:
            own, theirs = _settings(stored), _settings(other)
            kept = dict(stored)
            if own.relay == UNKNOWN_RELAY:
                del kept["relay"]
            if not has_games and theirs.score_owners:
                kept.pop("score_owners", None)
            if any(stored.get(chair) not in (None, other.get(chair)) for chair in _CHAIRS):
                # The rules in that file are those of the pair that it seats.
                kept |= _as_stored(
                    {n: getattr(own, n) for n in PAIR_OPTIONS if n in other and n in _KINDS}
                )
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
