"""How much depth a move is given. The figures were tuned together, by games."""

import numpy as np

from uttt_qt.engine.features import FREE
from uttt_qt.engine.kernel.jit import inlined
from uttt_qt.engine.kernel.state import MAX_MOVES, MAX_PLY, Struct
from uttt_qt.engine.scores import DECIDED, WIN

# Depth is counted in sixteenths of a ply, and the figures below in 256ths.
PLY = 16
_BASE, _PER_LOG_ORDER, _PER_LOG_DEPTH, _PER_BOTH_LOGS = -130, 65, -60, 357
_FOR_A_FREE_CHOICE = 70
_MOST, _MOST_PER_PLY = 230, 282
# What a point costs a move, by which it trails the score to beat, or the best estimate beside it.
_PER_SHORTFALL, _PER_GAP = 56, 49
# Estimates lie close together early in a game, so there a point counts for more.
_LATE_WEIGHT, _CALM_CELLS, _WEIGHT_PER_CELL = 864, 25, 189

_ORDER_LOGS = np.log(np.arange(MAX_MOVES).clip(1))[:, None]
_DEPTH_LOGS = np.log((np.arange(4 * MAX_PLY) / 4).clip(1))
_BY_ORDER_AND_DEPTH = np.rint(
    _BASE
    + _PER_LOG_ORDER * _ORDER_LOGS
    + (_PER_LOG_DEPTH + _PER_BOTH_LOGS * _ORDER_LOGS) * _DEPTH_LOGS
).astype(np.int16)
# The deeper the search, the less an estimate says about its result.
_TRUST_BY_DEPTH = np.rint(108 - 29 * _DEPTH_LOGS).clip(16).astype(np.int16)


@inlined
def reduction(
    s: Struct, ply: int, depth: int, order: int, alpha: int, guess: int, best_guess: int
) -> int:
    """The depth to leave out for the `order`th move, which has to beat `alpha`."""
    if depth > 2 * PLY * s.empty_cells[ply] and not s.clear_board:
        return 0  # With depth to spare, play every line out: only that can prove a draw.
    shortfall, gap = alpha - guess, best_guess - guess
    if alpha > DECIDED:
        if depth >= (WIN - alpha - ply) * PLY:
            return 0  # Only a faster win matters now, and there is depth enough to find any.
        shortfall = gap = 0  # Measured against a win, they say nothing.
    quarters = depth >> 2 & 511
    weight = _LATE_WEIGHT + max(0, s.empty_cells[ply] - _CALM_CELLS) * _WEIGHT_PER_CELL
    points = (shortfall * _PER_SHORTFALL + gap * _PER_GAP) * weight * _TRUST_BY_DEPTH[quarters]
    amount = _BY_ORDER_AND_DEPTH[order & 127, quarters] + (points >> 20)
    amount += (s.required[ply] == FREE) * _FOR_A_FREE_CHOICE
    return max(0, min(amount, _MOST + depth * _MOST_PER_PLY // PLY)) >> 4
