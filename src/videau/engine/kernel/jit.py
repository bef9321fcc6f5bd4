"""How kernel functions are compiled and cached."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

from videau.engine.cache import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

# Numba's cache misses a change in a callee's file, so the folder is named after all the sources.
_CACHE = cache_folder("kernel", Path(__file__).parent.glob("*.py"))

# The kernel allocates nothing, which lets it do without reference counting.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def inner(function: Function) -> Function:
    """Compile a function that only compiled code calls."""
    return cast(Function, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def inline(function: Function) -> Function:
    """Compile a small function into each of its callers."""
    compiled = numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function)
    return cast(Function, compiled)


def entry(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL and is cached on disk."""
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    if _CACHE is not None:
        users_own = numba.config.CACHE_DIR
        numba.config.CACHE_DIR = str(_CACHE)
        try:
            compiled.enable_caching()
        finally:
            numba.config.CACHE_DIR = users_own
    return cast(Function, compiled)
