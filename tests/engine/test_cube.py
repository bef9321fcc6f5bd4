"""Cube decisions in every rule set, and the match equity table."""

import numba
import numpy as np
import pytest
from support import sparse

from videau import Position
from videau.engine.kernel.cube import static_value
from videau.engine.kernel.layout import CENTRED, FROM_NET, NOT_OWNED, ODDS, OWNED, SOURCE, VALUE
from videau.engine.kernel.vector import load, store
from videau.engine.net.model import shared_model
from videau.engine.search.match_equities import equities_under, shipped_equities
from videau.engine.search.terms import terms_for
from videau.rules import Owner, Rules, Stakes

START = Position.start()
CLOSED_OUT = sparse({6: 3, 5: 3, 4: 3, 3: 2, 2: 2, 1: 2}, {25: 4, 13: 5, 8: 3, 6: 3})
HOME = {6: 3, 5: 3, 4: 3, 3: 2, 2: 2}
depths = pytest.mark.parametrize("depth", range(3))


def race(mine, theirs):
    return sparse(HOME | {mine: 2}, HOME | {theirs: 2})


def cubeless_equity(engine, position, depth):
    return engine.evaluate(position, Stakes(Rules.classic()), depth=depth, cubeless=True).equity


def slack(depth):
    """Depth 2 plays its first roll for the cube as it stands, which may not be best once dead."""
    return 0.01 if depth == 2 else 1e-3


def action(cube):
    return cube.double, cube.accept


@depths
@pytest.mark.parametrize("rules", [Rules.classic(), Rules.money(), Rules.match(15)])
def test_a_race_goes_from_no_double_through_take_to_pass(engine, rules, depth):
    cubes = [engine.cube(race(7, theirs), Stakes(rules), depth=depth) for theirs in (7, 10, 15)]
    assert list(map(action, cubes)) == [(False, True), (True, True), (True, False)]


@depths
def test_last_roll_doubles_on_any_edge(engine, depth):
    cube = engine.cube(sparse({5: 1, 2: 1}, {1: 1}), depth=depth)  # 19 rolls of 36 win
    assert (cube.no_double, cube.take) == pytest.approx((2 / 36, 4 / 36), abs=1e-5)
    assert action(cube) == (True, True)


@depths
def test_in_a_match_too_the_cube_is_dead_on_the_last_roll(engine, depth):
    cube = engine.cube(sparse({5: 1, 2: 1}, {1: 1}), Stakes(Rules.match(7)), depth=depth)
    assert cube.no_double == pytest.approx(2 / 36, abs=1e-5)


@depths
def test_too_good_only_where_gammons_count(engine, depth):
    assert engine.cube(CLOSED_OUT, depth=depth).too_good
    for rules in Rules.classic(), Rules.money(jacoby=True):
        cube = engine.cube(CLOSED_OUT, Stakes(rules), depth=depth)
        assert action(cube) == (True, False)
        assert cube.no_double <= 1
    owned = Stakes(Rules.money(jacoby=True), 2, Owner.MOVER)
    assert engine.cube(CLOSED_OUT, owned, depth=depth).too_good


@depths
def test_an_underdog_is_beavered_where_that_is_allowed(engine, depth):
    assert engine.cube(race(12, 7), Stakes(Rules.money(beavers=True)), depth=depth).beaver
    assert not engine.cube(race(12, 7), depth=depth).beaver
    assert not engine.cube(race(7, 10), Stakes(Rules.money(beavers=True)), depth=depth).beaver


@depths
def test_in_classic_a_cube_on_64_is_dead(engine, depth):
    position = race(7, 10)
    last, usual = (
        engine.cube(position, Stakes(Rules.classic(), cube, Owner.MOVER), depth=depth)
        for cube in (32, 2)
    )
    assert last.take == pytest.approx(
        2 * cubeless_equity(engine, position, depth), abs=slack(depth)
    )
    assert usual.take < last.take - 0.04
    assert engine.cube(position, Stakes(Rules.classic(), 64, Owner.MOVER)) is None


