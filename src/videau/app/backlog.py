"""Reviewing in the background whatever lacks a review by today's net."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, field

from videau.app import work
from videau.app.allowance import Allowance
from videau.app.table import Advisor
from videau.coach import stored
from videau.records import LOCAL
from videau.rules import VideauError
from videau.store import DamagedError, Store, StoreError, reviews

log = logging.getLogger(__name__)

_WORTH_WAITING_FOR = 3  # matches


@dataclass(frozen=True)
class Pending:
    """In matches, since the work began. It is true while some are `left`."""

    done: int = 0
    left: int = 0

    @property
    def total(self) -> int:
        return self.done + self.left

    def __bool__(self) -> bool:
        return self.left > 0


@dataclass
class _Round:
    """One visitor's matches, worked through until none is left that it has not `tried`."""

    done: int = 0
    has_news: bool = True
    tried: set[tuple[str, int]] = field(default_factory=set)
    task: asyncio.Task[None] = field(init=False)


class Backlog:
    """Someone with no limits has every core. Each guest has one match under way at a time."""

    def __init__(
        self, store: Store, advisor: Advisor, review: Callable[[str, Allowance], Awaitable[None]]
    ) -> None:
        self._store, self._advisor, self._review = store, advisor, review
        self._rounds: dict[str, _Round] = {}

    def start(self, visitor: str, allowance: Allowance) -> None:
        """It goes on by itself, once the engine is ready, and takes in what arrives meanwhile."""
        if visitor not in self._rounds:
            self._rounds[visitor] = begun = _Round()
            begun.task = asyncio.create_task(self._work_through(visitor, allowance, begun))
        self._rounds[visitor].has_news = True
        self._rounds[visitor].tried.clear()

    async def resume(self, allowance_of: Callable[[str], Allowance]) -> None:
        """After a restart. A new net alone sets no guest's reviews going: they may never return."""
        for visitor in {LOCAL, *await work.blocking(reviews.importers_waiting, self._store)}:
            if await self._left(visitor):
                self.start(visitor, allowance_of(visitor))

    async def close(self) -> None:
        tasks = [each.task for each in self._rounds.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def catch_up(self, visitor: str, allowance: Allowance, patience: float = 0) -> Pending:
        """Start if need be, and say how far it has come. A few matches are worth some patience."""
        if self._advisor.state == "failed":  # Nothing will come, and the stored figures stand.
            return Pending()
        left = len(await self._left(visitor))
        if left and visitor not in self._rounds:
            self.start(visitor, allowance)
            if patience and left <= _WORTH_WAITING_FOR and self._advisor.done:
                await asyncio.wait([self._rounds[visitor].task], timeout=patience)
                left = len(await self._left(visitor))
        going = self._rounds.get(visitor)
        return Pending(going.done if going else 0, left)

    async def _left(self, visitor: str) -> dict[str, int]:
        return await work.blocking(reviews.pending, self._store, visitor, stored.net())

    async def _work_through(self, visitor: str, allowance: Allowance, going: _Round) -> None:
        lanes = work.cores() if allowance.quotas is None else 1
        try:
            await self._advisor.engine()
            while going.has_news:
                going.has_news = False
                left = await self._left(visitor)
                new = [each for each in left.items() if each not in going.tried]
                going.has_news |= bool(new)
                going.tried.update(new)
                queue = iter(new)
                async with asyncio.TaskGroup() as group:
                    for _ in range(lanes):
                        group.create_task(self._take_from(queue, allowance, going))
        except* VideauError as errors:  # The next page that needs a review starts again.
            log.warning("Reviews have stopped: %s", errors.exceptions[0])
        finally:
            del self._rounds[visitor]

    async def _take_from(
        self, queue: Iterator[tuple[str, int]], allowance: Allowance, going: _Round
    ) -> None:
        for match_id, version in queue:
            try:
                await self._review(match_id, allowance)
            except Exception as error:  # Its own review page will say why, and the rest go on.
                if isinstance(error, StoreError) and not isinstance(error, DamagedError):
                    raise
                is_a_bug = not isinstance(error, VideauError)
                log.warning("Match %s has no review: %s", match_id, error, exc_info=is_a_bug)
                await work.blocking(reviews.set_aside, self._store, match_id, version, stored.net())
            going.done += 1
