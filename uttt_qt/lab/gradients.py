"""The network in floating point, forwards and backwards.

A position switches on about 60 of the 1,948 inputs, so the first layer is gathered and scattered
by compiled loops, and only the small later layers are matrix products.
"""

from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from uttt_qt.ai import features, patterns
from uttt_qt.ai.features import CELLS, FREE, HEADS, NO_INPUT, STAGE, STAGES, STATUS
from uttt_qt.ai.network import (
    HIDDEN_BITS,
    HIDDEN_CEILING,
    PRODUCTS,
    SUM_BITS,
    SUM_CEILING,
    WIDTH,
    Weights,
)
from uttt_qt.lab.rows import add_to_rows, sum_rows
from uttt_qt.lab.samples import CLEAR_ALL, CLEAR_BOARD, MOST_BOARDS, Samples
from uttt_qt.rules.grid import SYMMETRIES

Floats = NDArray[np.float32]

_TURNED_PATTERN = patterns.turned_patterns()
_TURNED_PLACE = np.array(SYMMETRIES)
_MOST_INPUTS = 10 * 10 + 3
_ROOM = patterns.BIT_COUNT[patterns.EMPTY_CELLS]
# By empty cells. An endgame's errors are a hundred times an opening's, and a search mends them.
# Counted in full, they would drown out the small differences on which a game is decided.
IMPORTANCE = np.interp(np.arange(82), (8, 25, 45, 60), (0.03, 0.15, 1, 3)).astype(np.float32)
_SUM_TOP = np.float32(SUM_CEILING / (1 << SUM_BITS))
_HIDDEN_TOP = np.float32(HIDDEN_CEILING / (1 << HIDDEN_BITS))
_ZERO = np.float32(0)
fast = numba.njit(fastmath=True, error_model="numpy", nogil=True)


@fast
def _add_pattern(inputs: Any, count: int, pattern: int, first_cell: int, first_status: int) -> int:
    for cell in CELLS[pattern]:
        if cell == NO_INPUT:
            break
        inputs[count] = first_cell + cell
        count += 1
    inputs[count] = first_status + STATUS[pattern]
    return count + 1


@fast
def _list_inputs(samples: Samples, turns: Any) -> tuple[Any, Any]:
    """The inputs that each sample switches on, once turned by its symmetry."""
    inputs = np.empty((len(samples), _MOST_INPUTS), np.uint16)
    counts = np.empty(len(samples), np.int64)
    for index in range(len(samples)):
        sample, turn, row = samples[index], turns[index], inputs[index]
        row[0] = features.RULE + (sample.rules & MOST_BOARDS)
        count = 1
        for bit, rule in ((CLEAR_BOARD, features.CLEAR_BOARD), (CLEAR_ALL, features.CLEAR_ALL)):
            row[count] = rule
            count += sample.rules & bit != 0
        for board in range(9):
            first = _TURNED_PLACE[turn, board] * features.BOARD_INPUTS
            pattern = _TURNED_PATTERN[turn, sample.patterns[board]]
            count = _add_pattern(row, count, pattern, first, first + features.CELL_INPUTS)
        sent, target = 0, patterns.DRAWN
        if sample.required != FREE:
            sent = _TURNED_PLACE[turn, sample.required]
            target = _TURNED_PATTERN[turn, sample.patterns[sample.required]]
        status = features.SENT_STATUS + sent * features.STATUSES
        counts[index] = _add_pattern(row, count, target, features.SENT_CELLS, status)
    return inputs, counts


@fast
def _first_layer(weights: Floats, inputs: Any, counts: Any) -> tuple[Floats, Floats]:
    sums = np.empty((len(inputs), WIDTH), np.float32)
    products = np.empty((len(inputs), PRODUCTS), np.float32)
    for index in range(len(inputs)):
        sum_rows(sums[index], weights, inputs[index], counts[index])
        for lane in range(WIDTH):
            sums[index, lane] = min(max(sums[index, lane], _ZERO), _SUM_TOP)
        for lane in range(PRODUCTS):
            products[index, lane] = sums[index, lane] * sums[index, lane + PRODUCTS]
    return sums, products


@fast
def _first_layer_backwards(
    gradient: Floats, inputs: Any, counts: Any, sums: Floats, slopes: Floats
) -> None:
    slope = np.empty(WIDTH, np.float32)
    for index in range(len(inputs)):
        for lane in range(PRODUCTS):
            left, right = sums[index, lane], sums[index, lane + PRODUCTS]
            slope[lane] = slopes[index, lane] * right * (_ZERO < left < _SUM_TOP)
            slope[lane + PRODUCTS] = slopes[index, lane] * left * (_ZERO < right < _SUM_TOP)
        add_to_rows(slope, gradient, inputs[index], counts[index])


def loss_and_gradient(
    weights: Weights, samples: Samples, turns: Any, gradient: Weights | None = None
) -> float:
    """The weighted cross-entropy in excess of the targets' own. `gradient` gains its slope."""
    total = 0.0
    empty_cells = _ROOM[samples["patterns"]].sum(axis=1)
    heads = (samples["rules"] & (MOST_BOARDS | CLEAR_BOARD)) * STAGES + STAGE[empty_cells]
    for head in range(HEADS):
        chosen = np.flatnonzero(heads == head)
        targets, importance = samples["target"][chosen], IMPORTANCE[empty_cells[chosen]]
        inputs, counts = _list_inputs(samples.take(chosen), turns[chosen])
        sums, products = _first_layer(weights.inputs, inputs, counts)
        hidden = (products @ weights.hidden[head] + weights.hidden_bias[head]).clip(0, _HIDDEN_TOP)
        logits = hidden @ weights.output[head] + weights.output_bias[head]
        total += float(
            importance @ (np.logaddexp(0, logits) - targets * logits - _entropy(targets))
        )
        if gradient is None:
            continue
        error = importance * ((np.tanh(logits / 2) + 1) / 2 - targets)
        gradient.output_bias[head] += error.sum()
        gradient.output[head] += error @ hidden
        slopes = np.outer(error, weights.output[head]) * ((hidden > 0) & (hidden < _HIDDEN_TOP))
        gradient.hidden_bias[head] += slopes.sum(axis=0)
        gradient.hidden[head] += products.T @ slopes
        product_slopes = slopes @ weights.hidden[head].T
        _first_layer_backwards(gradient.inputs, inputs, counts, sums, product_slopes)
    return total


def _entropy(chances: Floats) -> Any:
    inside = chances.clip(1e-6, 1 - 1e-6)
    return -inside * np.log(inside) - (1 - inside) * np.log(1 - inside)
