"""Where boards and cells lie, in the board's own square of SIZE units."""

from PySide6.QtCore import QPointF, QRectF

from uttt_qt.rules import Move

CELL = 60.0
PADDING = 9.0
GAP = 12.0
MARGIN = 8.0
BOARD = 3 * CELL + 2 * PADDING
SIZE = 3 * BOARD + 2 * GAP + 2 * MARGIN
WHOLE = QRectF(0, 0, SIZE, SIZE)
ALL_MOVES = tuple(Move(board, cell) for board in range(9) for cell in range(9))


def board_rect(board: int) -> QRectF:
    pitch = BOARD + GAP
    return QRectF(MARGIN + board % 3 * pitch, MARGIN + board // 3 * pitch, BOARD, BOARD)


def cell_rect(move: Move) -> QRectF:
    corner = board_rect(move.board).topLeft()
    left, top = (
        corner.x() + PADDING + move.cell % 3 * CELL,
        corner.y() + PADDING + move.cell // 3 * CELL,
    )
    return QRectF(left, top, CELL, CELL)


def move_at(point: QPointF) -> Move | None:
    board = next((board for board in range(9) if board_rect(board).contains(point)), None)
    if board is None:
        return None
    moves = ALL_MOVES[9 * board : 9 * board + 9]
    return min(moves, key=lambda move: (cell_rect(move).center() - point).manhattanLength())


def neighbour(move: Move, right: int, down: int) -> Move:
    """The next cell on the nine-by-nine grid, wrapping round at its edges."""
    x = (move.board % 3 * 3 + move.cell % 3 + right) % 9
    y = (move.board // 3 * 3 + move.cell // 3 + down) % 9
    return Move(y // 3 * 3 + x // 3, y % 3 * 3 + x % 3)
