"""Facts about a board that a small net is slow to work out for itself, such as counting shots.

They join the net at its second layer, so the first can still be updated move by move. All 21
rolls are tried at once, one to a lane, with a bit for each point. Each fact is scaled to a byte.
"""

import numpy as np

from videau.engine.kernel.jit import inline, inner
from videau.engine.kernel.layout import BAR, BOARD, FACING, FEATURES, ROLLS, Array
from videau.engine.kernel.moves import HIGH, IN_PLAY, LOW, POINTS
from videau.engine.kernel.vector import (
    Vector,
    convert,
    count_bits,
    highest_bit,
    load,
    lowest_bit,
    reverse,
    shuffle,
    total,
    view,
)

_LANES = 32
_HALF = BOARD // 2
_HIGH, _LOW, _DOUBLE, _WAYS = (
    np.pad(lanes, (0, _LANES - ROLLS)).astype(np.int32)
    for lanes in (HIGH, LOW, np.where(HIGH == LOW, -1, 0), np.where(HIGH == LOW, 1, 2))
)
_ALL = (1 << ROLLS) - 1
_TWO_WAYS = sum(1 << roll for roll in range(ROLLS) if HIGH[roll] != LOW[roll])
# Row p: how far each of the roller's slots is beyond point p.
_BEYOND = np.array(
    [[max(slot - point, 0) * (slot <= BAR) for slot in range(_HALF)] for point in range(BAR + 1)],
    np.int16,
)
# Pips that can be played before the home board must break, with the back checkers staying put.
_TIMING = np.where(np.arange(_HALF) < 19, _BEYOND[6], 0).astype(np.int16)
_FIRST_HALF = tuple(range(_HALF))
_HOME, _KEY_POINTS = 0b1111110, 0b111111000  # points 1 to 6, and 3 to 8


@inline
def _rolls(points: Vector) -> int:
    """Out of 36, the rolls whose lane holds any point."""
    lanes = (points != 0) & _ALL
    return int(count_bits(lanes) + count_bits(lanes & _TWO_WAYS))


@inline
def _where(points: Vector) -> Vector:
    """All ones in the lanes that hold any point."""
    return (0 - points) >> 31


@inline
def _pips_beyond(counts: Vector, point: int) -> int:
    return int(total(counts * load(_BEYOND, point, _HALF)))


@inline
def _describe(board: Vector, out: Array, row: int, column: int) -> None:
    """The facts about the side on roll in `board`."""
    any_, two, three = board > 0, board > 1, board > 2
    mine, made = any_ & POINTS, two & POINTS
    closed = two >> FACING & POINTS
    blots, free = any_ >> FACING & POINTS & ~closed, POINTS & ~closed
    on_bar, rearmost = board[BAR], max(highest_bit(any_ & IN_PLAY), 0)
    their_rearmost = min(lowest_bit(any_ >> FACING), BAR)

    high, low = load(_HIGH, 0, _LANES), load(_LOW, 0, _LANES)
    double = load(_DOUBLE, 0, _LANES)
    movers = 1 << BAR if on_bar else mine
    by_high, by_low = movers >> high & free, movers >> low & free
    after_high, after_low = by_high | _where(by_high) & mine, by_low | _where(by_low) & mine
    second = (after_high >> low | after_low >> high) & free
    third = second >> high & free & double
    fourth = third >> high & free
    # Each further checker on the bar uses up one more move.
    reached = by_high | by_low | second & (double | -int(on_bar < 2)) & -int(on_bar < 4)
    reached |= third & -int(on_bar < 3) | fourth & -int(on_bar < 2)
    hits = reached & blots
    # A float's exponent is its highest bit: the hit point, which is also the pips that a hit costs.
    setback = max((view(convert(hits, np.float32), np.int32) >> 23) - 127, 0)

    spare = (mine & ~made | three & POINTS | made & -512) * (on_bar == 0)
    pairs = (spare >> high & spare >> low) & (-1 - double) | (made >> high) & double
    new_points = pairs & (free & ~mine) & _where(by_high | by_low)
    last_high, last_low = (1 << rearmost) >> high & free, (1 << rearmost) >> low & free
    contact = rearmost > their_rearmost

    prime, wall = 0, closed & (1 << rearmost) - 1
    for _ in range(6):
        prime += wall != 0
        wall &= wall >> 1
    counts = convert(shuffle(board, _FIRST_HALF), np.int16)
    facts = (
        7 * _rolls(hits),
        10 * _rolls(hits & hits - 1),
        total(setback * load(_WAYS, 0, _LANES)) // 3,
        14 * _rolls(new_points & blots),
        10 * _rolls(new_points & _KEY_POINTS),
        7 * _rolls(reached & (mine & ~made & 0xFE)),  # rolls that cover a blot near home
        7 * contact * (36 - _rolls(last_high | last_low)),  # that the rearmost checker cannot play
        7 * contact * (36 - _rolls((last_high >> low | last_low >> high) & free)),  # nor run with
        42 * prime,
        10 * rearmost,
        10 * max(highest_bit(made), 0),
        _pips_beyond(counts, 0),
        _pips_beyond(counts, their_rearmost),  # pips to break contact
        2 * total(counts * load(_TIMING, 0, _HALF)),
        42 * count_bits(made & _HOME),
        32 * count_bits(mine & ~made & -2 << their_rearmost),  # blots that can be hit
    )
    for fact in range(FEATURES // 2):
        out[np.uint64(row), np.uint64(column + fact)] = min(facts[fact], 255)


@inner
def describe(board: Vector, out: Array, row: int, column: int) -> None:
    """Write the facts about both sides into `out[row]`, from `column` on."""
    _describe(board, out, row, column)
    _describe(reverse(board), out, row, column + FEATURES // 2)
