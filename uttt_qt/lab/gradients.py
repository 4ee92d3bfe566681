"""The network in floating point, forwards and backwards.

A position switches on about 60 of the 4,048 inputs, so the first layer is gathered and scattered
by compiled loops, and only the small later layers are matrix products.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from uttt_qt.engine import patterns
from uttt_qt.engine.features import HEADS, STAGE, STAGES
from uttt_qt.engine.kernel.state import CLEAR_BOARD, MOST_BOARDS, MOST_INPUTS, Samples
from uttt_qt.engine.native import calls
from uttt_qt.engine.network import HIDDEN_BITS, HIDDEN_CEILING, PRODUCTS, WIDTH, Weights

Floats = NDArray[np.float32]

_ROOM = patterns.BIT_COUNT[patterns.EMPTY_CELLS]
# By empty cells. An endgame's errors are a hundred times an opening's, and a search mends them.
# Counted in full, they would drown out the small differences on which a game is decided.
IMPORTANCE = np.interp(np.arange(82), (8, 25, 45, 60), (0.03, 0.15, 1, 3)).astype(np.float32)
_HIDDEN_TOP = np.float32(HIDDEN_CEILING / (1 << HIDDEN_BITS))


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
        inputs = np.empty((len(chosen), MOST_INPUTS), np.uint16)
        counts = np.empty(len(chosen), np.int64)
        sums, products = (np.empty((len(chosen), size), np.float32) for size in (WIDTH, PRODUCTS))
        calls.list_inputs(samples.take(chosen), turns[chosen], inputs, counts)
        calls.first_layer(weights.inputs, inputs, counts, sums, products)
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
        calls.first_layer_backwards(gradient.inputs, inputs, counts, sums, product_slopes)
    return total


def _entropy(chances: Floats) -> Any:
    inside = chances.clip(1e-6, 1 - 1e-6)
    return -inside * np.log(inside) - (1 - inside) * np.log(1 - inside)
