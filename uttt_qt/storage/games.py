"""The games folder: the autosave, the archive and the source of statistics in one."""

import contextlib
import datetime
import os
import re
import time
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QLockFile

from uttt_qt.errors import RecordError, UtttError
from uttt_qt.i18n import _
from uttt_qt.rules import Record, format_record, parse_record, read_record
from uttt_qt.rules.record import SUFFIX, read_bytes
from uttt_qt.system.folders import write_atomically

_TAG_LINE = re.compile(rb'^\[(\w+) "(.*)"\]\r?$', re.MULTILINE)
# Beside a network game lies a file of this type, with what it takes to reconnect.
TICKET_SUFFIX = ".link"
_DELETED = "deleted"
_DAYS_DELETED_GAMES_ARE_KEPT = 30


@dataclass(frozen=True, slots=True)
class Entry:
    path: Path
    modified_ns: int
    size: int


class GameFile:
    """One game's file, locked against other windows from its first save until it is released."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = QLockFile(f"{path}.lock")
        # Age alone never makes a lock stale; the death of its process does.
        self._lock.setStaleLockTime(0)

    def lock(self) -> bool:
        """False if another window has the game. A folder that takes no locks takes no saves."""
        if self._lock.isLocked() or self._lock.tryLock(0):
            return True
        return self._lock.error() != QLockFile.LockError.LockFailedError

    def save(self, record: Record) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self.lock():
            raise OSError(_("Another window has this game open."))
        write_atomically(self.path, format_record(record).encode(errors="replace"))

    def release(self) -> None:
        self._lock.unlock()


class GameStore:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._tags: dict[Entry, Mapping[str, str]] = {}

    def new_file(self) -> GameFile:
        stamp = datetime.datetime.now().strftime("%Y-%m-%d-%H%M%S")
        return GameFile(self.folder / f"{stamp}-{os.urandom(3).hex()}{SUFFIX}")

    def holds(self, path: Path) -> bool:
        return path.suffix == SUFFIX and path.resolve().parent == self.folder.resolve()

    def entries(self) -> list[Entry]:
        """Every game file, newest first, without opening any."""
        found = []
        with contextlib.suppress(OSError), os.scandir(self.folder) as listing:
            for item in listing:
                with contextlib.suppress(OSError):
                    if item.name.endswith(SUFFIX) and item.is_file():
                        status = item.stat()
                        found.append(
                            Entry(self.folder / item.name, status.st_mtime_ns, status.st_size)
                        )
        return sorted(found, key=lambda entry: (entry.modified_ns, entry.path.name), reverse=True)

    def tags(self, entry: Entry) -> Mapping[str, str]:
        """A file's tags, still escaped, without the replay that reading it in full would take."""
        if entry not in self._tags:
            try:
                data = read_bytes(entry.path)
                found = {n.decode(): v.decode(errors="replace") for n, v in _TAG_LINE.findall(data)}
                self._tags[entry] = found if "Result" in found else parse_record(data).all_tags
            except RecordError:
                self._tags[entry] = {}
        return self._tags[entry]

    def newest_unfinished(self) -> tuple[tuple[Path, Record] | None, list[Path]]:
        """The game to continue, if any, and the damaged files that are newer than it."""
        damaged = []
        for entry in self.entries():
            if self.tags(entry).get("Result", "*") != "*":
                continue
            try:
                record = read_record(entry.path)
            except RecordError:
                damaged.append(entry.path)
                continue
            if not record.game.outcome and _has_begun(entry.path, record):
                return (entry.path, record), damaged
        return None, damaged

    def file_for_import(self, record: Record) -> GameFile:
        """Opening one outside game twice gives one stored copy, unless play has gone on in it."""
        digest = zlib.crc32(format_record(record).encode(errors="replace"))
        file = GameFile(self.folder / f"imported-{digest:08x}{SUFFIX}")
        if file.lock():
            with contextlib.suppress(RecordError):
                if not file.path.exists() or read_record(file.path).game == record.game:
                    return file
            file.release()
        return self.new_file()

    def delete(self, path: Path) -> Path:
        """Move a game to the `deleted` folder, where it stays for a month. Returns its new path."""
        file = GameFile(path)
        if not file.lock():
            raise UtttError(_("Another window has this game open."))
        try:
            bin_folder = self.folder / _DELETED / datetime.date.today().isoformat()
            bin_folder.mkdir(parents=True, exist_ok=True)
            self._empty_old_bins()
            return path.replace(bin_folder / path.name)
        finally:
            file.release()

    def restore(self, deleted: Path) -> None:
        original = self.folder / deleted.name
        deleted.replace(self.new_file().path if original.exists() else original)

    def _empty_old_bins(self) -> None:
        oldest = time.time() - _DAYS_DELETED_GAMES_ARE_KEPT * 24 * 3600
        for folder in (self.folder / _DELETED).iterdir():
            with contextlib.suppress(OSError):
                if folder.stat().st_mtime < oldest:
                    for path in folder.glob(f"*{SUFFIX}"):
                        path.unlink()
                    folder.rmdir()


def _has_begun(path: Path, record: Record) -> bool:
    is_set_up = "Position" in record.all_tags or path.with_suffix(TICKET_SUFFIX).exists()
    return bool(record.game.steps) or is_set_up
