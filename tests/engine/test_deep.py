"""The deep level."""

import threading

import pytest

from videau import Engine, Position, Stakes
from videau.engine import DEEP, SearchCancelledError
from videau.engine.jobs import deep
from videau.engine.limits import MAX_DEEP_PLAYS

START = Position.start()
SNAKE = "XGID=-a--------------BBBBBBCgg-:0:0:1:00:0:0:0:0:10"
AWKWARD = (
    "--aBBCBC--------bbcccBa-A-",
    "-ABB--D-Da------Bbacccaa--",
    "-BDBBBba-----b--Cabcbb----",
)


@pytest.fixture(autouse=True)
def few_trials(monkeypatch):
    monkeypatch.setattr(deep, "TRIALS", 72)


def test_close_plays_are_rolled_out_and_the_others_keep_their_gaps(engine):
    searched = {each.result: each.equity for each in engine.rank(START, (6, 4))}
    ranked, first = engine.rank(START, (6, 4), depth=DEEP), next(iter(searched))
    equities = {each.result: each.equity for each in ranked}
    assert list(equities.values()) == sorted(equities.values(), reverse=True)
    assert equities.keys() == searched.keys()
    assert 1 < sum(each.depth == DEEP for each in ranked) <= MAX_DEEP_PLAYS
    for each in ranked:
        gap = searched[first] - searched[each.result]
        if each.depth == DEEP:
            alone = engine.evaluate(each.result.flipped(), depth=DEEP)
            assert each.equity == pytest.approx(-alone.equity, abs=1e-6)
            assert each.equity != searched[each.result]
        else:
            assert equities[first] - each.equity == pytest.approx(gap, abs=2e-6)
    assert ranked == Engine(threads=1).rank(START, (6, 4), depth=DEEP)


def test_it_sees_more_of_awkward_positions_than_the_search_does(engine):
    errors = {2: 0, DEEP: 0}
    for position in map(Position.from_board, AWKWARD):
        whole = engine.rollout(position, trials=216, cubeless=True).estimates[0].equity
        for depth in errors:
            judged = engine.evaluate(position, depth=depth, cubeless=True).equity
            errors[depth] += abs(judged - whole)
    assert errors[DEEP] < errors[2]


@pytest.mark.parametrize("depth", [2, DEEP])
def test_a_snake_is_judged_as_it_plays(engine, depth):
    judged, played = engine.cube(SNAKE, depth=depth), engine.rollout(SNAKE, trials=72).cube
    assert judged.chances.win == pytest.approx(played.chances.win, abs=0.03)
    assert (judged.accept, played.accept) == (False, False)


def test_what_is_exact_stays_so(engine):
    last_roll = Position.from_points({5: 1, 2: 1}, {1: 1})
    assert engine.cube(last_roll, depth=DEEP) == engine.cube(last_roll)
    assert engine.rank(last_roll, (6, 5), depth=DEEP)[0].equity == 1
    closed_out = Position.from_points({25: 1}, dict.fromkeys(range(1, 7), 2))
    assert engine.rank(closed_out, (6, 5), depth=DEEP) == ()


def test_without_time_it_is_the_search_and_it_can_be_cancelled(engine):
    assert engine.rank(START, (6, 4), depth=DEEP, time_limit=0)[0].depth < 2
    assert engine.cube(START, Stakes(), depth=DEEP, time_limit=0).accept
    (cancel := threading.Event()).set()
    with pytest.raises(SearchCancelledError):
        engine.evaluate(START, depth=DEEP, cancel=cancel)
