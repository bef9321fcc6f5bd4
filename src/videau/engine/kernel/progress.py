"""Showing how far the first compilation has come."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from numba.core import event

_FUNCTIONS = 76  # about as many as the engine needs compiled; it only paces the progress


class _Counter(event.Listener):  # type: ignore[misc]
    def __init__(self, progress: Callable[[float], object]) -> None:
        self._progress = progress
        self._compiled = 0

    def on_start(self, started: Any) -> None:
        """Only finished functions count."""

    def on_end(self, ended: Any) -> None:
        if ended.data["dispatcher"].py_func.__module__.startswith("videau."):
            self._compiled += 1
            self._progress(min(self._compiled / _FUNCTIONS, 0.97))


@contextmanager
def compiling(progress: Callable[[float], object]) -> Iterator[None]:
    progress(0.0)
    with event.install_listener("numba:compile", _Counter(progress)):
        yield
    progress(1.0)
