"""From chances to equities, for every state of the cube at once.

This is Janowski's model. With a live cube, equity is a broken line in the chance to win: from a
sure loss to the point where the opponent cashes, to the point where the roller cashes, to a sure
win. The real cube lies between that line and the straight one of a dead cube, and nearer to the
live one for a side that is close to cashing.
"""

import numpy as np

from videau.engine.kernel.jit import inline, inner
from videau.engine.kernel.layout import (
    CENTRED,
    DEAD,
    EFFICIENCY,
    ENDLESS,
    FROM_NET,
    LANE_LEVELS,
    NOT_OWNED,
    OWNED,
    SOURCE,
    VALUE,
    VERDICT,
    Record,
)
from videau.engine.kernel.vector import Vector, filled, load, shuffle

# Efficiency that is added for the roller and for the waiting side when they are close to cashing,
# and taken from the gain of playing on for a gammon. These make depth 0 agree best with depth 2.
ROLLER_LIFT, WAITING_LIFT, TOO_GOOD_DROP = 0.07, 0.14, 0.14

# The lane that each lane becomes when the roller's double is taken, and when it takes one.
_DOUBLING = (9, 9, 9, 9, 9, 9, 9, 9, 11, 11, 13, 13, 15, 15, 15, 15)
_TAKING = (8, 8, 8, 8, 8, 8, 8, 8, 10, 10, 12, 12, 14, 14, 14, 14)
_OTHER_SIDE = (0, 3, 4, 1, 2, 5, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14)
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
def _nearness(chance: float, cash_point: Vector) -> Vector:
    """From 0 to 1, as a side goes from six to nine tenths of the chances that it needs to cash."""
    return _ramp(chance, cash_point * 0.6, cash_point * 0.9)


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
    efficiency = filled(odds[EFFICIENCY], VALUE)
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
    premium = (live - dead) * efficiency
    if odds[SOURCE] == FROM_NET:
        # An efficiency plus a lift stays under 1, so better chances never give a lower value.
        gain, harm = max(min(live, cash) - dead, 0.0), max(dead - max(live, drop), 0.0)
        premium += ROLLER_LIFT * mine * _nearness(chance, cash_point) * gain
        premium -= WAITING_LIFT * theirs * _nearness(1 - chance, 1.0 - take_point) * harm
        premium -= TOO_GOOD_DROP * mine * max(live - max(dead, cash), 0.0)
        premium += TOO_GOOD_DROP * theirs * max(min(dead, drop) - live, 0.0)
    return dead + premium * equities
