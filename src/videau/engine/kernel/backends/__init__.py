"""One back end for each instruction set. All give the same bits; the best one at hand is used."""

import numba
from numba.core.codegen import get_host_cpu_features
from numpy._core._multiarray_umath import __cpu_features__

from videau.engine.kernel.backends import avx2, avx512, neon, portable


def _extensions() -> set[str]:
    listed = numba.config.CPU_FEATURES
    if listed is None:  # LLVM does not report ARM's dot product, but NumPy does.
        listed = get_host_cpu_features() + ",+dotprod" * __cpu_features__.get("ASIMDDP", False)
    return {feature[1:] for feature in listed.split(",") if feature.startswith("+")}


EXTENSIONS = _extensions()
_BEST_FIRST = (avx512.VNNI, avx512.PLAIN, avx2.VNNI, avx2.PLAIN, neon.DOT, portable.PLAIN)
BACKEND = next(each for each in _BEST_FIRST if each.needs <= EXTENSIONS)
