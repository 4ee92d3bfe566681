"""The time left for a turn, as a bar along the top of the board."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPaintEvent
from PySide6.QtWidgets import QWidget

from uttt_qt import wording
from uttt_qt.i18n import ngettext
from uttt_qt.play.clock import Clock
from uttt_qt.rules import Mark
from uttt_qt.ui.kit.appearance import theme
from uttt_qt.ui.kit.strokes import pen, smooth_painter
from uttt_qt.ui.kit.widgets import em, scaled_font

_EDGE = 12


def seconds_left(seconds: float) -> str:
    return ngettext("{count} second left", "{count} seconds left", math.ceil(seconds))


class Countdown(QWidget):
    """It keeps its place while a turn is not timed, so that the board stays where it is."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(em(1))
        self.seconds: int | None = None
        self.is_warning = False
        self._share, self._mark = 0.0, Mark.X

    def show_time(self, clock: Clock, mark: Mark) -> None:
        self.seconds = math.ceil(clock.remaining) if clock.total else None
        self._share = clock.remaining / clock.total if clock.total else 0
        self._mark, self.is_warning = mark, clock.is_nearly_up
        name = seconds_left(clock.remaining) if clock.total else ""
        if name != self.accessibleName():
            self.setAccessibleName(name)
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        colours, middle = theme(), self.height() / 2
        colour = QColor(colours.danger) if self.is_warning else colours.mark(self._mark)
        figure = QRectF(self.width() - _EDGE - em(2.8), 0, em(2.8), self.height())
        length = figure.left() - _EDGE - 6

        def point(share: float) -> QPointF:
            along = _EDGE + length * share
            return QPointF(self.width() - along if self.isRightToLeft() else along, middle)

        if self.isRightToLeft():
            figure.moveLeft(_EDGE)
        with smooth_painter(self) as painter:
            # The warning is a thicker bar as well as a colour.
            painter.setPen(pen(colours.line, 6))
            painter.drawLine(point(0), point(1))
            if self.seconds is not None:
                painter.setPen(pen(colour, 10 if self.is_warning else 6))
                painter.drawLine(point(0), point(self._share))
                painter.setFont(scaled_font(bold=True))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
                painter.drawText(figure, flags, wording.seconds(self.seconds))
