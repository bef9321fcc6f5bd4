"""How the weaker levels go wrong: as people do, by overlooking a play or misweighing its features.

`haze` is how much equity one blot, point or hit may seem to be worth beyond the truth.
"""

import random
from collections.abc import Sequence

from videau.engine.results import Candidate, Chances, CubeDecision, cube_decision
from videau.rules import Position, Stakes

_WORST_IN_HAZES, _WORST = 4.0, 0.35  # no play is chosen that loses more than either
_RIVALS = 12
_OVERLOOKED_A_HAZE = 3.0  # times the haze, the share of plays that do not come to mind

# What a learner tends to overrate, feature by feature of `_features`: safety, points and running.
_LEANINGS = (-0.4, 0.2, 0.2, 0.0, 0.2, 0.0, -0.2, 0.0)


def _features(position: Position) -> tuple[int, ...]:
    mine = position.mover
    return (
        mine[1:25].count(1),  # blots
        sum(count > 1 for count in mine[1:7]),  # home points
        sum(count > 1 for count in mine[7:13]),  # outer points
        sum(count > 1 for count in mine[18:25]),  # anchors
        position.opponent[25],  # checkers sent to the bar
        sum(mine[:7]) + mine[0],  # checkers brought home, then off
        sum(mine[19:]),  # checkers left behind
        mine[13],  # checkers on the midpoint
    )


def _buried(position: Position) -> int:
    """Spare checkers on the two lowest points, where even a learner sees that they are wasted."""
    return sum(max(count - 2, 0) for count in position.mover[1:3])


def _still_open(chances: Chances) -> float:
    """From 1 in an even game to 0 in a settled one, where a wrong play would only look silly."""
    return float((4 * chances.win * (1 - chances.win)) ** 0.5)


def misjudged_play(ranked: Sequence[Candidate], haze: float, mood: random.Random) -> Candidate:
    best = ranked[0]
    if not haze:
        return best
    openness = _still_open(best.chances)
    worst = min(_WORST_IN_HAZES * haze, _WORST) * openness
    errors = [mood.gauss(leaning, 1) * haze * openness for leaning in _LEANINGS]

    def seeming(candidate: Candidate) -> float:
        features = _features(candidate.result)
        return candidate.equity + sum(a * b for a, b in zip(errors, features, strict=True))

    rivals = [each for each in ranked[:_RIVALS] if best.equity - each.equity <= worst]
    rivals = [each for each in rivals if _buried(each.result) <= _buried(best.result)]
    seen = [each for each in rivals if mood.random() > _OVERLOOKED_A_HAZE * haze]
    return max(seen or rivals, key=seeming)


def misjudged_cube(
    cube: CubeDecision, stakes: Stakes, haze: float, mood: random.Random
) -> CubeDecision:
    """The decision of someone who is a little wrong about who is ahead."""
    error = max(-2, min(mood.gauss(0, 1), 2)) * haze * _still_open(cube.chances)
    no_double = min(cube.no_double + error, max(cube.no_double, cube.pass_))
    return cube_decision(no_double, cube.take + 2 * error, cube.chances, stakes)
