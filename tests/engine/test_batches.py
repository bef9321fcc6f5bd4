"""Batches at many scores agree with the same questions asked one by one."""

import math

import numpy as np
import pytest

from videau import Owner, Position, Rules, Stakes
from videau.engine import EngineError, batch

STAKES = [
    Stakes(),
    Stakes(Rules.money(jacoby=True, beavers=True)),
    Stakes(Rules.classic(), cube=2, owner=Owner.MOVER),
    Stakes(cube=2, owner=Owner.OPPONENT),
    Stakes(Rules.match(7), score=(5, 3)),
    Stakes(Rules.match(7), score=(3, 6)),
    Stakes(Rules.match(7), score=(6, 3), crawford=True),
]
COUNT = 42


@pytest.fixture(scope="module")
def asked():
    random, rows = np.random.default_rng(1), batch.to_array([Position.start()] * COUNT)
    for _ in range(16):
        rows = batch.best_plays(rows, random.integers(1, 7, (COUNT, 2))).positions
    return rows, random.integers(1, 7, (COUNT, 2)), STAKES * (COUNT // len(STAKES))


def test_each_position_has_its_own_stakes(engine, asked):
    rows, dice, stakes = asked
    best, worth = batch.best_plays(rows, dice, stakes), batch.evaluate(rows, stakes, depth=1)
    for n, each in enumerate(stakes):
        alone = batch.best_plays(rows[n : n + 1], dice[n : n + 1], each)
        assert (alone.positions[0] == best.positions[n]).all()
        assert alone.equities[0] == best.equities[n]
        found = engine.evaluate(Position(*rows[n]), each, depth=1)
        assert worth.equities[n] == pytest.approx(found.equity, abs=1e-5)


@pytest.mark.parametrize("depth", [0, 2])
def test_cube_decisions_are_the_engines(engine, asked, depth):
    rows, _, stakes = asked
    found = batch.cubes(rows, stakes, depth=depth)
    assert all(0 < column.sum() < COUNT for column in (found.double, found.beaver, found.accept))
    for n, each in enumerate(stakes):
        cube, row = engine.cube(Position(*rows[n]), each, depth=depth), [it[n] for it in found]
        if cube is None:
            assert math.isnan(found.take[n])
            assert not any((*row[3:6], row[7]))
        else:
            assert row[:3] == pytest.approx([cube.no_double, cube.take, cube.pass_], abs=2e-6)
            assert (*row[3:6], row[7]) == (cube.double, cube.accept, cube.beaver, True)
            assert row[6] == pytest.approx(cube.chances, abs=1e-5)


def test_stakes_are_checked(asked):
    with pytest.raises(EngineError, match="42 positions and 7 stakes"):
        batch.evaluate(asked[0], STAKES)
    with pytest.raises(TypeError, match="must be a Stakes"):
        batch.cubes(asked[0][:1], ["money"])
    assert batch.cubes(asked[0][:0], []).double.shape == (0,)
