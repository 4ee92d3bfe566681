"""The order of the solver's moves. It wants the shortest proof, not the best move."""

import numpy as np

from uttt_qt.engine import patterns
from uttt_qt.engine.kernel.board import estimate
from uttt_qt.engine.kernel.jit import inlined
from uttt_qt.engine.kernel.ordering import enqueue
from uttt_qt.engine.kernel.solver_board import (
    AFTER,
    OPEN,
    SPOILABLE,
    TAKEN,
    THREATENED,
    boards_with,
    cells_of,
    count_cells,
    deciding_boards,
    traits_of,
)
from uttt_qt.engine.kernel.state import Struct
from uttt_qt.engine.patterns import FLIPPED, WINNABLE, WON
from uttt_qt.rules.grid import FULL

# Below this many empty cells, neither an estimate nor sharing out the work repays its cost.
LARGE = 25
# What each feature of a move is worth to the defender and the attacker, in a small position and
# in a large one. They were tuned together by SPSA, for the fewest nodes in strong games' proofs.
_HOPES, _REPLIES, _TAKES, _THREATENS, _FREES, _SENDS, _TO_THREAT, _TO_SPOIL, _ESTIMATE = range(9)
_POINTS = np.array(
    [
        (-149, -184, 305, 126, -79, -100, 49, -212, 0),
        (104, -187, 307, 134, -27, -172, -106, 21, 0),
        (-188, -298, 590, 167, 128, -149, -84, -219, 53),
        (91, -192, 502, 148, 20, -134, -273, 19, 49),
    ]
)
# Features count in 64ths: of a doubling, of a yes, or of all the attacker's hopes.
_ONE = 64
LOG2 = np.rint(_ONE * np.log2(np.arange(8192).clip(1))).astype(np.int16)


def _board_hopes() -> Struct:
    """A rough chance, in ninths, that the own side wins each pattern: 0 only if it cannot."""
    ways = np.array([0, 1, 0.45, 0.25])[patterns.distances(patterns.cell_ways())].sum(axis=1)
    chances = 8 * (1 - np.exp(-0.25 - 0.4 * ways)) / (1 + 0.12 * ways[FLIPPED])
    hopes = np.where(WINNABLE, np.rint(chances).clip(1, 7), 0)
    hopes[WON] = 9
    return hopes.astype(np.int8)


_HOPE = _board_hopes()


@inlined
def _weigh_lines(s: Struct) -> int:
    """The sum, over lines, of the product of their boards' hopes. Fills `s.board_worth`."""

    def hope(board: int) -> int:
        return np.int64(_HOPE[s.solver_patterns[board]])  # type: ignore[return-value]

    a, b, c, d, e, f = hope(0), hope(1), hope(2), hope(3), hope(4), hope(5)
    g, h, i, worth = hope(6), hope(7), hope(8), s.board_worth
    worth[0], worth[1], worth[2] = b * c + d * g + e * i, a * c + e * h, a * b + f * i + e * g
    worth[3], worth[4], worth[5] = e * f + a * g, d * f + b * h + a * i + c * g, d * e + c * i
    worth[6], worth[7], worth[8] = h * i + a * d + e * c, g * i + b * e, g * h + c * f + a * e
    return a * (b * c + d * g + e * i) + e * (d * f + b * h + c * g) + i * (c * f + g * h)


@inlined
def _weigh_replies(traits: int, attacks: int, replies: int) -> int:
    """One that loses at once counts for nothing, and one that gives a free choice for little."""
    deciding, boards = deciding_boards(traits, attacks), boards_with(traits, OPEN)
    holding = boards & ~deciding if deciding else FULL
    return 1 + 2 * count_cells(replies, holding) + 3 * count_cells(replies, holding & boards)


@inlined
def queue_moves(
    s: Struct, net: Struct, ply: int, attacks: int, traits: int, cells: int, count: int
) -> None:
    is_large, hopes = count_cells(cells, FULL) >= LARGE, _weigh_lines(s)
    points, per_hope = _POINTS[2 * is_large + attacks], (_ONE << 16) // (hopes | 1)
    old_threats = boards_with(traits, THREATENED + attacks)
    for index in range(count):
        move = s.moves[ply, index & 127]
        board, cell = move >> 4 & 15, move & 15
        before = s.solver_patterns[board]
        after = AFTER[attacks, before, cell]
        changes = traits_of(board, before) ^ traits_of(board, after)
        now, target = traits ^ changes, after if cell == board else s.solver_patterns[cell]
        is_sent = boards_with(now, OPEN) >> cell & 1
        replies = cells_of(target) if is_sent else cells - cells_of(before) + cells_of(after)
        threats = boards_with(now, THREATENED + attacks)
        new_threats = (threats >> board & 1) - (old_threats >> board & 1)
        new_hopes = hopes + (_HOPE[after] - _HOPE[before]) * s.board_worth[board]

        priority = points[_HOPES] * LOG2[new_hopes & 8191]
        priority += points[_REPLIES] * LOG2[_weigh_replies(now, attacks, replies) & 8191]
        priority += points[_TAKES] * (boards_with(changes, TAKEN + attacks) != 0) * _ONE
        priority += (points[_THREATENS] * new_threats + points[_FREES] * (1 - is_sent)) * _ONE
        # The board that the opponent is sent to counts by its share in the attacker's hopes.
        share = is_sent * s.board_worth[cell] * _HOPE[target] * per_hope >> 16
        priority += share * (points[_SENDS] + points[_TO_THREAT] * (threats >> cell & 1))
        priority += share * points[_TO_SPOIL] * (boards_with(now, SPOILABLE) >> cell & 1)
        if is_large:
            s.nodes += 1
            priority += points[_ESTIMATE] * estimate(s, net, ply, move)
        enqueue(s, ply, index, priority >> 6)
