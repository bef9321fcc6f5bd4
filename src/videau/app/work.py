"""Slow work, kept off the event loop. With `turns`, this is all that the app knows of threads."""

from __future__ import annotations

import asyncio
import threading
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


async def blocking(call: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """The result of a call that waits for the database, or thinks for a moment."""
    return await asyncio.to_thread(call, *args, **kwargs)


async def timed(call: Callable[[], T]) -> tuple[T, float]:
    """As `blocking`, with the seconds of processor that it took."""

    def measured() -> tuple[T, float]:
        started = time.thread_time()
        return call(), time.thread_time() - started

    return await blocking(measured)


def on_own_thread(call: Callable[P, T]) -> Callable[P, Awaitable[T]]:
    """As `blocking`, for a call that no other work may keep waiting."""
    thread = ThreadPoolExecutor(1)
    return lambda *args, **kwargs: asyncio.wrap_future(thread.submit(call, *args, **kwargs))


def in_background(call: Callable[[], object]) -> None:
    """Start a call that nothing waits for, not even the end of the program."""
    threading.Thread(target=call, daemon=True).start()
