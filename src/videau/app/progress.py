"""A player's figures over all their games, and the drills that wait for them."""

from datetime import UTC, date, datetime
from enum import StrEnum
from typing import NamedTuple

from videau.app.allowance import Allowance
from videau.app.backlog import Pending
from videau.app.drills import Agenda, upcoming
from videau.app.reviews import Reviews
from videau.app.season import PAGE_SIZE, Collection
from videau.coach import progress
from videau.coach.progress import RECENT_GAMES, Performance, Ratings, ThemeCost, Trend, Yardstick
from videau.records import Summary
from videau.store import Store, catalogue, claims, performances
from videau.store.performances import Grouping

_LATEST = 10
_MOST_RANKED = 1000
_NAMES_GUESSED = 2


class Breakdown(StrEnum):
    MATCH = "match"
    OPPONENT = "opponent"
    EVENT = "event"
    MONTH = "month"
    QUARTER = "quarter"
    YEAR = "year"


_MONTHS = {Breakdown.MONTH: 1, Breakdown.QUARTER: 3, Breakdown.YEAR: 12}


class PeriodRow(NamedTuple):
    first: date
    last: date
    ratings: Ratings


class MatchesRow(NamedTuple):
    """`sample` is one of its `matches`, and so has their opponent or their event."""

    sample: Summary
    matches: int
    ratings: Ratings


class BreakdownPage(NamedTuple):
    by: Breakdown
    rows: list[PeriodRow] | list[MatchesRow]
    total: int


class Costs(NamedTuple):
    """Over so many `games`, which are known to be the last ones if `in_order`."""

    themes: list[ThemeCost]
    games: int
    in_order: bool


class ProgressReport(NamedTuple):
    """Ratings leave out the games with help. `guesses` are the likeliest names of a stranger."""

    collection: Collection
    guesses: list[str]
    overall: Ratings | None
    latest: Ratings | None
    undated: int
    runs: list[Ratings]
    trend: Trend | None
    breakdown: BreakdownPage | None
    costs: Costs
    agenda: Agenda


class ProgressReports:
    def __init__(self, store: Store, reviewing: Reviews) -> None:
        self._store, self._reviews = store, reviewing

    async def of(
        self, visitor: str, allowance: Allowance, by: Breakdown | None = None, page: int = 1
    ) -> tuple[ProgressReport, Pending]:
        """By default a season is broken down by match, and a few games not at all."""
        return await self._reviews.caught_up(
            visitor, allowance, lambda: _report(self._store, visitor, by, page)
        )


def games(store: Store, visitor: str) -> list[Performance]:
    """Those without help, and with a decision to rate: the undated, then from the oldest."""
    return [Performance(*figures) for figures in performances.games(store, visitor)]


def _report(store: Store, visitor: str, by: Breakdown | None, page: int) -> ProgressReport:
    collection, unaided = Collection.of(store, visitor), games(store, visitor)
    dated, yardstick = [game for game in unaided if game.played], Yardstick.of(unaided)
    names = claims.imported_names(store, visitor) if collection.is_a_strangers else {}
    by = by or (Breakdown.MATCH if collection.is_a_season else None)

    def rated(some: list[Performance]) -> Ratings | None:
        return yardstick.rated(progress.pooled(some)) if some else None

    return ProgressReport(
        collection=collection,
        guesses=list(names)[:_NAMES_GUESSED],
        overall=rated(unaided),
        latest=rated(dated[-_LATEST:]),
        undated=len(unaided) - len(dated),
        runs=list(map(yardstick.rated, progress.runs(dated))),
        trend=progress.trend(dated, yardstick),
        breakdown=_breakdown(store, visitor, by, page, dated, yardstick)
        if by and unaided
        else None,
        costs=_costs(store, visitor),
        agenda=upcoming(store, visitor, datetime.now(UTC))[0],
    )


def _breakdown(
    store: Store,
    visitor: str,
    by: Breakdown,
    page: int,
    dated: list[Performance],
    yardstick: Yardstick,
) -> BreakdownPage:
    skip = (page - 1) * PAGE_SIZE
    if by in _MONTHS:
        periods = progress.periods(dated, _MONTHS[by])[::-1]
        shown = periods[skip : skip + PAGE_SIZE]
        rows = [PeriodRow(first, last, yardstick.rated(some)) for first, last, some in shown]
        return BreakdownPage(by, rows, len(periods))
    groups, total = performances.grouped(store, visitor, Grouping(by), PAGE_SIZE, skip)
    samples = catalogue.named(store, [group.match_id for group in groups])
    named = [
        MatchesRow(sample, group.matches, yardstick.rated(Performance(*group.figures)))
        for sample, group in zip(samples, groups, strict=True)
    ]
    return BreakdownPage(by, named, total)


def _costs(store: Store, visitor: str) -> Costs:
    """Over the latest dated games. While those are too few, the undated count as well."""
    rows = performances.latest(store, visitor, RECENT_GAMES)
    if len(rows) == RECENT_GAMES and rows[-1]["played"] is None:
        rows = performances.latest(store, visitor, _MOST_RANKED)
    themes = progress.costliest(row["themes"] for row in rows)
    return Costs(themes, len(rows), all(row["played"] for row in rows))
