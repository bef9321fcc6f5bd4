"""PR over time, and the kinds of position that cost most. Lengths are percentages."""

import math
from typing import NamedTuple

from videau.app.progress import ProgressReport
from videau.coach.intervals import Rating
from videau.coach.progress import Ratings, Trend
from videau.coach.themes import THEME_NAMES
from videau.locale import N_, Translator
from videau.pages.shared.agenda import day

_THEMES_SHOWN = 5
_TRENDS = {
    -1: N_(
        "You played better in your last {latest} games than in the {earlier} before, "
        "by more than chance explains."
    ),
    0: N_(
        "No clear trend: the gap between your last {latest} games and the {earlier} before "
        "could be chance."
    ),
    1: N_(
        "You played worse in your last {latest} games than in the {earlier} before, "
        "by more than chance explains."
    ),
}


class RatingPoint(NamedTuple):
    """Its interval runs from `bottom` to `top`."""

    x: float
    y: float
    bottom: float
    top: float
    day: str | None
    rating: Rating
    games: int


class RatingPlot(NamedTuple):
    """Each tick is a height and a PR. `mean` is the height of the overall PR."""

    ticks: list[tuple[float, int]]
    points: list[RatingPoint]
    mean: float
    trend: str


class ThemeBar(NamedTuple):
    theme: str
    name: str
    share: float
    width: float
    decisions: int
    pr: float


def progress_view(_: Translator, report: ProgressReport) -> dict[str, object]:
    costs, overall = report.costs.themes, report.overall and report.overall.whole
    lost = sum(cost.loss for cost in costs)
    return {
        "plot": _plot(_, report.runs, overall, report.trend)
        if overall and report.runs[1:]
        else None,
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


def _plot(_: Translator, runs: list[Ratings], overall: Rating, trend: Trend | None) -> RatingPlot:
    """No line joins the points, for the eye would take any slope as a trend."""
    rated = [(run, run.whole) for run in runs if run.whole]
    highest = max(overall.pr, *(min(each.high, 3 * max(each.pr, overall.pr)) for _, each in rated))
    tick = next((each for each in (1, 2, 5, 10, 20, 50, 100) if highest <= 5 * each), 500)
    top = tick * max(math.ceil(highest / tick), 1)

    def height(pr: float) -> float:
        return round(100 * max(1 - pr / top, 0), 2)

    points = [
        RatingPoint(
            x=round(100 * (place + 0.5) / len(rated), 2),
            y=height(rating.pr),
            bottom=height(rating.low),
            top=height(rating.high),
            day=day(_, run.played) if run.played else None,
            rating=rating,
            games=run.games,
        )
        for place, (run, rating) in enumerate(rated)
    ]
    told = _("It is too early to see a trend.")
    if trend:
        told = _(_TRENDS[trend.change], latest=trend.latest, earlier=trend.earlier)
    ticks = [(height(pr), pr) for pr in range(0, top + 1, tick)]
    return RatingPlot(ticks, points, height(overall.pr), told)
