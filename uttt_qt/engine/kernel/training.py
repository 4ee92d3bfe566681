"""The trainer's loops: the sparse first layer, forwards and backwards, and a step of AdamW."""

from typing import Any

import numpy as np
from numba import float32, float64, int64, uint16, void

from uttt_qt.engine import features, patterns
from uttt_qt.engine.features import CELLS, FREE, NO_INPUT, STATUS
from uttt_qt.engine.kernel.jit import SAMPLES, compiled, inlined
from uttt_qt.engine.kernel.rows import add_to_rows, sum_rows
from uttt_qt.engine.kernel.state import CLEAR_ALL, CLEAR_BOARD, MOST_BOARDS, Samples
from uttt_qt.engine.network import PRODUCTS, SUM_BITS, SUM_CEILING, WIDTH
from uttt_qt.rules.grid import SYMMETRIES

WEIGHT_DECAY = 0.02
_MOMENTUM, _VARIANCE_MEMORY = 0.9, 0.995
_TURNED_PATTERN = patterns.turned_patterns()
_TURNED_PLACE = np.array(SYMMETRIES)
_SUM_TOP = np.float32(SUM_CEILING / (1 << SUM_BITS))
_ZERO = np.float32(0)
_COUNTS, _INPUTS, _FLOATS, _ROWS = int64[::1], uint16[:, ::1], float32[::1], float32[:, ::1]


@inlined
def _add_pattern(inputs: Any, count: int, pattern: int, first_cell: int, first_status: int) -> int:
    for cell in CELLS[pattern]:
        if cell == NO_INPUT:
            break
        inputs[count] = first_cell + cell
        count += 1
    inputs[count] = first_status + STATUS[pattern]
    return count + 1


@compiled(void(SAMPLES, _COUNTS, _INPUTS, _COUNTS))
def list_inputs(samples: Samples, turns: Any, inputs: Any, counts: Any) -> None:
    """List the inputs that each sample switches on, once turned by its symmetry."""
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


@compiled(void(_ROWS, _INPUTS, _COUNTS, _ROWS, _ROWS), fastmath=True)
def first_layer(weights: Any, inputs: Any, counts: Any, sums: Any, products: Any) -> None:
    for index in range(len(inputs)):
        sum_rows(sums[index], weights, inputs[index], counts[index])
        for lane in range(WIDTH):
            sums[index, lane] = min(max(sums[index, lane], _ZERO), _SUM_TOP)
        for lane in range(PRODUCTS):
            products[index, lane] = sums[index, lane] * sums[index, lane + PRODUCTS]


@compiled(void(_ROWS, _INPUTS, _COUNTS, _ROWS, _ROWS), fastmath=True)
def first_layer_backwards(gradient: Any, inputs: Any, counts: Any, sums: Any, slopes: Any) -> None:
    """Add to `gradient`, given the products' slopes. The sums are overwritten by their own."""
    for index in range(len(inputs)):
        slope = sums[index]
        for lane in range(PRODUCTS):
            left, right = slope[lane], slope[lane + PRODUCTS]
            slope[lane] = slopes[index, lane] * right * (_ZERO < left < _SUM_TOP)
            slope[lane + PRODUCTS] = slopes[index, lane] * left * (_ZERO < right < _SUM_TOP)
        add_to_rows(slope, gradient, inputs[index], counts[index])


@compiled(void(_FLOATS, _FLOATS, _FLOATS, _FLOATS, float64, float64), fastmath=True)
def adam_step(
    values: Any, slopes: Any, means: Any, squares: Any, rate: float, limit: float
) -> None:
    single = np.float32
    for index in range(len(values)):
        slope = slopes[index]
        slopes[index] = 0
        # The tiny terms keep the averages of unused inputs from decaying into slow denormals.
        mean = means[index] + single(1 - _MOMENTUM) * (slope - means[index] + single(1e-20))
        square = squares[index]
        square += single(1 - _VARIANCE_MEMORY) * (slope * slope - square + single(1e-20))
        means[index], squares[index] = mean, square
        change = mean / (np.sqrt(square) + single(1e-3)) + single(WEIGHT_DECAY) * values[index]
        values[index] = min(
            max(values[index] - single(rate) * change, -single(limit)), single(limit)
        )
