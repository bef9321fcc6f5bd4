"""Making and keeping reviews, away from the games in play, so that none of those waits for one."""

import asyncio
import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from threading import Event
from typing import NamedTuple, TypeVar

from videau.app import work
from videau.app.allowance import Allowance, Effort
from videau.app.decisions import decision_writing
from videau.app.errors import NotFoundError
from videau.app.performances import performance_writing
from videau.app.table import Refusal, TableError, Tables, may_review
from videau.coach import stored
from videau.coach.decisions import Verdict, judge
from videau.coach.deeper import rolled_out
from videau.coach.review import GameReview, Totals, review_game
from videau.engine import Engine
from videau.engine.limits import MAX_DEPTH
from videau.locale import N_
from videau.records import StoredMatch
from videau.rules import Game, Side, VideauError
from videau.store import Store, reviews
from videau.store.findings import intact, moment

log = logging.getLogger(__name__)
T = TypeVar("T")


class SecondLook(NamedTuple):
    """`error` is the largest standard error, if it was a rollout."""

    before: Game
    verdict: Verdict
    error: float | None = None


def reviewable(record: StoredMatch) -> list[int]:
    """The games that will not change. One still in play has no review: it would be a hint."""
    return [n for n, game in enumerate(record.match.games, 1) if game.is_over or record.imported]


def game_to_review(record: StoredMatch, number: int | None) -> int:
    """By default, the first game of an imported match and the latest of one played here."""
    numbers = reviewable(record)
    if number in numbers:
        return number
    if number is None and numbers:
        return numbers[0 if record.imported else -1]
    if number is None or number == len(record.match.games):
        raise VideauError(N_("A game is reviewed once it has ended."))
    raise NotFoundError


def check_may_review(record: StoredMatch, visitor: str) -> None:
    if not may_review(record, visitor):
        raise TableError(Refusal.UNAIDED if record.belongs_to(visitor) else Refusal.NOT_SEATED)


class Reviews:
    """Work is done in its visitor's turn, and stops when the call is cancelled."""

    def __init__(self, tables: Tables) -> None:
        self._store, self._advisor = tables.store, tables.advisor
        self._saving = asyncio.Lock()
        self._catching_up: dict[str, asyncio.Task[None]] = {}

    async def think(self, visitor: str | None, job: work.Thought[T]) -> T:
        await self._advisor.engine()
        return await work.think(visitor, job)

    async def game(self, visitor: str, record: StoredMatch, number: int) -> GameReview:
        check_may_review(record, visitor)
        return await self._review(visitor, record, game_to_review(record, number))

    async def totals(self, visitor: str, record: StoredMatch) -> list[Totals]:
        """White's and Black's figures over the whole match."""
        check_may_review(record, visitor)
        games = [await self._review(visitor, record, number) for number in reviewable(record)]
        await work.blocking(reviews.mark_reviewed, self._store, record.id, record.version)
        return [Totals.of(games, side) for side in Side]

    async def look_again(
        self, visitor: str, record: StoredMatch, number: int, action: int, *, rollout: bool
    ) -> SecondLook:
        """One decision of a game, searched as deeply as can be or rolled out."""
        review = await self.game(visitor, record, number)
        first = next((step.verdict for step in review.steps if step.number == action), None)
        if first is None or not first.counted:
            raise NotFoundError
        event = record.match.games[number - 1].history[action]

        def look(engine: Engine, cancel: Event) -> SecondLook:
            if rollout:
                return SecondLook(event.before, *rolled_out(engine, event.before, first, cancel))
            deeper = judge(engine, event.before, event.action, MAX_DEPTH, cancel)
            return SecondLook(event.before, deeper or first)

        return await self.think(visitor, look)

    async def catch_up(self, visitor: str, allowance: Allowance, patience: float = 0) -> int:
        """Review the visitor's matches in the background. Returns how many are still to do."""
        pending = await work.blocking(reviews.pending, self._store, visitor)
        if not pending or not self._advisor.done:
            return len(pending)
        await self._advisor.engine()
        if visitor in self._catching_up:
            return len(pending)
        task = asyncio.create_task(self._work_through(pending, allowance))
        self._catching_up[visitor] = task
        task.add_done_callback(lambda _: self._catching_up.pop(visitor))
        await asyncio.wait([task], timeout=patience)
        return 0 if task.done() else len(await work.blocking(reviews.pending, self._store, visitor))

    async def caught_up(
        self, visitor: str, allowance: Allowance, read: Callable[[], T]
    ) -> tuple[T, int]:
        """What `read` finds after a short wait for new reviews, and how many are still to do."""
        pending = await self.catch_up(visitor, allowance, patience=1.5)
        found = await work.blocking(read)
        # A damaged row that was just met has sent its match back for review.
        return found, pending or await self.catch_up(visitor, allowance)

    async def _work_through(self, pending: dict[str, int], allowance: Allowance) -> None:
        for match_id, version in pending.items():
            try:
                if record := await work.blocking(self._store.load, match_id):
                    for number in reviewable(record):
                        await allowance.spend_on_backlog(Effort.REVIEW)
                        await self._review(None, record, number)
            except VideauError as error:  # Its own review page will say why.
                log.warning("Match %s has no review: %s", match_id, error)
            await work.blocking(reviews.mark_reviewed, self._store, match_id, version)

    async def _review(self, visitor: str | None, record: StoredMatch, number: int) -> GameReview:
        load = partial(reviews.load, self._store, record.id, number, stored.FORMAT)
        if kept := await work.blocking(lambda: intact(stored.codec().validate_json, load())):
            return kept
        game = record.match.games[number - 1]
        review = await self.think(
            visitor,
            lambda engine, cancel: review_game(engine, game, cancel=cancel, progress=work.report),
        )
        async with self._saving:  # Both players may have asked for the same game.
            await work.blocking(keep, self._store, record, number, review)
        return review


def keep(store: Store, record: StoredMatch, number: int, review: GameReview) -> None:
    """Store a review, with each side's figures and its decisions."""
    game = {"match_id": record.id, "game": number, "played": _played(store, record, number)}
    found = performance_writing(record, game, review), decision_writing(record, game, review)
    reviews.save(store, game, stored.FORMAT, stored.codec().dump_json(review), found)


def _played(store: Store, record: StoredMatch, number: int) -> datetime | None:
    """When the game ended; or noon of the day that a file gives, unless that was still to come."""
    if not record.imported:
        return reviews.time_of(store, record.id, record.actions_in_first(number)) or record.created
    stated = intact(moment, record.details.get("date", "")[:10].replace(".", "-").replace("/", "-"))
    if stated is None or stated > record.created + timedelta(days=1):
        return None
    return stated.replace(hour=12)
