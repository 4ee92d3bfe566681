"""A slider with stops, some of them named."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QSlider

from uttt_qt.ui.kit.appearance import theme
from uttt_qt.ui.kit.focus import has_ring
from uttt_qt.ui.kit.strokes import pen, smooth_painter
from uttt_qt.ui.kit.widgets import CENTRE, em, scaled_font

_HANDLE = 10


class StopSlider(QSlider):
    def __init__(self, last: int, names: Callable[[], Mapping[int, str]] = dict) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setMaximum(last)
        self.setPageStep(1)
        self._names = names
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFont(scaled_font(0.9, bold=True))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def place_of(self, stop: int) -> QPointF:
        widths = map(self.fontMetrics().horizontalAdvance, self._names().values())
        edge = max(_HANDLE + 4, max(widths, default=0) / 2 + 2)
        along = edge + (self.width() - 2 * edge) * stop / self.maximum()
        return QPointF(self.width() - along if self.isRightToLeft() else along, _HANDLE + 4)

    def sizeHint(self) -> QSize:
        return QSize(em(10), 2 * _HANDLE + 8 + bool(self._names()) * em(0.9))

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
        colours, value, names = theme(), self.value(), self._names()
        accent = QColor(colours.x) if self.isEnabled() else colours.faint
        with smooth_painter(self) as painter:
            for colour, end in ((QColor(colours.line), self.maximum()), (accent, value)):
                painter.setPen(pen(colour, 5))
                painter.drawLine(self.place_of(0), self.place_of(end))
            for stop in range(self.maximum() + 1):
                place = self.place_of(stop)
                painter.setPen(
                    pen(accent if stop <= value else colours.grid, 11 if stop in names else 6)
                )
                painter.drawPoint(place)
                painter.setFont(scaled_font(0.9, bold=stop == value))
                painter.setPen(QColor(colours.text if stop == value else colours.muted))
                below = QRectF(place.x(), 2 * _HANDLE + 6, 0, em(1))
                painter.drawText(below, CENTRE | Qt.TextFlag.TextDontClip, names.get(stop, ""))
            painter.setBrush(QColor(colours.card))
            if has_ring(self):
                painter.setPen(pen(colours.text, 2))
                painter.drawEllipse(self.place_of(value), _HANDLE + 3, _HANDLE + 3)
            painter.setPen(pen(accent, 6))
            painter.drawEllipse(self.place_of(value), _HANDLE - 3, _HANDLE - 3)
