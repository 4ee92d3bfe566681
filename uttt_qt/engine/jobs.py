"""The protocol's long jobs, searches and counts, which run one at a time on a thread."""

import threading
import time
from collections import deque
from collections.abc import Callable

from uttt_qt.engine.limits import StopFlag
from uttt_qt.engine.threads import start_thread

_POLL_SECONDS = 0.01


class Jobs:
    """Commands wait for a job, so that piped ones run in order, but cannot hold up a `stop`."""

    def __init__(self, on_error: Callable[[BaseException], None]) -> None:
        self._on_error = on_error
        self._thread: threading.Thread | None = None
        self._stop, self._released = StopFlag(), threading.Event()
        self._started = 0.0
        # For each halt that has been read but not reached, how long it lets a job run.
        self._patience: deque[float] = deque()
        self._is_overdue = False

    def start(self, work: Callable[[StopFlag], None], until_stopped: bool = False) -> None:
        self.wait()
        stop = self._stop = StopFlag()
        if until_stopped:
            self._released.clear()
        else:
            self._released.set()
        if self._is_overdue:
            stop.set()

        def run() -> None:
            try:
                work(stop)
            except Exception as error:
                self._on_error(error)

        self._started = time.monotonic()
        self._thread = start_thread(run)

    def hold_answer(self) -> None:
        """For a job to call: one that runs until stopped must not answer sooner."""
        self._released.wait()

    def wait(self) -> None:
        """Let a job with limits finish, unless a halt is waiting its turn. End any other."""
        if not self._released.is_set():
            self._stop.set()
            self._released.set()
        while self._thread and self._thread.is_alive():
            if self._patience and time.monotonic() - self._started >= min(self._patience.copy()):
                self._is_overdue = True
                self._stop.set()
            self._thread.join(_POLL_SECONDS)

    def expect_halt(self, patience: float) -> None:
        """For the reader to call, once before each `halt`, as soon as it knows of it."""
        self._patience.append(patience)

    def halt(self) -> None:
        self._stop.set()
        self.wait()
        self._patience.popleft()
        self._is_overdue = False
