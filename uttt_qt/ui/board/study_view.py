"""The board of the coach's screen, on which the player also draws, and turns the wheel."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent

from uttt_qt.i18n import _
from uttt_qt.rules import Move
from uttt_qt.rules.drawings import Drawing, Ink
from uttt_qt.storage.settings import SettingsStore
from uttt_qt.ui.board.geometry import move_at
from uttt_qt.ui.board.state import BoardState
from uttt_qt.ui.board.view import BoardView
from uttt_qt.ui.kit.speech import announce

_Modifier = Qt.KeyboardModifier
# In eighths of a degree. A touchpad sends it in many small parts.
_NOTCH = 120
_INK_KEYS: dict[int, Ink] = {
    Qt.Key.Key_G: Ink.GREEN,
    Qt.Key.Key_R: Ink.RED,
    Qt.Key.Key_B: Ink.BLUE,
    Qt.Key.Key_Y: Ink.YELLOW,
}


class StudyBoard(BoardView):
    """The right button draws, and so does an ink's key, pressed at each end."""

    drawn = Signal(object)  # Drawing
    stepped = Signal(int)

    def __init__(self, settings: SettingsStore) -> None:
        self.takes_drawings = False
        self._begun: Drawing | None = None
        self._is_dragging, self._turned = False, 0
        super().__init__(settings)

    def show_state(self, state: BoardState, interactive: bool) -> None:
        if state.position != self.state.position or not self.takes_drawings:
            self._begun = None
        super().show_state(state, interactive)

    def wheelEvent(self, event: QWheelEvent) -> None:
        turned = event.angleDelta().y()
        self._turned = turned + self._turned * (turned * self._turned >= 0)
        if notches := int(self._turned / _NOTCH):
            self._turned -= notches * _NOTCH
            self.stepped.emit(-notches)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        cell, keys = self._cell_at(event), event.modifiers()
        self._is_dragging = event.button() == Qt.MouseButton.RightButton
        if cell and self._is_dragging and self.takes_drawings:
            is_red = bool(keys & (_Modifier.ShiftModifier | _Modifier.ControlModifier))
            ink = list(Ink)[is_red + 2 * bool(keys & _Modifier.AltModifier)]
            self._begin(Drawing(ink, cell, cell))
        else:
            self._begin(None)
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.RightButton:
            self.mousePressEvent(event)
        else:
            super().mouseDoubleClickEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._begun and self._is_dragging and (cell := self._cell_at(event)):
            self._begin(self._begun._replace(end=cell))
        super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._is_dragging:
            self._finish(self._cell_at(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        ink = None if event.modifiers() & ~_Modifier.ShiftModifier else _INK_KEYS.get(event.key())
        if self._begun and event.key() == Qt.Key.Key_Escape:
            self._begin(None)
        elif not (ink and self.takes_drawings):
            super().keyPressEvent(event)
            if self._begun and not self._is_dragging:
                self._begin(self._begun._replace(end=self.cursor_move))
        elif self._begun and not event.isAutoRepeat():
            self._finish(self.cursor_move)
        elif not event.isAutoRepeat():
            self._is_dragging, self._uses_keys = False, True
            self._begin(Drawing(ink, self.cursor_move, self.cursor_move))
            announce(self, _("Press the key again here for a ring, or elsewhere for an arrow."))

    def _cell_at(self, event: QMouseEvent) -> Move | None:
        return move_at(self.mapToScene(event.position().toPoint()))

    def _begin(self, drawing: Drawing | None) -> None:
        self._begun = drawing
        self._redraw()

    def _finish(self, end: Move | None) -> None:
        begun = self._begun
        self._begin(None)
        if begun and end:
            self.drawn.emit(begun._replace(end=end))

    def _painted(self, state: BoardState) -> BoardState:
        if not self._begun:
            return state
        return replace(state, drawings=(*state.drawings, self._begun), ghost=None, send=None)
