"""Brings the index into line with the folder, and clears away what a crash left there."""

import contextlib
import os
import time
from collections.abc import Iterator
from pathlib import Path

from uttt_qt.rules.notation.record import SUFFIX
from uttt_qt.storage import deleted
from uttt_qt.storage.game_file import LINK_SUFFIX
from uttt_qt.storage.index import Index
from uttt_qt.storage.index_row import FileEntry, Summary, summarise_file
from uttt_qt.storage.lock import LOCK_SUFFIX, Lock
from uttt_qt.system.folders import PRIVATE, is_draft

_BATCH = 50
# A younger draft may be one that another window is still writing.
_DRAFT_SECONDS = 10


def scan(folder: Path, index: Index, linked: list[Path]) -> Iterator[bool]:
    """Work in short steps, and yield after each whether it changed the index.

    `linked` gets the path of each game that has a link file.
    """
    known: dict[str, FileEntry] = {}
    for page in index.pages():
        known.update((entry.name, entry) for entry in page)
        yield False
    stale = []
    days = [f"{deleted.FOLDER}/{day.name}/" for day in _listing(folder / deleted.FOLDER)]
    for prefix in ("", *days):
        for item in _listing(folder / prefix):
            if entry := _look_at(item, prefix):
                stale += [entry] * (known.pop(entry.name, None) != entry)
            elif item.name.endswith(LINK_SUFFIX) and not prefix:
                linked.append(Path(item).with_suffix(SUFFIX))
            yield False
    for item in _listing(folder.parent):
        if is_draft(item.name):
            _look_at(item)
        yield False

    # Each file is looked at again before the index changes, as a window may have saved it since.
    gone = list(known)
    for first in range(0, len(gone), _BATCH):
        index.remove(name for name in gone[first : first + _BATCH] if not (folder / name).is_file())
        yield True
    stale.sort(key=lambda entry: entry.modified_ns, reverse=True)
    for first in range(0, len(stale), _BATCH):
        read: list[tuple[FileEntry, Summary]] = []
        for entry in stale[first : first + _BATCH]:
            read.append((entry, summarise_file(folder / entry.name, entry)))
            yield False
        index.put(
            [
                summary
                for entry, summary in read
                if FileEntry.of(folder / entry.name, entry.name) == entry
            ]
        )
        yield True


def _listing(folder: Path) -> Iterator[os.DirEntry[str]]:
    with contextlib.suppress(OSError), os.scandir(folder) as listing:
        yield from listing


def _look_at(item: os.DirEntry[str], prefix: str = "") -> FileEntry | None:
    """The entry of a game's file. Anything else is tidied."""
    name = item.name
    with contextlib.suppress(OSError):
        if not item.is_file():
            return None
        status = item.stat()
        if name.endswith(SUFFIX):
            return FileEntry(prefix + name, status.st_mtime_ns, status.st_size)
        if name.endswith(SUFFIX + LOCK_SUFFIX):
            file = Lock(Path(item.path.removesuffix(LOCK_SUFFIX)))
            file.lock()
            file.release()
        elif is_draft(name) and abs(time.time() - status.st_mtime) > _DRAFT_SECONDS:
            Path(item).unlink()
        elif name.endswith(LINK_SUFFIX) and os.name == "posix" and status.st_mode & 0o077:
            Path(item).chmod(PRIVATE)  # release 1.0 left it open to all
    return None
