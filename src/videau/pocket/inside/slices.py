"""Slow work where there are no threads: in slices, between requests.

A long job is stopped when its slice is over, and later run again from its start. The engine gives
the same answer to the same question, so the answers of earlier slices are simply remembered.
"""

from __future__ import annotations

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial
from threading import Event
from typing import Any, TypeVar

import numpy as np

from videau.engine import Engine
from videau.engine.engine import default_engine, engine_on, runner_of
from videau.engine.jobs.job import Job
from videau.engine.jobs.runner import Runner
from videau.engine.kernel.layout import Array
from videau.engine.search.searcher import Searcher
from videau.locale import N_
from videau.rules import VideauError

T = TypeVar("T")

SLICE_SECONDS = 0.15
_UNNOTICED = 1.0  # seconds for which a job goes on before it is announced


class _SliceOverError(Exception):
    pass


class _Memory(Runner):
    """One job's engine. `share` is how much of the job is done, where that is known."""

    def __init__(self, searcher: Searcher) -> None:
        super().__init__(threads=1)
        self.share: float | None = None
        self._real, self._answers = searcher, dict[object, Any]()
        self._deadline: float | None = None
        self.searcher = _Remembering(searcher, self._recall)  # type: ignore[assignment]

    def begin_slice(self) -> None:
        self._deadline = None

    def _recall(self, question: object, answer: Callable[[], T]) -> T:
        if question not in self._answers:
            # The slice starts at its first new question, so that each one gets further.
            self._deadline = self._deadline or time.monotonic() + SLICE_SECONDS
            if time.monotonic() > self._deadline:
                raise _SliceOverError
            self._answers[question] = answer()
        found: T = self._answers[question]
        return found

    def run(
        self, job: Job, first: int, last: int, report: Callable[[int], None] = lambda done: None
    ) -> Array:
        pieces: list[Array] = self._answers.setdefault((job, first, last), [])
        with self._real.workers.scratch() as scratch:
            for start in range(first + len(pieces) * job.grain, last, job.grain):
                self.share = (start - first) / (last - first)
                piece = partial(job, self._real, scratch, start, min(start + job.grain, last))
                pieces.append(self._recall((job, start), piece))
        return np.concatenate(pieces)


class _Remembering:
    """A searcher whose answers go through `recall`. A test of the clock is no part of one."""

    def __init__(self, real: Searcher, recall: Callable[[object, Callable[[], Any]], Any]) -> None:
        self._real, self._recall = real, recall

    def __getattr__(self, name: str) -> Callable[..., Any]:
        def ask(*arguments: Any) -> Any:
            question = name, *(each for each in arguments if not callable(each))
            return self._recall(question, partial(getattr(self._real, name), *arguments))

        return ask


class Slices:
    """`settle` stores what a call has changed, or undoes it and raises.

    `tell` hears of a job that someone waits for: its share done, None if that is not known, and
    whether it goes on.
    """

    is_quick = False

    def __init__(
        self, settle: Callable[[], Awaitable[None]], tell: Callable[[float | None, bool], None]
    ) -> None:
        self._settle, self._tell = settle, tell
        self._storing = asyncio.Lock()
        self._searcher = runner_of(default_engine()).searcher
        self._awaited: list[Event] = []
        self._running = _Memory(self._searcher)

    async def blocking(self, call: Callable[[], T]) -> T:
        # A write is seen by nobody until it is stored, even if its caller stops waiting.
        return await asyncio.shield(self._stored(call))

    async def _stored(self, call: Callable[[], T]) -> T:
        async with self._storing:
            try:
                return call()
            finally:
                await self._settle()

    def lane(self) -> Callable[[Callable[[], T]], Awaitable[T]]:
        return self.blocking

    def cores(self) -> int:
        return 1

    def clock(self) -> float:
        return time.monotonic()

    def in_background(self, call: Callable[[], object]) -> None:
        call()

    def report(self, share: float) -> None:
        self._running.share = share

    def stop_jobs(self) -> None:
        for cancel in self._awaited:
            cancel.set()

    async def think(self, visitor: str | None, job: Callable[[Engine, Event], T]) -> T:
        memory, cancel, started = _Memory(self._searcher), Event(), time.monotonic()
        engine = engine_on(memory)
        self._awaited += [cancel] if visitor else []
        try:
            while not cancel.is_set():
                while not visitor and self._awaited:  # The background goes last.
                    await asyncio.sleep(SLICE_SECONDS)
                self._running = memory
                memory.begin_slice()
                try:
                    return job(engine, cancel)
                except _SliceOverError:
                    if visitor and time.monotonic() - started > _UNNOTICED:
                        self._tell(memory.share, True)
                    await self._let_others_in()
            raise VideauError(N_("You stopped this."))
        finally:
            if visitor:
                self._awaited.remove(cancel)
                self._tell(None, False)

    async def _let_others_in(self) -> None:
        """A request takes many turns of the event loop, and must not wait a slice for each."""
        while True:
            started = time.monotonic()
            await asyncio.sleep(0.004)
            if time.monotonic() - started < 0.012 and not self._storing.locked():
                return
