"""The ladder of levels as a row of dots, with a tick on each that the player has beaten."""

from collections.abc import Collection

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QPaintEvent

from uttt_qt.engine.levels import LADDER, Level
from uttt_qt.i18n import format_number
from uttt_qt.ui.kit.appearance import theme
from uttt_qt.ui.kit.focus import has_ring
from uttt_qt.ui.kit.icons import paint_icon
from uttt_qt.ui.kit.slider import StopSlider
from uttt_qt.ui.kit.strokes import inset, pen, smooth_painter
from uttt_qt.ui.kit.widgets import CENTRE, em, scaled_font


class LevelDots(StopSlider):
    def __init__(self) -> None:
        super().__init__(len(LADDER) - 1)
        self.beaten: Collection[Level] = ()

    def sizeHint(self) -> QSize:
        return QSize(em(20), em(1.5) + 6)

    def paintEvent(self, _event: QPaintEvent) -> None:
        colours = theme()
        side = min(self.height() - 6, self.width() / len(LADDER) - 3)
        with smooth_painter(self) as painter:
            for stop, level in enumerate(LADDER):
                dot = QRectF(0, 0, side, side)
                dot.moveCenter(self.place_of(stop))
                is_chosen, is_beaten = stop == self.value(), level in self.beaten
                if is_chosen and has_ring(self):
                    painter.setPen(pen(colours.text, side + 6))
                    painter.drawPoint(dot.center())
                quiet = colours.tint(colours.hint if is_beaten else colours.muted, 0.15)
                painter.setPen(pen(colours.x if is_chosen else quiet, side))
                painter.drawPoint(dot.center())
                if is_beaten and not is_chosen:
                    paint_icon(painter, inset(dot, side / 5), "check", colours.hint)
                else:
                    painter.setFont(scaled_font(0.8, bold=True))
                    painter.setPen(QColor(colours.card if is_chosen else colours.muted))
                    painter.drawText(dot, CENTRE, format_number(level.number))
