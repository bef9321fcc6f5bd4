"""Makes and keeps reviews, on threads of its own, so that no game in play waits for one."""

from __future__ import annotations

import asyncio
import logging
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, TypeVar

from fastapi import Depends
from starlette.requests import HTTPConnection

from videau.coach.review import GameReview, review_game
from videau.engine import Engine
from videau.rules import VideauError
from videau.store import DiceSource, Record
from videau.store.reviews import Reviews
from videau.table import Refusal, TableError, Tables
from videau.web.context import AllTables, ThisTable, Visitor
from videau.web.limits import Caller, LimitError, Meters
from videau.web.quotas import Cost
from videau.web.views import may_review

log = logging.getLogger(__name__)
T = TypeVar("T")
Job = Callable[[Engine, threading.Event], T]


def reviewable(record: Record) -> list[int]:
    """The games that will not change. One still in play has no review: it would be a hint."""
    imported = record.dice is DiceSource.IMPORTED
    return [n for n, game in enumerate(record.match.games, 1) if game.is_over or imported]


def _stand_back() -> None:
    """Lower this thread's priority. Other systems could only lower the whole process's."""
    if sys.platform == "linux":
        os.nice(10)


class Reviewer:
    """One thread reviews, a game at a time; another takes deeper looks, which last longer."""

    def __init__(self, tables: Tables, meters: Meters) -> None:
        self.stored = Reviews(tables.store)
        self._tables, self._meters = tables, meters
        self._engine = Engine(threads=1)
        self._reviewing = ThreadPoolExecutor(1, "videau-review", _stand_back)
        self._looking = ThreadPoolExecutor(1, "videau-look", _stand_back)
        self._catching_up: dict[str, asyncio.Task[None]] = {}

    async def _run(self, pool: ThreadPoolExecutor, job: Job[T]) -> T:
        await self._tables.advisor.engine()
        cancel = threading.Event()
        try:
            return await asyncio.wrap_future(pool.submit(job, self._engine, cancel))
        finally:
            cancel.set()

    async def look(self, job: Job[T]) -> T:
        return await self._run(self._looking, job)

    async def game(self, record: Record, number: int) -> GameReview:
        def make(engine: Engine, cancel: threading.Event) -> GameReview:
            # Another request may have asked for the same game just before.
            if (review := self.stored.load(record.id, number)) is None:
                review = review_game(engine, record.match.games[number - 1], cancel=cancel)
                self.stored.save(record, number, review)
            return review

        kept = await asyncio.to_thread(self.stored.load, record.id, number)
        return kept or await self._run(self._reviewing, make)

    async def match(self, record: Record, paced_for: Caller | None = None) -> list[GameReview]:
        """In the background, each game waits until `paced_for` may have that much more work."""
        reviews = []
        for number in reviewable(record):
            if paced_for is not None:
                await self._wait_for_share(paced_for)
            reviews.append(await self.game(record, number))
        await asyncio.to_thread(self.stored.mark_reviewed, record.id, record.version)
        return reviews

    async def catch_up(self, caller: Caller, patience: float = 1.5) -> int:
        """Review the caller's matches in the background. Returns how many are still to do."""
        visitor = caller.visitor
        task = self._catching_up.get(visitor)
        if task is None or task.done():
            pending = await asyncio.to_thread(self.stored.pending, visitor)
            if not pending or not self._tables.advisor.done:
                return len(pending)
            await self._tables.advisor.engine()
            task = asyncio.create_task(self._work_through(pending, caller))
            self._catching_up[visitor] = task
            task.add_done_callback(lambda _: self._catching_up.pop(visitor, None))
            await asyncio.wait([task], timeout=patience)
        return 0 if task.done() else len(await asyncio.to_thread(self.stored.pending, visitor))

    async def _work_through(self, pending: dict[str, int], caller: Caller) -> None:
        for match_id, version in pending.items():
            try:
                if record := await asyncio.to_thread(self._tables.store.load, match_id):
                    await self.match(record, paced_for=caller)
            except VideauError as error:  # Its own review page will say why.
                log.warning("Match %s has no review: %s", match_id, error)
                await asyncio.to_thread(self.stored.mark_reviewed, match_id, version)

    async def _wait_for_share(self, caller: Caller) -> None:
        while True:
            try:
                return self._meters.backlog.take(caller, Cost.REVIEW)
            except LimitError as error:
                await asyncio.sleep(error.wait or 1)


async def _reviewer(connection: HTTPConnection, tables: AllTables) -> Reviewer:
    state = connection.app.state
    if not hasattr(state, "reviewer"):
        state.reviewer = Reviewer(tables, state.meters)
    reviewer: Reviewer = state.reviewer
    return reviewer


TheReviewer = Annotated[Reviewer, Depends(_reviewer)]


async def _under_review(table: ThisTable, visitor: Visitor) -> Record:
    if not may_review(record := table.record, visitor):
        raise TableError(Refusal.UNAIDED if record.belongs_to(visitor) else Refusal.NOT_SEATED)
    return record


UnderReview = Annotated[Record, Depends(_under_review)]
"""The match of a request, if its visitor may see it reviewed."""
