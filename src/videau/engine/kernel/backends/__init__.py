"""One back end for each instruction set. All give the same bits; the best one at hand is used."""

import numba
from numba.core.codegen import get_host_cpu_features

from videau.engine.kernel.backends import avx2, avx512, portable


def _extensions() -> set[str]:
    chosen = numba.config.CPU_FEATURES
    listed = get_host_cpu_features() if chosen is None else chosen
    return {feature[1:] for feature in listed.split(",") if feature.startswith("+")}


EXTENSIONS = _extensions()
_BEST_FIRST = (avx512.VNNI, avx512.PLAIN, avx2.VNNI, avx2.PLAIN, portable.PLAIN)
BACKEND = next(each for each in _BEST_FIRST if each.needs <= EXTENSIONS)
