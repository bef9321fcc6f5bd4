"""Runs imports and exports beside everything else: in short steps, in turns, and at their cost."""

from __future__ import annotations

import asyncio
import time
from collections import OrderedDict
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterator
from contextlib import ExitStack, aclosing
from dataclasses import dataclass
from itertools import islice
from typing import Annotated, BinaryIO, TypeVar

from fastapi import Depends, Request

from videau.app.allowance import Allowance, QuotaError
from videau.app.exporting import Export
from videau.app.importing import Import, Outcome
from videau.app.work import blocking

T = TypeVar("T")

PATIENCE = 15.0
"""Seconds for which an import goes on while no page follows it."""

_UNIT = 0.2  # seconds of one core that a unit of a guest's work buys
_STEPS_AT_ONCE = 3  # Each thread that runs Python slows every page down.
_REMEMBERED = 128


class Importing:
    """One file's import, which outlives the request that brought it."""

    task: asyncio.Task[None]

    def __init__(self, name: str, work: Import) -> None:
        self.name, self.work = name, work
        self.outcomes: list[Outcome] = []
        self.followed = time.monotonic()
        self.cancelled = False

    async def follow(self, seconds: float) -> bool:
        """Wait that long at most. True once it has ended."""
        self.followed = time.monotonic()
        await asyncio.wait([self.task], timeout=seconds)
        return self.task.done()


@dataclass
class Exporting:
    """One download. It has `ended` without being `whole` if it was given up, or failed."""

    ticket: str
    work: Export
    ended: bool = False
    whole: bool = False


class Transfers:
    """The latest import and export of each visitor, on this server process."""

    def __init__(self) -> None:
        self._turns = asyncio.Semaphore(_STEPS_AT_ONCE)
        self._running: set[asyncio.Task[None]] = set()
        self.imports: OrderedDict[str, Importing] = OrderedDict()
        self.exports: OrderedDict[str, Exporting] = OrderedDict()

    def start(self, allowance: Allowance, job: Importing, file: BinaryIO, held: ExitStack) -> None:
        """`held` is closed when the import ends."""
        job.followed = time.monotonic()
        job.task = asyncio.create_task(self._import(allowance, job, file, held))
        self._running.add(job.task)
        job.task.add_done_callback(self._running.discard)

    async def _import(
        self, allowance: Allowance, job: Importing, file: BinaryIO, held: ExitStack
    ) -> None:
        def unwanted() -> bool:
            job.cancelled |= time.monotonic() - job.followed > PATIENCE
            return job.cancelled

        with held:
            steps = self._paced(allowance, job.work.steps(job.name, file), unwanted)
            async with aclosing(steps):
                async for outcome in steps:
                    if outcome is not None:
                        job.outcomes.append(outcome)

    async def chunks(self, allowance: Allowance, job: Exporting) -> AsyncIterator[bytes]:
        """No step is made before the last one's bytes are taken, so it stops with its download."""
        steps = self._paced(allowance, job.work.chunks(), lambda: False)
        try:
            async with aclosing(steps):
                async for chunk in steps:
                    yield chunk
            job.whole = True
        finally:
            job.ended = True

    async def _paced(
        self, allowance: Allowance, steps: Iterator[T], unwanted: Callable[[], bool]
    ) -> AsyncGenerator[T, None]:
        """Makes each step on a thread. A guest pays for its time, and waits when they cannot."""
        owed = 0.0
        while not unwanted():
            if owed >= _UNIT:
                try:
                    allowance.spend(1)
                    owed -= _UNIT
                except QuotaError:
                    await asyncio.sleep(_UNIT)
                continue
            async with self._turns:
                made, seconds = await blocking(_step, steps)
            if not made:
                return
            owed += seconds
            yield made[0]


def _step(steps: Iterator[T]) -> tuple[list[T], float]:
    started = time.thread_time()
    return list(islice(steps, 1)), time.thread_time() - started


def remember(latest: OrderedDict[str, T], visitor: str, transfer: T) -> None:
    """Only the latest are kept. An import that is forgotten cannot be followed, and stops."""
    latest[visitor] = transfer
    latest.move_to_end(visitor)
    if len(latest) > _REMEMBERED:
        latest.popitem(last=False)


async def _transfers(request: Request) -> Transfers:
    state = request.app.state
    if not hasattr(state, "transfers"):
        state.transfers = Transfers()
    transfers: Transfers = state.transfers
    return transfers


AllTransfers = Annotated[Transfers, Depends(_transfers)]
