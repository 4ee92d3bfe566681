"""The network's inputs: which rows of its first layer a position switches on.

Each small board has one input for each empty cell (each side's ways to win through it)
and one for its status (how near each side is to winning it at all, or how it closed). The board
that the mover is sent to is described a second time. The last inputs name the rules.
"""

import numpy as np

from uttt_qt.engine import patterns

_PROSPECTS = 5
NO_INPUT = -1


def _cell_inputs(ways: patterns.Ints) -> patterns.Ints:
    """Ways of each length count as none, one or several. Only kinds that occur get an input."""
    own = ways.clip(0, 2) @ (9, 3, 1)
    kinds = (np.arange(9) * 27 + own) * 27 + own[patterns.FLIPPED]
    is_empty = patterns.EMPTY_CELLS[:, None] >> np.arange(9) & 1
    occurs = np.bincount(kinds[is_empty > 0], minlength=9 * 27 * 27) > 0
    return -np.sort(-np.where(is_empty, occurs.cumsum()[kinds] - 1, NO_INPUT), axis=1)


def _statuses(ways: patterns.Ints) -> patterns.Ints:
    has_fork = patterns.BIT_COUNT[patterns.WINNING_CELLS] > 1
    prospect = np.where(has_fork, _PROSPECTS - 1, patterns.distances(ways.sum(axis=1)))
    status: patterns.Ints = patterns.FIRST_OPEN + prospect * _PROSPECTS + prospect[patterns.FLIPPED]
    status[: patterns.FIRST_OPEN] = np.arange(patterns.FIRST_OPEN)
    return status


_ways = patterns.cell_ways()
# Each pattern's cell inputs, padded at the end with NO_INPUT, and its status.
CELLS = np.ascontiguousarray(_cell_inputs(_ways), np.int16)
STATUS = _statuses(_ways).astype(np.uint8)
del _ways

CELL_INPUTS = int(CELLS.max()) + 1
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
