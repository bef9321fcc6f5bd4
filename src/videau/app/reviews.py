"""Making and keeping reviews, away from the games in play, so that none of those waits for one."""

import asyncio
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from threading import Event
from typing import TypeVar

from videau.app import work
from videau.app.allowance import UNLIMITED, Allowance, Effort
from videau.app.backlog import Backlog, Pending
from videau.app.corrections import Corrected, correct, decision_keys
from videau.app.decisions import decision_writing
from videau.app.errors import NotFoundError
from videau.app.performances import performance_writing
from videau.app.table import Refusal, TableError, Tables, may_review
from videau.coach import stored
from videau.coach.review import GameReview, Totals, review_game
from videau.engine import Engine
from videau.locale import N_
from videau.records import StoredMatch
from videau.rules import Game, Side, VideauError
from videau.store import DamagedError, Store, reviews
from videau.store.cells import intact
from videau.store.keys import dated

T = TypeVar("T")

_AT_ONCE = 4  # games
# A sixth of a review holds the interpreter. Past this many at once, only pages would be slower.
_MOST_IN_BACKGROUND = 8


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
        self.backlog = Backlog(tables.store, tables.advisor, self._review_match)
        # Both players may ask for one game, and no look may change while figures follow it.
        self.saving = asyncio.Lock()
        self._spare_cores = asyncio.Semaphore(min(work.cores(), _MOST_IN_BACKGROUND))

    async def think(self, visitor: str | None, job: work.Thought[T]) -> T:
        await self._advisor.engine()
        async with nullcontext() if visitor else self._spare_cores:
            return await work.think(visitor, job)

    async def game(self, visitor: str, record: StoredMatch, number: int) -> GameReview:
        return (await self.corrected(visitor, record, number)).review

    async def corrected(self, visitor: str, record: StoredMatch, number: int) -> Corrected:
        """A game's review, as the visitor's own looks correct it."""
        check_may_review(record, visitor)
        review = await self._review(visitor, record, game_to_review(record, number))
        game = record.match.games[number - 1]
        return await work.blocking(
            lambda: correct(self._store, game, review, decision_keys(game, review), [visitor] * 2)
        )

    async def totals(self, visitor: str, record: StoredMatch) -> list[Totals]:
        """White's and Black's figures over the whole match."""
        check_may_review(record, visitor)
        games = [await self.game(visitor, record, number) for number in reviewable(record)]
        if not any(review.provisional for review in games):
            await work.blocking(mark_reviewed, self._store, record)
        return [Totals.of(games, side) for side in Side]

    async def caught_up(
        self, visitor: str, allowance: Allowance, read: Callable[[], T]
    ) -> tuple[T, Pending]:
        """What `read` finds after a short wait for new reviews, and what is still to do."""
        pending = await self.backlog.catch_up(visitor, allowance, patience=1.5)
        found = await work.blocking(read)
        # A damaged row that was just met has sent its match back for review.
        return found, pending or await self.backlog.catch_up(visitor, allowance)

    async def follow_looks(self, visitor: str, allowance: Allowance) -> None:
        """Correct the figures of the games that a look has changed: a few now, the rest soon."""
        stale = await work.blocking(reviews.stale_games, self._store, visitor, _AT_ONCE)
        for match_id, number in stale:
            with suppress(DamagedError):
                record = await work.blocking(self._store.load, match_id)
                if record and may_review(record, visitor) and number in reviewable(record):
                    await self._review(visitor, record, number)
        if len(stale) == _AT_ONCE:
            self.backlog.start(visitor, allowance)

    async def _review_match(self, match_id: str, allowance: Allowance) -> None:
        if record := await work.blocking(self._store.load, match_id):
            for number in reviewable(record):
                await self._review(None, record, number, allowance)
            await work.blocking(mark_reviewed, self._store, record)

    async def _review(
        self, visitor: str | None, record: StoredMatch, number: int, payer: Allowance = UNLIMITED
    ) -> GameReview:
        """As the engine has it, with no look. By then, what follows from it has been stored.

        On a slow engine nobody waits for doubts to be settled: the background does that.
        """
        review, stale = await work.blocking(_load, self._store, record.id, number)
        game = record.match.games[number - 1]
        if review is None:
            await payer.spend_on_backlog(Effort.DEEP)
            review, stale = await self.think(visitor, partial(_searched, game)), True
        if review.provisional and (visitor is None or work.is_quick()):
            review, stale = await self.think(visitor, partial(_settled, game, review)), True
        if stale:
            async with self.saving:
                await work.blocking(keep, self._store, record, number, review)
        if visitor and review.provisional:
            self.backlog.start(visitor, payer)
        return review


def _searched(game: Game, engine: Engine, cancel: Event) -> GameReview:
    review = review_game(engine, game, cancel=cancel, progress=work.report)
    return replace(review, provisional=True)


def _settled(game: Game, review: GameReview, engine: Engine, cancel: Event) -> GameReview:
    from videau.coach.doubts import settled  # It loads NumPy.

    return settled(engine, game, review, cancel)


def _maker() -> reviews.Maker:
    return reviews.Maker(stored.FORMAT, stored.net())


def _load(store: Store, match_id: str, number: int) -> tuple[GameReview | None, bool]:
    text, stale = reviews.load(store, match_id, number, _maker())
    return intact(stored.codec().validate_json, text), stale


def keep(store: Store, record: StoredMatch, number: int, review: GameReview) -> None:
    """Store the engine's review, with each side's figures and decisions as looks correct them."""
    game = record.match.games[number - 1]
    keys = decision_keys(game, review)
    keepers = [seat.owner or record.owner for seat in record.seats]
    corrected, looks = correct(store, game, review, keys, keepers)
    place = {"match_id": record.id, "game": number, "played": _played(store, record, number)}
    found = (
        performance_writing(record, place, corrected),
        decision_writing(record, place, corrected, looks),
    )
    text = stored.codec().dump_json(review)
    reviews.save(store, record, number, _maker(), text, keys.values(), found)


def mark_reviewed(store: Store, record: StoredMatch) -> None:
    """Once every game that has ended is kept."""
    reviews.mark_reviewed(store, record, stored.net())


def _played(store: Store, record: StoredMatch, number: int) -> datetime | None:
    """The day that the match was given, or else when the game ended here."""
    if (stated := dated(record)) or record.imported:
        return stated
    return reviews.time_of(store, record.id, record.actions_in_first(number)) or record.created
