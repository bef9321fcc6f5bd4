"""ARM's NEON with the int8 dot product, which every Apple chip and most others since 2018 have."""

from typing import Any

from videau.engine.kernel.backends import portable
from videau.engine.kernel.backends.backend import Backend
from videau.engine.kernel.llvm import call


def _enable(builder: Any) -> None:
    """Numba's target lacks the extension on any ARM that LLVM does not know by name."""
    set.add(builder.function.attributes, '"target-features"="+neon,+dotprod"')


def _byte_quads(builder: Any, sums: Any, inputs: Any, weights: Any) -> Any:
    _enable(builder)
    inputs = builder.bitcast(inputs, weights.type)
    return call(builder, "llvm.aarch64.neon.sdot.v4i32.v16i8", sums.type, sums, weights, inputs)


DOT = Backend(
    name="neon-dot",
    needs={"dotprod"},
    register_bits=128,
    tile=16,
    strip=64,
    lowered_by=128,
    enable=_enable,
    word_pairs=portable.PLAIN.word_pairs,
    byte_quads=_byte_quads,
)
