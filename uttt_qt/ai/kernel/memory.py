"""Machine operations that Numba has no words for: raw words of memory, and bit scans."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_BYTE, _INT, _WORD = ir.IntType(8), ir.IntType(32), ir.IntType(64)


@intrinsic
def load_word(_typing: Any, address: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.load(builder.inttoptr(args[0], _WORD.as_pointer()))

    return types.int64(types.int64), build


@intrinsic
def store_word(_typing: Any, address: Any, word: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, args: Any) -> None:
        builder.store(args[1], builder.inttoptr(args[0], _WORD.as_pointer()))

    return types.void(types.int64, types.int64), build


@intrinsic
def load_flag(_typing: Any, address: Any) -> Any:
    """Read a byte that another thread sets. An ordinary read could be hoisted out of a loop."""

    def build(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.load_atomic(builder.inttoptr(args[0], _BYTE.as_pointer()), "monotonic", 1)

    return types.uint8(types.int64), build


@intrinsic
def prefetch(_typing: Any, address: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, args: Any) -> None:
        kind = ir.FunctionType(ir.VoidType(), [_BYTE.as_pointer(), _INT, _INT, _INT])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        for_reading, keep_close, as_data = _INT(0), _INT(3), _INT(1)
        pointer = builder.inttoptr(args[0], _BYTE.as_pointer())
        builder.call(function, [pointer, for_reading, keep_close, as_data])

    return types.void(types.int64), build


@intrinsic
def lowest_bit(_typing: Any, mask: Any) -> Any:
    """The index of the lowest set bit of a mask that is not zero."""

    def build(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], ir.IntType(1)(1))

    return types.int64(types.int64), build
