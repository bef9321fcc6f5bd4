"""Which net judges which position."""

import numba
import pytest

from videau import Engine, Position
from videau.engine import batch
from videau.engine.kernel.families import family_of
from videau.engine.kernel.layout import BOARD, ORDINARY, RARE
from videau.engine.kernel.vector import load
from videau.engine.search.searcher import to_board

BEARING_IN = {8: 3, 7: 2, 6: 4, 5: 3, 4: 3}
SNAKE = dict.fromkeys(range(14, 20), 2) | {20: 3}
POSITIONS = {
    "the start": (Position.start(), ORDINARY),
    "one anchor": (Position.from_points({24: 2, 13: 5, 8: 4, 6: 4}, BEARING_IN), ORDINARY),
    "two anchors": (Position.from_points({24: 2, 22: 2, 13: 3, 8: 4, 6: 4}, BEARING_IN), RARE),
    "five back": (Position.from_points({25: 2, 24: 3, 13: 2, 8: 4, 6: 4}, BEARING_IN), RARE),
    "hit after bearing off": (Position.from_points({25: 1, 2: 3, 1: 3}, BEARING_IN), RARE),
    "a snake": (Position.from_points({22: 1, 4: 7, 3: 7}, SNAKE), RARE),
    "a race": (Position.from_points({12: 1, 2: 7, 1: 7}, BEARING_IN), ORDINARY),
}


@numba.njit
def family(board):
    return family_of(load(board, 0, BOARD))


@pytest.mark.parametrize("name", POSITIONS)
def test_a_position_has_one_family_whoever_is_on_roll(name):
    position, wanted = POSITIONS[name]
    assert family(to_board(position)) == family(to_board(position.flipped())) == wanted


def test_a_batch_of_both_families_and_of_twins_is_judged_as_its_positions_are():
    positions = [position for position, _ in POSITIONS.values()] * 12
    judged = batch.evaluate(batch.to_array(positions)).chances
    for position, chances in zip(positions, judged, strict=True):
        assert Engine().evaluate(position, depth=0).chances == pytest.approx(chances, abs=1e-4)
