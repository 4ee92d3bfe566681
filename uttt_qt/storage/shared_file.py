"""A file that all windows change. Each change is made to the file as it then is, so all survive."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from uttt_qt import wording
from uttt_qt.i18n import _
from uttt_qt.storage.lock import Lock
from uttt_qt.storage.safe_file import read_if_there
from uttt_qt.storage.save_queue import SaveQueue

Value = TypeVar("Value")
# Another window holds the lock only while it writes.
_PATIENCE_SECONDS = 1


class FileFormat(NamedTuple, Generic[Value]):
    """`decode` gives all that can be read, and whether anything could not. No value is mutated."""

    empty: Value
    decode: Callable[[bytes], tuple[Value, bool]]
    encode: Callable[[Value], bytes]


class SharedFile(Generic[Value]):
    def __init__(
        self,
        path: Path,
        queue: SaveQueue,
        form: FileFormat[Value],
        on_saved: Callable[[], object] = lambda: None,
    ) -> None:
        self._file, self._queue = queue.file(path), queue
        self._form, self._on_saved = form, on_saved
        self._stored = form.empty
        self._stamp: tuple[int, ...] = ()
        self._unsaved: list[Callable[[Value], Value]] = []
        # Until then, `value` is only what this window has changed.
        self.has_been_read = False

    @property
    def value(self) -> Value:
        """As the file last could be read, with the changes that have yet to reach it."""
        self.look()
        return self._changed(self._stored)

    def change(self, change: Callable[[Value], Value]) -> None:
        self._unsaved.append(change)
        self._queue.save(self._file.path, self._write)

    def _changed(self, value: Value) -> Value:
        return functools.reduce(lambda so_far, change: change(so_far), self._unsaved, value)

    def look(self) -> None:
        path = self._file.path
        try:
            status = path.stat()
            stamp: tuple[int, ...] = (status.st_ino, status.st_size, status.st_mtime_ns)
            if stamp == self._stamp:
                return
            data = read_if_there(path)
        except (FileNotFoundError, NotADirectoryError):
            data, stamp = None, ()
        except OSError as error:
            self._tell_unreadable(wording.cause(error))
            return
        self._stored, is_damaged = self._decoded(data)
        self._stamp, self.has_been_read = stamp, True
        if is_damaged:
            self._queue.save(path, self._write)

    def _decoded(self, data: bytes | None) -> tuple[Value, bool]:
        return (self._form.empty, False) if data is None else self._form.decode(data)

    def _tell_unreadable(self, cause: str) -> None:
        self._queue.tell_once(
            self._file.path,
            lambda: _(
                "{file} cannot be read, and is left as it is: {cause}",
                file=self._file.path,
                cause=cause,
            ),
        )

    def _write(self) -> None:
        self._file.path.parent.mkdir(parents=True, exist_ok=True)
        lock = Lock(self._file.path)
        if not lock.lock(_PATIENCE_SECONDS):
            _refuse(b"")
        try:
            data = self._file.read()
            stored, is_damaged = self._decoded(data)
            value = self._changed(stored)
            if is_damaged:
                self._file.keep_damaged(data or b"")
            if is_damaged or value != stored:
                self._file.write(self._form.encode(value), on_change=_refuse)
        finally:
            lock.release()
        self._stored, self._stamp, self._unsaved, self.has_been_read = value, (), [], True
        self._on_saved()


def _refuse(_theirs: bytes) -> None:
    """The next attempt starts from what is there then."""
    raise OSError(_("Another program is saving to the same file."))
