"""A player's figures over many games."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from videau.coach.review import GameReview
from videau.coach.themes import Theme, theme
from videau.rules import Game, Side

RECENT_GAMES = 100
_MOST_PERIODS = 24


class Performance(NamedTuple):
    """One side's play in a game, or in a run of games that ended at `played`."""

    played: datetime
    decisions: int
    loss: float
    games: int = 1

    @property
    def pr(self) -> float:
        return 500 * self.loss / self.decisions


class Cost(NamedTuple):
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


def costliest(games: Iterable[Mapping[str, Sequence[float]]]) -> list[Cost]:
    """Adds up `by_theme` over some games."""
    totals = {each: Cost(each, 0, 0.0) for each in Theme}
    for game in games:
        for kind, cost in totals.items():
            decisions, loss = game.get(kind, (0, 0))
            totals[kind] = Cost(kind, cost.decisions + int(decisions), cost.loss + loss)
    return sorted((cost for cost in totals.values() if cost.loss), key=lambda cost: -cost.loss)


def pooled(games: Sequence[Performance]) -> Performance:
    decisions, loss = sum(game.decisions for game in games), sum(game.loss for game in games)
    return Performance(games[-1].played, decisions, loss, len(games))


def periods(games: Sequence[Performance]) -> list[Performance]:
    """The games, oldest first, in runs of about equal length: few enough to plot."""
    count = min(len(games), _MOST_PERIODS)
    cuts = [len(games) * part // max(count, 1) for part in range(count + 1)]
    return [pooled(games[first:last]) for first, last in pairwise(cuts)]