def test_no_decision_without_the_right_to_double(engine):
    assert engine.cube(START, Stakes(cube=2, owner=Owner.OPPONENT)) is None
    assert engine.cube(START, Stakes(Rules.match(5), score=(2, 4), crawford=True)) is None


@depths
@pytest.mark.parametrize(
    "stakes",
    [
        Stakes(Rules.match(1)),
        Stakes(Rules.match(5), score=(4, 2)),
        Stakes(Rules.match(5), 2, Owner.MOVER, (3, 0)),
    ],
)
def test_a_dead_cube_is_never_turned(engine, stakes, depth):
    for position in race(7, 10), CLOSED_OUT, sparse({1: 1}, {6: 9}):
        assert not engine.cube(position, stakes, depth=depth).double


@depths
@pytest.mark.parametrize("away", [2, 3, 4, 5])
def test_after_crawford_the_trailer_doubles_at_once(engine, away, depth):
    stakes = Stakes(Rules.match(7), score=(7 - away, 6))
    assert engine.cube(
        START.parse_play("8/5 6/5", (3, 1)).result.flipped(), stakes, depth=depth
    ).double


@depths
def test_the_free_drop(engine, depth):
    behind = START.parse_play("8/5 6/5", (3, 1)).result  # the trailer has begun well
    ahead = behind.flipped()
    even, odd = (Stakes(Rules.match(7), score=(7 - away, 6)) for away in (2, 3))
    assert not engine.cube(behind, even, depth=depth).accept
    assert engine.cube(ahead, even, depth=depth).accept
    assert engine.cube(behind, odd, depth=depth).accept


@depths
def test_at_two_away_each_the_take_point_is_the_crawford_chance(engine, depth):
    cube = engine.cube(race(7, 10), Stakes(Rules.match(2)), depth=depth)
    cashed, equity = shipped_equities().chance(1, 2), cubeless_equity(engine, race(7, 10), depth)
    assert cube.take == pytest.approx(equity / (2 * cashed - 1), abs=slack(depth))


@numba.njit
def static_values(model, terms, odds):
    values = np.empty((len(odds), VALUE), np.float32)
    for row in range(len(odds)):
        store(values, row, static_value(model, terms, load(odds, row, ODDS)))
    return values


def net_odds(wins, efficiencies, gammons=(0, 0)):
    odds = np.zeros((len(wins), ODDS), np.float32)
    odds[:, 0], odds[:, [1, 3]], odds[:, 5:SOURCE], odds[:, SOURCE] = (
        wins,
        gammons,
        efficiencies,
        FROM_NET,
    )
    return odds


@pytest.mark.parametrize(("place", "win", "live"), [(0, 0.4, 0), (1, 0.76, 0.9), (2, 0.96, 1)])
def test_each_efficiency_holds_for_its_side_at_its_distance_from_cashing(place, win, live):
    dead = 2 * win - 1  # Without gammons a live cube cashes at 80%.
    for first, chance, lane, sign in (0, win, OWNED, 1), (4, 1 - win, NOT_OWNED, -1):
        odds = net_odds([chance], np.eye(8)[first + place])
        value = static_values(shared_model(), terms_for(Stakes())[0], odds)[0]
        assert sign * value[lane] == pytest.approx(live, abs=1e-4)
        assert sign * value[OWNED + NOT_OWNED - lane] == pytest.approx(dead, abs=1e-4)


def test_the_fourth_efficiency_is_for_playing_on_for_a_gammon():
    # With half the wins gammons, the cube cashes at 2/3 and a sure win is worth 1.5.
    odds = net_odds([0.9, 0.9], [np.zeros(8), np.eye(8)[3]], (0.5, 0))
    values = static_values(shared_model(), terms_for(Stakes())[0], odds)
    assert values[:, OWNED] == pytest.approx([0.9 * 1.5 - 0.1, 1 + 0.5 * 0.7], abs=1e-4)


