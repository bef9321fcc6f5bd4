"""Slow work, kept from holding up the rest: on threads, unless the app is handed another way."""

from __future__ import annotations

import asyncio
import threading
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, Protocol, TypeVar

from videau.app.turns import Turns
from videau.engine import Engine
from videau.engine.engine import usable_cores as usable_cores

P = ParamSpec("P")
T = TypeVar("T")
Thought = Callable[[Engine, threading.Event], T]
"""A long job of the engine, with no other effect. The event is set once nobody waits for it."""


class Way(Protocol):
    is_quick: bool

    def cores(self) -> int: ...

    def clock(self) -> float: ...

    async def blocking(self, call: Callable[[], T]) -> T: ...

    def lane(self) -> Callable[[Callable[[], T]], Awaitable[T]]: ...

    def in_background(self, call: Callable[[], object]) -> None: ...

    async def think(self, visitor: str | None, job: Thought[T]) -> T: ...

    def report(self, share: float) -> None: ...


class _Threads:
    is_quick = True

    def __init__(self) -> None:
        self._engine, self._turns = Engine(threads=1), Turns()

    def cores(self) -> int:
        return usable_cores()

    def clock(self) -> float:
        return time.thread_time()

    async def blocking(self, call: Callable[[], T]) -> T:
        return await asyncio.to_thread(call)

    def lane(self) -> Callable[[Callable[[], T]], Awaitable[T]]:
        thread = ThreadPoolExecutor(1)
        return lambda call: asyncio.wrap_future(thread.submit(call))

    def in_background(self, call: Callable[[], object]) -> None:
        threading.Thread(target=call, daemon=True).start()

    async def think(self, visitor: str | None, job: Thought[T]) -> T:
        return await self._turns.run(visitor or object(), partial(job, self._engine))

    def report(self, share: float) -> None:
        """Here a review is too quick to need a bar."""


_way: Way = _Threads()


def use(way: Way) -> None:
    global _way
    _way = way


def cores() -> int:
    """How many jobs can make headway at once."""
    return _way.cores()


def is_quick() -> bool:
    """Whether the engine has the processor's own speed, and not a browser's."""
    return _way.is_quick


def clock() -> float:
    """From inside a job: the seconds of processor that its thread has had."""
    return _way.clock()


async def blocking(call: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """The result of a call that waits for the database, or thinks for a moment."""
    return await _way.blocking(partial(call, *args, **kwargs))


async def timed(call: Callable[[], T]) -> tuple[T, float]:
    """As `blocking`, with the seconds of processor that it took."""

    def measured() -> tuple[T, float]:
        started = clock()
        return call(), clock() - started

    return await blocking(measured)


def in_own_lane(call: Callable[P, T]) -> Callable[P, Awaitable[T]]:
    """As `blocking`, for a call that no other work may keep waiting."""
    run: Callable[[Callable[[], T]], Awaitable[T]] = _way.lane()
    return lambda *args, **kwargs: run(partial(call, *args, **kwargs))


def in_background(call: Callable[[], object]) -> None:
    """Start a call that nothing waits for, not even the end of the program."""
    _way.in_background(call)


async def think(visitor: str | None, job: Thought[T]) -> T:
    """In the visitor's turn. A job of the background has no visitor, and a turn of its own."""
    return await _way.think(visitor, job)


def report(share: float) -> None:
    """From inside a job: how much of it is done."""
    _way.report(share)
