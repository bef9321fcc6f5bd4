"""A player's figures over all their games, and the drills that wait for them."""

from collections import defaultdict
from datetime import UTC, date, datetime
from enum import StrEnum
from typing import NamedTuple

from videau.app.allowance import Allowance
from videau.app.backlog import Pending
from videau.app.drills import Agenda, upcoming
from videau.app.reviews import Reviews
from videau.app.season import PAGE_SIZE, Collection
from videau.coach import progress
from videau.coach.progress import (
    LATEST_GAMES,
    RECENT_GAMES,
    Performance,
    Ratings,
    ThemeCost,
    Trend,
    Yardstick,
    pooled,
)
from videau.records import Summary
from videau.store import Store, catalogue, claims, performances
from videau.store.performances import Grouping, OwnGame

_MOST_RANKED = 1000
_NAMES_GUESSED = 2


class Breakdown(StrEnum):
    MATCH = "match"
    OPPONENT = "opponent"
    EVENT = "event"
    MONTH = "month"
    QUARTER = "quarter"
    YEAR = "year"


_GROUPINGS: dict[Breakdown | None, Grouping] = {
    Breakdown.OPPONENT: Grouping.OPPONENT,
    Breakdown.EVENT: Grouping.EVENT,
}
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


def unaided(own: list[OwnGame]) -> list[tuple[OwnGame, Performance]]:
    """The games without help, and with a decision to rate."""
    return [
        (game, Performance(game.played, *game.figures))
        for game in own
        if game.figures[0] and not game.helped
    ]


def _report(store: Store, visitor: str, by: Breakdown | None, page: int) -> ProgressReport:
    collection = Collection.of(store, visitor)
    names = claims.imported_names(store, visitor) if collection.is_a_strangers else {}
    by = by or (Breakdown.MATCH if collection.is_a_season else None)
    own = performances.games(store, visitor, _GROUPINGS.get(by, Grouping.MATCH))
    rated = unaided(own)
    every = [performance for _, performance in rated]
    dated, yardstick = [game for game in every if game.played], Yardstick.of(every)
    shown = slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)
    breakdown = None
    if by and rated:
        breakdown = (
            _by_period(by, dated, yardstick, shown)
            if by in _MONTHS
            else _by_group(store, by, rated, yardstick, shown)
        )
    return ProgressReport(
        collection=collection,
        guesses=list(names)[:_NAMES_GUESSED],
        overall=yardstick.rated(pooled(every)) if every else None,
        latest=yardstick.rated(pooled(dated[-LATEST_GAMES:])) if dated else None,
        undated=len(every) - len(dated),
        runs=list(map(yardstick.rated, progress.runs(dated))),
        trend=progress.trend(dated, yardstick),
        breakdown=breakdown,
        costs=_costs(store, visitor, own),
        agenda=upcoming(store, visitor, datetime.now(UTC))[0],
    )


def _by_period(
    by: Breakdown, dated: list[Performance], yardstick: Yardstick, shown: slice
) -> BreakdownPage:
    periods = progress.periods(dated, _MONTHS[by])[::-1]
    rows = [PeriodRow(first, last, yardstick.rated(some)) for first, last, some in periods[shown]]
    return BreakdownPage(by, rows, len(periods))


def _by_group(
    store: Store,
    by: Breakdown,
    rated: list[tuple[OwnGame, Performance]],
    yardstick: Yardstick,
    shown: slice,
) -> BreakdownPage:
    """The latest first, but opponents by their number of games."""
    grouped = defaultdict(list)
    for each in reversed(rated):
        grouped[each[0].group].append(each)
    groups = list(grouped.values())
    if by is Breakdown.OPPONENT:
        groups.sort(key=len, reverse=True)
    samples = catalogue.named(store, [group[0][0].match_id for group in groups[shown]])
    rows = [
        MatchesRow(
            sample,
            len({game.match_id for game, _ in group}),
            yardstick.rated(pooled([performance for _, performance in reversed(group)])),
        )
        for sample, group in zip(samples, groups[shown], strict=True)
    ]
    return BreakdownPage(by, rows, len(groups))


def _costs(store: Store, visitor: str, own: list[OwnGame]) -> Costs:
    """Over the latest dated games. While those are too few, the undated count as well."""
    decided = [game for game in own if game.figures[0]]
    ranked = decided[-RECENT_GAMES:]
    if ranked and ranked[0].played is None:
        ranked = decided[-_MOST_RANKED:]
    themes = performances.themes(store, visitor, ranked)
    return Costs(progress.costliest(themes), len(themes), all(game.played for game in ranked))
