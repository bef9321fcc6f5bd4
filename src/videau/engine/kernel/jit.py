"""How kernel functions are compiled and cached."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.types import unliteral

from videau.engine.cache import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

# Numba's cache misses a change in a callee's file, so the folder is named after all the sources.
_CACHE = cache_folder("kernel", Path(__file__).parent.glob("*.py"))


def _compile(function: Callable[..., Any], **options: bool) -> Any:
    # The kernel allocates nothing, which lets it do without reference counting.
    compiled = numba.njit(_nrt=False, error_model="numpy", no_cfunc_wrapper=True, **options)(
        function
    )
    # Left alone, Numba compiles a function again for each constant that it is passed.
    template = compiled.get_call_template
    compiled.get_call_template = lambda args, kws: template(tuple(map(unliteral, args)), kws)
    return compiled


def inner(function: Function) -> Function:
    """Compile a function that only compiled code calls."""
    return cast(Function, _compile(function, no_cpython_wrapper=True))


def inline(function: Function) -> Function:
    """Compile a small function into each of its callers."""
    return cast(Function, _compile(function, no_cpython_wrapper=True, forceinline=True))


def entry(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL and is cached on disk."""
    compiled = _compile(function, nogil=True)
    if _CACHE is not None:
        users_own = numba.config.CACHE_DIR
        numba.config.CACHE_DIR = str(_CACHE)
        try:
            compiled.enable_caching()
        finally:
            numba.config.CACHE_DIR = users_own
    return cast(Function, compiled)
