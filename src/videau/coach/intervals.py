"""How far a PR may be from the player's true level, by chance alone.

A PR is mostly a few large errors, which come in bunches within a game. So the normal law fits
badly, and a match shows too little of its own spread: with no cube error, it shows none. Here a
total loss is taken as a count of errors of one size, with the skewed interval of a Poisson count
(Byar's formula). That size is the variance of a game's loss over its mean, measured on all the
player's games, which takes in both the large errors and their bunching.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

_Z = 1.96
_BUNCHED = 0.5  # The usual size grows by this share of the mean loss in a game.
_USUAL_WEIGHT = 8  # The usual size counts for this many of the player's own errors.


class Sample(NamedTuple):
    decisions: int
    loss: float


class Rating(NamedTuple):
    """A PR with its 95% interval."""

    pr: float
    low: float
    high: float


class Noise(NamedTuple):
    """`z` is Student's, so it is wider while `size` rests on few games."""

    size: float
    z: float

    @classmethod
    def of(cls, games: Sequence[tuple[int, float]], least: float) -> Noise:
        """From each game's decisions and loss. `least` is the size to expect of a fine player."""
        decisions, loss = sum(count for count, _ in games), sum(lost for _, lost in games)
        squares = sum(count * count for count, _ in games)
        usual = least + _BUNCHED * loss / max(len(games), 1)
        size, weight = usual, 0.0
        if loss > 0 and squares < decisions**2:
            spread = sum((lost - loss * count / decisions) ** 2 for count, lost in games)
            own = spread / loss / (1 - squares / decisions**2)
            weight = min(decisions**2 / squares - 1, loss / usual)
            size = (weight * own + _USUAL_WEIGHT * usual) / (weight + _USUAL_WEIGHT)
        freedom = (weight + _USUAL_WEIGHT) / 3  # Heavy tails make a variance slow to learn.
        return cls(size, _Z + (_Z**3 + _Z) / (4 * freedom))

    def rating(self, sample: Sample) -> Rating | None:
        """None without a decision."""
        if not sample.decisions:
            return None
        errors, scale = max(sample.loss, 0) / self.size, 500 * self.size / sample.decisions
        low, high = _quantile(errors, -self.z), _quantile(errors + 1, self.z)
        return Rating(scale * errors, scale * low, scale * high)

    def gap(self, one: Sample, other: Sample) -> int:
        """1 or -1 if the first PR is higher or lower by more than chance gives, and otherwise 0."""
        variance = self.size * (one.loss + other.loss) / (one.decisions * other.decisions)
        difference = one.loss / one.decisions - other.loss / other.decisions
        return (1 if difference > 0 else -1) * (difference**2 > self.z**2 * variance)


def _quantile(shape: float, z: float) -> float:
    """Of the gamma law, whose cube root is close to normal."""
    root = 1 - 1 / (9 * shape) + z / (3 * math.sqrt(shape)) if shape else 0
    return shape * max(root, 0) ** 3
