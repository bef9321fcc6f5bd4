"""How kernel functions are compiled and cached."""

import hashlib
import pickle
import sys
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.types import unliteral

from videau.engine.kernel import cache
from videau.engine.kernel.backends import BACKEND
from videau.engine.limits import EngineError
from videau.rules.errors import N_

Function = TypeVar("Function", bound=Callable[..., Any])

if numba.config.DISABLE_JIT:
    raise EngineError(N_("The engine has to be compiled: unset NUMBA_DISABLE_JIT."))


class _CheckedCache(NullCache):  # type: ignore[misc]
    """Numba's own cache runs a damaged file, fails on a full disk, and misses a changed callee."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function.__name__

    def _name(self, signature: Any, codegen: Any) -> str:
        target = signature, codegen.magic_tuple(), BACKEND.name, sys.version, numba.__version__
        return f"{self._function}-{hashlib.sha256(repr(target).encode()).hexdigest()[:16]}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        kept = cache.recall(self._name(signature, context.codegen()))
        return kept and CompileResult._rebuild(context, *pickle.loads(kept))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        cache.keep(self._name(signature, compiled.codegen), serialize.dumps(compiled._reduce()))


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
    compiled._cache = _CheckedCache(function)
    return cast(Function, compiled)
