"""Whatever could not be written is kept here, and tried again until it has been."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QTimer, Signal

from uttt_qt.system.owned import AppOwned

_RETRY_MILLISECONDS = 2000


class SaveQueue(AppOwned):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._failed: dict[Path, tuple[Callable[[], None], OSError]] = {}
        self._timer = QTimer(self, singleShot=True, interval=_RETRY_MILLISECONDS)
        self._timer.timeout.connect(self.retry)

    @property
    def error(self) -> OSError | None:
        """Why something is not saved, for as long as anything is not."""
        return next((error for _write, error in self._failed.values()), None)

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

    def forget(self, path: Path) -> None:
        if self._failed.pop(path, None):
            self.changed.emit()

    def retry(self) -> None:
        for path, (write, _error) in list(self._failed.items()):
            self.save(path, write)

    def close(self) -> None:
        self._timer.stop()
        self._failed.clear()
