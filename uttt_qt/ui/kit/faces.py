"""A player's picture: a face for each level of the computer, and an initial for a person."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from uttt_qt.engine.levels import LADDER, Level
from uttt_qt.players.lineup import Seat, human_seat
from uttt_qt.rules import Mark
from uttt_qt.ui.kit.appearance import theme
from uttt_qt.ui.kit.strokes import pen, smooth_painter
from uttt_qt.ui.kit.widgets import CENTRE, scaled_font


def _paint_robot(painter: QPainter, level: Level, ink: QColor, paper: QColor) -> None:
    """On a square of 100. With strength the smile flattens, the eyes narrow and antennae grow.

    Neighbours on the ladder differ in their ears and their brow.
    """
    place = LADDER.index(level)
    strength, antennae = place / (len(LADDER) - 1), 1 + place // 4
    for antenna in range(antennae):
        x = 50 + 12 * (antenna - (antennae - 1) / 2)
        painter.setPen(pen(ink, 3.5))
        painter.drawLine(QPointF(x, 32), QPointF(x, 22))
        painter.setPen(pen(ink, 8))
        painter.drawPoint(QPointF(x, 21))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(ink)
    corner = 20 - 11 * strength
    painter.drawRoundedRect(QRectF(23, 31, 54, 45), corner, corner)
    if place % 2:
        painter.drawRoundedRect(QRectF(14, 45, 72, 17), 6, 6)
    painter.setBrush(paper)
    eye = 13 - 7 * strength
    for left in (33, 55):
        painter.drawRoundedRect(QRectF(left, 49 - eye / 2, 12, eye), 6, 6)
    painter.setPen(pen(paper, 3))
    if place % 4 > 1:
        for side in (-1, 1):
            tilt = 4 * strength - 2
            painter.drawLine(QPointF(50 + 7 * side, 39 + tilt), QPointF(50 + 15 * side, 39 - tilt))
    smile = 16 - 12 * strength
    painter.setPen(pen(paper, 3.5))
    painter.drawArc(QRectF(39, 66 - smile, 22, smile + 2), 200 * 16, 140 * 16)


def _initial(seat: Seat) -> str:
    """Players without a name go by their number, since their initials are the same."""
    letters = [letter for letter in seat.shown_name if letter.isprintable()]
    is_numbered = any(seat.name == human_seat("", number).name for number in (1, 2))
    return seat.name[-1] if is_numbered else "".join(letters[:1])


class Face(QWidget):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.setFixedSize(size, size)
        self._seat, self._mark = Seat(""), Mark.X

    def show_seat(self, seat: Seat, mark: Mark) -> None:
        self._seat, self._mark = seat, mark
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        seat, ink = self._seat, theme().mark(self._mark)
        paper = theme().tint(ink, 0.16)
        with smooth_painter(self) as painter:
            painter.scale(self.width() / 100, self.height() / 100)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(paper)
            painter.drawEllipse(QRectF(0, 0, 100, 100))
            if seat.opponent:
                _paint_robot(painter, seat.level or Level.MASTER, ink, paper)
                return
            initial = _initial(seat)
            font = scaled_font(bold=True)
            font.setPixelSize(44)
            painter.setFont(font)
            painter.setPen(ink)
            painter.drawText(QRectF(0, 0, 100, 100), CENTRE, initial.upper())
