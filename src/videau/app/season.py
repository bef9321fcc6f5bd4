"""A visitor's matches as a season: searched and sorted, with their figures, and put right."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, date, datetime
from typing import NamedTuple

from videau.app import edits, work
from videau.app.allowance import Allowance
from videau.app.backlog import Pending
from videau.app.reviews import Reviews
from videau.app.table import Refusal, TableError, Tables, review_waits
from videau.formats.record import clean_text
from videau.locale import N_
from videau.records import DETAILS, StoredMatch, Summary
from videau.rules import Side, VideauError
from videau.store import ConflictError, Store, catalogue, claims, keys, particulars, performances
from videau.store.catalogue import MatchKind, MatchOrder, MatchQuery, MatchResult
from videau.store.performances import SideFigures

__all__ = ["MatchKind", "MatchOrder", "MatchQuery", "MatchResult", "SideFigures"]

PAGE_SIZE = 25
_FEW = 5  # matches, which are taken in at a glance
_RACES = 3

_SHARED = N_("A match by link belongs to both its players, so it cannot be edited.")


class NoSuchDayError(VideauError):
    def __init__(self) -> None:
        super().__init__(N_("The date must be a day between 1971 and today."))


class Collection(NamedTuple):
    """How many matches a visitor has. In the `unclaimed` imports, no player is known to be them."""

    matches: int
    imported: int
    unclaimed: int

    @classmethod
    def of(cls, store: Store, visitor: str) -> Collection:
        return cls(store.count(visitor), *claims.count_imported(store, visitor))

    @property
    def is_large(self) -> bool:
        return self.matches > _FEW

    @property
    def is_a_strangers(self) -> bool:
        """Whether the visitor has imported matches, and has yet to say who they are in any."""
        return 0 < self.imported == self.unclaimed

    @property
    def is_a_season(self) -> bool:
        """Until it is, the screens are a beginner's."""
        return self.is_large or self.imported > 0


class MatchShelf(NamedTuple):
    """One page of the `fitting` matches. `figures` are by match and side."""

    matches: list[Summary]
    fitting: int
    figures: Mapping[tuple[str, int], SideFigures]
    collection: Collection
    pending: Pending


class Particulars(NamedTuple):
    """What can be edited. `own` is the visitor's side in an imported match."""

    names: tuple[str, str]
    details: Mapping[str, str]
    own: Side | None


class Season:
    def __init__(self, tables: Tables, reviewing: Reviews) -> None:
        self._tables, self._store, self._reviews = tables, tables.store, reviewing

    async def shelf(
        self, visitor: str, allowance: Allowance, query: MatchQuery, page: int, *, asked: bool
    ) -> MatchShelf:
        """A beginner gets no figures, and sets no review going, unless they `asked`."""
        store = self._store
        collection = await work.blocking(Collection.of, store, visitor)
        skip = (page - 1) * PAGE_SIZE
        found, count = await work.blocking(catalogue.find, store, visitor, query, PAGE_SIZE, skip)
        if not (asked or collection.is_a_season):
            return MatchShelf(found, count, {}, collection, Pending())
        ids = [each.id for each in found if not review_waits(each)]
        # Asked first, so that a review that ends in between is either shown or still awaited.
        pending = await self._reviews.backlog.catch_up(visitor, allowance)
        figures = await work.blocking(performances.of_matches, store, ids)
        return MatchShelf(found, count, figures, collection, pending)

    async def choices(self, visitor: str) -> tuple[list[str], list[str]]:
        """The opponents and the events to choose among."""
        store = self._store
        return await work.blocking(
            lambda: (catalogue.opponents(store, visitor), catalogue.events(store, visitor))
        )

    async def editable(self, visitor: str, match_id: str) -> StoredMatch:
        record = (await self._tables.get(match_id, visitor)).record
        if record.by_link:
            raise VideauError(_SHARED)
        return record

    async def edit(self, visitor: str, match_id: str, wanted: Particulars) -> None:
        """Only an imported match changes sides, and the computer keeps its name."""
        for _ in range(_RACES):  # The computer may be playing in it.
            record = await self.editable(visitor, match_id)
            with suppress(ConflictError):
                changed = _with_particulars(record, visitor, wanted)
                await work.blocking(particulars.save, self._store, record, changed)
                return await self._tables.catch_up(match_id)
        raise TableError(Refusal.STALE)


def particulars_of(record: StoredMatch) -> Particulars:
    """A date that is no day, such as `2024` alone, is given as none."""
    white, black = record.seats
    day = keys.dated(record) or (None if record.imported else record.created.astimezone())
    details = {name: record.details.get(name, "") for name in DETAILS}
    own = next((side for side in Side if record.imported and record.seats[side].owner), None)
    return Particulars(
        (white.name, black.name), details | {"date": f"{day:%Y-%m-%d}" if day else ""}, own
    )


def _with_particulars(record: StoredMatch, visitor: str, wanted: Particulars) -> StoredMatch:
    held = particulars_of(record).details
    typed = {name: clean_text(wanted.details.get(name, "")) for name in DETAILS}
    changes = {name: text for name, text in typed.items() if text != held[name]}
    if changes.get("date"):
        changes["date"] = _day(changes["date"]).isoformat()
    if record.imported:
        for side in Side:
            record = record.with_seat(side, owner=visitor if side is wanted.own else None)
    people = (side for side in Side if record.seats[side].level is None)
    names = {side: clean_text(wanted.names[side]) for side in people}
    return edits.edited(
        record, names, {**held, **record.details, **changes} if changes else record.details
    )


def _day(text: str) -> date:
    if len(text) > 10 or (noon := keys.stated_day({"date": text}, datetime.now(UTC))) is None:
        raise NoSuchDayError
    return noon.date()
