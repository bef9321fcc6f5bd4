"""AVX2, with and without the instruction that multiplies bytes four to a sum."""

from dataclasses import replace
from functools import partial

from videau.engine.kernel.backends import x86
from videau.engine.kernel.backends.backend import Backend

PLAIN = Backend(
    name="avx2",
    needs={"avx2"},
    register_bits=256,
    tile=32,
    strip=64,
    word_pairs=partial(x86.word_pairs, "llvm.x86.avx2.pmadd.wd"),
    byte_pairs=partial(x86.byte_pairs, "llvm.x86.avx2.pmadd.ub.sw"),
)
VNNI = replace(
    PLAIN,
    name="avx2-vnni",
    needs={"avx2", "avxvnni"},
    tile=16,
    byte_pairs=None,
    byte_quads=partial(x86.byte_quads, "llvm.x86.avx512.vpdpbusd.256"),
)
