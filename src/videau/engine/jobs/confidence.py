"""How sure a rollout's choice is, by a test that stays true however often it is looked at.

The evidence against a tie is the Bayes factor of Student's test, with a normal prior on the gap in
standard deviations. Under a tie it is a martingale, so by Ville's inequality it ever reaches 1/p
with a chance of p at most, half of that in each direction (Lai, 1976; Wang and Ramdas, 2023).
"""

import math
from collections.abc import Sequence

from videau.engine.kernel.layout import Array

_PRIOR = 50  # in trials: the test is at its sharpest after some hundreds of them
_SWING = 2  # from a plain win to a plain loss


def confidence_in(gaps: Sequence[Array]) -> float:
    """The confidence that each of these gaps, given trial by trial, has the sign of its mean."""
    return max(1 - sum(map(_doubt, gaps)), 0)


def _doubt(gap: Array) -> float:
    trials = len(gap) + 1
    if gap.min() == gap.max():  # The dice play no part, as far as these trials show.
        return 1 / trials
    # Swings are rare and large, and the test assumes neither: count one more against the choice.
    total, squares = max(abs(float(gap.sum())) - _SWING, 0), float(gap @ gap) + _SWING**2
    weight = trials + _PRIOR
    evidence = math.log(_PRIOR / weight) - trials * math.log1p(-(total**2) / (weight * squares))
    return math.exp(-max(evidence, 0) / 2) / 2
