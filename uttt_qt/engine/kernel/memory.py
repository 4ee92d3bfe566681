"""Machine operations that Numba has no words for: raw words of memory, and bit scans."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_BYTE, _SHORT, _INT, _WORD = map(ir.IntType, (8, 16, 32, 64))


def _loader(kind: Any) -> Any:
    """Reads a number in one piece, although another thread may be writing it."""

    def load(_typing: Any, address: Any) -> Any:
        def build(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            pointer = builder.inttoptr(args[0], kind.as_pointer())
            return builder.sext(builder.load_atomic(pointer, "monotonic", kind.width // 8), _WORD)

        return types.int64(types.int64), build

    return intrinsic(load)


def _storer(kind: Any) -> Any:
    def store(_typing: Any, address: Any, number: Any) -> Any:
        def build(_context: Any, builder: Any, _signature: Any, args: Any) -> None:
            pointer = builder.inttoptr(args[0], kind.as_pointer())
            number = builder.trunc(args[1], kind)
            builder.store_atomic(number, pointer, "monotonic", kind.width // 8)

        return types.void(types.int64, types.int64), build

    return intrinsic(store)


load_flag = _loader(_BYTE)
load_short, store_short = _loader(_SHORT), _storer(_SHORT)
load_word, store_word = _loader(_WORD), _storer(_WORD)


@intrinsic
def store_bytes(_typing: Any, address: Any, number: Any) -> Any:
    """Write a word that need not be aligned, in memory that no other thread reads."""

    def build(_context: Any, builder: Any, _signature: Any, args: Any) -> None:
        builder.store(args[1], builder.inttoptr(args[0], _WORD.as_pointer()), align=1)

    return types.void(types.int64, types.int64), build


@intrinsic
def address_of(_typing: Any, array: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        data = context.make_array(signature.args[0])(context, builder, args[0]).data
        return builder.ptrtoint(data, _WORD)

    return types.int64(array), build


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
