"""A player's picture: a face for each level of the computer, and an initial for anyone else."""

import functools

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QImage, QImageReader, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from uttt_qt.engine.levels import Level
from uttt_qt.players.level_names import level_face
from uttt_qt.players.lineup import NAMELESS, Seat
from uttt_qt.rules import Mark
from uttt_qt.ui.kit.appearance import theme
from uttt_qt.ui.kit.widgets import CENTRE, scaled_font


@functools.lru_cache(maxsize=64)
def _portrait(level: Level, pixels: int) -> QImage:
    reader = QImageReader(str(level_face(level)))
    reader.setScaledSize(QSize(pixels, pixels))
    return reader.read()


def _initial(seat: Seat) -> str:
    """Players without a name go by their number, since their initials are the same."""
    letters = [letter for letter in seat.shown_name if letter.isprintable()]
    return seat.name[-1] if seat.name in NAMELESS else "".join(letters[:1])


def paint_face(painter: QPainter, area: QRectF, seat: Seat, mark: Mark = Mark.O) -> None:
    """Whoever has no colour of their own has that of their mark."""
    if seat.opponent and not seat.is_outside_engine:
        pixels = round(area.width() * painter.device().devicePixelRatioF())
        painter.drawImage(area, _portrait(seat.level or Level.MASTER, pixels))
        return
    ink = theme().mark(mark) if seat.colour is None else theme().person(seat.colour)
    paper = theme().tint(ink, 0.16)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(area.topLeft())
    painter.scale(area.width() / 100, area.height() / 100)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(paper)
    painter.drawEllipse(QRectF(0, 0, 100, 100))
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
