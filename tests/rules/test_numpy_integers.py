"""Programs that learn hand the rules NumPy's integers."""

import json

import numpy as np
import pytest

from videau.formats import Situation
from videau.rules import (
    MakePlay,
    Owner,
    Position,
    RollDice,
    SetPosition,
    SetResult,
    SetScore,
    Side,
    Stakes,
    action_to_json,
)

START = Position.start()


def values(n):
    turn = START.begin((n(6), n(5)))
    actions = (
        RollDice((n(6), n(5))),
        MakePlay([(n(24), n(18)), (n(18), n(13))]),
        SetPosition(START, n(1), (n(2), n(1)), n(4), n(0)),
        SetResult(Side.WHITE, n(2)),
        SetScore((n(1), n(2))),
    )
    return (
        turn.step(n(24), n(6)),
        turn.move(n(24), n(13)),
        START.play_moves([(n(24), n(13))], (n(6), n(5))),
        Position.from_points({n(6): n(2)}, {n(24): n(1)}),
        Situation(START, Stakes(cube=n(2), owner=Owner.MOVER, score=(n(1), n(0)))).xgid,
        json.dumps([action_to_json(action) for action in actions]),
    )


@pytest.mark.parametrize("kind", [np.int64, np.int8, np.uint8])
def test_they_serve_as_points_dice_cubes_and_scores(kind):
    assert values(kind) == values(int)
