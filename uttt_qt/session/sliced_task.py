"""Long work on many games, done a few milliseconds at a time so that the window stays alive."""

import time
from collections.abc import Generator

from PySide6.QtCore import QObject, QTimer, Signal

from uttt_qt.errors import UtttError

# Each step yields the share that is done, or None while it waits for something else.
Steps = Generator[float | None, None, None]
_SLICE_SECONDS, _WAIT_MILLISECONDS = 0.01, 20


class SlicedTask(QObject):
    progressed = Signal(float)
    finished = Signal()

    def __init__(self, steps: Steps, parent: QObject) -> None:
        super().__init__(parent)
        self._steps = steps
        self.is_over = self.was_stopped = False
        self.error: OSError | UtttError | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.work)

    def work(self) -> None:
        until = time.monotonic() + _SLICE_SECONDS
        try:
            for share in self._steps:
                if share is None or (share < 1 and time.monotonic() > until):
                    self._timer.start(_WAIT_MILLISECONDS if share is None else 0)
                    if share is not None:
                        self.progressed.emit(share)
                    return
        except (OSError, UtttError) as error:
            self.error = error
        self._finish()

    def stop(self) -> None:
        """What has been done so far stays done."""
        if not self.is_over:
            self.was_stopped = True
            self._finish()

    def _finish(self) -> None:
        self.is_over = True
        self._timer.stop()
        self._steps.close()
        self.finished.emit()
        self.deleteLater()
