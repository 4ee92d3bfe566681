"""The games folder: the autosave, the archive and the source of every score in one.

The files are the truth, and the index answers for them. A game that could not be written yet
stands in for its file.
"""

import contextlib
import datetime
import os
import zlib
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Signal

from uttt_qt.coach.review import Finding
from uttt_qt.errors import RecordError, UtttError
from uttt_qt.i18n import _
from uttt_qt.players.lineup import Lineup
from uttt_qt.players.scores import SERIES_TAG, Tally, game_tally
from uttt_qt.rules import Game, Record, format_record
from uttt_qt.rules.notation.record import SUFFIX, read_bytes
from uttt_qt.storage import deleted
from uttt_qt.storage.game_file import (
    encode,
    other_version_path,
    parse_stored,
    read_stored,
    supersedes,
)
from uttt_qt.storage.index_row import (
    FileEntry,
    FileState,
    state_of,
    summarise,
    summarise_file,
)
from uttt_qt.storage.indexer import Indexer
from uttt_qt.storage.lock import Lock
from uttt_qt.storage.reviews import save_review
from uttt_qt.storage.save_queue import SaveQueue
from uttt_qt.system.owned import AppOwned


class InUseError(UtttError):
    def __init__(self) -> None:
        super().__init__(_("Another window has this game open."))


class StoredGame(NamedTuple):
    path: Path
    record: Record


