"""Which instructions the kernel is compiled for, and the tile sizes that suit them."""

import numba
from numba.core.codegen import get_host_cpu_features


def _features() -> set[str]:
    chosen = numba.config.CPU_FEATURES
    listed = get_host_cpu_features() if chosen is None else chosen
    return {feature[1:] for feature in listed.split(",") if feature.startswith("+")}


def _path(features: set[str]) -> str:
    if "avx512bw" in features:
        return "avx512-vnni" if "avx512vnni" in features else "avx512"
    if "avx2" in features:
        return "avx2-vnni" if "avxvnni" in features else "avx2"
    return "portable"


EXTENSIONS = _features()
PATH = _path(EXTENSIONS)
REGISTER_BITS = 512 if PATH.startswith("avx512") else 256

# These multiply bytes in pairs only, and gain by adding several pairs before widening them.
BY_PAIRS = PATH in ("avx2", "avx512")

# Outputs of a dense layer that are summed at once.
TILE = 32 if BY_PAIRS else 64 if REGISTER_BITS == 512 else 16
# First-layer units whose sums are held in registers at once.
STRIP = 256 if REGISTER_BITS == 512 else 64
