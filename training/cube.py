"""Teaching the net the cube's efficiencies, from positions of cubeless games.

A position is valued one roll ahead under stakes drawn at random, with the cube in each state. The
efficiencies should give those equities from the chances one roll ahead. So they answer for the cube
alone, and not for the net's errors in the chances.
"""

from functools import cache

import numba
import numpy as np

from videau.engine.kernel.cube import flip, static_value, with_cube
from videau.engine.kernel.layout import (
    CENTRED,
    CHANCES,
    DOUBT,
    FROM_NET,
    ODDS,
    OUTPUTS,
    ROLLS,
    SOURCE,
    TERMS,
    VALUE,
    Array,
    Record,
    allocate,
)
from videau.engine.kernel.moves import CHANCE
from videau.engine.kernel.vector import filled, load
from videau.engine.search.terms import ladder
from videau.rules import Rules, Stakes

_SCORES = [Stakes(Rules.match(7), score=(one, two)) for one in range(6) for two in range(6)]
STAKES = [Stakes(Rules.money())] * 36 + [Stakes(Rules.classic())] * 8 + _SCORES

# A target is the start of a value, up to the cube on 2, and then the number of its stakes.
_PER_UNIT = np.array([1, 1, 1, 0.5, 0.5], np.float32)
_LANES = len(_PER_UNIT)
_WHICH = CENTRED + _LANES
CUBE_TARGET = _WHICH + 1
LARGEST_PULL = 0.1  # a larger error pulls no harder
_STEP = 0.02  # an equity is linear in each efficiency, so a step gives its slope


@cache
def all_terms() -> Array:
    """For each of STAKES, the terms of the side on roll and of the other."""
    terms: Array = allocate(TERMS, len(STAKES), 2)
    terms[:] = [ladder(stakes, False, 1)[0] for stakes in STAKES]
    return terms


@numba.njit
def set_cube_target(
    model: Record, work: Record, terms: Array, which: int, chances: Array, target: Array
) -> None:
    """Fill in a position's target, from its replies in `work` and its chances after them."""
    theirs, mean = terms[which, 1], filled(np.float32(0), VALUE)
    for roll in range(ROLLS):
        lowest = filled(np.float32(1e9), VALUE)
        for row in range(work.starts[roll], work.starts[roll + 1]):
            value = static_value(model, theirs, load(work.odds, row, ODDS))
            lowest = min(lowest, with_cube(theirs, value))
        mean += flip(lowest) * CHANCE[roll]
    for lane in range(_WHICH):
        target[lane] = chances[lane] if lane < CHANCES else mean[lane]
    target[_WHICH] = which


@numba.njit(nogil=True)
def _errors_and_slopes(
    model: Record, terms: Array, efficiencies: Array, targets: Array
) -> tuple[Array, Array]:
    wrong = np.empty((len(targets), _LANES), np.float32)
    slopes = np.empty((len(targets), OUTPUTS - CHANCES, _LANES), np.float32)
    odds = np.zeros(ODDS, np.float32)
    odds[SOURCE] = FROM_NET
    for row in range(len(targets)):
        mine = terms[int(targets[row, _WHICH]), 0]
        odds[0] = min(max(targets[row, 0], DOUBT), 1 - DOUBT)
        for share in range(1, CHANCES):
            odds[share] = min(targets[row, share] / (odds[0] if share < 3 else 1 - odds[0]), 1)
        for output in range(CHANCES, OUTPUTS):
            odds[output] = efficiencies[row, output - CHANCES]
        value = static_value(model, mine, load(odds, 0, ODDS))
        for lane in range(_LANES):
            wrong[row, lane] = value[CENTRED + lane] - targets[row, CENTRED + lane]
        for output in range(CHANCES, OUTPUTS):
            odds[output] -= _STEP
            change = value - static_value(model, mine, load(odds, 0, ODDS))
            odds[output] += _STEP
            for lane in range(_LANES):
                slopes[row, output - CHANCES, lane] = change[CENTRED + lane] / _STEP
    return wrong * _PER_UNIT, slopes * _PER_UNIT


def cube_errors(
    model: Record, logits: Array, targets: Array, rivals: Array, rivalry: float
) -> tuple[Array, Array]:
    """The loss's slope in the logit of each efficiency, and the errors in equity by cube state.

    The loss is half the squared error, plus `rivalry` times that of the difference between rivals.
    """
    efficiencies = 1 / (1 + np.exp(-np.clip(logits, -18, 18)))
    wrong, slopes = _errors_and_slopes(model, all_terms(), efficiencies, targets)
    pull = np.clip(wrong, -LARGEST_PULL, LARGEST_PULL)
    apart = (pull[0::2] - pull[1::2]) * rivals[:, None] * np.float32(rivalry)
    pull[0::2] += apart
    pull[1::2] -= apart
    return np.einsum("rel,rl->re", slopes, pull) * efficiencies * (1 - efficiencies), wrong
