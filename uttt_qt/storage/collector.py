"""Stores many games from outside, unless they are here already."""

import contextlib
import os
import time

from uttt_qt.errors import RecordError
from uttt_qt.rules import Record
from uttt_qt.rules.notation.record import SUFFIX
from uttt_qt.storage.game_file import covers, encode
from uttt_qt.storage.index_row import (
    COLLECTED,
    FileEntry,
    Summary,
    identity_of,
    notes_digest_of,
    summarise,
)
from uttt_qt.storage.library import Library
from uttt_qt.system.folders import write_atomically

# The index takes this many games at a time.
_BATCH = 100
# Each game counts as this much older than the one before, so that Games keeps their order.
_NANOSECONDS_APART = 1000
_LAST_NUMBER = 10**8


class Collector:
    """The index must be up to date, and `flush` be called at the end."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._stem, self._began = COLLECTED + library.new_file().path.stem, time.time_ns()
        self._count = 0
        self._pending: dict[str, Summary] = {}

    def add(self, record: Record) -> bool:
        """False if a stored game has every line and note of this one."""
        identity = identity_of(record)
        notes = notes_digest_of(record, identity)
        if identity in self._pending or len(self._pending) >= _BATCH:
            self.flush()
        if self._is_stored(record, identity, notes):
            return False
        if not self._count:
            self._library.folder.mkdir(parents=True, exist_ok=True)
        self._count += 1
        path = self._library.folder / f"{self._stem}-{_LAST_NUMBER - self._count}{SUFFIX}"
        # The game's own file is still there, so there is no need to wait for the disk.
        write_atomically(path, encode(record), waits_for_disk=False)
        modified = self._began - self._count * _NANOSECONDS_APART
        os.utime(path, ns=(modified, modified))
        if entry := FileEntry.of(path):
            self._pending[identity] = summarise(path, entry, record, (identity, notes))
        return True

    def flush(self) -> None:
        self._library.index.put(list(self._pending.values()))
        self._pending.clear()

    def _is_stored(self, record: Record, identity: str, notes: str) -> bool:
        library = self._library
        for entry in library.index.twins(identity, notes):
            with contextlib.suppress(RecordError):
                if covers(library.read(library.folder / entry.name), record):
                    return True
        return False
