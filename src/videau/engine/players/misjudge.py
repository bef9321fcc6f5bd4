"""How the weaker levels go wrong: as people do, by overlooking a play or misweighing its features.

`haze` is how much equity one blot, point or hit may seem to be worth beyond the truth.
"""

import random
from collections.abc import Sequence
from typing import Any

import numpy as np

from videau.engine.kernel.layout import Array
from videau.engine.results import Candidate, CubeDecision, cube_decision
from videau.rules import Stakes

_WORST_IN_HAZES, _WORST = 4.0, 0.35  # no play is chosen that loses more than either
RIVALS = 12
_OVERLOOKED_A_HAZE = 3.0  # times the haze, the share of plays that do not come to mind

# What a learner tends to overrate, feature by feature of `_features`: safety, points and running.
_LEANINGS = (-0.4, 0.2, 0.2, 0.0, 0.2, 0.0, -0.2, 0.0)
FEATURES = len(_LEANINGS)


def _features(positions: Array) -> Array:
    mine = positions[..., 0, :]
    counts = (
        mine[..., 1:25] == 1,  # blots
        mine[..., 1:7] > 1,  # home points
        mine[..., 7:13] > 1,  # outer points
        mine[..., 18:25] > 1,  # anchors
        positions[..., 1, 25:],  # checkers sent to the bar
        mine[..., [0, *range(7)]],  # checkers brought home, then off
        mine[..., 19:],  # checkers left behind
        mine[..., 13:14],  # checkers on the midpoint
    )
    return np.stack([np.einsum("...i->...", each.view(np.int8)) for each in counts], axis=-1)


def _still_open(win: Any) -> Any:
    """From 1 in an even game to 0 in a settled one, where a wrong play would only look silly."""
    return (4 * win * (1 - win)) ** 0.5


def worst_loss(haze: float) -> float:
    return min(_WORST_IN_HAZES * haze, _WORST)


def misjudged_plays(
    results: Array, equities: Array, wins: Array, haze: float, errors: Array, draws: Array
) -> Array:
    """Which of its rival plays each row chooses.

    A row of `results` and `equities` has them in order, as the mover sees them; `wins` is the
    chance after the first. `errors` has a normal number for each feature, and `draws` a uniform
    one for each play.
    """
    openness = _still_open(wins)[:, None]
    worst = worst_loss(haze) * openness
    weights = (errors + _LEANINGS) * haze * openness
    seeming = equities + np.einsum("rpf,rf->rp", _features(results), weights)
    # Even a learner sees that spare checkers on the two lowest points are wasted.
    buried = np.maximum(results[:, :, 0, 1], 2) + np.maximum(results[:, :, 0, 2], 2)
    rivals = (equities[:, :1] - equities <= worst) & (buried <= buried[:, :1])
    seen = rivals & (draws > _OVERLOOKED_A_HAZE * haze)
    chosen: Array = np.where(seen | (rivals & ~seen.any(1)[:, None]), seeming, -np.inf).argmax(1)
    return chosen


def misjudged_play(ranked: Sequence[Candidate], haze: float, mood: random.Random) -> Candidate:
    rivals = ranked[:RIVALS]
    results = [(result.mover, result.opponent) for result in (each.result for each in rivals)]
    (chosen,) = misjudged_plays(
        np.array([results], np.int8),
        np.array([[each.equity for each in rivals]]),
        np.array([rivals[0].chances.win]),
        haze,
        np.array([[mood.gauss(0, 1) for _ in range(FEATURES)]]),
        np.array([[mood.random() for _ in rivals]]),
    )
    return rivals[int(chosen)]


def misjudged_cube(
    cube: CubeDecision, stakes: Stakes, haze: float, mood: random.Random
) -> CubeDecision:
    """The decision of someone who is a little wrong about who is ahead."""
    error = max(-2, min(mood.gauss(0, 1), 2)) * haze * _still_open(cube.chances.win)
    no_double = min(cube.no_double + error, max(cube.no_double, cube.pass_))
    return cube_decision(no_double, cube.take + 2 * error, cube.chances, stakes)
