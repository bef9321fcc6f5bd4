"""From chances to equities, for every state of the cube at once.

This is Janowski's model. With a live cube, equity is a broken line in the chance to win: from a
sure loss to the point where the opponent cashes, to the point where the roller cashes, to a sure
win. The real cube lies between that line and the straight one of a dead cube, at a share of the way
that is called its efficiency. The net gives it for each side, since a side that may overshoot its
cash point in one exchange makes poor use of a cube. Cash points move with the score, so the net
gives three: for a side that is far from cashing, for one that is near, and for one that is past it.
A fourth is for what a side gains by playing on for a gammon, safe in the right to cash later.
"""

import numpy as np

from videau.engine.kernel.jit import inline, inner
from videau.engine.kernel.layout import (
    CENTRED,
    DEAD,
    ENDLESS,
    FROM_NET,
    LANE_LEVELS,
    NOT_OWNED,
    OWNED,
    ROLLERS_CUBE,
    SOURCE,
    VALUE,
    VERDICT,
    WAITING_CUBE,
    Record,
)
from videau.engine.kernel.vector import Vector, filled, load, shuffle

BEAROFF_EFFICIENCY = 0.6
# Where the first three efficiencies hold, as shares of the chances that a side needs to cash.
FAR, NEAR, PAST = 0.6, 0.95, 1.2
# A centred cube starts from the usual efficiency. Each side's departure from it counts for a little
# more than if that side owned the cube, as searches in self-play show.
USUAL, CENTRED_EXCESS = 0.68, 0.25

# The lane that each lane becomes when the roller's double is taken, and when it takes one.
_DOUBLING = (9, 9, 9, 9, 9, 9, 9, 9, 11, 11, 13, 13, 15, 15, 15, 15)
_TAKING = (8, 8, 8, 8, 8, 8, 8, 8, 10, 10, 12, 12, 14, 14, 14, 14)
_OTHER_SIDE = (0, 3, 4, 1, 2, 5, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14)
_AS_IF_OWNED = tuple(OWNED if lane == CENTRED else lane for lane in range(VALUE))
_AS_IF_NOT_OWNED = tuple(NOT_OWNED if lane == CENTRED else lane for lane in range(VALUE))
_SIGNS = np.array([-1, 1, 1, 1, 1] + [-1] * 11, np.float32)
_WIN = np.eye(1, VALUE, dtype=np.float32)
_EQUITIES = (np.arange(VALUE) >= CENTRED).astype(np.float32)
_CHANCES = (0, 1, 2, 3, 4, 0)
_LAST = np.array([(0, 0, 0, 0, 0, 1), (1, 1, 1, 1, 1, 0)], np.float32)
_MONEY_POINTS = np.array([[0.2] * 6 + [0, 0.2] * 5, [0.8] * 6 + [0.8, 1] * 5], np.float32)
_TWO_SIDED = (0, 0, 0, 0, 0, 1, 2, 3, 2, 3, 2, 3, 2, 3, 2, 3)


@inline
def other_lane(lane: int) -> int:
    """The same cube, as the other side sees it."""
    return lane if lane == CENTRED else OWNED + NOT_OWNED - lane


@inline
def flip(value: Vector) -> Vector:
    """The same value for the other side."""
    return shuffle(value, _OTHER_SIDE) * load(_SIGNS, 0, VALUE) + load(_WIN, 0, VALUE)


@inline
def verdict(value: Vector, equity: float) -> Vector:
    """The five chances of a value, then `equity`."""
    return shuffle(value, _CHANCES) * load(_LAST, 1, VERDICT) + load(_LAST, 0, VERDICT) * equity


@inline
def if_taken(terms: Record, value: Vector) -> Vector:
    """The roller's equities after a double that is taken, or beavered where that hurts more."""
    taken = shuffle(value, _DOUBLING)
    return min(taken, taken * terms.beaver)


@inline
def with_cube(terms: Record, value: Vector) -> Vector:
    """The value once the roller has doubled wherever that gains."""
    doubled = min(if_taken(terms, value), load(terms.win, 0, VALUE))
    return value + max(doubled - value, 0.0) * load(terms.may_double, 0, VALUE)


@inline
def _ramp(chance: float, start: Vector, end: Vector) -> Vector:
    return min(max((chance - start) / max(end - start, 1e-6), 0.0), 1.0)


