"""Makes and keeps reviews, on threads of its own, so that no game in play waits for one."""

from __future__ import annotations

import asyncio
import logging
import threading
from collections.abc import Callable
from functools import partial
from typing import Annotated, NamedTuple, TypeVar

from fastapi import Depends, Request

from videau.app import work
from videau.app.allowance import Allowance, Effort
from videau.app.table import Refusal, TableError, Tables, may_review
from videau.app.turns import Turns
from videau.coach.review import GameReview, review_game
from videau.engine import Engine
from videau.pages.shared.context import AllTables, ThisAllowance, ThisTable, Visitor
from videau.pages.shared.quotas import unless_abandoned
from videau.records import StoredMatch
from videau.rules import VideauError
from videau.store.reviews import Reviews

log = logging.getLogger(__name__)
T = TypeVar("T")
Job = Callable[[Engine, threading.Event], T]


def reviewable(record: StoredMatch) -> list[int]:
    """The games that will not change. One still in play has no review: it would be a hint."""
    imported = record.imported
    return [n for n, game in enumerate(record.match.games, 1) if game.is_over or imported]


class _Asker(NamedTuple):
    visitor: str
    request: Request


class _Workshop:
    """What all the requests of one server share."""

    def __init__(self, tables: Tables) -> None:
        self.stored = Reviews(tables.store)
        self.engine, self.turns = Engine(threads=1), Turns()
        self.saving = threading.Lock()
        self.catching_up: dict[str, asyncio.Task[None]] = {}


class Reviewer:
    """Works for one request, in its visitor's turn, and stops when that visitor leaves.

    Without a request it works in the background, where all visitors share one turn.
    """

    def __init__(
        self, shop: _Workshop, tables: Tables, allowance: Allowance, asker: _Asker | None = None
    ) -> None:
        self.stored = shop.stored
        self._shop, self._tables, self._allowance, self._asker = shop, tables, allowance, asker

    async def look(self, job: Job[T]) -> T:
        await self._tables.advisor.engine()
        shop, asker = self._shop, self._asker
        going = shop.turns.run(asker and asker.visitor, partial(job, shop.engine))
        return await (going if asker is None else unless_abandoned(asker.request, going))

    async def game(self, record: StoredMatch, number: int) -> GameReview:
        def make(engine: Engine, cancel: threading.Event) -> GameReview:
            review = review_game(engine, record.match.games[number - 1], cancel=cancel)
            with self._shop.saving:  # Both players may have asked for the same game.
                if self.stored.load(record.id, number) is None:
                    self.stored.save(record, number, review)
            return review

        kept = await work.blocking(self.stored.load, record.id, number)
        return kept or await self.look(make)

    async def match(self, record: StoredMatch, paced: bool = False) -> list[GameReview]:
        """In the background, each game waits until the visitor may have that much more work."""
        reviews = []
        for number in reviewable(record):
            if paced:
                await self._allowance.spend_on_backlog(Effort.REVIEW)
            reviews.append(await self.game(record, number))
        await work.blocking(self.stored.mark_reviewed, record.id, record.version)
        return reviews

    async def catch_up(self, visitor: str, patience: float = 1.5) -> int:
        """Review the caller's matches in the background. Returns how many are still to do."""
        catching_up = self._shop.catching_up
        task = catching_up.get(visitor)
        if task is None or task.done():
            pending = await work.blocking(self.stored.pending, visitor)
            if not pending or not self._tables.advisor.done:
                return len(pending)
            await self._tables.advisor.engine()
            background = Reviewer(self._shop, self._tables, self._allowance)
            task = asyncio.create_task(background._work_through(pending))
            catching_up[visitor] = task
            task.add_done_callback(lambda _: catching_up.pop(visitor, None))
            await asyncio.wait([task], timeout=patience)
        return 0 if task.done() else len(await work.blocking(self.stored.pending, visitor))

    async def _work_through(self, pending: dict[str, int]) -> None:
        for match_id, version in pending.items():
            try:
                if record := await work.blocking(self._tables.store.load, match_id):
                    await self.match(record, paced=True)
            except VideauError as error:  # Its own review page will say why.
                log.warning("Match %s has no review: %s", match_id, error)
                await work.blocking(self.stored.mark_reviewed, match_id, version)


async def _reviewer(
    request: Request, tables: AllTables, visitor: Visitor, allowance: ThisAllowance
) -> Reviewer:
    state = request.app.state
    if not hasattr(state, "workshop"):
        state.workshop = _Workshop(tables)
    return Reviewer(state.workshop, tables, allowance, _Asker(visitor, request))


TheReviewer = Annotated[Reviewer, Depends(_reviewer)]


async def _under_review(table: ThisTable, visitor: Visitor) -> StoredMatch:
    if not may_review(record := table.record, visitor):
        raise TableError(Refusal.UNAIDED if record.belongs_to(visitor) else Refusal.NOT_SEATED)
    return record


UnderReview = Annotated[StoredMatch, Depends(_under_review)]
"""The match of a request, if its visitor may see it reviewed."""
