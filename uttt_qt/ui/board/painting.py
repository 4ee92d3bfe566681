"""Paints a BoardState: on the live board, in thumbnails, the manual's diagrams and exports."""

from dataclasses import dataclass

from PySide6.QtCore import QBuffer, QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from uttt_qt.rules import Move, Position, format_position
from uttt_qt.rules.grid import PLACES
from uttt_qt.ui.board.geometry import CELL, PADDING, SIZE, board_rect, cell_rect
from uttt_qt.ui.board.overlay import paint_overlay
from uttt_qt.ui.board.signs import board_font, paint_badge, paint_cell_number
from uttt_qt.ui.board.state import BoardState, CellNote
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
    painter: QPainter,
    state: BoardState,
    board: int,
    theme: Theme,
    progress: AnimationProgress = AT_REST,
) -> None:
    position, area = state.position, board_rect(board)
    if state.covered:
        _rounded(painter, area, _BOARD_RADIUS, pen(theme.line, 1.5), QColor(theme.card))
        return
    winner, is_closed = position.board_winner(board), position.is_closed(board)
    is_playable = state.outlined and board in position.playable_boards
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
    picture = state.picture
    if picture and picture.cells and not (picture.frees or is_playable or board in picture.boards):
        strength = 0.5
    painter.setOpacity(strength)
    edge = pen(theme.mark(winner), 3.5) if winner and is_decisive else pen(theme.line, 1.5)
    _rounded(painter, area, _BOARD_RADIUS, edge, fill)
    _paint_grid(painter, area, grid_colour(theme, is_playable, is_closed))

    # Where the coach points into a closed board, its cells matter more than its result.
    pointed = [state.ring, *(picture.cells if picture else ())]
    is_unveiled = state.unveiled or any(move and move.board == board for move in pointed)
    faded = 1 - 0.78 * (progress.won_board if winner else 0.8 * is_closed) * (not is_unveiled)
    for cell in range(9):
        _paint_cell(
            painter,
            state,
            Move(board, cell),
            theme,
            faded * progress.marks_opacity * strength,
            progress,
        )
    is_in_line = any(move and move.board == board for move in (state.fault, *state.numbers))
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
    _paint_outlines(painter, state, board, theme, is_playable)
    _paint_pointers(painter, state, board, theme)
    pointed += [state.fault, state.last_move]
    is_talked_about = any(move and move.board == board for move in pointed)
    if state.coordinates and (is_playable or is_talked_about) and (is_unveiled or not winner):
        _paint_cell_numbers(painter, state, board, theme)


def _decisive_boards(position: Position) -> tuple[int, ...]:
    winner = position.outcome.winner if position.outcome else None
    if winner is None:
        return ()
    return position.winning_line or PLACES[position.boards_of(winner)]


def grid_colour(theme: Theme, is_playable: bool, is_closed: bool) -> QColor:
    if is_playable:
        return theme.tint(theme.muted, 0.76)
    return QColor(theme.line) if is_closed else theme.tint(theme.grid, 0.55)


