"""Paints the coach's picture over the board: lit cells, marks to come, arrows and big lines."""

from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QColor, QPainter

from uttt_qt.coach.pictures import Picture
from uttt_qt.rules import Position
from uttt_qt.ui.board.geometry import board_rect, cell_rect
from uttt_qt.ui.board.signs import (
    paint_arrow,
    paint_badge,
    paint_free_choice,
    paint_same_board,
    paint_tick,
)
from uttt_qt.ui.kit.strokes import inset, paint_mark, pen
from uttt_qt.ui.kit.theme import Theme


def paint_picture(painter: QPainter, position: Position, picture: Picture, theme: Theme) -> None:
    """What is good is framed with a whole line, and what is bad with a broken one."""
    good, bad = QColor(theme.hint), QColor(theme.danger)
    # It is about the move that the first arrow comes from, or else about the right one.
    is_harm = picture.arrows and picture.arrows[0][0] == picture.wrong
    main = bad if is_harm or not picture.right else good
    for line in picture.lines:
        ends = QLineF(board_rect(line[0]).center(), board_rect(line[2]).center())
        painter.setPen(pen(_faded(main, 0.2), 22))
        painter.drawLine(ends.pointAt(-0.1), ends.pointAt(1.1))
    for row in (*picture.rows, *picture.won):
        ink = bad if picture.bad.intersection(row) else main
        if row in picture.won and picture.wrong:
            ink = theme.mark(dict(picture.marks)[picture.wrong])
        painter.setPen(pen(_faded(ink, 0.25), 12))
        painter.drawLine(cell_rect(row[0]).center(), cell_rect(row[2]).center())
    for cell in picture.cells:
        is_bad = cell == picture.wrong or (cell in picture.bad and cell != picture.right)
        colour = bad if is_bad else good
        edge = pen(colour, 4 if cell in (picture.right, picture.wrong) else 2.5)
        if is_bad and cell != picture.wrong:
            edge.setDashPattern([3, 2.2])
        painter.setPen(edge)
        painter.setBrush(_faded(colour, 0.13))
        painter.drawRoundedRect(inset(cell_rect(cell), 4), 11, 11)
    for cell, mark in dict(picture.marks).items():
        if not position.mark_at(cell):
            # What is only foreseen is paler than the move that was played.
            is_played = cell == (picture.wrong or picture.right)
            ink = theme.tint(theme.mark(mark), 1 if is_played else 0.45)
            paint_mark(painter, inset(cell_rect(cell), 16), mark, ink)
    for move, end in picture.arrows:
        colour = good if move == picture.right else bad if move == picture.wrong else main
        if isinstance(end, int):
            painter.setPen(pen(colour, 3))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(inset(board_rect(end), 1), 16, 16)
        if not (picture.keeps and end == move.board):
            paint_arrow(painter, move, end, colour, theme)
    if picture.keeps and (about := picture.wrong or picture.right):
        paint_same_board(painter, about, picture.keeps, theme)
    if picture.frees and picture.wrong:
        paint_free_choice(painter, picture.wrong, picture.frees, theme)
    for number, cell in enumerate(picture.steps, 1):
        paint_badge(painter, cell, str(number), theme.mark(dict(picture.marks)[cell]), theme)
    if picture.wrong:
        paint_badge(painter, picture.wrong, "?", bad, theme)
    if picture.right:
        paint_tick(painter, picture.right, theme)


def _faded(colour: QColor, alpha: float) -> QColor:
    faded = QColor(colour)
    faded.setAlphaF(alpha)
    return faded
