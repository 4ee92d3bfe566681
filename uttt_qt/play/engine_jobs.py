"""Runs the engine off the window's thread: loading it, and one cancellable job at a time."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QThreadPool, Signal

from uttt_qt.engine.limits import StopFlag
from uttt_qt.engine.threads import STACK_BYTES, half_the_cores, lower_priority
from uttt_qt.errors import UgiError
from uttt_qt.system.error_log import log_error

if TYPE_CHECKING:
    from uttt_qt.engine.engine import Engine


# While Python code runs in a worker, the window gets the GIL back this quickly.
_GIL_SWITCH_SECONDS = 0.001

Callback = Callable[[Any], None]
# A job's work gets the engine, its own stop flag, and a function that reports progress.
Work = Callable[["Engine", StopFlag, Callback], Any]


class EngineState(Enum):
    COLD = "cold"
    COMPILING = "compiling"
    LOADING = "loading"
    READY = "ready"


@dataclass(eq=False)
class Job:
    """Once cancelled, a job calls back no more, even with a result already on its way."""

    work: Work
    on_done: Callback
    on_error: Callback
    on_progress: Callback
    stop: StopFlag = field(default_factory=StopFlag)

    def cancel(self) -> None:
        self.stop.set()


class _Lane:
    """One thread, and the engine that only it uses. A search may add threads of its own."""

    def __init__(self) -> None:
        self.pool = QThreadPool(maxThreadCount=1, stackSize=STACK_BYTES)
        self._engine: Engine | None = None

    @property
    def engine(self) -> "Engine":
        if self._engine is None:
            from uttt_qt.engine.engine import Engine

            self._engine = Engine(threads=half_the_cores())
        return self._engine


def _ignore(_value: object) -> None:
    return


class EngineService(QObject):
    state_changed = Signal()
    compiled = Signal(float)  # the share that is done
    _called_back = Signal(object, object, object)

    def __init__(self) -> None:
        super().__init__()
        self.state = EngineState.COLD
        # A review has a lane of its own, so that it holds up no hint, reply or analysis.
        self._lanes = {False: _Lane(), True: _Lane()}
        self._waiting: list[tuple[Job, _Lane]] = []
        self._active: set[Job] = set()
        self._called_back.connect(self._deliver)

    @property
    def is_idle(self) -> bool:
        return not any(lane.pool.activeThreadCount() for lane in self._lanes.values())

    def warm_up(self) -> None:
        if self.state is not EngineState.COLD:
            return
        sys.setswitchinterval(_GIL_SWITCH_SECONDS)
        self._set_state(EngineState.LOADING)

        # If loading fails, each later job tries again, and reports the cause to whoever asked.
        def finish(_outcome: object) -> None:
            self._set_state(EngineState.READY)
            self._start_waiting()

        self._start(Job(lambda *_unused: None, finish, finish, _ignore), self._lanes[False])

    def submit(self, job: Job, lengthy: bool = False) -> None:
        self._waiting.append((job, self._lanes[lengthy]))
        self.warm_up()
        self._start_waiting()

    def shut_down(self) -> None:
        """Cancel everything, and wait until no worker runs."""
        for job in (*self._active, *(job for job, _lane in self._waiting)):
            job.cancel()
        for lane in self._lanes.values():
            lane.pool.waitForDone()

    def _note_compiling(self, share: float) -> None:
        self.compiled.emit(share)
        if self.state is EngineState.LOADING:
            self._set_state(EngineState.COMPILING)

    def _set_state(self, state: EngineState) -> None:
        self.state = state
        self.state_changed.emit()

    def _start_waiting(self) -> None:
        while self._waiting and self.state is EngineState.READY:
            self._start(*self._waiting.pop(0))

    def _start(self, job: Job, lane: _Lane) -> None:
        call = partial(self._called_back.emit, job)

        def run() -> None:
            lower_priority()
            try:
                from uttt_qt.engine.native import library

                if not job.stop.is_set and library.load(
                    job.stop, partial(call, self._note_compiling)
                ):
                    call(
                        job.on_done, job.work(lane.engine, job.stop, partial(call, job.on_progress))
                    )
            except Exception as error:
                if not isinstance(error, UgiError):
                    log_error(error)
                call(job.on_error, error)
            self._called_back.emit(None, self._active.discard, job)

        self._active.add(job)
        lane.pool.start(run)

    def _deliver(self, job: Job | None, callback: Callback, value: object) -> None:
        if not (job and job.stop.is_set):
            callback(value)


class JobSlot:
    """Holds at most one job: starting another, or cancelling, drops the one before."""

    def __init__(
        self, service: EngineService, on_error: Callback, *, lengthy: bool = False
    ) -> None:
        self._service, self._on_error, self._lengthy = service, on_error, lengthy
        self._job: Job | None = None

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def start(self, work: Work, on_done: Callback, on_progress: Callback = _ignore) -> None:
        def then(callback: Callback) -> Callback:
            def finish(value: object) -> None:
                self._job = None
                callback(value)

            return finish

        self.cancel()
        self._job = Job(work, then(on_done), then(self._on_error), on_progress)
        self._service.submit(self._job, self._lengthy)

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None
