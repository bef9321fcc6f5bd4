"""AVX-512, with and without the instruction that multiplies bytes four to a sum."""

from dataclasses import replace
from functools import partial

from videau.engine.kernel.backends import x86
from videau.engine.kernel.backends.backend import Backend

PLAIN = Backend(
    name="avx512",
    needs={"avx512bw"},
    register_bits=512,
    tile=32,
    strip=256,
    word_pairs=partial(x86.word_pairs, "llvm.x86.avx512.pmaddw.d.512"),
    byte_pairs=partial(x86.byte_pairs, "llvm.x86.avx512.pmaddubs.w.512"),
)
VNNI = replace(
    PLAIN,
    name="avx512-vnni",
    needs={"avx512bw", "avx512vnni"},
    tile=64,
    byte_pairs=None,
    byte_quads=partial(x86.byte_quads, "llvm.x86.avx512.vpdpbusd.512"),
)
