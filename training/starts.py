"""Where training games begin. Self-play from the usual start alone misses the rare positions."""

import numba
import numpy as np

from videau.engine.kernel.layout import BAR, OFF, Array

SENT_BACK = 0.12  # games that begin with more checkers back, which leads to back games
CONTAINING = 0.06  # games that begin with a prime, anywhere, in front of a side's last checkers
ENDING = 0.15  # games of a few turns, in which both sides may have borne off and one is not home


@numba.njit
def set_up(board: Array) -> None:
    board[:] = 0
    kind = np.random.random()
    if kind < CONTAINING:
        _containment(board[::1], board[::-1])
        return
    if kind > 1 - ENDING:
        _ending(board[::1], board[::-1], 1)
        _ending(board[::-1], board[::1], 0)
        return
    for direction in (1, -1):
        side = board[::direction]
        side[24], side[13], side[8], side[6] = 2, 5, 3, 5
        for _ in range(np.random.randint(5) if kind < CONTAINING + SENT_BACK else 0):
            source = (6, 8, 13, 13)[np.random.randint(4)]
            if side[source]:
                side[source] -= 1
                side[BAR] += 1


@numba.njit
def _ending(side: Array, other: Array, fewest_outside: int) -> None:
    left = np.random.randint(1, 16)
    side[OFF], outside = 15 - left, min(np.random.randint(fewest_outside, 3), left)
    highest, furthest = np.random.randint(3, 7), np.random.randint(10, BAR)
    while left:
        first, last = (7, furthest) if left <= outside else (1, highest)
        point = np.random.randint(first, last + 1)
        if not other[BAR - point]:
            side[point] += 1
            left -= 1


@numba.njit
def _containment(holder: Array, trapped: Array) -> None:
    length = np.random.randint(3, 7)
    front = np.random.randint(2, 20 - length)
    holder[front : front + length] = 2
    behind = (1, 1, 1, 2, 2, 3)[np.random.randint(6)]
    for _ in range(behind):
        trapped[BAR - np.random.randint(max(front - 6, 0), front)] += 1
    trapped[OFF] = np.random.randint(16 - behind) * (np.random.random() < 0.6)
    highest = np.random.randint(2, 7)
    for _ in range(15 - behind - trapped[OFF]):
        trapped[np.random.randint(1, highest + 1)] += 1
    spares = 15 - 2 * length
    while spares:
        point = np.random.randint(front, min(front + 16, BAR))
        if not trapped[BAR - point]:
            holder[point] += 1
            spares -= 1
