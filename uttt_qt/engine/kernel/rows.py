"""The trainer's two hot loops, written so that a whole row stays in vector registers."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from uttt_qt.engine.network import WIDTH

_ROW = ir.VectorType(ir.FloatType(), WIDTH)


def _pointers(context: Any, builder: Any, signature: Any, args: Any) -> tuple[Any, Any, Any]:
    row, table, chosen = (
        context.make_array(kind)(context, builder, value).data
        for kind, value in zip(signature.args[:3], args[:3], strict=True)
    )
    return (
        builder.bitcast(row, _ROW.as_pointer()),
        builder.bitcast(table, _ROW.as_pointer()),
        chosen,
    )


def _chosen_row(builder: Any, table: Any, chosen: Any, index: Any) -> Any:
    return builder.gep(table, [builder.load(builder.gep(chosen, [index]))])


@intrinsic
def sum_rows(_typing: Any, row: Any, table: Any, chosen: Any, count: Any) -> Any:
    """row = table[chosen[:count]].sum(axis=0)"""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        row, table, chosen = _pointers(context, builder, signature, args)
        total = cgutils.alloca_once_value(builder, _ROW(None))
        with cgutils.for_range(builder, args[3]) as loop:
            term = builder.load(_chosen_row(builder, table, chosen, loop.index), align=4)
            builder.store(builder.fadd(builder.load(total), term), total)
        builder.store(builder.load(total), row, align=4)

    return types.void(row, table, chosen, types.int64), build


@intrinsic
def add_to_rows(_typing: Any, row: Any, table: Any, chosen: Any, count: Any) -> Any:
    """table[chosen[:count]] += row"""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        row, table, chosen = _pointers(context, builder, signature, args)
        term = builder.load(row, align=4)
        with cgutils.for_range(builder, args[3]) as loop:
            target = _chosen_row(builder, table, chosen, loop.index)
            builder.store(builder.fadd(builder.load(target, align=4), term), target, align=4)

    return types.void(row, table, chosen, types.int64), build
