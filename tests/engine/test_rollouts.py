import threading
from collections import Counter

import numba
import pytest
from support import sparse

from videau import Engine, Position
from videau.engine import SearchCancelledError
from videau.engine.kernel.rollout import _roll
from videau.rules import IllegalPlayError, Owner, Rules, Stakes

START = Position.start()
HOME = sparse({6: 3, 5: 2, 4: 2, 2: 1}, {6: 2, 5: 3, 4: 2, 3: 2})


def test_a_seed_gives_the_same_result_on_any_number_of_threads(engine):
    def run(engine, seed):
        return engine.rollout(START, (4, 3), plays=2, trials=20, seed=seed)

    assert run(engine, 7) == run(Engine(threads=3), 7) != run(engine, 8)


def test_the_first_two_rolls_are_spread_evenly_and_later_ones_are_fair():
    roll = numba.njit(lambda trial, turn: _roll(5, trial, turn))
    pairs = Counter((roll(trial, 0), roll(trial, 1)) for trial in range(1296))
    assert Counter(pairs.values()) == {1: 6 * 6, 2: 2 * 6 * 15, 4: 15 * 15}
    counts = sorted(Counter(roll(trial, 2 + trial % 9) for trial in range(72_000)).values())
    assert counts == pytest.approx([2000] * 6 + [4000] * 15, rel=0.07)


@pytest.mark.parametrize("depth", [0, 1, 2])
@pytest.mark.parametrize("rules", [Rules.money(beavers=True), Rules.classic(), Rules.match(5)])
@pytest.mark.parametrize("position", [sparse({1: 7}, {1: 7}), sparse({2: 2, 1: 5}, {1: 5})])
def test_a_short_ending_rolls_out_to_what_a_search_to_its_end_finds(engine, position, rules, depth):
    stakes = Stakes(rules, score=(1, 0))
    rollout = engine.rollout(position, stakes=stakes, depth=depth)
    kept, taken = rollout.estimates
    deep = engine.cube(position, stakes, depth=3)
    assert kept.equity == pytest.approx(deep.no_double, abs=0.005 + 3 * kept.error)
    assert taken.equity == pytest.approx(deep.take, abs=0.005 + 3 * taken.error)
    assert kept.chances.win == pytest.approx(deep.chances.win, abs=0.002)
    assert (rollout.cube.no_double, rollout.cube.take) == (kept.equity, taken.equity)


def test_the_luck_is_removed(engine):
    (best,) = engine.rollout(START, (3, 1), plays=1, trials=216, cubeless=True).estimates
    assert str(best.play) == "8/5 6/5"
    assert best.error < 0.25 * 1.4 / 216**0.5  # a game's own deviation is about 1.4
    assert best.equity == pytest.approx(0.167, abs=0.01 + 3 * best.error)


def test_one_turn_of_every_roll_is_a_depth_2_search(engine):
    rollout = engine.rollout(START, trials=36, truncate=1, cubeless=True)
    assert (rollout.cube, rollout.confidence) == (None, None)
    deep = engine.evaluate(START, depth=2, cubeless=True)
    assert rollout.estimates[0].equity == pytest.approx(deep.equity, abs=0.003)


def test_it_stops_once_the_choice_is_sure(engine):
    reports = []
    rollout = engine.rollout(
        START,
        (3, 1),
        plays=["24/20", "8/5 6/5"],
        truncate=3,
        confidence=0.99,
        progress=reports.append,
    )
    assert [str(one.play) for one in rollout.estimates] == ["8/5 6/5", "24/20"]
    assert rollout.confidence >= 0.99
    assert reports == sorted(reports)
    assert reports[-1] == rollout.trials < 1296


def test_a_winning_play_a_blocked_roll_and_a_cube_that_is_not_ours(engine):
    (won,) = engine.rollout(sparse({1: 2}, {6: 15}), (2, 1), trials=4).estimates
    assert (won.equity, won.error, won.chances.win_gammon) == (2, 0, 1)
    shut = sparse({25: 1}, dict.fromkeys(range(1, 7), 2))
    assert str(engine.rollout(shut, (2, 1), trials=4).estimates[0].play) == ""
    assert engine.rollout(HOME, stakes=Stakes(cube=2, owner=Owner.OPPONENT), trials=4).cube is None


def test_an_illegal_play_is_refused(engine):
    with pytest.raises(IllegalPlayError):
        engine.rollout(START, (3, 1), plays=[START.plays((6, 5))[0]])


def test_it_can_be_cancelled_midway():
    cancel = threading.Event()
    with pytest.raises(SearchCancelledError):
        Engine(threads=2).rollout(
            START, trials=1_000_000, cancel=cancel, progress=lambda done: done and cancel.set()
        )
