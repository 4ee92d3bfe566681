"""Numbered steps as a row of dots: the levels, a game's moments, a set of puzzles."""

from collections.abc import Collection

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from uttt_qt.i18n import format_number
from uttt_qt.ui.kit.appearance import theme
from uttt_qt.ui.kit.focus import has_ring
from uttt_qt.ui.kit.icons import paint_icon
from uttt_qt.ui.kit.slider import StopSlider
from uttt_qt.ui.kit.strokes import inset, pen, smooth_painter
from uttt_qt.ui.kit.widgets import CENTRE, em, scaled_font


def paint_dot(
    painter: QPainter, dot: QRectF, number: int, is_chosen: bool, is_ticked: bool
) -> None:
    colours = theme()
    quiet = colours.tint(colours.hint if is_ticked else colours.muted, 0.15)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(pen(colours.x if is_chosen else quiet, dot.width()))
    painter.drawPoint(dot.center())
    if is_ticked and not is_chosen:
        paint_icon(painter, inset(dot, dot.width() / 5), "check", colours.hint)
    else:
        painter.setFont(scaled_font(0.8, bold=True))
        painter.setPen(QColor(colours.card if is_chosen else colours.muted))
        painter.drawText(dot, CENTRE, format_number(number))


class Dots(StopSlider):
    """Unless it `is_chosen_from`, it only shows how far the player is."""

    def __init__(self, count: int, is_chosen_from: bool = True) -> None:
        super().__init__(count - 1)
        self.ticked: Collection[int] = ()
        self._is_at_a_step = True
        if not is_chosen_from:
            self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def show_steps(self, count: int, current: int, ticked: Collection[int], name: str) -> None:
        """For a few steps, which keep together."""
        self.blockSignals(True)
        self.setMaximum(max(0, count - 1))
        self.setValue(current)
        self.blockSignals(False)
        self.ticked, self._is_at_a_step = ticked, current < count
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setFixedWidth(count * self.sizeHint().height())
        self.setAccessibleName(name)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(em(20), em(1.5) + 6)

    def paintEvent(self, _event: QPaintEvent) -> None:
        count = self.maximum() + 1
        side = min(self.height() - 6, self.width() / count - 3)
        with smooth_painter(self) as painter:
            for stop in range(count):
                dot = QRectF(0, 0, side, side)
                dot.moveCenter(self.place_of(stop))
                is_chosen = stop == self.value() and self._is_at_a_step
                if is_chosen and has_ring(self):
                    painter.setPen(pen(theme().text, side + 6))
                    painter.drawPoint(dot.center())
                paint_dot(painter, dot, stop + 1, is_chosen, stop in self.ticked)
