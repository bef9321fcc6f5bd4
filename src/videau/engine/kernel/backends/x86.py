"""The three multiplications that AVX2 and AVX-512 share, each under its own intrinsic's name."""

from typing import Any

from llvmlite import ir

from videau.engine.kernel.llvm import I16, I32, call


def word_pairs(name: str, builder: Any, left: Any, right: Any) -> Any:
    return call(builder, name, ir.VectorType(I32, left.type.count // 2), left, right)


def byte_pairs(name: str, builder: Any, inputs: Any, weights: Any) -> Any:
    words = ir.VectorType(I16, weights.type.count // 2)
    return call(builder, name, words, builder.bitcast(inputs, weights.type), weights)


def byte_quads(name: str, builder: Any, sums: Any, inputs: Any, weights: Any) -> Any:
    return call(builder, name, sums.type, sums, inputs, builder.bitcast(weights, sums.type))