def _paint_cell_numbers(painter: QPainter, state: BoardState, board: int, theme: Theme) -> None:
    framed = (state.ring, state.fault, state.cursor, state.last_move, *state.candidates)
    for move in (Move(board, cell) for cell in range(9)):
        paint_cell_number(painter, move, theme, move in framed or move in state.numbers)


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
    state: BoardState,
    move: Move,
    theme: Theme,
    opacity: float,
    progress: AnimationProgress,
) -> None:
    area, mark = cell_rect(move), state.position.mark_at(move)
    if mark:
        is_last, is_pointed = move == state.last_move, move == state.fault or move in state.numbers
        if is_last or is_pointed:
            colour = QColor(theme.danger) if move == state.fault else theme.mark(mark)
            edge = pen(theme.tint(colour, 0.45), 1.5)
            _rounded(painter, inset(area, 5), _CELL_RADIUS, edge, theme.tint(colour, 0.18))
        painter.setOpacity(progress.marks_opacity if is_pointed else opacity)
        paint_mark(
            painter, inset(area, 16), mark, theme.mark(mark), progress.mark if is_last else 1
        )
    elif note := state.notes.get(move):
        _paint_note(painter, area, note, theme)
    elif move == state.ghost and move != state.ring:
        painter.setOpacity(0.4)
        paint_mark(painter, inset(area, 16), state.position.turn, theme.mark(state.position.turn))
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
    painter: QPainter, state: BoardState, board: int, theme: Theme, is_playable: bool
) -> None:
    position, area = state.position, board_rect(board)
    if is_playable:
        is_free = position.required is None and state.picked_board != board
        edge = pen(theme.mark(position.turn), 2.5 if is_free else 4)
        if is_free:
            edge.setDashPattern([3, 3.2])
        _rounded(painter, area, _BOARD_RADIUS, edge, None)
    if state.ghost and state.send and state.send.board == board and not state.send.is_free:
        edge = pen(theme.mark(state.send.mark), 2.5)
        depth = 6 if is_playable else 0
        _rounded(painter, inset(area, depth), _BOARD_RADIUS - depth, edge, None)


def _paint_pointers(painter: QPainter, state: BoardState, board: int, theme: Theme) -> None:
    lit = state.picture.cells if state.picture else []
    if state.ring and state.ring.board == board and state.ring not in lit:
        area, has_note = inset(cell_rect(state.ring), 4), state.ring in state.notes
        is_bare = not (has_note or state.position.mark_at(state.ring))
        fill = theme.tint(theme.hint, 0.13) if is_bare else None
        _rounded(painter, area, _CELL_RADIUS, pen(theme.hint, 3.5), fill)
    for move in state.candidates:
        if move.board == board:
            edge = pen(theme.hint, 3)
            edge.setDashPattern([1, 2.4])
            _rounded(painter, inset(cell_rect(move), 4), _CELL_RADIUS, edge, None)
    if state.fault and state.fault.board == board and state.fault not in lit:
        _paint_fault(painter, state, state.fault, theme)
    if state.cursor and state.cursor.board == board:
        _rounded(painter, inset(cell_rect(state.cursor), 1), _CELL_RADIUS, pen(theme.text, 3), None)


def _paint_fault(painter: QPainter, state: BoardState, move: Move, theme: Theme) -> None:
    """With a question mark, so that it differs from the ring by more than its colour."""
    area = inset(cell_rect(move), 4)
    _rounded(painter, area, _CELL_RADIUS, pen(theme.danger, 3), None)
    if move not in state.numbers:
        paint_badge(painter, move, "?", QColor(theme.danger), theme)


def paint_board(painter: QPainter, area: QRectF, state: BoardState, theme: Theme) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(area.topLeft())
    painter.scale(area.width() / SIZE, area.height() / SIZE)
    for board in range(9):
        paint_small_board(painter, state, board, theme)
    paint_overlay(painter, state, theme)
    painter.restore()


def board_svg(state: BoardState, theme: Theme) -> bytes:
    from PySide6.QtSvg import QSvgGenerator

    buffer, generator, area = QBuffer(), QSvgGenerator(), QRectF(0, 0, SIZE, SIZE)
    generator.setOutputDevice(buffer)
    generator.setSize(area.size().toSize())
    generator.setViewBox(area)
    generator.setTitle(format_position(state.position))
    generator.setDescription(" ")
    with QPainter(generator) as painter:
        painter.fillRect(area, QColor(theme.window))
        paint_board(painter, inset(area, SIZE / 40), state, theme)
    return bytes(buffer.data().data())


def board_image(state: BoardState, theme: Theme, pixels: int) -> QImage:
    image = QImage(pixels, pixels, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(QColor(theme.window))
    with QPainter(image) as painter:
        paint_board(painter, inset(QRectF(image.rect()), pixels / 40), state, theme)
    return image
