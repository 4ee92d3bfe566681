"""Paints a Look. The live board, thumbnails, the manual's diagrams and exports all use this."""

from dataclasses import dataclass

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from uttt_qt.rules import Move, Position
from uttt_qt.rules.grid import PLACES
from uttt_qt.ui.board.geometry import CELL, PADDING, SIZE, board_rect, cell_rect
from uttt_qt.ui.board.overlay import board_font, paint_badge, paint_overlay
from uttt_qt.ui.board.state import CellNote, Look
from uttt_qt.ui.kit.strokes import inset, paint_mark, pen
from uttt_qt.ui.kit.theme import Theme

_BOARD_RADIUS, _CELL_RADIUS = 16, 11


@dataclass(frozen=True)
class AnimationProgress:
    """How far each part of the last move's animation has come. The default is at rest."""

    mark: float = 1
    won_board: float = 1
    line: float = 1
    marks_opacity: float = 1


AT_REST = AnimationProgress()


def _rounded(
    painter: QPainter, area: QRectF, radius: float, edge: QPen | None, fill: QColor | None
) -> None:
    painter.setPen(edge or Qt.PenStyle.NoPen)
    painter.setBrush(fill or Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(area, radius, radius)


def paint_small_board(
    painter: QPainter, look: Look, board: int, theme: Theme, progress: AnimationProgress = AT_REST
) -> None:
    position, area = look.position, board_rect(board)
    if look.covered:
        _rounded(painter, area, _BOARD_RADIUS, pen(theme.line, 1.5), QColor(theme.card))
        return
    winner, is_closed = position.board_winner(board), position.is_closed(board)
    is_playable = look.outlined and board in position.playable_boards
    if winner:
        fill = theme.tint(theme.mark(winner), 0.14 * progress.won_board)
    elif is_closed:
        fill = theme.tint(theme.muted, 0.16)
    else:
        fill = theme.tint(theme.mark(position.turn), 0.06 if is_playable else 0)
    is_decisive = board in _decisive_boards(position)
    # When the game is won, the boards that did not win it step back.
    is_dimmed = bool(position.outcome and position.outcome.winner) and not is_decisive
    strength = 1 - 0.6 * progress.line * is_dimmed
    painter.setOpacity(strength)
    edge = pen(theme.mark(winner), 3.5) if winner and is_decisive else pen(theme.line, 1.5)
    _rounded(painter, area, _BOARD_RADIUS, edge, fill)
    _paint_grid(painter, area, grid_colour(theme, is_playable, is_closed))

    # Where the coach points into a closed board, its cells matter more than its result.
    is_unveiled = look.unveiled or (look.ring is not None and look.ring.board == board)
    faded = 1 - 0.78 * (progress.won_board if winner else 0.8 * is_closed) * (not is_unveiled)
    for cell in range(9):
        _paint_cell(
            painter,
            look,
            Move(board, cell),
            theme,
            faded * progress.marks_opacity * strength,
            progress,
        )
    is_in_line = any(move and move.board == board for move in (look.fault, *look.numbers))
    veil = 0.15 if is_unveiled else 0.4 if is_in_line else 1
    painter.setOpacity(progress.marks_opacity * strength * veil)
    if winner:
        paint_mark(painter, inset(area, 44), winner, theme.mark(winner), progress.won_board)
    elif is_closed:
        # An equals sign: a drawn board must not rest on its grey alone.
        painter.setPen(pen(theme.muted, 14))
        for offset in (-19, 19):
            y = area.center().y() + offset
            painter.drawLine(QLineF(area.left() + 58, y, area.right() - 58, y))
    painter.setOpacity(1)
    _paint_outlines(painter, look, board, theme, is_playable)
    _paint_pointers(painter, look, board, theme)
    pointed = (look.ring, look.fault, look.last_move)
    is_talked_about = any(move and move.board == board for move in pointed)
    if look.coordinates and (is_playable or is_talked_about) and (is_unveiled or not winner):
        _paint_cell_numbers(painter, look, board, theme)


def _decisive_boards(position: Position) -> tuple[int, ...]:
    winner = position.outcome.winner if position.outcome else None
    if winner is None:
        return ()
    return position.winning_line or PLACES[position.boards_of(winner)]


def grid_colour(theme: Theme, is_playable: bool, is_closed: bool) -> QColor:
    if is_playable:
        return theme.tint(theme.muted, 0.76)
    return QColor(theme.line) if is_closed else theme.tint(theme.grid, 0.55)


def _paint_cell_numbers(painter: QPainter, look: Look, board: int, theme: Theme) -> None:
    painter.setFont(board_font(13))
    for move in (Move(board, cell) for cell in range(9)):
        corner = cell_rect(move).topLeft()
        place = QRectF(corner.x() + 1, corner.y() + 1, 16, 16)
        # A frame round the cell would run through its number.
        is_framed = move in (look.ring, look.fault, look.cursor, look.last_move, *look.candidates)
        if is_framed or move in look.numbers:
            _rounded(painter, inset(place, -1), 9, None, QColor(theme.card))
        painter.setPen(QColor(theme.text if is_framed else theme.muted))
        painter.drawText(place, Qt.AlignmentFlag.AlignCenter, str(move.cell + 1))


def _paint_grid(painter: QPainter, area: QRectF, colour: QColor) -> None:
    inner = inset(area, PADDING + 5)
    painter.setPen(pen(colour, 2))
    for step in (PADDING + CELL, PADDING + 2 * CELL):
        painter.drawLine(
            QLineF(area.left() + step, inner.top(), area.left() + step, inner.bottom())
        )
        painter.drawLine(QLineF(inner.left(), area.top() + step, inner.right(), area.top() + step))


def _paint_cell(
    painter: QPainter,
    look: Look,
    move: Move,
    theme: Theme,
    opacity: float,
    progress: AnimationProgress,
) -> None:
    area, mark = cell_rect(move), look.position.mark_at(move)
    if mark:
        is_last, is_pointed = move == look.last_move, move == look.fault or move in look.numbers
        if is_last or is_pointed:
            colour = QColor(theme.danger) if move == look.fault else theme.mark(mark)
            edge = pen(theme.tint(colour, 0.45), 1.5)
            _rounded(painter, inset(area, 5), _CELL_RADIUS, edge, theme.tint(colour, 0.18))
        painter.setOpacity(progress.marks_opacity if is_pointed else opacity)
        paint_mark(
            painter, inset(area, 16), mark, theme.mark(mark), progress.mark if is_last else 1
        )
    elif note := look.notes.get(move):
        _paint_note(painter, area, note, theme)
    elif move == look.ghost and move != look.ring:
        painter.setOpacity(0.4)
        paint_mark(painter, inset(area, 16), look.position.turn, theme.mark(look.position.turn))
    painter.setOpacity(1)


def _paint_note(painter: QPainter, area: QRectF, note: CellNote, theme: Theme) -> None:
    colour = theme.hint if note.strength >= 0.5 else theme.danger
    fill = theme.tint(colour, 0.05 + 0.5 * abs(note.strength - 0.5))
    _rounded(painter, inset(area, 4), _CELL_RADIUS, None, fill)
    painter.setFont(board_font(16))
    painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
    painter.setPen(QColor(theme.text))
    painter.drawText(area, Qt.AlignmentFlag.AlignCenter, note.text)


def _paint_outlines(
    painter: QPainter, look: Look, board: int, theme: Theme, is_playable: bool
) -> None:
    position, area = look.position, board_rect(board)
    if is_playable:
        is_free = position.required is None and look.picked_board != board
        edge = pen(theme.mark(position.turn), 2.5 if is_free else 4)
        if is_free:
            edge.setDashPattern([3, 3.2])
        _rounded(painter, area, _BOARD_RADIUS, edge, None)
    if look.ghost and look.send and look.send.board == board and not look.send.is_free:
        edge = pen(theme.mark(look.send.mark), 2.5)
        depth = 6 if is_playable else 0
        _rounded(painter, inset(area, depth), _BOARD_RADIUS - depth, edge, None)


def _paint_pointers(painter: QPainter, look: Look, board: int, theme: Theme) -> None:
    if look.ring and look.ring.board == board:
        # A rounded square with a dot, so that it never passes for an O.
        area, has_note = inset(cell_rect(look.ring), 4), look.ring in look.notes
        is_bare = not (has_note or look.position.mark_at(look.ring))
        _rounded(
            painter,
            area,
            _CELL_RADIUS,
            pen(theme.hint, 3.5),
            theme.tint(theme.hint, 0.18) if is_bare else None,
        )
        if is_bare:
            painter.setPen(pen(theme.hint, 10))
            painter.drawPoint(area.center())
    for move in look.candidates:
        if move.board == board:
            edge = pen(theme.hint, 3)
            edge.setDashPattern([1, 2.4])
            _rounded(painter, inset(cell_rect(move), 4), _CELL_RADIUS, edge, None)
    if look.fault and look.fault.board == board:
        _paint_fault(painter, look, look.fault, theme)
    if look.cursor and look.cursor.board == board:
        _rounded(painter, inset(cell_rect(look.cursor), 1), _CELL_RADIUS, pen(theme.text, 3), None)


def _paint_fault(painter: QPainter, look: Look, move: Move, theme: Theme) -> None:
    """With a question mark, so that it differs from the ring by more than its colour."""
    area = inset(cell_rect(move), 4)
    _rounded(painter, area, _CELL_RADIUS, pen(theme.danger, 3), None)
    if move not in look.numbers:
        paint_badge(painter, move, "?", QColor(theme.danger), theme)


def paint_board(painter: QPainter, area: QRectF, look: Look, theme: Theme) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(area.topLeft())
    painter.scale(area.width() / SIZE, area.height() / SIZE)
    for board in range(9):
        paint_small_board(painter, look, board, theme)
    paint_overlay(painter, look, theme)
    painter.restore()


def board_image(look: Look, theme: Theme, pixels: int) -> QImage:
    image = QImage(pixels, pixels, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(QColor(theme.window))
    with QPainter(image) as painter:
        paint_board(painter, inset(QRectF(image.rect()), pixels / 40), look, theme)
    return image
