"""The fast move generator: every position that a roll can reach, each once."""

import numpy as np

from videau.engine.kernel.jit import inline, inner
from videau.engine.kernel.layout import BAR, BOARD, FACING, Array
from videau.engine.kernel.vector import Vector, highest_bit, load, lowest_bit, reverse, store

_DICE = [(high, low) for high in range(1, 7) for low in range(1, high + 1)]
HIGH, LOW = np.array(_DICE).T.copy()
CHANCE = np.where(HIGH == LOW, 1 / 36, 2 / 36).astype(np.float32)

POINTS = (1 << 25) - 2  # bits 1 to 24
IN_PLAY = POINTS | 1 << BAR

_UNIT = np.eye(BOARD, dtype=np.int8)
_CHECKER = _UNIT[: BAR + 1].copy()
_HIT = _UNIT[FACING] - _UNIT[FACING : FACING + BAR]  # row 0 changes nothing


@inline
def roll_number(first: int, second: int) -> int:
    """Where two dice stand in HIGH and LOW."""
    high = max(first, second)
    return high * (high - 1) // 2 + min(first, second) - 1


@inline
def closed_points(board: Vector) -> int:
    closed: int = (board > 1) >> FACING & POINTS
    return closed


@inline
def sources_of(board: Vector, closed: int, die: int) -> int:
    """One bit for each slot that a checker may leave with `die`."""
    mine: int = (board > 0) & IN_PLAY
    if mine >> BAR:
        mine = 1 << BAR
    sources = mine & ~(closed << die) & (-2 << die)
    if 0 < mine < 1 << 7:
        sources |= mine & 1 << min(die, highest_bit(mine))
    return sources


@inline
def moved(board: Vector, source: int, die: int) -> Vector:
    target = max(source - die, 0)
    hit = (board > 0) >> (FACING + target) & 1
    step = load(_CHECKER, target, BOARD) - load(_CHECKER, source, BOARD)
    return board + step + load(_HIT, target * hit, BOARD)


@inline
def _add(out: Array, end: int, board: Vector) -> int:
    store(out, end, reverse(board))
    return end + 1


@inline
def _add_if_new(out: Array, start: int, end: int, board: Vector) -> int:
    turned = reverse(board)
    while start < end and load(out, start, BOARD) != turned:
        start += 1
    return _add(out, end, board) if start == end else end


@inline
def _doubles(board: Vector, closed: int, die: int, out: Array, end: int) -> int:
    # No move of a double rules out another, so any order shows how many can be played.
    playable, trial = 0, board
    for _ in range(4):
        sources = sources_of(trial, closed, die)
        if sources:
            trial = moved(trial, highest_bit(sources), die)
            playable += 1
    if playable == 0:
        return end
    # Moves from points that never rise reach each position exactly once.
    firsts = sources_of(board, closed, die)
    while firsts:
        first = lowest_bit(firsts)
        firsts &= firsts - 1
        one = moved(board, first, die)
        seconds = sources_of(one, closed, die) & (2 << first) - 1
        if playable == 1:
            end = _add(out, end, one)
        while seconds:
            second = lowest_bit(seconds)
            seconds &= seconds - 1
            two = moved(one, second, die)
            thirds = sources_of(two, closed, die) & (2 << second) - 1
            if playable == 2:
                end = _add(out, end, two)
            while thirds:
                third = lowest_bit(thirds)
                thirds &= thirds - 1
                three = moved(two, third, die)
                fourths = sources_of(three, closed, die) & (2 << third) - 1
                if playable == 3:
                    end = _add(out, end, three)
                while fourths:
                    end = _add(out, end, moved(three, lowest_bit(fourths), die))
                    fourths &= fourths - 1
    return end


@inline
def _two_dice(board: Vector, closed: int, high: int, low: int, out: Array, start: int) -> int:
    end = start
    blots = (board > 0) >> FACING
    with_high = sources_of(board, closed, high)
    run = 0  # points from which one checker has already taken both dice, hitting nothing on its way
    # The low die goes first only to make way for a high move that could not be made at once.
    for die, other, allowed in ((high, low, -1), (low, high, ~with_high)):
        firsts = sources_of(board, closed, die)
        while firsts:
            first = lowest_bit(firsts)
            firsts &= firsts - 1
            one = moved(board, first, die)
            if not (one > 0) & IN_PLAY:
                end = _add_if_new(out, start, end, one)
            seconds = sources_of(one, closed, other) & allowed
            while seconds:
                second = lowest_bit(seconds)
                seconds &= seconds - 1
                two = moved(one, second, other)
                if first <= die or second <= other:
                    end = _add_if_new(out, start, end, two)
                    continue
                runs = (second == first - die) & ~(blots >> second) | (first == second - other)
                runner = runs << max(first, second)
                end = _add(out, end, two) - (run & runner != 0)
                run |= runner
    if end == start:
        die = high if with_high else low
        sources = sources_of(board, closed, die)
        while sources:
            end = _add(out, end, moved(board, lowest_bit(sources), die))
            sources &= sources - 1
    return end


@inner
def generate(board: Vector, roll: int, out: Array, start: int) -> int:
    """Write the boards that `roll` reaches from `out[start]` on, and return where they end.

    They are seen by the side that rolls next. A blocked roll gives the unchanged position.
    """
    closed, high, low = closed_points(board), HIGH[roll], LOW[roll]
    if high == low:
        end = _doubles(board, closed, high, out, start)
    else:
        end = _two_dice(board, closed, high, low, out, start)
    return end if end > start else _add(out, end, board)
