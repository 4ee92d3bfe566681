"""What is painted across the small boards: the winning line, an arrow, and numbers."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath

from uttt_qt.i18n import _
from uttt_qt.rules import Move
from uttt_qt.ui.board.geometry import CELL, SIZE, board_rect, cell_rect
from uttt_qt.ui.board.state import BoardState, Send
from uttt_qt.ui.kit.strokes import pen
from uttt_qt.ui.kit.theme import Theme

_CENTRE = Qt.AlignmentFlag.AlignCenter


def board_font(pixels: int) -> QFont:
    font = QFont()
    font.setPixelSize(pixels)
    font.setWeight(QFont.Weight.DemiBold)
    return font


def paint_overlay(
    painter: QPainter, state: BoardState, theme: Theme, line_drawn: float = 1
) -> None:
    if state.covered:
        return
    if line_drawn > 0:
        _paint_winning_line(painter, state, theme, line_drawn)
    if state.coordinates:
        _paint_board_numbers(painter, theme)
    _paint_line_numbers(painter, state, theme)
    if state.send:
        _paint_send(painter, state.send, theme)


def _paint_winning_line(painter: QPainter, state: BoardState, theme: Theme, drawn: float) -> None:
    boards = state.position.winning_line
    if not (boards and (winner := state.position.board_winner(boards[0]))):
        return
    line, overshoot = QLineF(board_rect(boards[0]).center(), board_rect(boards[2]).center()), 0.06
    colour = theme.mark(winner)
    colour.setAlphaF(0.45)
    painter.setPen(pen(colour, 30))
    painter.drawLine(
        line.pointAt(-overshoot), line.pointAt((1 + 2 * overshoot) * drawn - overshoot)
    )


def _paint_board_numbers(painter: QPainter, theme: Theme) -> None:
    painter.setFont(board_font(15))
    for board in range(9):
        corner = board_rect(board).topLeft()
        disc = QRectF(corner.x() - 7, corner.y() - 7, 22, 22)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.line))
        painter.drawEllipse(disc)
        painter.setPen(QColor(theme.text))
        painter.drawText(disc, _CENTRE, str(board + 1))


def _paint_line_numbers(painter: QPainter, state: BoardState, theme: Theme) -> None:
    for move, number in state.numbers.items():
        mark = state.position.mark_at(move) or state.position.turn
        colour = QColor(theme.danger) if move == state.fault else theme.mark(mark)
        paint_badge(painter, move, str(number), colour, theme)


def paint_badge(painter: QPainter, move: Move, text: str, colour: QColor, theme: Theme) -> None:
    disc = QRectF(0, 0, 29, 29)
    disc.moveCenter(cell_rect(move).topRight() + QPointF(-10, 10))
    painter.setFont(board_font(18))
    painter.setPen(pen(theme.card, 2))
    painter.setBrush(colour)
    painter.drawEllipse(disc)
    painter.drawText(disc, _CENTRE, text)


def _curve(send: Send) -> QPainterPath:
    """From the cell to the middle of the board, or a loop on its corner if that is its own."""
    cell, board = cell_rect(send.move).center(), board_rect(send.board)
    if send.board == send.move.board:
        path = QPainterPath()
        loop = QRectF(0, 0, CELL * 0.4, CELL * 0.4)
        loop.moveCenter(board.topRight() + QPointF(-13, 13))
        path.arcMoveTo(loop, 60)
        path.arcTo(loop, 60, -270)
        return path
    straight = QLineF(cell, board.center())
    normal = straight.normalVector()
    bend = straight.center() + QPointF(normal.dx(), normal.dy()) * 0.16
    start, end = QLineF(cell, bend), QLineF(board.center(), bend)
    start.setLength(CELL * 0.42)
    end.setLength(min(CELL * 0.75, straight.length() * 0.2))
    path = QPainterPath(start.p2())
    path.quadTo(bend, end.p2())
    return path


def _paint_send(painter: QPainter, send: Send, theme: Theme) -> None:
    path = _curve(send)
    tip, heading = path.currentPosition(), math.radians(path.angleAtPercent(0.97))
    length = 8 if send.board == send.move.board else 15
    for barb in (-0.5, 0.5):
        path.moveTo(tip - QPointF(math.cos(heading + barb), -math.sin(heading + barb)) * length)
        path.lineTo(tip)
    for stroke in (pen(theme.tint(theme.card, 0), 7), pen(theme.mark(send.mark), 3.2)):
        painter.strokePath(path, stroke)
    if send.is_free:
        _paint_free_choice(painter, send, theme)


def _paint_free_choice(painter: QPainter, send: Send, theme: Theme) -> None:
    """In words: outlines would look like boards that the mover may choose from."""
    text, font = _("Free choice for {mark}", mark=send.mark.name), board_font(19)
    label = QRectF(0, 0, QFontMetricsF(font).horizontalAdvance(text) + 28, 36)
    board = board_rect(send.board)
    is_cell_in_the_way = send.move.board == send.board and send.move.cell in (3, 4, 5)
    label.moveCenter(board.center() + QPointF(0, CELL * 1.1 * is_cell_in_the_way))
    label.moveLeft(max(0, min(label.left(), SIZE - label.width())))
    painter.setPen(pen(theme.card, 3))
    painter.setBrush(theme.mark(send.mark))
    painter.drawRoundedRect(label, 18, 18)
    painter.setFont(font)
    painter.drawText(label, _CENTRE, text)
