"""The nets' products of whole numbers, which is where instruction sets differ."""

from typing import Any

from llvmlite import ir
from numba import types

from videau.engine.kernel.backends import BACKEND
from videau.engine.kernel.llvm import I32, address_of, operation, pick, spread
from videau.engine.kernel.vector import VectorType


def by_register(builder: Any, emit: Any, *vectors: Any) -> Any:
    """Apply `emit` to each register's worth of the vectors, and join what it gives."""
    first = vectors[0].type
    if first.count * first.element.width <= BACKEND.register_bits:
        return emit(builder, *vectors)
    halves = []
    for start in (0, 1):
        sizes = [vector.type.count // 2 for vector in vectors]
        parts = [
            pick(builder, vector, range(start * size, (start + 1) * size))
            for vector, size in zip(vectors, sizes, strict=True)
        ]
        halves.append(by_register(builder, emit, *parts))
    return pick(builder, halves[0], range(2 * halves[0].type.count), halves[1])


def _quad(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """The four bytes at `array[index]`, once for every four weights of the third argument."""
    quad = builder.load(address_of(context, builder, signature.args, args, I32), align=1)
    return spread(builder, quad, args[2].type.count // 4)


@operation
def enable_extensions(typer: Any) -> Any:
    """For a function into which these products are inlined."""
    return types.void(), lambda _, builder, __, args: BACKEND.enable(builder)


@operation
def multiply_pairs(typer: Any, left: Any, right: Any) -> Any:
    """Products of int16 lanes, each two neighbours added into one int32."""
    kind = VectorType(types.int32, left.lanes // 2)
    return kind(left, right), lambda _, builder, __, args: by_register(
        builder, BACKEND.word_pairs, *args
    )


@operation
def multiply_high(typer: Any, left: Any, right: Any) -> Any:
    """The upper 16 bits of each product of int16 lanes, read as unsigned."""

    def high(builder: Any, one: Any, two: Any) -> Any:
        wide = ir.VectorType(I32, one.type.count)
        product = builder.mul(builder.zext(one, wide), builder.zext(two, wide))
        return builder.trunc(builder.lshr(product, wide([16] * wide.count)), one.type)

    return left(left, right), lambda _, builder, __, args: by_register(builder, high, *args)


@operation
def add_quads(typer: Any, array: Any, index: Any, weights: Any, sums: Any) -> Any:
    """To each int32 sum, add four unsigned bytes at `array[index]` times its four int8 weights.

    Two neighbouring products must fit an int16 together; then every back end gives the same bits.
    """

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        inputs = _quad(context, builder, signature, args)
        return by_register(builder, BACKEND.byte_quads, args[3], inputs, args[2])

    return sums(array, index, weights, sums), emit


@operation
def quad_halves(typer: Any, array: Any, index: Any, weights: Any) -> Any:
    """What `add_quads` adds, as two int16 for each sum. For a back end that has no quads."""
    kind = VectorType(types.int16, weights.lanes // 2)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return by_register(
            builder, BACKEND.byte_pairs, _quad(context, builder, signature, args), args[2]
        )

    return kind(array, index, weights), emit
