"""PR by match, opponent, event or period, each with its interval. Lengths are percentages."""

from typing import NamedTuple
from urllib.parse import urlencode

from babel.dates import format_date

from videau.app.names import isolated, level_name, players_line
from videau.app.progress import Breakdown, MatchesRow, PeriodRow, ProgressReport
from videau.coach.intervals import Rating
from videau.coach.progress import Ratings
from videau.locale import N_, Translator
from videau.pages.shared.agenda import day
from videau.records import computer_name

BREAKDOWNS = {
    Breakdown.MATCH: N_("By match"),
    Breakdown.OPPONENT: N_("By opponent"),
    Breakdown.EVENT: N_("By event"),
    Breakdown.MONTH: N_("By month"),
    Breakdown.QUARTER: N_("By quarter"),
    Breakdown.YEAR: N_("By year"),
}
_PERIODS = {Breakdown.MONTH: "LLLL y", Breakdown.QUARTER: "QQQ y", Breakdown.YEAR: "y"}
_WIDEST = 3  # times the overall PR: one wild match must not squeeze the other bars


class RangeBar(NamedTuple):
    """On its column's scale. `mean` is the place of the overall PR."""

    rating: Rating
    low: float
    at: float
    high: float
    mean: float


class Heading(NamedTuple):
    """`link` leads to the row's matches, and `search` to its errors."""

    name: str
    note: str = ""
    link: str = ""
    search: str = ""


class RatedRow(NamedTuple):
    """The `bars` are for all decisions, the checkers and the cube."""

    heading: Heading
    games: int
    bars: list[RangeBar | None]


def breakdown_view(_: Translator, report: ProgressReport, visitor: str) -> list[RatedRow]:
    """The first row is for all the games."""
    if not (report.breakdown and report.overall):
        return []
    by, overall = report.breakdown.by, report.overall
    headed = [(Heading(_("All your games")), overall)]
    for row in report.breakdown.rows:
        heading = _period(_, by, row) if isinstance(row, PeriodRow) else _group(_, by, row, visitor)
        headed.append((heading, row.ratings))
    columns = [
        _bars(list(column)) for column in zip(*(_parts(each) for _, each in headed), strict=True)
    ]
    return [
        RatedRow(heading, ratings.games, bars)
        for (heading, ratings), *bars in zip(headed, *columns, strict=True)
    ]


def _parts(ratings: Ratings) -> tuple[Rating | None, ...]:
    return ratings.whole, ratings.checkers, ratings.cube


def _bars(column: list[Rating | None]) -> list[RangeBar | None]:
    if (overall := column[0]) is None:
        return [None] * len(column)
    highest = max(each.high for each in column if each)
    scale = max(min(highest, _WIDEST * overall.pr), overall.high)

    def bar(rating: Rating) -> RangeBar:
        places = (rating.low, rating.pr, rating.high, overall.pr)
        return RangeBar(rating, *(round(100 * min(pr / scale, 1), 1) for pr in places))

    return [each and bar(each) for each in column]


def _linked(name: str, note: str, **filters: object) -> Heading:
    query = urlencode(filters)
    return Heading(name, note, f"/matches?{query}&sort=newest", f"/search?{query}&loss=error")


def _period(_: Translator, by: Breakdown, row: PeriodRow) -> Heading:
    name = format_date(row.first, _PERIODS[by], locale=_.language)
    return _linked(name[0].upper() + name[1:], "", **{"from": row.first, "to": row.last})


def _group(_: Translator, by: Breakdown, row: MatchesRow, visitor: str) -> Heading:
    match, event = row.sample, row.sample.details.get("event", "")
    count = _.ngettext("{count} match", "{count} matches", row.matches)
    if match.damaged:
        return Heading(_("Damaged match"))
    if by is Breakdown.MATCH:
        played = day(_, row.ratings.played) if row.ratings.played else ""
        note = "\u00a0· ".join(filter(None, [isolated(event), played]))
        search = f"/search?match={match.id}&loss=error"
        return Heading(players_line(_, match.seats), note, f"/matches/{match.id}/review", search)
    if by is Breakdown.EVENT:
        return _linked(event, count, event=event) if event else Heading(_("No event"), count)
    other = match.seats[match.seats[0].owner == visitor]
    if other.level is not None:
        name = f"{_('The computer')}\u00a0· {level_name(_, other.level)}"
        return _linked(name, count, opponent=computer_name(other.level))
    return (
        _linked(other.name, count, opponent=other.name)
        if other.name
        else Heading(_("No name"), count)
    )