@inline
def _above_usual(
    terms: Record, odds: Vector, first: int, chance: float, cash_point: Vector
) -> Vector:
    """How far one side's efficiency, given from lane `first` of the odds, is above the usual."""
    far, near, past, share = odds[first], odds[first + 1], odds[first + 2], chance / cash_point
    # A double that risks nothing is made at the first chance, so from afar no market is lost.
    far = load(terms.risk_free, 0, VALUE) * (1 - far) + far
    nearing = min(max((share - FAR) * (1 / (NEAR - FAR)), 0.0), 1.0)
    passing = min(max((share - NEAR) * (1 / (PAST - NEAR)), 0.0), 1.0)
    return nearing * (near - far) + passing * (past - near) + far - USUAL


@inline
def _efficiency_for_money(exact: Vector, chance: float) -> Vector:
    """The efficiency that gives a gammonless position's exact equities: 0 for a last roll."""
    dead = 2 * chance - 1
    live = 2.0 * _ramp(chance, load(_MONEY_POINTS, 0, VALUE), load(_MONEY_POINTS, 1, VALUE)) - 1.0
    gap = live - dead
    return min(max((exact - dead) * gap / (gap * gap + 1e-6), 0.0), 1.0)


@inner
def static_value(model: Record, terms: Record, odds: Vector) -> Vector:
    """The value of a board with these odds, if the roller does not double now."""
    cash, drop = load(terms.win, 0, VALUE), load(terms.loss, 0, VALUE)
    win = cash + load(terms.win, 1, VALUE) * odds[1] + load(terms.win, 2, VALUE) * odds[2]
    loss = drop + load(terms.loss, 1, VALUE) * odds[3] + load(terms.loss, 2, VALUE) * odds[4]
    chance = odds[0]
    dead = loss + (win - loss) * chance
    if terms.reach == DEAD:
        return dead
    equities = load(_EQUITIES, 0, VALUE)
    efficiency = filled(np.float32(BEAROFF_EFFICIENCY), VALUE)
    if odds[SOURCE] >= 0:
        exact = shuffle(load(model.two_sided, int(odds[SOURCE]), 4), _TWO_SIDED)
        if terms.reach == ENDLESS:
            return dead + (exact * cash - dead) * equities
        efficiency = _efficiency_for_money(exact, chance)

    mine, theirs = load(terms.may_double, 0, VALUE), load(terms.may_be_doubled, 0, VALUE)
    top, bottom = win + (cash - win) * mine, loss + (drop - loss) * theirs
    if terms.reach == ENDLESS:
        won, lost = win[OWNED] / cash[OWNED], loss[OWNED] / drop[OWNED]
        take_point = theirs * ((lost - 0.5) / (won + lost + 0.5))
        cash_point = 1.0 - mine * ((won - 0.5) / (won + lost + 0.5))
    else:
        # Each level's points follow from the line of the level above, so they settle downwards.
        take_point, cash_point = filled(np.float32(0), VALUE), filled(np.float32(1), VALUE)
        for _ in range(LANE_LEVELS - 1):
            slope = (cash_point - take_point) / max(top - bottom, 1e-9)
            origin = take_point - bottom * slope
            cashes = shuffle(origin, _DOUBLING) + cash * shuffle(slope, _DOUBLING)
            takes = shuffle(origin, _TAKING) + drop * shuffle(slope, _TAKING)
            cash_point = 1.0 - mine * (1.0 - min(max(cashes, 0.0), 1.0))
            take_point = theirs * min(max(takes, 0.0), 1.0)
    live = loss + (bottom - loss) * min(chance / max(take_point, 1e-6), 1.0)
    live += (top - bottom) * _ramp(chance, take_point, cash_point)
    live += (win - top) * _ramp(chance, cash_point, filled(np.float32(1), VALUE))
    gap = (live - dead) * equities
    if odds[SOURCE] != FROM_NET:
        return dead + gap * efficiency
    too_good, too_bad = max(live - max(dead, cash), 0.0), min(live - min(dead, drop), 0.0)
    cashing = gap - too_good - too_bad
    gain = _above_usual(terms, odds, ROLLERS_CUBE, chance, max(cash_point, 1e-6))
    harm = _above_usual(terms, odds, WAITING_CUBE, 1 - chance, max(1.0 - take_point, 1e-6))
    change = mine * gain * shuffle(cashing, _AS_IF_OWNED)
    change += theirs * harm * shuffle(cashing, _AS_IF_NOT_OWNED)
    change += mine * too_good * (odds[ROLLERS_CUBE + 3] - USUAL)
    change += theirs * too_bad * (odds[WAITING_CUBE + 3] - USUAL)
    value = dead + gap * USUAL + change * (1.0 + mine * theirs * CENTRED_EXCESS)
    return min(max(value, min(dead, drop) + too_bad), max(dead, cash) + too_good)
