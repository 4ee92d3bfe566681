"""A referee for proofs: tries every move, and shares no code or table with the engine.

It knows the standard rules and most-boards. Positions are remembered whole, never by a hash.
"""

from typing import Any

import numba
import numpy as np

from uttt_qt.rules import Mark, Position

_FULL, _ANYWHERE = 511, 9
_LINES = (0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124)
_HAS_LINE = np.array([any(cells & line == line for line in _LINES) for cells in range(512)])
_COUNT = np.array([cells.bit_count() for cells in range(512)])
_KEY = numba.types.UniTuple(numba.int64, 3)


@numba.njit
def _pack(cells: Any, first: int) -> int:
    """Three boards in 54 bits. Of a won board, only the winner is kept."""
    packed = 0
    for board in range(first, first + 3):
        own, other = cells[0, board], cells[1, board]
        marks = _FULL << 9 if _HAS_LINE[own] else _FULL if _HAS_LINE[other] else own << 9 | other
        packed = packed << 18 | marks
    return packed


@numba.njit
def _wins(cells: Any, turn: int, sent: int, plies: int, most_boards: bool, known: Any) -> bool:
    """Whether side 0 of `cells[side, board]` can force a win within this many plies."""
    own = other = playable = possible = empty = 0
    for board in range(9):
        room = _FULL ^ (cells[0, board] | cells[1, board])
        if _HAS_LINE[cells[0, board]]:
            own |= 1 << board
        elif _HAS_LINE[cells[1, board]]:
            other |= 1 << board
        elif room:
            playable |= 1 << board
            possible |= _HAS_LINE[cells[0, board] | room] << board
            empty += _COUNT[room]
    if _HAS_LINE[own] or _HAS_LINE[other]:
        return bool(_HAS_LINE[own])
    if not _HAS_LINE[own | possible] and not (
        most_boards and _COUNT[own | possible] > _COUNT[other]
    ):
        return False
    if not playable or not plies:
        return not playable

    plies, sent = min(plies, empty), sent if playable >> sent & 1 else _ANYWHERE
    key = (_pack(cells, 0) << 4 | sent, _pack(cells, 3) << 1 | turn, _pack(cells, 6) << 7 | plies)
    if key in known:
        return bool(known[key])
    # Each side looks for one move that suits it. Those that give a free choice come last, and of
    # the rest, those that win a board first.
    for rank in range(4):
        for board in range(9):
            if not playable >> board & 1 or sent not in (board, _ANYWHERE):
                continue
            before, taken = cells[turn, board], cells[0, board] | cells[1, board]
            for cell in range(9):
                wins_board = _HAS_LINE[before | 1 << cell]
                is_free = not playable >> cell & 1 or (wins_board and cell == board)
                if taken >> cell & 1 or 2 * is_free + (not wins_board) != rank:
                    continue
                cells[turn, board] = before | 1 << cell
                result = _wins(cells, 1 - turn, cell, plies - 1, most_boards, known)
                cells[turn, board] = before
                if result == (turn == 0):
                    known[key] = result
                    return result
    known[key] = turn != 0
    return turn != 0


def new_memory() -> Any:
    return numba.typed.Dict.empty(_KEY, numba.boolean)


def wins_within(position: Position, mark: Mark, plies: int = 81, known: Any = None) -> bool:
    """Questions under the same rules may share what is `known`, from `new_memory`."""
    cells = np.array([position.cells_of(mark), position.cells_of(mark.other)], np.int64)
    sent = _ANYWHERE if position.required is None else position.required
    turn, known = int(position.turn is not mark), new_memory() if known is None else known
    return _wins(cells, turn, sent, plies, position.rules.most_boards, known)
