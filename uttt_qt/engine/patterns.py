"""Every state of a small board, numbered, with the tables that the engine looks it up in.

A pattern is seen by one side: "own" and "other", never X and O. Boards that leave both sides the
same cells and the same ways to win share one pattern, and closed boards keep only their result.
"""

import numpy as np
from numpy.typing import NDArray

from uttt_qt.rules import Mark, Position, grid

Ints = NDArray[np.int64]

WON, LOST, DRAWN = 0, 1, 2
FIRST_OPEN = 3

HAS_LINE = np.array(grid.HAS_LINE)
COMPLETING = np.array(grid.COMPLETING, np.uint16)
BIT_COUNT = np.array([mask.bit_count() for mask in range(grid.FULL + 1)], np.uint8)
_LINES = np.array(grid.LINE_MASKS, np.int16)
_CELLS = 1 << np.arange(9)
_TERNARY = ((np.arange(grid.FULL + 1)[:, None] & _CELLS) > 0) @ 3 ** np.arange(9)


def _needs(own: Ints, other: Ints) -> NDArray[np.int16]:
    """The smallest sets of cells that would win each board, sorted and padded with zeros."""
    needs = np.where(_LINES & other[:, None], 0, _LINES & ~own[:, None]).astype(np.int16)
    for line in range(len(_LINES)):
        need = needs[:, line : line + 1].copy()
        needs[(need > 0) & (needs & need == need)] = 0
        needs[:, line] = need[:, 0]
    return np.sort(needs, axis=1)


def _enumerate() -> tuple[NDArray[np.uint16], Ints, Ints]:
    """The pattern of each ternary board code, and one example board for each pattern."""
    digits = np.arange(3**9)[:, None] // 3 ** np.arange(9) % 3
    own, other = (digits == 1) @ _CELLS, (digits == 2) @ _CELLS
    numbers = np.where(HAS_LINE[own], WON, np.where(HAS_LINE[other], LOST, DRAWN))
    is_open = ~HAS_LINE[own] & ~HAS_LINE[other] & (own | other != grid.FULL)
    mine, theirs = own[is_open], other[is_open]
    traits = np.column_stack([mine | theirs, _needs(mine, theirs), _needs(theirs, mine)])
    as_bytes = np.ascontiguousarray(traits, ">u2").view(f"V{2 * traits.shape[1]}").ravel()
    numbers[is_open] = FIRST_OPEN + np.unique(as_bytes, return_inverse=True)[1]
    examples = np.unique(numbers, return_index=True)[1]
    return numbers.astype(np.uint16), own[examples], other[examples]


_NUMBERS, _OWN, _OTHER = _enumerate()
COUNT = len(_OWN)
_IS_OPEN = np.arange(COUNT) >= FIRST_OPEN


def _pattern(own: Ints, other: Ints) -> NDArray[np.uint16]:
    return np.ascontiguousarray(_NUMBERS[_TERNARY[own] + 2 * _TERNARY[other]])


def patterns_of(position: Position, viewer: Mark) -> NDArray[np.uint16]:
    return _pattern(np.array(position.cells_of(viewer)), np.array(position.cells_of(viewer.other)))


def _moved(masks: Ints, symmetry: tuple[int, ...]) -> Ints:
    moved: Ints = ((masks[:, None] & _CELLS) > 0) @ _CELLS[list(symmetry)]
    return moved


BLANK = int(_NUMBERS[0])
EMPTY_CELLS = np.where(_IS_OPEN, grid.FULL ^ (_OWN | _OTHER), 0).astype(np.uint16)
WINNING_CELLS = COMPLETING[_OWN] & EMPTY_CELLS
WINNABLE = HAS_LINE[_OWN | EMPTY_CELLS]
# The same board as the other side sees it.
FLIPPED = _pattern(_OTHER, _OWN)
# AFTER_REPLY[pattern, cell] is the board once the other side has played that cell.
AFTER_REPLY = _pattern(_OWN[:, None], _OTHER[:, None] | (_CELLS & EMPTY_CELLS[:, None]))


def turned_patterns() -> NDArray[np.uint16]:
    """Each pattern under each of the eight symmetries."""
    return np.array(
        [_pattern(_moved(_OWN, turn), _moved(_OTHER, turn)) for turn in grid.SYMMETRIES]
    )


def cell_ways() -> Ints:
    """For each pattern and cell, the own side's ways to win through it in 1, 2 and 3 marks."""
    needs = _needs(_OWN, _OTHER)[:, :, None]
    through = needs & (_CELLS & EMPTY_CELLS[:, None]).astype(np.int16)[:, None, :]
    lengths = np.where(through, BIT_COUNT[needs], 0)
    return np.stack([(lengths == marks).sum(axis=1) for marks in (1, 2, 3)], axis=-1)


def distances(ways: Ints) -> Ints:
    """The length of the shortest of these ways, or 0 where there is none."""
    return np.where(ways.any(axis=-1), (ways > 0).argmax(axis=-1) + 1, 0)
