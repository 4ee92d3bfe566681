"""People and the computer behind one interface: asked for a move, a player may propose one."""

import random
import time

from PySide6.QtCore import QObject, QTimer, Signal

from uttt_qt.ai.levels import Level, choose_move
from uttt_qt.play.jobs import EngineService, JobSlot
from uttt_qt.rules import Mark, Move, Position


class Player(QObject):
    """A person, here or remote: whatever receives their choice calls `choose`."""

    proposed = Signal(object, object, int)  # move, mark, generation
    failed = Signal(object)  # the exception

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._turn: tuple[Mark, int] | None = None

    @property
    def is_to_move(self) -> bool:
        return self._turn is not None

    def begin_turn(self, position: Position, generation: int) -> None:
        self._turn = (position.turn, generation)

    def cancel_turn(self) -> None:
        self._turn = None

    def choose(self, move: Move) -> None:
        if self._turn:
            self.proposed.emit(move, *self._turn)


class ComputerPlayer(Player):
    def __init__(
        self, level: Level, engine: EngineService, pause: float, rng: random.Random, parent: QObject
    ) -> None:
        super().__init__(parent)
        self._level, self._pause, self._rng = level, pause, rng
        self._search = JobSlot(engine, self.failed.emit)
        self._reply: Move | None = None
        self._earliest = 0.0
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._play_reply)

    def begin_turn(self, position: Position, generation: int) -> None:
        super().begin_turn(position, generation)
        # An instant reply is hard to follow. Thinking time counts towards the pause.
        self._earliest = time.monotonic() + self._pause * self._rng.uniform(0.8, 1.3)
        level, rng = self._level, random.Random(self._rng.getrandbits(64))
        self._search.start(
            lambda engine, stop, _report: (
                choose_move(engine, position, level, rng, stop=stop).best.move
            ),
            self._hold_reply,
        )

    def cancel_turn(self) -> None:
        super().cancel_turn()
        self._search.cancel()
        self._timer.stop()

    def _hold_reply(self, move: Move) -> None:
        self._reply = move
        self._timer.start(max(0, round((self._earliest - time.monotonic()) * 1000)))

    def _play_reply(self) -> None:
        assert self._reply is not None
        self.choose(self._reply)
