"""A player's figures over many games."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from videau.coach.intervals import Noise, Rating, Sample
from videau.coach.review import GameReview
from videau.coach.themes import theme
from videau.records import Theme
from videau.rules import Game, Side

RECENT_GAMES = 100
LATEST_GAMES = 10
"""How many make "your last games", for Progress and for the advice to move up a level."""
_MOST_RUNS = 12
_FEWEST_COMPARED = 10


class Performance(NamedTuple):
    """One side's play in a game, or in some games of which the last was `played`.

    An imported match may have no date. A game that awaits a new review may count in `decisions`
    and `loss` alone, and not yet for the checkers or the cube.
    """

    played: datetime | None
    decisions: int
    loss: float
    checker_decisions: int = 0
    checker_loss: float = 0
    cube_decisions: int = 0
    cube_loss: float = 0
    games: int = 1

    @property
    def whole(self) -> Sample:
        return Sample(self.decisions, self.loss)


class Ratings(NamedTuple):
    """Each is None without a decision of its kind."""

    played: datetime | None
    games: int
    whole: Rating | None
    checkers: Rating | None
    cube: Rating | None


class Yardstick(NamedTuple):
    """How much one player's losses vary from game to game."""

    whole: Noise
    checkers: Noise
    cube: Noise

    @classmethod
    def of(cls, games: Sequence[Performance]) -> Yardstick:
        return cls(
            Noise.of([(game.decisions, game.loss) for game in games], least=0.2),
            Noise.of([(game.checker_decisions, game.checker_loss) for game in games], least=0.15),
            Noise.of([(game.cube_decisions, game.cube_loss) for game in games], least=0.35),
        )

    def rated(self, some: Performance) -> Ratings:
        return Ratings(
            some.played,
            some.games,
            self.whole.rating(some.whole),
            self.checkers.rating(Sample(some.checker_decisions, some.checker_loss)),
            self.cube.rating(Sample(some.cube_decisions, some.cube_loss)),
        )


class Trend(NamedTuple):
    """`change` is -1 or 1 if the PR of the `latest` games has surely fallen or risen, or else 0."""

    latest: int
    earlier: int
    change: int


class ThemeCost(NamedTuple):
    theme: Theme
    decisions: int
    loss: float


def by_theme(game: Game, review: GameReview, side: Side) -> dict[str, tuple[int, float]]:
    """The decisions made, and the equity lost, in each kind of position."""
    history, losses = game.history, defaultdict(list)
    for step in review.steps:
        if step.side is side and step.verdict.counted:
            losses[theme(history[step.number].before).value].append(step.verdict.loss)
    return {name: (len(each), round(sum(each), 6)) for name, each in losses.items()}


def costliest(games: Iterable[Mapping[str, Sequence[float]]]) -> list[ThemeCost]:
    """Adds up `by_theme` over some games."""
    decisions, losses = Counter[str](), defaultdict[str, float](float)
    for game in games:
        for kind, (count, loss) in game.items():
            decisions[kind] += int(count)
            losses[kind] += loss
    costs = (ThemeCost(kind, decisions[kind], losses[kind]) for kind in Theme if losses[kind])
    return sorted(costs, key=lambda cost: -cost.loss)


def pooled(games: Sequence[Performance]) -> Performance:
    played, *figures = zip(*games, strict=True)
    return Performance(played[-1], *map(sum, figures))


def runs(games: Sequence[Performance]) -> list[Performance]:
    """The games, oldest first, in runs of about equal length: few enough to plot."""
    count = min(len(games), _MOST_RUNS)
    cuts = [len(games) * part // max(count, 1) for part in range(count + 1)]
    return [pooled(games[first:last]) for first, last in pairwise(cuts)]


def periods(games: Iterable[Performance], months: int) -> list[tuple[date, date, Performance]]:
    """The first and last day of each period that has a game, on this machine's clock.

    The games come oldest first, and so do the periods.
    """
    found: list[tuple[date, date, list[Performance]]] = []
    end = None
    for game in games:
        if game.played is None:
            continue
        if end is None or game.played >= end:
            day = game.played.astimezone()
            first = date(day.year, day.month - (day.month - 1) % months, 1)
            after = (first + timedelta(days=31 * months)).replace(day=1)
            end = datetime(after.year, after.month, 1).astimezone()
            found.append((first, after - timedelta(days=1), []))
        found[-1][2].append(game)
    return [(first, last, pooled(some)) for first, last, some in found]


def trend(games: Sequence[Performance], yardstick: Yardstick) -> Trend | None:
    """The latest games against all before them. None while they are too few to tell."""
    count = min(len(games) // 2, RECENT_GAMES)
    if count < _FEWEST_COMPARED:
        return None
    change = yardstick.whole.gap(pooled(games[-count:]).whole, pooled(games[:-count]).whole)
    return Trend(count, len(games) - count, change)