class Library(AppOwned):
    # The folder may have changed in some way other than by saving an open game.
    changed = Signal()

    def __init__(self, folder: Path, queue: SaveQueue) -> None:
        super().__init__()
        self.folder, self._queue = folder, queue
        self.indexer = Indexer(folder, self)
        self.indexer.changed.connect(self.changed)
        self.index = self.indexer.index
        self.unsaved: dict[Path, Record] = {}
        # Files that nobody has open any more, kept locked until they are saved.
        self._left: dict[Path, Lock] = {}

    def close(self) -> None:
        self.indexer.close()
        while self._left:
            self._left.popitem()[1].release()

    def holds(self, path: Path) -> bool:
        return path.suffix == SUFFIX and path.resolve().parent == self.folder.resolve()

    def read(self, path: Path) -> Record:
        return self.unsaved.get(path) or read_stored(path)

    def read_to_change(self, path: Path) -> Record:
        """Whatever else is in the file when it is next saved is then known to be someone else's."""
        if record := self.unsaved.get(path):
            return record
        record = parse_stored(data := read_bytes(path))
        self._queue.file(path).note_seen(data)
        return record

    # Opening and saving.

    def new_file(self) -> Lock:
        stamp = datetime.datetime.now().strftime("%Y-%m-%d-%H%M%S")
        return Lock(self.folder / f"{stamp}-{os.urandom(3).hex()}{SUFFIX}")

    def claim(self, path: Path) -> tuple[Lock, Record]:
        """Lock a stored game and read it."""
        file = self.lock(path)
        try:
            return file, self.read_to_change(path)
        except BaseException:
            self.release(file)
            raise

    def path_for_import(self, record: Record) -> Path:
        """Opening one outside game twice gives one stored copy, unless play has gone on in it."""
        digest = zlib.crc32(format_record(record).encode(errors="replace"))
        path = self.folder / f"imported-{digest:08x}{SUFFIX}"
        with contextlib.suppress(RecordError):
            if not self.has(path) or self.read(path).game == record.game:
                return path
        return self.new_file().path

    def has(self, path: Path) -> bool:
        return path in self.unsaved or FileEntry.of(path) is not None

    def save(self, file: Lock, record: Record) -> None:
        """Write a game now or, failing that, as soon as it can be."""
        path = file.path

        def write() -> None:
            self._write(file, record)
            del self.unsaved[path]
            if entry := FileEntry.of(path):
                self.index.put([summarise(path, entry, record)])
            if self._left.pop(path, None):
                file.release()
                self.changed.emit()

        self.unsaved[path] = record
        self._queue.save(path, write)

    def _write(self, lock: Lock, record: Record) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        if not lock.lock():
            raise OSError(str(InUseError()))
        file = self._queue.file(lock.path)

        def keep_theirs(data: bytes) -> None:
            try:
                theirs = parse_stored(data)
            except RecordError:
                file.keep_damaged(data)
                return
            if not supersedes(record, theirs):
                file.keep_other_version(data, other_version_path(lock.path, data))
                self.indexer.look_again()

        try:
            file.write(encode(record), on_change=keep_theirs)
        except RecordError as error:
            raise OSError(str(error)) from error

    def tell_of_copy(self, path: Path) -> None:
        self._queue.tell(
            lambda: _(
                "Another window has this game open, so what you do here is kept in a copy: {copy}",
                copy=path,
            )
        )

    def release(self, file: Lock) -> None:
        if file.path in self.unsaved:
            self._left[file.path] = file
            self._queue.retry()
        else:
            file.release()

    def delete(self, path: Path) -> Path:
        """Put a game away among the deleted ones. Returns its new path."""
        file = self.lock(path)
        try:
            if record := self.unsaved.get(path):
                self._write(file, record)
                del self.unsaved[path]
                self._queue.forget(path)
            moved = deleted.put_away(path)
        finally:
            self.release(file)
        return self._note_move(path, moved)

    def restore(self, moved: Path) -> Path:
        original = self.folder / moved.name
        target = self.new_file().path if self.has(original) else original
        return self._note_move(moved, deleted.move_game(moved, target))

    def remove_for_good(self, moved: Path) -> Path:
        deleted.remove_game(moved)
        return self._note_move(moved, moved)

    def keep_review(self, path: Path, game: Game, findings: Collection[Finding]) -> None:
        if entry := FileEntry.of(path):
            save_review(path, game, findings)
            self.index.put([summarise_file(path, entry)])

    def set_label(self, path: Path, tag: str, value: str) -> Path:
        """Change one tag of a game that is not open. It keeps its place among the newest."""
        file, record = self.claim(path)
        try:
            tags = {name: text for name, text in record.tags.items() if name != tag}
            record = replace(record, tags=tags | {tag: value} if value else tags)
            if path in self.unsaved:
                self.save(file, record)
            else:
                before = path.stat()
                self._write(file, record)
                os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        finally:
            self.release(file)
        return self._note_move(path, path)

    @contextlib.contextmanager
    def changing_much(self) -> Iterator[None]:
        """Say only at the end that the folder has changed, and do not scan it meanwhile."""
        was_watching = self.indexer.is_watching
        self.indexer.watch(False)
        self.blockSignals(True)
        try:
            yield
        finally:
            self.blockSignals(False)
            self.indexer.watch(was_watching)
            self.changed.emit()

    def _note_move(self, before: Path, after: Path) -> Path:
        self.index.remove([before.relative_to(self.folder).as_posix()])
        if entry := FileEntry.of(after, after.relative_to(self.folder).as_posix()):
            self.index.put([summarise_file(after, entry)])
        self.changed.emit()
        return after

    def lock(self, path: Path) -> Lock:
        file = self._left.pop(path, None) or Lock(path)
        if not file.lock():
            raise InUseError
        return file

    # Questions about all the games.

    def unfinished(
        self, of: Collection[str] = (), others: Collection[str] | None = None
    ) -> Iterator[StoredGame]:
        """Newest first, the games `of` these ids, and any in which none of the `others` plays."""

        def is_wanted(*players: str) -> bool:
            is_nobodys = others is not None and not any(each in others for each in players)
            return is_nobodys or any(each in of for each in players)

        unsaved = dict(reversed(self.unsaved.items()))
        stored = (
            self.folder / name for name, *players in self.index.waiting() if is_wanted(*players)
        )
        for path in chain(unsaved, (path for path in stored if path not in unsaved)):
            with contextlib.suppress(RecordError):
                lineup = Lineup.from_tags((record := self.read(path)).tags)
                is_waiting = state_of(path, record) is FileState.WAITING
                if is_waiting and is_wanted(lineup.first.player, lineup.second.player):
                    yield StoredGame(path, record)

    def newer_damaged(self, than: StoredGame | None) -> str:
        """The name of a damaged file that may have been the game to continue, if there is one."""
        if than and than.path in self.unsaved:
            return ""
        damaged = next(self.index.in_state(FileState.DAMAGED), None)
        entry = FileEntry.of(than.path) if than else None
        is_newer = damaged and (entry is None or damaged.modified_ns >= entry.modified_ns)
        return damaged.name if damaged and is_newer else ""

    def newest_unfinished(self) -> tuple[StoredGame | None, str]:
        """Anybody's game to continue, and the name of a damaged file that is newer than it."""
        found = next(self.unfinished(others=()), None)
        return found, self.newer_damaged(found)

    def pair_tally(
        self, series: Iterable[tuple[str, str]], leaving_out: Path | None = None
    ) -> Tally:
        """The score over each series and its twin with the seats swapped."""
        total = Tally()
        for own, swapped in series:
            total += self.series_tally(own, leaving_out)
            total += self.series_tally(swapped, leaving_out).mirrored
        return total

    def series_tally(self, series: str, leaving_out: Path | None) -> Tally:
        left_out = (path.name for path in (leaving_out, *self.unsaved) if path)
        total = self.index.series_tally(series, left_out)
        for path, record in self.unsaved.items():
            if path != leaving_out and record.tags.get(SERIES_TAG) == series:
                total += game_tally(record)
        return total