@pytest.mark.parametrize("efficiency", [0.6, 0.7, 0.8])
@pytest.mark.parametrize("gammons", [(0, 0), (0.25, 0.25), (0.7, 0.05), (0.05, 0.7)])
def test_at_a_steady_efficiency_a_better_chance_never_lowers_an_equity(gammons, efficiency):
    odds = net_odds(np.linspace(0, 1, 201), efficiency, gammons)
    sessions = [Stakes(Rules.classic()), Stakes(Rules.money()), Stakes(Rules.money(jacoby=True))]
    scores = [Stakes(Rules.match(7), score=(a, b)) for a in range(7) for b in range(7)]
    for stakes in sessions + scores:
        values = static_values(shared_model(), terms_for(stakes)[0], odds)
        assert np.diff(values[:, CENTRED:], axis=0).min() > -1e-5, stakes


def test_the_bare_net_counts_on_a_redouble_that_risks_nothing(engine):
    stakes = Stakes(Rules.match(7), score=(5, 0))
    cube = engine.cube(race(7, 10), stakes, depth=0)
    table = shipped_equities()
    won, lost, routed = table.chance(1, 7), table.chance(2, 6), table.chance(2, 3)
    chance = routed + (1 - routed) * cube.chances.win
    assert cube.take == pytest.approx((2 * chance - won - lost) / (won - lost), abs=2e-3)


def test_a_trailer_who_would_lose_the_match_anyway_redoubles_at_once(engine):
    assert engine.cube(race(12, 7), Stakes(Rules.match(7), 2, Owner.MOVER, (0, 5))).double


@pytest.mark.parametrize(
    ("mine", "theirs", "past_crawford", "chance"),
    [
        *[(1, away, False, p) for away, p in ((2, 0.677), (3, 0.751), (4, 0.814), (5, 0.842))],
        *[(2, away, False, p) for away, p in ((3, 0.599), (4, 0.669), (5, 0.744))],
        *[(3, 4, False, 0.572), (3, 5, False, 0.648), (4, 5, False, 0.577), (5, 7, False, 0.626)],
        *[(away, 1, True, p) for away, p in ((2, 0.488), (3, 0.323), (4, 0.310))],
    ],
)
def test_match_equities_agree_with_kazaross_xg2(mine, theirs, past_crawford, chance):
    assert shipped_equities().chance(mine, theirs, past_crawford) == pytest.approx(
        chance, abs=0.005
    )


def test_needing_fewer_points_is_always_better():
    equities = shipped_equities()
    assert len(equities.before) == len(equities.after) == 25
    table = np.array([[equities.chance(a, b) for b in range(1, 65)] for a in range(1, 65)])
    assert (np.diff(table, axis=1) > 0).all()
    assert table + table.T == pytest.approx(1)
    assert (np.diff([equities.chance(a, 1, True) for a in range(1, 65)]) <= 0).all()


@pytest.mark.parametrize(
    "rules", [Rules.money(cube=False), Rules.classic(cube=False), Rules.match(7, cube=False)]
)
def test_a_game_without_a_cube_is_valued_without_one(engine, rules):
    ahead, stakes = Position.start().parse_play("8/5 6/5", (3, 1)).result, Stakes(rules)
    assert engine.cube(ahead, stakes) is None
    assert engine.evaluate(ahead, stakes) == engine.evaluate(ahead, stakes, cubeless=True)


def test_a_match_without_a_cube_has_equities_of_its_own():
    chance = equities_under(Rules.match(7, cube=False)).chance
    assert [chance(3, 3), chance(2, 1), chance(1, 2)] == pytest.approx([0.5, 0.3175, 0.6825])
    assert chance(6, 1) < equities_under(Rules.match(7)).chance(6, 1) - 0.03
