"""A window's files: what it could not write yet and tries again, and what it has to tell."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QTimer, Signal

from uttt_qt.i18n import Words
from uttt_qt.storage.safe_file import SafeFile
from uttt_qt.system.owned import AppOwned

_RETRY_MILLISECONDS = 2000


class SaveQueue(AppOwned):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._failed: dict[Path, tuple[Callable[[], None], OSError]] = {}
        self._files: dict[Path, SafeFile] = {}
        self._told_of: set[Path] = set()
        # What has happened to files, until the player has seen it.
        self.notices: list[Words] = []
        self._timer = QTimer(self, singleShot=True, interval=_RETRY_MILLISECONDS)
        self._timer.timeout.connect(self.retry)

    @property
    def error(self) -> OSError | None:
        """Why something is not saved, for as long as anything is not."""
        return next((error for _write, error in self._failed.values()), None)

    def file(self, path: Path) -> SafeFile:
        return self._files.setdefault(path, SafeFile(path, self.tell))

    def tell(self, notice: Words) -> None:
        if notice() not in (each() for each in self.notices):
            self.notices.append(notice)
            self.changed.emit()

    def tell_once(self, path: Path, notice: Words) -> None:
        if path not in self._told_of:
            self._told_of.add(path)
            self.tell(notice)

    def dismiss_notices(self, count: int) -> None:
        del self.notices[:count]
        self.changed.emit()

    def save(self, path: Path, write: Callable[[], None]) -> None:
        """Write now if possible. This replaces an earlier attempt on the same file."""
        try:
            write()
        except OSError as error:
            self._failed[path] = write, error
            self._timer.start()
            self.changed.emit()
        else:
            self.forget(path)

    def raise_if_unsaved(self, path: Path) -> None:
        if failed := self._failed.get(path):
            raise failed[1]

    def forget(self, path: Path) -> None:
        if self._failed.pop(path, None):
            self.changed.emit()

    def retry(self) -> None:
        for path, (write, _error) in list(self._failed.items()):
            self.save(path, write)

    def close(self) -> None:
        self._timer.stop()
        self._failed.clear()
