"""Which net judges a board. Back games and containment games have one to themselves.

They are too rare, and too unlike other positions, for one small net to be good at both.
"""

import numpy as np

from videau.engine.kernel.jit import inline
from videau.engine.kernel.layout import BAR, BOARD, ORDINARY, RARE
from videau.engine.kernel.moves import IN_PLAY
from videau.engine.kernel.vector import (
    Vector,
    convert,
    count_bits,
    highest_bit,
    load,
    reverse,
    shuffle,
    total,
)

_HALF = BOARD // 2
_SIDE = tuple(range(_HALF))
_FAR_HOME = 0b111111 << 19
# Each of these ranges of slots is counted in four bits of one sum.
_RANGES = (0, 3), (0, 6), (13, BAR), (19, BAR)
_DEEP, _HOME, _FAR, _BACK = range(0, 16, 4)
_TALLIES = np.array(
    [sum((low <= slot <= high) << 4 * n for n, (low, high) in enumerate(_RANGES)) for slot in _SIDE]
).astype(np.int16)


@inline
def rearmost(board: Vector) -> int:
    """The roller's highest occupied slot; -1 when all its checkers are off."""
    return int(highest_bit((board > 0) & IN_PLAY))


@inline
def is_race(board: Vector) -> bool:
    return rearmost(board) + rearmost(reverse(board)) < BAR


@inline
def _tally(board: Vector) -> int:
    return int(total(convert(shuffle(board, _SIDE), np.int16) * load(_TALLIES, 0, _HALF)))


@inline
def _plays_back(board: Vector) -> bool:
    return bool(count_bits((board > 1) & _FAR_HOME) >= 2 or _tally(board) >> _BACK & 15 >= 5)


@inline
def _is_contained(board: Vector) -> bool:
    """Whether the roller has stragglers and a crashed board, or a board about to crash."""
    mine, theirs = _tally(board), _tally(reverse(board))
    home = mine >> _HOME & 15
    crashed = mine >> _DEEP & 15 >= 8 and theirs >> _HOME & 15 < 15
    return home < 15 and (crashed or (home >= 12 and theirs >> _FAR & 15 >= 6))


@inline
def is_containment(board: Vector) -> bool:
    return not is_race(board) and (_is_contained(board) or _is_contained(reverse(board)))


@inline
def family_of(board: Vector) -> int:
    back_game = not is_race(board) and (_plays_back(board) or _plays_back(reverse(board)))
    return RARE if back_game or is_containment(board) else ORDINARY
