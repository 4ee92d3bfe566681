"""The kernel's functions that Python calls. Each runs without the GIL.

They keep Numba's convention, `status = function(&result, &error, arguments...)`, in which a record
is one pointer, and an array is its address among its sizes.
"""

import ctypes
import functools
from typing import Any, NamedTuple

import numpy as np

from uttt_qt.engine.kernel.state import NETWORK_FIELDS, SAMPLE, STATE_FIELDS
from uttt_qt.engine.native import library

_WORD = ctypes.c_int64


class Array(NamedTuple):
    dtype: np.dtype[Any]
    dimensions: int


# A dtype stands for one record.
CType = type[int] | type[float] | np.dtype[Any] | Array


def _parts(kind: CType) -> list[Any]:
    if isinstance(kind, Array):
        return [_WORD] * (5 + 2 * kind.dimensions)
    return [ctypes.c_double if kind is float else _WORD]


def _spread(kind: CType, value: Any) -> tuple[Any, ...]:
    """Machine code checks nothing, so anything that it would misread is refused here."""
    if isinstance(kind, type):
        return (kind(value),)
    if isinstance(kind, Array):
        if (value.dtype, value.ndim) == kind and value.flags.c_contiguous:
            return 0, 0, value.size, value.itemsize, value.ctypes.data, *value.shape, *value.strides
    elif value.dtype == kind and value.base.nbytes == kind.itemsize:
        return (value.base.ctypes.data,)
    raise TypeError(f"the kernel cannot take this {type(value).__name__} in that place")


class Call:
    def __init__(self, module: str, name: str, *kinds: CType) -> None:
        self.module, self.name, self.kinds = module, name, kinds
        self.symbol = f"uttt_{name}"
        self.parts = [ctypes.POINTER(_WORD)] * 2 + [part for kind in kinds for part in _parts(kind)]

    @functools.cached_property
    def _function(self) -> Any:
        self._kernel = library.kernel()  # An address alone would not keep the code in memory.
        return ctypes.CFUNCTYPE(ctypes.c_int32, *self.parts)(self._kernel.find(self.symbol))

    def __call__(self, *values: Any) -> int:
        result, error = _WORD(), _WORD()
        parts = [part for pair in zip(self.kinds, values, strict=True) for part in _spread(*pair)]
        if self._function(result, error, *parts):
            raise RuntimeError(f"the kernel's {self.name} failed")
        return result.value


_SEARCH, _SAMPLES = (STATE_FIELDS, NETWORK_FIELDS), Array(SAMPLE, 1)
_COUNTS, _INPUTS = Array(np.dtype("i8"), 1), Array(np.dtype("u2"), 2)
_FLOATS, _ROWS = Array(np.dtype("f4"), 1), Array(np.dtype("f4"), 2)

fill_rows = Call("evaluate", "fill_rows", NETWORK_FIELDS)
evaluate = Call("evaluate", "evaluate", *_SEARCH, int)
prepare_root = Call("board", "prepare_root", *_SEARCH)
play = Call("board", "play", *_SEARCH, int, int)
estimate = Call("board", "estimate", *_SEARCH, int, int)
perft = Call("board", "perft", *_SEARCH, int, int)
list_root_moves = Call("root", "list_root_moves", STATE_FIELDS)
begin = Call("root", "begin", *_SEARCH)
deepen = Call("root", "deepen", *_SEARCH, int, int)
follow = Call("root", "follow", *_SEARCH, int, int)
solve = Call("solver", "solve", *_SEARCH, int, int)
play_game = Call("selfplay", "play_game", *_SEARCH, int, float, int, _SAMPLES)
list_inputs = Call("training", "list_inputs", _SAMPLES, _COUNTS, _INPUTS, _COUNTS)
first_layer = Call("training", "first_layer", _ROWS, _INPUTS, _COUNTS, _ROWS, _ROWS)
first_layer_backwards = Call("training", "first_layer_backwards", *first_layer.kinds)
adam_step = Call("training", "adam_step", *[_FLOATS] * 4, float, float)

ALL = [value for value in globals().values() if isinstance(value, Call)]
