"""What is painted across the small boards: the winning line, an arrow, and numbers."""

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from uttt_qt.rules.drawings import Drawing, Ink
from uttt_qt.ui.board.geometry import board_rect, cell_rect
from uttt_qt.ui.board.picture import paint_picture
from uttt_qt.ui.board.signs import (
    board_font,
    paint_arrow,
    paint_badge,
    paint_cell_number,
    paint_free_choice,
    paint_tick,
)
from uttt_qt.ui.board.state import BoardState, Send
from uttt_qt.ui.kit.strokes import inset, pen
from uttt_qt.ui.kit.theme import Theme

_CENTRE = Qt.AlignmentFlag.AlignCenter
_YELLOW = "#C79200"


def paint_overlay(
    painter: QPainter, state: BoardState, theme: Theme, line_drawn: float = 1
) -> None:
    if state.covered:
        return
    if line_drawn > 0:
        _paint_winning_line(painter, state, theme, line_drawn)
    _paint_line_numbers(painter, state, theme)
    if state.picture:
        paint_picture(painter, state.position, state.picture, theme)
    if state.coordinates:
        for cell in state.picture.cells if state.picture else ():
            paint_cell_number(painter, cell, theme, is_framed=True)
        _paint_board_numbers(painter, theme)
    if state.ring and state.ring not in (*state.notes, *state.numbers):
        paint_tick(painter, state.ring, theme)
    for drawing in state.drawings:
        _paint_drawing(painter, drawing, theme)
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


def _paint_drawing(painter: QPainter, drawing: Drawing, theme: Theme) -> None:
    inks = {Ink.GREEN: theme.hint, Ink.RED: theme.danger, Ink.BLUE: theme.x, Ink.YELLOW: _YELLOW}
    colour = QColor(inks[drawing.ink])
    if drawing.is_ring:
        # Larger and thinner than an O, and broken, so that it is not taken for one.
        edge = pen(colour, 3.5)
        edge.setDashPattern([4, 1.8])
        painter.setPen(edge)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(inset(cell_rect(drawing.start), 2))
    else:
        paint_arrow(painter, drawing.start, drawing.end, colour, theme, 5.5)


def _paint_send(painter: QPainter, send: Send, theme: Theme) -> None:
    paint_arrow(painter, send.move, send.board, theme.mark(send.mark), theme, 3.2)
    if send.is_free:
        paint_free_choice(painter, send.move, send.mark, theme)
