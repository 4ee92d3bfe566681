"""The computer as a player: asked for a move, it thinks off the window's thread and answers."""

import math
import random
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from uttt_qt.engine.levels import STYLES, Level, choose_move
from uttt_qt.engine.limits import Limits, StopFlag
from uttt_qt.play import outside_engine
from uttt_qt.play.engine_jobs import Callback, EngineService, JobSlot, Work
from uttt_qt.play.outside_engine import OutsideEngine
from uttt_qt.rules import Game, Move, Position
from uttt_qt.storage.outside_engine import EngineProgram

if TYPE_CHECKING:
    from uttt_qt.engine.engine import Engine

# In seconds. An instant reply is hard to follow. Thinking time counts towards the pause.
REPLY_PAUSE = 0.55


class Computer(QObject):
    def __init__(
        self,
        engine: EngineService,
        rng: random.Random,
        pause: float,
        on_error: Callback,
        parent: QObject,
    ) -> None:
        super().__init__(parent)
        self._pause, self._rng = pause, rng
        self._search = JobSlot(engine, on_error)
        self._reply: Callable[[], object] = lambda: None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._play_reply)

    def think(
        self,
        position: Position,
        level: Level,
        answer: Callable[[Move], object],
        budget: float | None = None,
    ) -> None:
        """With a clock, the pause and the thinking both stay within `budget` seconds."""
        pause, limits = self._pause * self._rng.uniform(0.8, 1.3), None
        if budget is not None:
            pause = min(pause, budget / 2)
            is_short = budget < (STYLES[level].budget.seconds or math.inf)
            limits = Limits(seconds=budget) if is_short else None
        rng = random.Random(self._rng.getrandbits(64))

        def work(engine: "Engine", stop: StopFlag, _report: Callback) -> Move:
            return choose_move(engine, position, level, rng, stop=stop, limits=limits).best.move

        self._start(work, pause, answer)

    def ask(
        self,
        outside: OutsideEngine,
        program: EngineProgram,
        game: Game,
        answer: Callable[[Move], object],
        budget: float | None = None,
    ) -> None:
        """Let another engine think."""
        seconds = (
            outside_engine.MOVE_SECONDS
            if budget is None
            else min(outside_engine.MOVE_SECONDS, budget)
        )
        self._start(
            lambda _engine, stop, _report: outside.choose(program, game, seconds, stop),
            min(self._pause, seconds / 2),
            answer,
        )

    def _start(self, work: Work, pause: float, answer: Callable[[Move], object]) -> None:
        earliest = time.monotonic() + pause

        def hold_reply(move: Move) -> None:
            self._reply = lambda: answer(move)
            self._timer.start(max(0, round((earliest - time.monotonic()) * 1000)))

        self._search.start(work, hold_reply)

    def stop(self) -> None:
        self._search.cancel()
        self._timer.stop()

    def _play_reply(self) -> None:
        self._reply()
