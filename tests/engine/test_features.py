"""The net's counted facts, recounted with the rules."""

from itertools import product

import numba
import numpy as np
import pytest
from support import sparse

from videau.engine.kernel.features import describe
from videau.engine.kernel.layout import BOARD, FEATURES
from videau.engine.kernel.vector import load
from videau.engine.search.searcher import to_board


@numba.njit
def facts(board):
    out = np.zeros((1, FEATURES), np.uint8)
    describe(load(board, 0, BOARD), out, 0, 0)
    return out[0]


@pytest.mark.parametrize(
    "position",
    [
        sparse({13: 1, 3: 4}, {18: 1}),
        sparse({24: 2, 13: 3, 3: 4}, {9: 1, 5: 2, 7: 2, 20: 1}),
        sparse({25: 1, 13: 3, 6: 4}, {14: 1, 6: 2, 4: 2, 3: 1}),
        sparse({25: 2, 13: 3, 6: 4}, {14: 1, 6: 2, 4: 2, 3: 1}),
        sparse({25: 3, 13: 3, 6: 4}, {14: 1, 16: 1, 4: 2}),
    ],
)
def test_shots_are_counted_for_both_sides(position):
    shots = sum(
        any(play.result.opponent[25] for play in position.plays(roll))
        for roll in product(range(1, 7), repeat=2)
    )
    mine, theirs = facts(to_board(position)), facts(to_board(position.flipped()))
    assert mine[0] == 7 * shots > 0
    assert list(mine[: FEATURES // 2]) == list(theirs[FEATURES // 2 :])
