"""Short bear-offs against an exact solver, at every depth, score and state of the cube."""

import random
from collections import Counter

import numpy as np
import pytest
from engine.exact import ROLLS, home, solver
from support import sparse

from videau.engine import batch
from videau.engine.kernel import layout
from videau.engine.net.model import shared_model
from videau.rules import Owner, Rules, Stakes

EXACT = 2e-4
STAKES = [
    Stakes(),
    Stakes(Rules.money(jacoby=True, beavers=True)),
    Stakes(Rules.money(), 2, Owner.OPPONENT),
    Stakes(Rules.classic(), 16, Owner.MOVER),
    Stakes(Rules.match(1)),
    Stakes(Rules.match(5), score=(3, 3)),
    Stakes(Rules.match(5), score=(1, 3)),
    Stakes(Rules.match(5), score=(4, 2), crawford=True),
    Stakes(Rules.match(5), score=(1, 4)),
    Stakes(Rules.match(5), score=(4, 2)),
    Stakes(Rules.match(7), 2, Owner.MOVER, (1, 4)),
    Stakes(Rules.match(7), 2, Owner.OPPONENT, (4, 0)),
    Stakes(Rules.match(11), 4, Owner.MOVER, (2, 5)),
    Stakes(Rules.match(15), score=(2, 0)),
]


def some_positions(stakes):
    chance = random.Random(repr(stakes))
    for checkers, highest in ((2, 6), (3, 6), (3, 6), (4, 4), (6, 2)):
        sides = [Counter(chance.choices(range(1, highest + 1), k=checkers)) for _ in range(2)]
        yield sparse(*sides), chance.choice(ROLLS)[0]


@pytest.mark.parametrize("stakes", STAKES, ids=repr)
def test_plays_and_cube_decisions_are_exact(engine, stakes):
    exact, other = solver(stakes), solver(stakes.flipped())
    for position, roll in some_positions(stakes):
        sides = home(position.mover), home(position.opponent)
        worth = pytest.approx(exact.equity(exact.best(*sides)), abs=EXACT)
        for depth in range(4):
            assert engine.evaluate(position, stakes, depth=depth).equity == worth
            rows = batch.to_array([position])
            assert batch.evaluate(rows, stakes, depth=depth, engine=engine).equities[0] == worth
            if exact.may_double:
                cube = engine.cube(position, stakes, depth=depth)
                found = exact.equity(exact.no_double(*sides)), exact.equity(exact.take(*sides))
                assert (cube.no_double, cube.take) == pytest.approx(found, abs=EXACT)
            for one in engine.rank(position, roll, stakes, depth=depth):
                after = exact.equity(-other.best(sides[1], home(one.result.mover)))
                assert (one.equity, one.depth) == (pytest.approx(after, abs=EXACT), depth)


@pytest.mark.parametrize("depth", range(4))
def test_a_clear_pass_at_a_match_score(engine, depth):
    xgid = "XGID=--B--A---------------aaa--:1:1:1:00:1:4:0:7:10"
    for cube in (engine.cube(xgid, depth=depth), engine.rollout(xgid, depth=depth, trials=9).cube):
        assert (cube.double, cube.accept) == (True, False)
        assert (cube.take, cube.chances.win) == pytest.approx((1.367, 0.815), abs=5e-4)


def test_luck_is_exact_too(engine):
    position, stakes = sparse({2: 2, 5: 1}, {2: 1, 3: 1, 4: 1}), STAKES[10]
    exact, before = solver(stakes), (home(position.mover), home(position.opponent))
    after = engine.rank(position, (2, 1), stakes)[0].equity
    luck = after - exact.equity(exact.no_double(*before))
    assert engine.luck(position, (2, 1), stakes) == pytest.approx(luck, abs=EXACT)


@pytest.mark.parametrize("stakes", [STAKES[6], STAKES[10]], ids=repr)
@pytest.mark.parametrize(
    "position", [sparse({1: 7}, {1: 4, 2: 3}), sparse({1: 4, 2: 3, 3: 1}, {1: 9})]
)
def test_four_and_five_roll_endings_are_solved_at_match_scores(engine, stakes, position):
    exact, sides = solver(stakes), (home(position.mover), home(position.opponent))
    found = exact.equity(exact.no_double(*sides)), exact.equity(exact.take(*sides))
    for depth in range(4):
        cube = engine.cube(position, stakes, depth=depth)
        assert (cube.no_double, cube.take) == pytest.approx(found, abs=1e-3)


def test_the_solver_has_room_for_every_position():
    plays = shared_model()["short_plays"]
    assert plays[:, :, 0].max() < layout.SHORT_PLAYS
    solved = np.flatnonzero(plays[:, 0, 0])
    step = np.zeros((len(solved), len(plays)), np.float32)
    np.put_along_axis(step, plays[solved, :, 1:].reshape(len(solved), -1), 1, axis=1)
    assert step[:, 1:].sum() == step[:, solved].sum(), "a play leads to no unsolved position"
    layers, turns = (step := step[:, solved]), 2
    while layers.any():
        assert np.count_nonzero(layers, axis=1).max() + 2 < layout.SHORT_LAYER
        layers, turns = np.sign(layers @ step), turns + 2
    assert turns + 2 <= layout.SHORT_TURNS
