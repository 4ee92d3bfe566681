"""A line of moves on show, which plays itself until the player steps through it."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from uttt_qt.rules import Game, Move, Position


class Playback(QObject):
    """It keeps no time itself: a screen calls `advance` for as long as it `is_due`."""

    changed = Signal()
    stepped = Signal(object)  # Step

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.line, self.shown, self._is_running = Game(), 0, False

    @property
    def is_active(self) -> bool:
        return bool(self.line.steps)

    @property
    def is_due(self) -> bool:
        return self._is_running and self.shown < len(self.line.steps)

    def play(self, start: Position, moves: Sequence[Move]) -> None:
        self.line, self.shown, self._is_running = Game(start).play_all(moves), 0, True
        self.advance()

    def advance(self) -> None:
        if self.is_due:
            self._show(self.shown + 1)

    def step(self, count: int) -> None:
        self._is_running = False
        self._show(max(0, min(self.shown + count, len(self.line.steps))))

    def stop(self) -> None:
        if self.is_active:
            self.line, self.shown, self._is_running = Game(), 0, False
            self.changed.emit()

    def _show(self, count: int) -> None:
        is_onwards, self.shown = count == self.shown + 1, count
        self.changed.emit()
        if is_onwards:
            self.stepped.emit(self.line.steps[count - 1])
