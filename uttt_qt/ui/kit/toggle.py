"""A check box that looks like a switch."""

from PySide6.QtCore import QPoint, QPointF, QRect, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QCheckBox

from uttt_qt.i18n import Words
from uttt_qt.ui.kit.appearance import follow_appearance, theme
from uttt_qt.ui.kit.focus import has_ring
from uttt_qt.ui.kit.strokes import pen, smooth_painter
from uttt_qt.ui.kit.widgets import CENTRE, em


class Toggle(QCheckBox):
    def __init__(self, words: Words) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        follow_appearance(self, lambda: self.setText(words()))

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance(self.text()) + em(2.8), em(1.1) + 2)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def hitButton(self, _point: QPoint) -> bool:
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def _from_end(self, distance: float) -> QPointF:
        along = distance if self.isRightToLeft() else self.width() - distance
        return QPointF(along, self.height() / 2)

    def paintEvent(self, _event: QPaintEvent) -> None:
        colours, room = theme(), em(2.8)
        on, off = self._from_end(em(0.75)), self._from_end(em(1.7))
        tracks = [(colours.text, em(1.1) + 2)] * has_ring(self)
        tracks += [(colours.x if self.isChecked() else colours.grid, em(1.1) - 2 * len(tracks))]
        with smooth_painter(self) as painter:
            for colour, width in tracks:
                painter.setPen(pen(colour, width))
                painter.drawLine(on, off)
            painter.setPen(pen(colours.card, em(1.1) - 7))
            painter.drawPoint(on if self.isChecked() else off)
            painter.setPen(QColor(colours.text))
            words = QRect(room * self.isRightToLeft(), 0, self.width() - room, self.height())
            painter.drawText(words, CENTRE | Qt.TextFlag.TextDontClip, self.text())
