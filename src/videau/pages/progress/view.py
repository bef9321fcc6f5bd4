"""PR over time, and the kinds of position that cost most. Lengths are percentages."""

import math
from typing import NamedTuple

from typing_extensions import TypedDict

from videau.coach.progress import Performance, Reviewed, costliest, periods, pooled, recent, unaided
from videau.coach.themes import THEME_NAMES
from videau.locale import Translator
from videau.pages.shared.agenda import day

_LATEST = 10
_THEMES_SHOWN = 5


class PendingView(TypedDict):
    pending: int


class RatingPoint(NamedTuple):
    x: float
    y: float
    day: str | None
    pr: str
    games: int


class RatingPlot(NamedTuple):
    """Each tick is a height and a PR."""

    ticks: list[tuple[float, int]]
    points: list[RatingPoint]


class ThemeBar(NamedTuple):
    theme: str
    name: str
    share: float
    width: float
    decisions: int
    pr: float


class ProgressView(TypedDict):
    latest: Performance | None
    overall: Performance | None
    undated: int
    plot: RatingPlot | None
    recent: int
    in_order: bool
    costs: list[ThemeBar]


def progress_view(_: Translator, reviewed: list[Reviewed]) -> ProgressView:
    games, ranked = unaided(reviewed), recent(reviewed)
    dated = [game for game in games if game.played]
    costs = costliest(game.themes for game in ranked)
    lost = sum(cost.loss for cost in costs)
    return {
        "latest": pooled(dated[-_LATEST:]) if dated else None,
        "overall": pooled(games) if len(games) > len(dated[-_LATEST:]) else None,
        "undated": len(games) - len(dated),
        "plot": _plot(_, periods(dated)) if len(dated) > 1 else None,
        "recent": len(ranked),
        "in_order": all(game.performance.played for game in ranked),
        "costs": [
            ThemeBar(
                theme=theme.value,
                name=_(THEME_NAMES[theme]),
                share=loss / lost,
                width=round(100 * loss / costs[0].loss, 1),
                decisions=decisions,
                pr=500 * loss / decisions,
            )
            for theme, decisions, loss in costs[:_THEMES_SHOWN]
        ],
    }


def _plot(_: Translator, runs: list[Performance]) -> RatingPlot:
    highest = max(run.pr for run in runs)
    tick = next((each for each in (1, 2, 5, 10, 20, 50) if highest <= 5 * each), 100)
    top = tick * max(math.ceil(highest / tick), 1)
    points = [
        RatingPoint(
            x=round(100 * place / (len(runs) - 1), 2),
            y=round(100 * (1 - run.pr / top), 2),
            day=day(_, run.played) if run.played else None,
            pr=_.number(run.pr, 1),
            games=run.games,
        )
        for place, run in enumerate(runs)
    ]
    return RatingPlot([(100 * (1 - pr / top), pr) for pr in range(0, top + 1, tick)], points)
