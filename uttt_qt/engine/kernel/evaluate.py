"""The network inside the kernel. A whole small board is one row, so a move swaps one row."""

from numba import int64, void

from uttt_qt.engine import patterns
from uttt_qt.engine.features import (
    BOARD_INPUTS,
    CELL_INPUTS,
    CELLS,
    FREE,
    NO_INPUT,
    SENT_CELLS,
    STAGE,
    STAGES,
    STATUS,
)
from uttt_qt.engine.kernel.jit import NETWORK, STATE, compiled, inlined
from uttt_qt.engine.kernel.state import MOVER, Struct
from uttt_qt.engine.kernel.vectors import later_layers, multiply_halves
from uttt_qt.engine.network import ROW_SHIFT, SCORE_SHIFT, WIDTH
from uttt_qt.engine.patterns import DRAWN
from uttt_qt.engine.scores import ESTIMATE_LIMIT


@inlined
def _fill_row(net: Struct, row: Struct, pattern: int, first_cell: int, extra: int) -> None:
    """Add up a pattern's cell inputs and one extra input, at the precision of the sums."""
    for lane in range(WIDTH):
        net.scratch[lane] = 1 << ROW_SHIFT - 1
    for index in range(10):
        cell = CELLS[pattern, index] if index < 9 else NO_INPUT
        source = extra if cell == NO_INPUT else first_cell + cell
        if source != NO_INPUT:
            for lane in range(WIDTH):
                net.scratch[lane] += net.inputs[source, lane]
        if cell == NO_INPUT:
            break
    for lane in range(WIDTH):
        row[lane] = net.scratch[lane] >> ROW_SHIFT


@compiled(void(NETWORK))
def fill_rows(net: Struct) -> None:
    for board in range(9):
        first = board * BOARD_INPUTS
        for pattern in range(patterns.COUNT):
            status = first + CELL_INPUTS + STATUS[pattern]
            _fill_row(net, net.board_rows[board, pattern], pattern, first, status)
    for pattern in range(patterns.COUNT):
        _fill_row(net, net.sent_cell_rows[pattern], pattern, SENT_CELLS, NO_INPUT)


@inlined
def sum_inputs(
    s: Struct, net: Struct, sums: Struct, removed: Struct, added: Struct, sent: int, target: int
) -> None:
    """The first layer, with one row swapped, for a mover sent to a board of pattern `target`."""
    cells, status = net.sent_cell_rows[target], net.sent_status_rows[sent, STATUS[target]]
    multiply_halves(s.products, sums, removed, added, cells, status)


@inlined
def finish_score(s: Struct, net: Struct, empty_cells: int) -> int:
    """The later layers, on what `sum_inputs` left."""
    head = (s.most_boards + 2 * s.clear_board) * STAGES + STAGE[empty_cells & 127]
    weights, bias = net.hidden[head], net.hidden_bias[head]
    output = later_layers(s.products, weights, bias, net.output[head], net.ones)
    score: int = (output + net.output_bias[head]) >> SCORE_SHIFT
    return max(-ESTIMATE_LIMIT, min(ESTIMATE_LIMIT, score))


@compiled(int64(STATE, NETWORK, int64))
def evaluate(s: Struct, net: Struct, ply: int) -> int:
    """The score of a ply that has just been refreshed."""
    sent, target = 0, DRAWN
    if s.required[ply] != FREE:
        sent = s.required[ply]
        target = s.patterns[ply, MOVER, sent]
    sum_inputs(s, net, s.sums[ply, MOVER], net.zero_row, net.zero_row, sent, target)
    return finish_score(s, net, s.empty_cells[ply])
