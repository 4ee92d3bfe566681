"""The signs that are painted on the board: a badge, an arrow, and the note of a free choice."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath

from uttt_qt.i18n import _
from uttt_qt.rules import Mark, Move
from uttt_qt.ui.board.geometry import CELL, SIZE, board_rect, cell_rect
from uttt_qt.ui.kit.strokes import pen
from uttt_qt.ui.kit.theme import Theme

_CENTRE = Qt.AlignmentFlag.AlignCenter


def board_font(pixels: int) -> QFont:
    font = QFont()
    font.setPixelSize(pixels)
    font.setWeight(QFont.Weight.DemiBold)
    return font


def paint_cell_number(painter: QPainter, move: Move, theme: Theme, is_framed: bool) -> None:
    place = QRectF(cell_rect(move).topLeft() + QPointF(1, 1), QSizeF(16, 16))
    if is_framed:
        # The frame would run through the number.
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.card))
        painter.drawEllipse(place.center(), 9, 9)
    painter.setFont(board_font(13))
    painter.setPen(QColor(theme.text if is_framed else theme.muted))
    painter.drawText(place, _CENTRE, str(move.cell + 1))


def paint_badge(painter: QPainter, move: Move, text: str, colour: QColor, theme: Theme) -> QRectF:
    disc = QRectF(0, 0, 29, 29)
    disc.moveCenter(cell_rect(move).topRight() + QPointF(-8, 8))
    painter.setFont(board_font(18))
    painter.setPen(pen(theme.card, 2))
    painter.setBrush(colour)
    painter.drawEllipse(disc)
    painter.drawText(disc, _CENTRE, text)
    return disc


def paint_tick(painter: QPainter, move: Move, theme: Theme) -> None:
    centre = paint_badge(painter, move, "", QColor(theme.hint), theme).center()
    painter.setPen(pen(theme.card, 3.2))
    painter.drawPolyline([centre + QPointF(*step) for step in ((-6, 0), (-2, 5), (6, -5))])


def paint_arrow(
    painter: QPainter, move: Move, end: Move | int, colour: QColor, theme: Theme, width: float = 4.5
) -> None:
    """One that points to its own board is a loop on that board's corner."""
    path, barb = QPainterPath(), 16
    if end == move.board:
        loop = QRectF(0, 0, CELL * 0.45, CELL * 0.45)
        loop.moveCenter(board_rect(move.board).topLeft() + QPointF(8, 8))
        path.arcMoveTo(loop, 60)
        path.arcTo(loop, 60, -270)
        barb = 9
    else:
        target = board_rect(end) if isinstance(end, int) else cell_rect(end)
        straight = QLineF(cell_rect(move).center(), target.center())
        normal, is_short = straight.normalVector(), straight.length() < 1.5 * CELL
        bend = straight.center() + QPointF(normal.dx(), normal.dy()) * (1.1 if is_short else 0.2)
        start, tip = QLineF(straight.p1(), bend), QLineF(straight.p2(), bend)
        start.setLength(CELL * 0.45)
        # It stops short of a board's centre, or it would seem to point at that cell.
        tip.setLength(min(CELL * 1.3, tip.length() * 0.8) if isinstance(end, int) else CELL * 0.45)
        path.moveTo(start.p2())
        path.quadTo(bend, tip.p2())
        barb = 11 if is_short else barb
    point, heading = path.currentPosition(), math.radians(path.angleAtPercent(0.97))
    for side in (-0.5, 0.5):
        path.moveTo(point - QPointF(math.cos(heading + side), -math.sin(heading + side)) * barb)
        path.lineTo(point)
    for stroke in (pen(theme.card, width + 3.5), pen(colour, width)):
        painter.strokePath(path, stroke)


def paint_free_choice(painter: QPainter, move: Move, mark: Mark, theme: Theme) -> None:
    """In words: outlines would look like boards that the mover may choose from."""
    # It keeps out of the way of the move, and of the arrow that comes from it.
    centre = board_rect(move.cell).center()
    shift = CELL * (-0.9 if cell_rect(move).center().y() > centre.y() else 0.9)
    text = _("Free choice for {mark}", mark=mark.name)
    _paint_label(painter, centre + QPointF(0, shift), text, mark, theme)


def paint_same_board(painter: QPainter, move: Move, mark: Mark, theme: Theme) -> None:
    """On the edge of the board that is further from the move."""
    board = board_rect(move.board)
    place = QPointF(board.center().x(), board.bottom() if move.cell < 6 else board.top())
    _paint_label(painter, place, _("{mark} plays here next", mark=mark.name), mark, theme)


def _paint_label(painter: QPainter, centre: QPointF, text: str, mark: Mark, theme: Theme) -> None:
    font = board_font(19)
    label = QRectF(0, 0, QFontMetricsF(font).horizontalAdvance(text) + 28, 34)
    label.moveCenter(centre)
    label.moveLeft(max(0, min(label.left(), SIZE - label.width())))
    painter.setPen(pen(theme.card, 3))
    painter.setBrush(theme.mark(mark))
    painter.drawRoundedRect(label, 17, 17)
    painter.setFont(font)
    painter.drawText(label, _CENTRE, text)
