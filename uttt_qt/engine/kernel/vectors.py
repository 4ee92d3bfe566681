"""The network's arithmetic as LLVM vector operations.

They name no processor: LLVM lowers them to AVX-512, AVX2, SSE2 or NEON, whichever it finds.
`network.evaluate` is the same arithmetic in NumPy.
"""

from collections.abc import Iterable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from uttt_qt.engine import network

_LANES = 32
_BYTE, _SHORT, _INT = map(ir.IntType, (8, 16, 32))
_BYTES = ir.VectorType(_BYTE, _LANES)
_WIDE_BYTES = ir.VectorType(_BYTE, 2 * _LANES)
_SHORTS = ir.VectorType(_SHORT, _LANES)
_INTS = ir.VectorType(_INT, _LANES // 2)
_WIDE_INTS = ir.VectorType(_INT, _LANES)
_HIDDEN_VECTORS = network.HIDDEN // _INTS.count
_FOURS_IN_A_RUN = network.RUN // 4


class _Vectors:
    """Writes vector instructions for one intrinsic."""

    def __init__(self, context: Any, builder: Any, signature: Any, args: Any) -> None:
        self.builder = builder
        self.arrays = [
            context.make_array(kind)(context, builder, value).data
            for kind, value in zip(signature.args, args, strict=True)
        ]

    def at(self, array: Any, kind: Any, index: int) -> Any:
        return self.builder.gep(self.builder.bitcast(array, kind.as_pointer()), [_INT(index)])

    def slice(self, array: Any, kind: Any, length: int, number: Any) -> Any:
        """The `number`th stretch of `length` items, where only the running code knows which."""
        first = self.builder.mul(number, _INT(length))
        return self.builder.gep(self.at(array, kind, 0), [first])

    def forget_memory(self) -> None:
        """An empty statement, past which the compiler must load everything afresh."""
        self.builder.asm(ir.FunctionType(ir.VoidType(), []), "", "~{memory}", [], side_effect=True)

    def load(self, array: Any, kind: Any, index: int) -> Any:
        return self.builder.load(self.at(array, kind, index), align=2)

    def updated(self, base: Any, removed: Any, added: Iterable[Any], index: int) -> Any:
        total = self.builder.sub(
            self.load(base, _SHORTS, index), self.load(removed, _SHORTS, index)
        )
        for row in added:
            total = self.builder.add(total, self.load(row, _SHORTS, index))
        return total

    def clip(self, vector: Any, ceiling: int, floor: int = 0) -> Any:
        for comparison, bound in ((">", _splat(vector, floor)), ("<", _splat(vector, ceiling))):
            inside = self.builder.icmp_signed(comparison, vector, bound)
            vector = self.builder.select(inside, vector, bound)
        return vector

    def pick(self, vector: Any, lanes: Iterable[int]) -> Any:
        order = list(lanes)
        mask = ir.Constant(ir.VectorType(_INT, len(order)), order)
        return self.builder.shuffle_vector(vector, vector, mask)

    def multiply_pairs(self, unsigned: Any, signed: Any) -> Any:
        """Multiply bytes and add neighbours: the shape that LLVM turns into vpmaddubsw."""
        builder, terms = self.builder, []
        for odd in (0, 1):
            left, right = (
                self.pick(side, range(odd, 2 * _LANES, 2)) for side in (unsigned, signed)
            )
            terms.append(
                builder.mul(builder.zext(left, _WIDE_INTS), builder.sext(right, _WIDE_INTS))
            )
        return builder.trunc(self.clip(builder.add(*terms), 0x7FFF, -0x8000), _SHORTS)

    def add_pairs(self, shorts: Any, ones: Any) -> Any:
        """Add neighbouring 16-bit lanes into 32-bit ones.

        Multiplying by ones that LLVM cannot see makes this one vpmaddwd, instead of three steps.
        """
        wide = self.builder.mul(*(self.builder.sext(side, _WIDE_INTS) for side in (shorts, ones)))
        return self.builder.add(*(self.pick(wide, range(odd, _LANES, 2)) for odd in (0, 1)))

    def repeat_four(self, products: Any, index: int) -> Any:
        single = self.builder.insert_element(
            _INTS(ir.Undefined), self.load(products, _INT, index), _INT(0)
        )
        return self.builder.bitcast(self.pick(single, [0] * _INTS.count), _WIDE_BYTES)

    def sum_run(self, products: Any, weights: Any, number: Any) -> list[Any]:
        """Each neuron's sum over one run of products, in two 16-bit halves."""
        products = self.slice(products, _INT, _FOURS_IN_A_RUN, number)
        weights = self.slice(weights, _WIDE_BYTES, _FOURS_IN_A_RUN * _HIDDEN_VECTORS, number)
        sums = [_SHORTS(None)] * _HIDDEN_VECTORS
        for four in range(_FOURS_IN_A_RUN):
            inputs = self.repeat_four(products, four)
            for part in range(_HIDDEN_VECTORS):
                row = self.load(weights, _WIDE_BYTES, four * _HIDDEN_VECTORS + part)
                sums[part] = self.builder.add(sums[part], self.multiply_pairs(inputs, row))
        return sums

    def sum_vectors(self, vectors: list[Any]) -> Any:
        total = vectors[0]
        for vector in vectors[1:]:
            total = self.builder.add(total, vector)
        return total

    def reduce(self, operation: str, vector: Any) -> Any:
        name = f"llvm.vector.reduce.{operation}.v{_INTS.count}i32"
        kind = ir.FunctionType(_INT, [_INTS])
        return self.builder.call(
            cgutils.get_or_insert_function(self.builder.module, kind, name), [vector]
        )


def _splat(like: Any, value: int) -> Any:
    return ir.Constant(like.type, [value] * like.type.count)


@intrinsic
def highest(_typing: Any, numbers: Any) -> Any:
    """The highest of the first sixteen 32-bit numbers, found without a branch."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vectors = _Vectors(context, builder, signature, args)
        return vectors.reduce("smax", vectors.load(vectors.arrays[0], _INTS, 0))

    return types.int32(numbers), build


@intrinsic
def replace_row(_typing: Any, target: Any, base: Any, removed: Any, added: Any) -> Any:
    """target = base - removed + added"""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        vectors = _Vectors(context, builder, signature, args)
        target, base, removed, added = vectors.arrays
        for index in range(network.WIDTH // _LANES):
            total = vectors.updated(base, removed, [added], index)
            builder.store(total, vectors.at(target, _SHORTS, index), align=2)

    return types.void(target, base, removed, added), build


@intrinsic
def multiply_halves(
    _typing: Any, products: Any, base: Any, removed: Any, added: Any, cells: Any, status: Any
) -> Any:
    """Finish the first layer's sum, clip it, and multiply its two halves into `products`."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        vectors = _Vectors(context, builder, signature, args)
        products, base, removed, *added = vectors.arrays
        half = network.PRODUCTS // _LANES
        for index in range(half):
            sums = (vectors.updated(base, removed, added, at) for at in (index, index + half))
            product = builder.mul(*(vectors.clip(total, network.SUM_CEILING) for total in sums))
            product = builder.add(product, _splat(product, 1 << network.PRODUCT_SHIFT - 1))
            product = builder.lshr(product, _splat(product, network.PRODUCT_SHIFT))
            builder.store(builder.trunc(product, _BYTES), vectors.at(products, _BYTES, index), 2)
        # A load is broadcast for free, while products kept in registers need slow shuffles.
        vectors.forget_memory()

    return types.void(products, base, removed, added, cells, status), build


@intrinsic
def later_layers(
    _typing: Any, products: Any, weights: Any, bias: Any, output: Any, ones: Any
) -> Any:
    """The output neuron's sum. `weights` is laid out [four products][neuron][4]."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vectors = _Vectors(context, builder, signature, args)
        products, weights, bias, output, ones = vectors.arrays
        totals = [
            cgutils.alloca_once_value(builder, vectors.load(bias, _INTS, part))
            for part in range(_HIDDEN_VECTORS)
        ]
        # Unrolled, the runs would be interleaved until their sums no longer fit the registers.
        with cgutils.for_range(builder, _INT(network.PRODUCTS // network.RUN)) as loop:
            sums = vectors.sum_run(products, weights, loop.index)
            vectors.forget_memory()
            for total, halves in zip(totals, sums, strict=True):
                whole = vectors.add_pairs(halves, vectors.load(ones, _SHORTS, 0))
                builder.store(builder.add(builder.load(total), whole), total)
        terms = []
        for part, total in enumerate(map(builder.load, totals)):
            hidden = builder.ashr(total, _splat(total, network.HIDDEN_SHIFT))
            hidden = vectors.clip(hidden, network.HIDDEN_CEILING)
            terms.append(builder.mul(hidden, vectors.load(output, _INTS, part)))
        return vectors.reduce("add", vectors.sum_vectors(terms))

    return types.int32(products, weights, bias, output, ones), build
