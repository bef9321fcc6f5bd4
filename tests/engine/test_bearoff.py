"""The bear-off tables, against known figures."""

import pytest
from support import sparse

from videau.engine.kernel.bearoff import home_boards
from videau.engine.net.model import shared_model
from videau.rules import Rules, Stakes


@pytest.mark.parametrize(
    ("home", "rolls"),
    [
        ((2, 2, 2, 2, 2, 2), 6.3603),
        ((2, 2, 2, 3, 3, 3), 8.1389),
        ((0, 0, 0, 0, 0, 15), 12.2662),
        ((15, 0, 0, 0, 0, 0), 6.9796),
        ((0, 0, 0, 0, 0, 1), 1.25),
    ],
)
def test_mean_rolls_to_bear_off(home, rolls):
    (number,) = (home_boards()[:, 1:7] == home).all(axis=1).nonzero()[0]
    assert shared_model()["finish"][number].sum() == pytest.approx(rolls, abs=1e-4)


@pytest.mark.parametrize("depth", range(4))
@pytest.mark.parametrize(("checkers", "chance"), [(4, 31 / 36), (6, 0.7878)])
def test_checkers_on_the_ace_point(engine, depth, checkers, chance):
    position = sparse({1: checkers}, {1: checkers})
    assert engine.evaluate(position, depth=depth).chances.win == pytest.approx(chance, abs=1e-4)


@pytest.mark.parametrize("depth", range(3))
def test_gammon_chances_are_exact(engine, depth):
    # Three checkers need a double to come off in one roll, and then the other side has none off.
    chances = engine.evaluate(sparse({1: 3}, {1: 15}), depth=depth).chances
    assert chances == pytest.approx((1, 1 / 6, 0, 0, 0), abs=1e-5)


@pytest.mark.parametrize("rules", [Rules.classic(), Rules.money(), Rules.match(5)])
@pytest.mark.parametrize("depth", [0, 2])
@pytest.mark.parametrize(
    "position",
    [
        sparse({2: 3, 1: 1, 5: 1}, {6: 14}),  # already won
        sparse({2: 3, 1: 1, 5: 10}, {1: 1}),  # already lost
        sparse({2: 3, 1: 1, 5: 1}, {13: 14}),
    ],
)
def test_among_equal_plays_more_checkers_come_off(engine, rules, depth, position):
    best = engine.rank(position, (2, 1), Stakes(rules), depth=depth)[0]
    assert str(best.play) == "2/off 1/off"
