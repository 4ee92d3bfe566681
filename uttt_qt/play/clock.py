"""A turn timer or a whole-game clock: a deadline on a monotonic clock, looked at by a QTimer."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QObject, Qt, QTimer, Signal

_TICK_MILLISECONDS = 50
# A gap this long between two ticks means that the machine slept.
_SLEEP_SECONDS = 3.0


@dataclass(frozen=True)
class TimeSource:
    """Tests pass their own. The wall clock only reveals sleep, which Linux's steady one hides."""

    steady: Callable[[], float] = time.monotonic
    wall: Callable[[], float] = time.time


class Clock(QObject):
    ticked = Signal()
    warned = Signal()
    expired = Signal()
    slept = Signal()

    def __init__(self, source: TimeSource, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._source = source
        self.total = 0.0
        self._left = 0.0
        self._deadline: float | None = None
        self._last_tick = (0.0, 0.0)
        self._has_warned = False
        self._timer = QTimer(self, interval=_TICK_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.check)

    @property
    def is_running(self) -> bool:
        return self._deadline is not None

    @property
    def remaining(self) -> float:
        if self._deadline is None:
            return self._left
        return max(0.0, self._deadline - self._source.steady())

    @property
    def is_nearly_up(self) -> bool:
        return self.total > 0 and self.remaining <= min(5.0, self.total / 2)

    def reset(self, total: float, left: float | None = None) -> None:
        """Set it for a turn, not yet running. A total of 0 means that it does not time that."""
        self.run(False)
        self.total, self._left, self._has_warned = total, total if left is None else left, False
        self.ticked.emit()

    def run(self, running: bool) -> None:
        if running and self.total and self._deadline is None:
            self._last_tick = (self._source.steady(), self._source.wall())
            self._deadline = self._last_tick[0] + self._left
            self._timer.start()
        elif not running:
            self._left, self._deadline = self.remaining, None
            self._timer.stop()

    def check(self) -> None:
        """Look at the time. A move calls this first, so it and a time-out never both count."""
        if self._deadline is None:
            return
        before, now = self._last_tick, (self._source.steady(), self._source.wall())
        self._last_tick = now
        if max(now[0] - before[0], now[1] - before[1]) > _SLEEP_SECONDS:
            self._deadline += now[0] - before[0]
            self.slept.emit()
        elif now[0] >= self._deadline:
            self.run(False)
            self.expired.emit()
        elif self.is_nearly_up and not self._has_warned:
            self._has_warned = True
            self.warned.emit()
        self.ticked.emit()
