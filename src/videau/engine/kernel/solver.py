"""Exact values of short bear-offs where the cube can only go so far, as in a match.

The two-sided table holds them for money alone, and for six checkers at most. Here they are worked
out from the end of the game backwards. Layer n holds the positions that the side on roll at turn n
can have by then.
"""

import numpy as np

from videau.engine.kernel.bearoff import home_number
from videau.engine.kernel.cube import flip, with_cube
from videau.engine.kernel.jit import inline, inner
from videau.engine.kernel.layout import ROLLS, SOLVED_POSITIONS, VALUE, Record
from videau.engine.kernel.moves import CHANCE
from videau.engine.kernel.vector import Vector, filled, load, reverse, store


@inline
def is_short(model: Record, board: Vector) -> bool:
    """Whether the solver takes this board, which has both sides at home."""
    mine, theirs = home_number(board), home_number(reverse(board))
    if max(mine, theirs) >= SOLVED_POSITIONS:
        return False
    return bool(min(model.short_plays[mine, 0, 0], model.short_plays[theirs, 0, 0]) > 0)


@inline
def _follow(model: Record, work: Record, turn: int) -> None:
    """List the layer two turns on. Each layer starts with position 0, a side that has finished."""
    highest = work.layers[turn, work.layer_sizes[turn] - 1]
    for number in range(highest):
        work.places[number] = 0
    for place in range(1, work.layer_sizes[turn]):
        for roll in range(ROLLS):
            plays = model.short_plays[work.layers[turn, place], roll]
            for play in range(plays[0]):
                work.places[plays[play + 1]] = 1
    size = 1
    for number in range(1, highest):
        work.layers[turn + 2, size] = number
        size += work.places[number]
    work.layer_sizes[turn + 2] = size


@inline
def _if_rolling(model: Record, work: Record, turn: int, mover: int, waiter: int) -> Vector:
    """The value of two places in the layers of this turn and the next, without a double."""
    answers, mean = work.answers[1 - turn & 1, waiter], filled(np.float32(0), VALUE)
    for roll in range(ROLLS):
        plays = model.short_plays[work.layers[turn, mover], roll]
        best = load(answers, work.places[np.uint64(plays[1])], VALUE)
        for play in range(2, plays[0] + 1):
            best = max(best, load(answers, work.places[np.uint64(plays[play])], VALUE))
        mean += best * CHANCE[roll]
    return mean


@inner
def solve(model: Record, work: Record, mine: Record, theirs: Record, board: Vector) -> Vector:
    """The value of a short bear-off, if the roller does not double now."""
    work.layers[0, 1], work.layers[1, 1] = home_number(board), home_number(reverse(board))
    work.layer_sizes[0] = work.layer_sizes[1] = 2
    last = 0
    while True:
        _follow(model, work, last)
        if work.layer_sizes[last + 2] == 1:
            break
        last += 1
    value = filled(np.float32(0), VALUE)
    for turn in range(last, -1, -1):
        terms = theirs if turn & 1 else mine
        for place in range(work.layer_sizes[turn + 2]):
            work.places[work.layers[turn + 2, place]] = place
        for waiter in range(1, work.layer_sizes[turn + 1]):
            store(work.answers, (1 - turn & 1, waiter, 0), load(terms.win, 0, VALUE))
            for mover in range(1, work.layer_sizes[turn]):
                value = _if_rolling(model, work, turn, mover, waiter)
                store(work.answers, (turn & 1, mover, waiter), flip(with_cube(terms, value)))
    return value
