"""A player's figures over many games."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from videau.coach.review import GameReview
from videau.coach.themes import theme
from videau.records import Theme
from videau.rules import Game, Side

RECENT_GAMES = 100
_MOST_PERIODS = 24


class Performance(NamedTuple):
    """One side's play in a game, or in a run of games that ended at `played`.

    An imported match may have no date.
    """

    played: datetime | None
    decisions: int
    loss: float
    games: int = 1

    @property
    def pr(self) -> float:
        return 500 * self.loss / self.decisions


class Reviewed(NamedTuple):
    """A game as Progress knows it. `themes` is what `by_theme` gave."""

    performance: Performance
    helped: bool
    themes: Mapping[str, Sequence[float]]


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


def unaided(games: Iterable[Reviewed]) -> list[Performance]:
    """Those without a hint or a take-back, and with a decision to rate."""
    return [game.performance for game in games if not game.helped and game.performance.decisions]


def recent(games: Sequence[Reviewed]) -> Sequence[Reviewed]:
    """The latest dated games. While those are too few it is all of them, dated or not."""
    dated = [game for game in games if game.performance.played]
    return dated[-RECENT_GAMES:] if len(dated) >= RECENT_GAMES else games


def pooled(games: Sequence[Performance]) -> Performance:
    decisions, loss = sum(game.decisions for game in games), sum(game.loss for game in games)
    return Performance(games[-1].played, decisions, loss, len(games))


def periods(games: Sequence[Performance]) -> list[Performance]:
    """The games, oldest first, in runs of about equal length: few enough to plot."""
    count = min(len(games), _MOST_PERIODS)
    cuts = [len(games) * part // max(count, 1) for part in range(count + 1)]
    return [pooled(games[first:last]) for first, last in pairwise(cuts)]
