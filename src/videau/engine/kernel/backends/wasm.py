"""WebAssembly with 128-bit vectors, for which `videau.pocket` retargets the kernel's IR.

Numba first compiles that IR for this machine, which lacks WebAssembly's instructions. So each is a
function in plain IR, whose calls are given to the real instruction afterwards.
"""

from typing import Any

from llvmlite import ir

from videau.engine.kernel.backends import portable
from videau.engine.kernel.backends.backend import Backend, Emit
from videau.engine.kernel.llvm import I8, I16, I32, I64, pick

INSTRUCTIONS = {
    "videau_dot": "<4 x i32> @llvm.wasm.dot(<8 x i16>, <8 x i16>)",
    "videau_bitmask": "i32 @llvm.wasm.bitmask.v16i8(<16 x i8>)",
}
_BYTES, _WORDS, _SUMS = ir.VectorType(I8, 16), ir.VectorType(I16, 8), ir.VectorType(I32, 4)


def _instruction(builder: Any, name: str, result: Any, plain: Emit, *arguments: Any) -> Any:
    if name not in builder.module.globals:
        kind = ir.FunctionType(result, [argument.type for argument in arguments])
        function = ir.Function(builder.module, kind, name)
        function.linkage = "weak_odr"
        for attribute in ("noinline", "nounwind", "readnone"):
            function.attributes.add(attribute)
        body = ir.IRBuilder(function.append_basic_block())
        body.ret(plain(body, *function.args))
    return builder.call(builder.module.globals[name], arguments)


def _word_pairs(builder: Any, left: Any, right: Any) -> Any:
    return _instruction(builder, "videau_dot", _SUMS, portable.PLAIN.word_pairs, left, right)


def _signs(builder: Any, lanes: Any) -> Any:
    return builder.zext(builder.bitcast(builder.icmp_signed("<", lanes, _BYTES(None)), I16), I32)


def _mask(builder: Any, holds: Any) -> Any:
    """Sixteen lanes at a time: left to itself, LLVM gives wrong bits for more."""
    count, mask = holds.type.count, I64(0)
    lanes = builder.sext(holds, ir.VectorType(I8, count))
    for first in range(0, count, 16):
        order = [min(lane, count) for lane in range(first, first + 16)]  # Past the end, zeros.
        some = pick(builder, lanes, order, lanes.type(None))
        bits = _instruction(builder, "videau_bitmask", I32, _signs, some)
        mask = builder.or_(mask, builder.shl(builder.zext(bits, I64), I64(first)))
    return mask


def _byte_quads(builder: Any, sums: Any, inputs: Any, weights: Any) -> Any:
    # Each word holds two bytes: multiply the low ones, then the high ones.
    eight = _WORDS([8] * 8)
    inputs, weights = (builder.bitcast(each, _WORDS) for each in (inputs, weights))
    low = builder.and_(inputs, _WORDS([255] * 8)), builder.ashr(builder.shl(weights, eight), eight)
    high = builder.lshr(inputs, eight), builder.ashr(weights, eight)
    return builder.add(sums, builder.add(_word_pairs(builder, *low), _word_pairs(builder, *high)))


PLAIN = Backend(
    name="wasm",
    needs={"simd128"},
    register_bits=128,
    tile=8,
    strip=32,
    mask=_mask,
    word_pairs=_word_pairs,
    byte_quads=_byte_quads,
)
