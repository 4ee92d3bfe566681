"""A slider with stops."""

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QSlider

from uttt_qt.ui.kit.appearance import theme
from uttt_qt.ui.kit.focus import has_ring
from uttt_qt.ui.kit.strokes import pen, smooth_painter
from uttt_qt.ui.kit.widgets import em

_HANDLE = 10


class StopSlider(QSlider):
    def __init__(self, last: int) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setMaximum(last)
        self.setPageStep(1)
        # The stop from which the track is filled.
        self.origin = 0
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def place_of(self, stop: int) -> QPointF:
        edge = self.height() / 2
        along = edge + (self.width() - 2 * edge) * stop / max(1, self.maximum())
        return QPointF(self.width() - along if self.isRightToLeft() else along, edge)

    def sizeHint(self) -> QSize:
        return QSize(em(10), 2 * _HANDLE + 8)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        stops, x = range(self.maximum() + 1), event.position().x()
        self.setValue(min(stops, key=lambda stop: abs(self.place_of(stop).x() - x)))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons():
            self.mousePressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """The wheel scrolls the page, and never changes what passes under the pointer."""
        event.ignore()

    def paintEvent(self, _event: QPaintEvent) -> None:
        colours, value = theme(), self.value()
        accent = QColor(colours.x) if self.isEnabled() else colours.faint
        with smooth_painter(self) as painter:
            low, high = sorted((self.origin, value))
            for colour, ends in (
                (QColor(colours.line), (0, self.maximum())),
                (accent, (low, high)),
            ):
                painter.setPen(pen(colour, 5))
                painter.drawLine(self.place_of(ends[0]), self.place_of(ends[1]))
            for stop in range(self.maximum() + 1):
                place, is_marked = self.place_of(stop), 0 < stop == self.origin
                painter.setPen(
                    pen(accent if low <= stop <= high else colours.grid, 11 if is_marked else 6)
                )
                painter.drawPoint(place)
            painter.setBrush(QColor(colours.card))
            if has_ring(self):
                painter.setPen(pen(colours.text, 2))
                painter.drawEllipse(self.place_of(value), _HANDLE + 3, _HANDLE + 3)
            painter.setPen(pen(accent, 6))
            painter.drawEllipse(self.place_of(value), _HANDLE - 3, _HANDLE - 3)
