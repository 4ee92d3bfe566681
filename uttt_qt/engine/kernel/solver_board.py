"""The solver's view of a position: every board as the attacker sees it, summed up in two words.

`traits` holds a nine-bit mask of boards for each trait below. `cells` counts the empty cells that
point at each board, in seven bits apiece. A move changes either word in one step.
"""

import numpy as np

from uttt_qt.engine.kernel.jit import inlined
from uttt_qt.engine.patterns import (
    AFTER_REPLY,
    COMPLETING,
    COUNT,
    EMPTY_CELLS,
    FIRST_OPEN,
    FLIPPED,
    LOST,
    WINNABLE,
    WINNING_CELLS,
    WON,
)
from uttt_qt.rules.grid import FULL, LINE_MASKS

# The first two are the defender's, and the attacker's come one later.
TAKEN, THREATENED = 0, 2
# The attacker can still win the board; the defender can end that with one move; it is in play.
HOPEFUL, SPOILABLE, OPEN = 4, 5, 6

_NUMBERS, _PLACES = np.arange(COUNT), np.arange(9)
# AFTER[attacks, pattern, cell] is the board once the defender, or the attacker, has played there.
AFTER = np.array([AFTER_REPLY, FLIPPED[AFTER_REPLY[FLIPPED]]])
_TRAITS = (1 << 9 * np.arange(7)) @ [
    _NUMBERS == LOST,
    _NUMBERS == WON,
    WINNING_CELLS[FLIPPED] != 0,
    WINNING_CELLS != 0,
    WINNABLE,
    WINNABLE & ~WINNABLE[AFTER_REPLY].all(axis=1),
    _NUMBERS >= FIRST_OPEN,
]
# The boards that all of a mask's lines have in common.
_ON_EVERY_LINE = np.array(
    [
        np.bitwise_and.reduce([FULL, *(line for line in LINE_MASKS if mask & line == line)])
        for mask in range(FULL + 1)
    ],
    np.uint16,
)
_ONE_EACH = (np.arange(FULL + 1)[:, None] >> _PLACES & 1) @ (1 << 7 * _PLACES)


@inlined
def traits_of(board: int, pattern: int) -> int:
    traits: int = _TRAITS[pattern] << board
    return traits


@inlined
def boards_with(traits: int, trait: int) -> int:
    return traits >> 9 * trait & FULL


@inlined
def cells_of(pattern: int) -> int:
    cells: int = _ONE_EACH[EMPTY_CELLS[pattern]]
    return cells


@inlined
def count_cells(cells: int, boards: int) -> int:
    """How many of these cells point at one of these boards."""
    count: int = (cells & _ONE_EACH[boards & FULL] * 127) * _ONE_EACH[FULL] >> 56 & 127
    return count


@inlined
def boards_sent_to(traits: int, cell: int) -> int:
    boards = boards_with(traits, OPEN)
    return boards & 1 << cell or boards


@inlined
def deciding_boards(traits: int, attacks: int) -> int:
    """Where this side settles the question with one move: by a line, or by ending the last hope."""
    taken = boards_with(traits, TAKEN + attacks)
    boards: int = boards_with(traits, THREATENED + attacks) & COMPLETING[taken]
    if not attacks:
        boards |= boards_with(traits, SPOILABLE) & _ON_EVERY_LINE[boards_with(traits, HOPEFUL)]
    return boards
