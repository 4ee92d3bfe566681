"""Keeps the index up to date in the background, a few milliseconds at a time.

It is not a thread: reading games is Python work, which would hold up every paint on the GIL.
"""

import time
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from uttt_qt.storage.index import FILE_NAME, Index
from uttt_qt.storage.scan import scan

_SLICE_SECONDS = 0.004
_REPORT_SECONDS = 0.5
# A scan waits this long: for the first paint, and for a copy of many files to get under way.
_DELAY_MILLISECONDS = 150


class Indexer(QObject):
    changed = Signal()

    def __init__(self, folder: Path, parent: QObject) -> None:
        super().__init__(parent)
        self._folder = folder
        self.index = Index(folder.with_name(FILE_NAME), on_loss=self.look_again)
        # The games with a link file, as far as the latest scan has come.
        self.linked: list[Path] = []
        self._steps: Iterator[bool] | None = None
        self._is_due = self.is_watching = False
        self._reported = 0.0
        self._watcher = QFileSystemWatcher(self)
        self._watcher.directoryChanged.connect(self._notice_change)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._work_a_little)

    @property
    def is_idle(self) -> bool:
        return self._steps is None and not self._is_due

    def look_again(self) -> None:
        self._is_due = True
        if not self._timer.isActive():
            self._timer.start(_DELAY_MILLISECONDS)

    def watch(self, is_watching: bool) -> None:
        """Follow the folder live. Not during play, where each move would set off a scan."""
        self.is_watching = is_watching
        if is_watching:
            self.look_again()

    def catch_up(self) -> None:
        """Finish a scan now, for a caller that cannot show the answer later."""
        self._steps = None
        self._work(until=float("inf"))

    def close(self) -> None:
        self._timer.stop()
        self._steps, self._is_due, self.is_watching = None, False, False
        self.index.close()

    def _work_a_little(self) -> None:
        self._work(until=time.monotonic() + _SLICE_SECONDS)

    def _work(self, until: float) -> None:
        if self._steps is None:
            self.linked = []
            self._steps, self._is_due = scan(self._folder, self.index, self.linked), False
            self._reported = time.monotonic()
            self._aim_watcher()
        for has_changed in self._steps:
            now = time.monotonic()
            if has_changed and now > self._reported + _REPORT_SECONDS:
                self._reported = now
                self.changed.emit()
            if now > until:
                self._timer.start(0)
                return
        self._steps = None
        self._timer.stop()
        if self._is_due:
            self.look_again()
        # Even with nothing to do: another window may have been there first.
        self.changed.emit()

    def _aim_watcher(self) -> None:
        # Until there is a games folder, the one that it will appear in is watched.
        folder = self._folder if self._folder.is_dir() else self._folder.parent
        if folder.is_dir() and self._watcher.directories() != [str(folder)]:
            for other in self._watcher.directories():
                self._watcher.removePath(other)
            self._watcher.addPath(str(folder))

    def _notice_change(self) -> None:
        if self.is_watching:
            self.look_again()
