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

from uttt_qt.ai import network

_LANES = 32
_SHORT, _INT = ir.IntType(16), ir.IntType(32)
_SHORTS = ir.VectorType(_SHORT, _LANES)
_INTS = ir.VectorType(_INT, _LANES // 2)
_WIDE_INTS = ir.VectorType(_INT, _LANES)
_HIDDEN_VECTORS = network.HIDDEN // _INTS.count
# Separate running sums let the processor overlap multiplications that would otherwise queue.
_CHAINS = 4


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

    def load(self, array: Any, kind: Any, index: int) -> Any:
        return self.builder.load(self.at(array, kind, index), align=2)

    def updated(self, base: Any, removed: Any, added: Iterable[Any], index: int) -> Any:
        total = self.builder.sub(
            self.load(base, _SHORTS, index), self.load(removed, _SHORTS, index)
        )
        for row in added:
            total = self.builder.add(total, self.load(row, _SHORTS, index))
        return total

    def clip(self, vector: Any, ceiling: int) -> Any:
        for comparison, bound in ((">", _splat(vector, 0)), ("<", _splat(vector, ceiling))):
            inside = self.builder.icmp_signed(comparison, vector, bound)
            vector = self.builder.select(inside, vector, bound)
        return vector

    def pick(self, vector: Any, lanes: Iterable[int]) -> Any:
        order = list(lanes)
        mask = ir.Constant(ir.VectorType(_INT, len(order)), order)
        return self.builder.shuffle_vector(vector, vector, mask)

    def multiply_pairs(self, left: Any, right: Any) -> Any:
        """Multiply 16-bit lanes and add neighbours: the shape that LLVM turns into vpmaddwd."""
        wide = self.builder.mul(*(self.builder.sext(side, _WIDE_INTS) for side in (left, right)))
        return self.builder.add(*(self.pick(wide, range(odd, _LANES, 2)) for odd in (0, 1)))

    def repeat_pair(self, shorts: Any, index: int) -> Any:
        # An atomic load stays a load, which can be broadcast for free. A plain one is traced
        # back to the register it came from, and becomes a slow shuffle.
        pair = self.builder.load_atomic(self.at(shorts, _INT, index), "monotonic", 4)
        single = self.builder.insert_element(_INTS(ir.Undefined), pair, _INT(0))
        return self.builder.bitcast(self.pick(single, [0] * _INTS.count), _SHORTS)

    def sum_vectors(self, vectors: list[Any]) -> Any:
        total = vectors[0]
        for vector in vectors[1:]:
            total = self.builder.add(total, vector)
        return total

    def sum_lanes(self, vector: Any) -> Any:
        name = f"llvm.vector.reduce.add.v{_INTS.count}i32"
        kind = ir.FunctionType(_INT, [_INTS])
        return self.builder.call(
            cgutils.get_or_insert_function(self.builder.module, kind, name), [vector]
        )


def _splat(like: Any, value: int) -> Any:
    return ir.Constant(like.type, [value] * like.type.count)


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
            product = builder.lshr(product, _splat(product, network.PRODUCT_SHIFT))
            builder.store(product, vectors.at(products, _SHORTS, index), align=2)

    return types.void(products, base, removed, added, cells, status), build


@intrinsic
def later_layers(_typing: Any, products: Any, weights: Any, bias: Any, output: Any) -> Any:
    """The output neuron's sum. `weights` is laid out [pair of products][neuron][2]."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vectors = _Vectors(context, builder, signature, args)
        products, weights, bias, output = vectors.arrays
        chains = [[_INTS(None)] * _CHAINS for _part in range(_HIDDEN_VECTORS)]
        for pair in range(network.PRODUCTS // 2):
            inputs = vectors.repeat_pair(products, pair)
            for part, chain in enumerate(chains):
                row = vectors.load(weights, _SHORTS, pair * _HIDDEN_VECTORS + part)
                term = vectors.multiply_pairs(inputs, row)
                chain[pair % _CHAINS] = builder.add(chain[pair % _CHAINS], term)
        terms = []
        for part, chain in enumerate(chains):
            hidden = vectors.sum_vectors([*chain, vectors.load(bias, _INTS, part)])
            hidden = builder.ashr(hidden, _splat(hidden, network.HIDDEN_SHIFT))
            hidden = vectors.clip(hidden, network.HIDDEN_CEILING)
            terms.append(builder.mul(hidden, vectors.load(output, _INTS, part)))
        return vectors.sum_lanes(vectors.sum_vectors(terms))

    return types.int32(products, weights, bias, output), build
