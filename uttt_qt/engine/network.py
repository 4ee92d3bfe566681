"""The evaluation network: its shape, its file, and its arithmetic in plain NumPy."""

import struct
import zlib
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from uttt_qt.engine import features, patterns
from uttt_qt.engine.features import HEADS
from uttt_qt.engine.scores import ESTIMATE_LIMIT
from uttt_qt.errors import EngineError
from uttt_qt.i18n import _
from uttt_qt.rules import Position
from uttt_qt.system.assets import RESOURCES
from uttt_qt.system.folders import write_atomically

SHIPPED = RESOURCES / "network.bin"
VERSION = 3

WIDTH = 256
PRODUCTS = WIDTH // 2
HIDDEN = 32

# Fixed point. Each *_BITS is the number of binary places in that quantity.
INPUT_WEIGHT_BITS = 12
SUM_BITS = 8
PRODUCT_BITS = 7
HIDDEN_WEIGHT_BITS = 6
HIDDEN_BITS = 10
OUTPUT_WEIGHT_BITS = 10
SCORE_BITS = 8
SUM_CEILING = (1 << SUM_BITS) - 1
HIDDEN_CEILING = (8 << HIDDEN_BITS) - 1
ROW_SHIFT = INPUT_WEIGHT_BITS - SUM_BITS
PRODUCT_SHIFT = 2 * SUM_BITS - PRODUCT_BITS
HIDDEN_SHIFT = PRODUCT_BITS + HIDDEN_WEIGHT_BITS - HIDDEN_BITS
SCORE_SHIFT = HIDDEN_BITS + OUTPUT_WEIGHT_BITS - SCORE_BITS
# The kernel adds up each run of this many products in two 16-bit halves. Neither can overflow
# while its positive weights, and its negative ones, add up to no more than RUN_LIMIT.
RUN = 32
RUN_LIMIT = 3.85


class Weights(NamedTuple):
    inputs: NDArray[Any]
    hidden: NDArray[Any]
    hidden_bias: NDArray[Any]
    output: NDArray[Any]
    output_bias: NDArray[Any]


class Layer(NamedTuple):
    shape: tuple[int, ...]
    dtype: str
    bits: int
    limit: float


# The limits keep every sum within 32 bits, whatever the position.
LAYERS = (
    Layer((features.INPUTS, WIDTH), "<i2", INPUT_WEIGHT_BITS, 1.9),
    Layer((HEADS, PRODUCTS, HIDDEN), "i1", HIDDEN_WEIGHT_BITS, 1.9),
    Layer((HEADS, HIDDEN), "<i4", PRODUCT_BITS + HIDDEN_WEIGHT_BITS, 8),
    Layer((HEADS, HIDDEN), "<i2", OUTPUT_WEIGHT_BITS, 3.9),
    Layer((HEADS,), "<i4", HIDDEN_BITS + OUTPUT_WEIGHT_BITS, 8),
)
_MAGIC = b"UTTT-NET"
_HEADER = struct.Struct("<8sII")
_BODY = np.dtype([(n, x.dtype, x.shape) for n, x in zip(Weights._fields, LAYERS, strict=True)])


def limit_runs(hidden: NDArray[np.float32]) -> None:
    """Shrink, in place, any run of hidden weights that could overflow the kernel's sums."""
    runs = hidden.reshape(-1, RUN // 4, 2, 2, HIDDEN)
    heaviest = np.maximum(*((sign * runs).clip(0).sum((1, 3), keepdims=True) for sign in (1, -1)))
    runs *= RUN_LIMIT / heaviest.clip(RUN_LIMIT)


def quantise(real: Weights) -> Weights:
    pairs = zip(real, LAYERS, strict=True)
    return Weights(*(np.rint(w * (1 << layer.bits)).astype(layer.dtype) for w, layer in pairs))


def dequantise(weights: Weights) -> Weights:
    pairs = zip(weights, LAYERS, strict=True)
    return Weights(*((w / (1 << layer.bits)).astype(np.float32) for w, layer in pairs))


def blank_weights() -> Weights:
    """A network that calls every position even, for the first generation of self-play."""
    return Weights(*(np.zeros(layer.shape, layer.dtype) for layer in LAYERS))


def save_weights(weights: Weights, path: Path) -> None:
    body = np.array(tuple(weights), _BODY).tobytes()
    write_atomically(path, _HEADER.pack(_MAGIC, VERSION, zlib.crc32(body)) + body)


def load_weights(path: Path = SHIPPED) -> Weights:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise EngineError(_("The network file {path} cannot be read.", path=path)) from error
    magic, version, checksum = _HEADER.unpack(data[: _HEADER.size].ljust(_HEADER.size))
    body = data[_HEADER.size :]
    if magic == _MAGIC and version != VERSION:
        raise EngineError(
            _("The network file {path} is for another version of the app.", path=path)
        )
    if magic != _MAGIC or len(body) != _BODY.itemsize or zlib.crc32(body) != checksum:
        raise EngineError(_("The network file {path} is damaged.", path=path))
    return Weights(*np.frombuffer(body, _BODY)[0])


def evaluate(weights: Weights, position: Position) -> int:
    """The score for the side to move. The kernel computes exactly this, much faster."""

    def row(inputs: list[int]) -> NDArray[np.int64]:
        total: NDArray[np.int64] = weights.inputs[inputs].sum(axis=0, dtype=np.int64)
        return (total + (1 << ROW_SHIFT - 1)) >> ROW_SHIFT

    def cell_inputs(pattern: int, first: int) -> list[int]:
        return [first + int(cell) for cell in features.CELLS[pattern] if cell != features.NO_INPUT]

    rules, boards = position.rules, patterns.patterns_of(position, position.turn)
    stage = features.STAGE[patterns.BIT_COUNT[patterns.EMPTY_CELLS[boards]].sum()]
    head = (rules.most_boards + 2 * rules.clear_board) * features.STAGES + stage
    total = row([features.RULE + rules.most_boards])
    total += rules.clear_board * row([features.CLEAR_BOARD])
    total += rules.clear_all * row([features.CLEAR_ALL])
    for board, pattern in enumerate(boards):
        first = board * features.BOARD_INPUTS
        status = first + features.CELL_INPUTS + int(features.STATUS[pattern])
        total += row([*cell_inputs(pattern, first), status])
    sent = position.required or 0
    target = patterns.DRAWN if position.required is None else boards[sent]
    total += row(cell_inputs(target, features.SENT_CELLS))
    total += row([features.SENT_STATUS + sent * features.STATUSES + int(features.STATUS[target])])

    active = total.clip(0, SUM_CEILING)
    products = active[:PRODUCTS] * active[PRODUCTS:] + (1 << PRODUCT_SHIFT - 1) >> PRODUCT_SHIFT
    hidden = (products @ weights.hidden[head] + weights.hidden_bias[head]) >> HIDDEN_SHIFT
    output = hidden.clip(0, HIDDEN_CEILING) @ weights.output[head] + weights.output_bias[head]
    return max(-ESTIMATE_LIMIT, min(ESTIMATE_LIMIT, int(output) >> SCORE_SHIFT))
