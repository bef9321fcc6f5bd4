"""Where training games begin. Self-play from the usual start alone misses the rare positions.

Each kind fills in two views of one board: `board` and `board[::-1]` are the two sides' slots.
"""

import numba
import numpy as np

from videau.engine.kernel.layout import BAR, OFF, Array

SENT_BACK, BACK_GAME, CONTAINMENT, SNAKE, ENDING, USUAL = range(6)
# For the ordinary net, then the rare one. Snakes and containment games last several times as long
# as the others, so they weigh more than this.
_SHARES = np.cumsum([[0.10, 0.06, 0.03, 0, 0.14], [0.30, 0.50, 0.025, 0.02, 0]], axis=1)


@numba.njit
def set_up(board: Array, family: int) -> None:
    """A start that leads to positions of that family."""
    kind = np.searchsorted(_SHARES[family], np.random.random())
    board[:] = 0
    step = 1 if kind == ENDING or np.random.randint(2) else -1
    one, other = board[::step], board[::-step]
    if kind == BACK_GAME:
        _back_game(one, other)
    elif kind == CONTAINMENT:
        _contain(one, other, np.random.randint(3, 7), 2, 19)
    elif kind == SNAKE:
        _contain(one, other, np.random.randint(4, 8), 9, 24)
    elif kind == ENDING:
        _ending(one, other, 1)
        _ending(other, one, 0)
    else:
        _opening(one, np.random.randint(5) if kind == SENT_BACK else 0)
        _opening(other, np.random.randint(5) if kind == SENT_BACK else 0)


@numba.njit
def _scatter(side: Array, other: Array, count: int, lowest: int, highest: int, stack: int) -> None:
    """Put `count` checkers, `stack` at a time, on open points of a range, which must have one."""
    while count:
        point = np.random.randint(lowest, highest + 1)
        if not other[BAR - point]:
            side[point] += min(stack, count)
            count -= min(stack, count)


@numba.njit
def _opening(side: Array, sent_back: int) -> None:
    side[24], side[13], side[8], side[6] = 2, 5, 3, 5
    for _ in range(sent_back):
        source = (6, 8, 13, 13)[np.random.randint(4)]
        if side[source]:
            side[source] -= 1
            side[BAR] += 1


@numba.njit
def _ending(side: Array, other: Array, fewest_outside: int) -> None:
    """A game of a few turns, in which both sides may have borne off and one is not home."""
    left = np.random.randint(1, 16)
    side[OFF], outside = 15 - left, min(np.random.randint(fewest_outside, 3), left)
    _scatter(side, other, left - outside, 1, np.random.randint(3, 7), 1)
    _scatter(side, other, outside, 7, np.random.randint(10, BAR), 1)


@numba.njit
def _back_game(back: Array, front: Array) -> None:
    """One side holds two or three points of the other's home board, with more or less time left."""
    anchors = np.random.permutation(5)[: 2 + (np.random.random() < 0.25)]
    for depth in anchors:
        back[24 - depth] = 2
    spares = np.random.randint(5)
    for point in range(6, 3, -1):
        back[point] = 2 * (point == 6 or np.random.random() < 0.6)
    front[6] = 2
    for point in (4, 5, 7, 8, 9):
        front[point] = 2 * (not back[BAR - point] and np.random.random() < 0.65)
    stragglers = np.random.randint(3) * (np.random.random() < 0.3)
    _scatter(front, back, stragglers, 20, 24, 1)
    _scatter(front, back, 15 - front[: BAR + 1].sum(), 3, np.random.randint(7, 15), 1)
    _scatter(back, front, min(spares, 15 - back[: BAR + 1].sum()), 13, 24, 1)
    _scatter(back, front, 15 - back[: BAR + 1].sum(), 2, np.random.randint(7, 15), 1)


@numba.njit
def _contain(holder: Array, trapped: Array, length: int, lowest: int, highest: int) -> None:
    """A prime, between two of the holder's points, in front of a side's last checkers.

    Far from home it is a snake, which must be rolled all the way round the board.
    """
    first = np.random.randint(lowest, highest - length + 1)
    holder[first : first + length] = 2
    if np.random.random() < 0.2:
        holder[first + np.random.randint(length)] = np.random.randint(2)
    behind = (1, 1, 1, 2, 2, 3)[np.random.randint(6)]
    for _ in range(behind):
        reach = first if np.random.random() < 0.4 else min(6, first)
        trapped[BAR - np.random.randint(first - reach, first)] += 1
    trapped[OFF] = np.random.randint(16 - behind) * (np.random.random() < 0.45)
    _scatter(trapped, holder, 15 - behind - trapped[OFF], 1, np.random.randint(2, 7), 1)
    spares = 15 - holder[: BAR + 1].sum()
    _scatter(holder, trapped, spares, first, min(first + 15, BAR - 1), 1)
