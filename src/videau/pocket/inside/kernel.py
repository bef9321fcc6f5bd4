"""The engine's kernel in a browser: compiled beforehand, and called in place of Numba's.

It shares Python's memory, so the engine's records reach it as they are.
"""

from __future__ import annotations

import json
import sys
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

import numpy as np

Call = Callable[..., int]
"""Takes an entry's name, a letter for each argument (p: a pointer, i: an int64), and those."""

host = SimpleNamespace(call=None)
"""Where the browser's `Call` is put, each time that Python starts."""


def _arguments(kind: str, value: Any) -> tuple[str, list[int]]:
    if kind == "integer":
        return "i", [int(value)]
    address = np.asarray(value).ctypes.data
    if kind == "record":
        return "p", [address]
    # An array as Numba passes it. It has no owner, since the kernel allocates nothing.
    fields = [0, 0, value.size, value.itemsize, address, *value.shape, *value.strides]
    return "ppiip" + "ii" * value.ndim, fields


def stand_in() -> None:
    """Take the place of the modules that need Numba, before the kernel is first imported."""
    built = json.loads(Path(__file__).with_name("kernel.json").read_text())

    def entry(function: Callable[..., Any]) -> Call:
        def call(*values: Any) -> int:
            passed = list(map(_arguments, built["calls"][function.__name__], values))
            letters = "".join(letters for letters, _ in passed)
            return int(host.call(function.__name__, letters, *(n for _, ns in passed for n in ns)))

        return call

    def unused(function: object) -> None:
        """Only compiled code calls such a function."""

    modules: dict[str, dict[str, Any]] = {
        "jit": {"entry": entry, "inner": unused, "inline": unused},
        "backends": {"BACKEND": SimpleNamespace(**built["backend"])},
        "progress": {"compiling": nullcontext},
        "vector": {"__getattr__": unused},
        "multiply": {"__getattr__": unused},
    }
    for name, members in modules.items():
        module = ModuleType(f"videau.engine.kernel.{name}")
        vars(module).update(members)
        sys.modules[module.__name__] = module
