"""The network's inputs: which rows of its first layer a position switches on.

Each small board has one input for each empty cell (how near each side is to winning through it)
and one for its status (how near each side is to winning it at all, or how it closed). The board
that the mover is sent to is described a second time. The last inputs name the rules.
"""

import numpy as np

from uttt_qt.ai import patterns

_DISTANCES = 4
_PROSPECTS = 5
CELL_INPUTS = 9 * _DISTANCES**2
STATUSES = patterns.FIRST_OPEN + _PROSPECTS**2
BOARD_INPUTS = CELL_INPUTS + STATUSES

SENT_CELLS = 9 * BOARD_INPUTS
SENT_STATUS = SENT_CELLS + CELL_INPUTS
RULE = SENT_STATUS + 9 * STATUSES
CLEAR_BOARD, CLEAR_ALL = RULE + 2, RULE + 3
INPUTS = RULE + 4

# The later layers exist once for each stage of the game, with and without most-boards and
# clear-board. Stages go by the cells that are still empty.
STAGE = np.digitize(np.arange(82), (22, 34, 48)).astype(np.uint8)
STAGES = int(STAGE[-1]) + 1
HEADS = 4 * STAGES

# The required board of a free choice. The network sees it as being sent to a drawn first board.
FREE = 9
NO_INPUT = -1


def _describe_patterns() -> tuple[patterns.Ints, patterns.Ints]:
    own = patterns.cell_distances()
    inputs = np.arange(9) * _DISTANCES**2 + own * _DISTANCES + own[patterns.FLIPPED]
    is_empty = patterns.EMPTY_CELLS[:, None] >> np.arange(9) & 1
    cells = -np.sort(-np.where(is_empty, inputs, NO_INPUT), axis=1)

    nearest = np.where(own, own, _DISTANCES).min(axis=1) % _DISTANCES
    has_fork = patterns.BIT_COUNT[patterns.WINNING_CELLS] > 1
    prospect = np.where(has_fork, _PROSPECTS - 1, nearest)
    status = patterns.FIRST_OPEN + prospect * _PROSPECTS + prospect[patterns.FLIPPED]
    status[: patterns.FIRST_OPEN] = np.arange(patterns.FIRST_OPEN)
    return cells, status


_cells, _status = _describe_patterns()
# Each pattern's cell inputs, padded at the end with NO_INPUT, and its status.
CELLS = np.ascontiguousarray(_cells, np.int16)
STATUS = _status.astype(np.uint8)
