"""Any processor: plain IR, for which LLVM finds the best instructions that it can."""

from typing import Any

from llvmlite import ir

from videau.engine.kernel.backends.backend import Backend
from videau.engine.kernel.llvm import I16, I32, pick


def _word_pairs(builder: Any, left: Any, right: Any) -> Any:
    wide = ir.VectorType(I32, left.type.count)
    products = builder.mul(builder.sext(left, wide), builder.sext(right, wide))
    even, odd = (pick(builder, products, range(start, wide.count, 2)) for start in (0, 1))
    return builder.add(even, odd)


def _byte_quads(builder: Any, sums: Any, inputs: Any, weights: Any) -> Any:
    words = ir.VectorType(I16, weights.type.count // 2)
    # Each word holds two bytes: multiply the low ones, then the high ones.
    eight = words([8] * words.count)
    inputs, weights = (builder.bitcast(each, words) for each in (inputs, weights))
    low = builder.mul(
        builder.and_(inputs, words([255] * words.count)),
        builder.ashr(builder.shl(weights, eight), eight),
    )
    high = builder.mul(builder.lshr(inputs, eight), builder.ashr(weights, eight))
    return builder.add(sums, _word_pairs(builder, builder.add(low, high), words([1] * words.count)))


PLAIN = Backend(
    name="portable",
    needs=set(),
    register_bits=256,
    tile=16,
    strip=64,
    word_pairs=_word_pairs,
    byte_quads=_byte_quads,
)
