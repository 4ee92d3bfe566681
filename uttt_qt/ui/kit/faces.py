"""A player's picture: a face for each level of the computer, and an initial for a person."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from uttt_qt.engine.levels import LADDER, Level
from uttt_qt.players.lineup import NAMELESS, Seat
from uttt_qt.rules import Mark
from uttt_qt.ui.kit.appearance import theme
from uttt_qt.ui.kit.strokes import pen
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
    return seat.name[-1] if seat.name in NAMELESS else "".join(letters[:1])


def paint_face(painter: QPainter, area: QRectF, seat: Seat, mark: Mark = Mark.O) -> None:
    """Whoever has no colour of their own has that of their mark."""
    ink = theme().mark(mark) if seat.colour is None else theme().person(seat.colour)
    paper = theme().tint(ink, 0.16)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(area.topLeft())
    painter.scale(area.width() / 100, area.height() / 100)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(paper)
    painter.drawEllipse(QRectF(0, 0, 100, 100))
    if seat.opponent:
        _paint_robot(painter, seat.level or Level.MASTER, ink, paper)
    else:
        font = scaled_font(bold=True)
        font.setPixelSize(44)
        painter.setFont(font)
        painter.setPen(ink)
        painter.drawText(QRectF(0, 0, 100, 100), CENTRE, _initial(seat).upper())
    painter.restore()


def face_icon(seat: Seat) -> QIcon:
    pixmap = QPixmap(96, 96)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        paint_face(painter, QRectF(pixmap.rect()), seat)
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon


class Face(QWidget):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.setFixedSize(size, size)
        self._seat, self._mark = Seat(""), Mark.X

    def show_seat(self, seat: Seat, mark: Mark = Mark.O) -> None:
        self._seat, self._mark = seat, mark
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_face(painter, QRectF(self.rect()), self._seat, self._mark)
