"""Ranking plays: what a search returns, and that it is the same every time."""

import pickle
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations_with_replacement, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import positions, rolls, sparse

from videau import Engine, Game, Position
from videau.engine import EngineError, SearchCancelledError, batch
from videau.engine.engine import runner_of
from videau.engine.search.searcher import ROLLS, UNFILTERED
from videau.formats import parse_id
from videau.rules import Owner, Rules, Stakes

START = Position.start()
MIDDLE = Position.from_board("-b---BD-B---cD--ac-e-a-AB-")
CLASSIC = Stakes(Rules.classic())
ALL_STAKES = st.sampled_from(
    [
        Stakes(),
        CLASSIC,
        Stakes(Rules.classic(), 32, Owner.MOVER),
        Stakes(Rules.money(jacoby=True, beavers=True)),
        Stakes(Rules.match(7), 2, Owner.OPPONENT, (2, 4)),
        Stakes(Rules.match(5), score=(4, 1), crawford=True),
        Stakes(Rules.match(5), score=(1, 4)),
        Stakes(Rules.match(64), score=(0, 62)),
        Stakes(Rules.match(25), 4096, Owner.MOVER),
    ]
)


@pytest.mark.parametrize("depth", range(4))
@pytest.mark.parametrize(
    ("roll", "play"),
    [((3, 1), "8/5 6/5"), ((4, 2), "8/4 6/4"), ((6, 1), "13/7 8/7"), ((6, 5), "24/13")],
)
def test_the_clear_openings(engine, depth, roll, play):
    best = engine.rank(START, roll, depth=depth)[0]
    assert (str(best.play), best.depth) == (play, depth)


@settings(max_examples=150)
@given(positions(), rolls(), ALL_STAKES, st.integers(0, 2))
def test_every_legal_play_is_ranked_with_chances_that_fit_its_board(
    engine, position, roll, stakes, depth
):
    ranked = engine.rank(position, roll, stakes, depth=depth)
    assert sorted(one.result.board for one in ranked) == sorted(
        play.result.board for play in position.plays(roll)
    )
    assert [one.equity for one in ranked] == sorted((one.equity for one in ranked), reverse=True)
    for one in ranked:
        win, gammon, backgammon, gammoned, backgammoned = one.chances
        mine, theirs = one.result.mover, one.result.opponent
        assert np.isfinite(one.equity)
        assert 0 <= backgammon <= gammon <= win <= 1
        assert 0 <= backgammoned <= gammoned <= 1 - win + 1e-9
        assert not (theirs[0] and gammon)
        assert not (mine[0] and gammoned)
        assert win == 1 or not one.result.is_over
        if one.result.is_race:
            assert any(theirs[19:]) or not backgammon
            assert any(mine[19:]) or not backgammoned


@settings(max_examples=25)
@given(positions(), ALL_STAKES)
def test_depth_1_is_the_mean_of_the_best_plays_at_depth_0(position, stakes):
    engine = Engine(threads=1)
    runner_of(engine).searcher.filters = UNFILTERED

    def best(roll):
        if ranked := engine.rank(position, roll, stakes, depth=0):
            return ranked[0].equity
        return -engine.evaluate(position.flipped(), stakes.flipped(), depth=0).equity

    mean = np.mean([best(roll) for roll in product(range(1, 7), repeat=2)])
    cube = engine.cube(position, stakes, depth=1)
    found = cube.no_double if cube else engine.evaluate(position, stakes, depth=1).equity
    assert found == pytest.approx(mean, abs=1e-4, rel=1e-4)


@pytest.mark.parametrize("depth", [2, 3])
def test_a_deep_value_is_the_mean_after_each_best_reply(depth):
    position = sparse({8: 2, 6: 2, 20: 1}, {22: 1, 6: 2, 4: 2})
    exact = Engine(threads=1)
    runner_of(exact).searcher.filters = UNFILTERED
    replies = [exact.rank(position, roll, depth=0)[0] for roll in product(range(1, 7), repeat=2)]
    values = [exact.evaluate(one.result.flipped(), depth=depth - 1).equity for one in replies]
    assert exact.cube(position, depth=depth).no_double == pytest.approx(-np.mean(values), abs=1e-4)


def test_the_second_play_is_checked_from_further_behind_than_the_others(engine):
    checked = 0
    every_roll = combinations_with_replacement(range(1, 7), 2)
    for position, roll in product((START, MIDDLE, MIDDLE.flipped()), every_roll):
        best, *others = engine.rank(position, roll, depth=0)
        depths = {one.result: one.depth for one in engine.rank(position, roll, depth=1, top=1)}
        for place, other in enumerate(others, 2):
            if 0.081 < best.equity - other.equity < 0.159:
                assert depths[other.result] == (place == 2)
                checked += place == 2
    assert checked


@settings(max_examples=40)
@given(positions(), rolls(), ALL_STAKES, st.integers(1, 2), st.sampled_from([2, 5, 5, 9]))
def test_the_first_plays_are_judged_as_deeply_as_the_best(
    engine, position, roll, stakes, depth, top
):
    for one in engine.rank(position, roll, stakes, depth=depth, top=top)[:top]:
        assert one.depth == depth
        if not one.result.is_over:
            reply = engine.evaluate(one.result.flipped(), stakes.flipped(), depth=depth)
            assert one.equity == pytest.approx(-reply.equity, abs=2e-5, rel=1e-5)


@pytest.mark.parametrize("depth", [2, 3])
def test_a_runner_up_far_behind_shows_its_whole_loss(engine, depth):
    ranked = engine.rank("XGID=--CBBBB----A------be-e-cC-:1:-1:-1:41:5:6:0:9:10", depth=depth)
    assert [one.depth for one in ranked[:5]] == [depth] * 5
    assert str(ranked[1].play) == "7/6 7/3"
    assert ranked[0].equity - ranked[1].equity == pytest.approx(0.17, abs=0.025)


def test_time_that_runs_out_in_the_middle_of_a_stage_mixes_no_depths(engine, monkeypatch):
    for calls in range(3, 40, 4):
        clock = iter([0] * calls)
        monkeypatch.setattr("time.monotonic", lambda clock=clock: next(clock, 2))
        ranked = engine.rank(MIDDLE, (2, 2), depth=3, time_limit=1)
        assert ranked == engine.rank(MIDDLE, (2, 2), depth=ranked[0].depth)


def test_a_game_or_an_id_brings_its_own_roll_and_rules(engine):
    game = Game.new().roll(4, 3)
    assert engine.rank(game) == engine.rank(START, (4, 3), CLASSIC) != engine.rank(START, (4, 3))
    assert engine.luck(game) == engine.luck(START, (4, 3), CLASSIC)
    assert engine.rollout(game, trials=4) == engine.rollout(START, (4, 3), CLASSIC, trials=4)
    xgid, stakes = (
        f"XGID={MIDDLE.board}:1:1:1:00:2:4:0:7:10",
        Stakes(Rules.match(7), 2, "mover", (2, 4)),
    )
    assert engine.cube(xgid) == engine.cube(parse_id(xgid)) == engine.cube(MIDDLE, stakes)
    assert engine.evaluate(xgid) == engine.evaluate(MIDDLE, stakes)
    assert engine.rank(xgid, (2, 1), CLASSIC) == engine.rank(MIDDLE, (2, 1), CLASSIC)


def test_in_a_last_race_an_ace_goes_where_it_saves_a_miss(engine):
    race = sparse({12: 1, 2: 2}, {2: 2, 1: 4})
    assert str(engine.rank(race, (5, 1), cubeless=True)[0].play) == "12/7 2/1"


def test_cubeless_equity_follows_from_the_chances(engine):
    for one in engine.rank(MIDDLE, (5, 2), cubeless=True):
        assert one.equity == pytest.approx(np.dot(one.chances, (2, 1, 1, -1, -1)) - 1, abs=3e-5)
    for one in engine.rank(MIDDLE, (5, 2), CLASSIC, cubeless=True):
        assert one.equity == pytest.approx(2 * one.chances.win - 1, abs=3e-5)


@pytest.mark.parametrize("depth", range(3))
@pytest.mark.parametrize(
    ("board", "roll", "classic", "money"),
    [
        ("-B-BCCD--------------cbAb-", (5, 4), "6/2 6/1", "23/14"),  # wait for a shot, or run
        ("-aBBCCB---B-bA-a-b-d-c--b-", (5, 3), "13/5", "13/8 4/1*"),  # play safe, or attack
    ],
)
def test_classic_neither_saves_nor_chases_a_gammon(engine, depth, board, roll, classic, money):
    position = Position.from_board(board)
    for rules, best in (
        (Rules.classic(), classic),
        (Rules.match(1), classic),
        (Rules.money(), money),
    ):
        stakes = Stakes(rules)
        assert str(engine.rank(position, roll, stakes, depth=depth, cubeless=True)[0].play) == best


@pytest.mark.parametrize("depth", range(3))
def test_plays_that_are_all_doubled_out_keep_their_order_and_their_chances(engine, depth):
    position = sparse({24: 1, 10: 1, 6: 3, 5: 3, 4: 3, 3: 2, 2: 2}, {2: 3})
    cubeful, cubeless = (
        engine.rank(position, (5, 3), CLASSIC, depth=depth, cubeless=flag)[0]
        for flag in (False, True)
    )
    assert cubeful.equity == -1
    assert cubeful.chances.win == pytest.approx(cubeless.chances.win, abs=0.003)


def test_classic_gives_up_no_wins_for_gammons(engine, shared):
    from benchmarks.engine import exams

    changed = 0
    for each in exams.read("checker").every(8).situations:
        classic = engine.rank(each.position, each.dice, CLASSIC, depth=0, cubeless=True)[0]
        money = engine.rank(each.position, each.dice, depth=0, cubeless=True)[0]
        assert classic.chances.win >= money.chances.win - 1e-5
        changed += classic.chances.win > money.chances.win + 0.002
    assert changed >= 5


def test_fifteen_on_the_bar_and_a_closed_board(engine):
    position = sparse({25: 15}, {6: 3, 5: 3, 4: 3, 3: 2, 2: 2, 1: 2})
    assert engine.rank(position, (6, 6)) == ()
    chances = engine.evaluate(position).chances
    assert chances.win < 0.15
    assert chances.lose_gammon > 0.8


@pytest.mark.parametrize("roll", [(6, 1), (3, 2), (5, 2)])
def test_a_full_prime_in_the_outfield_is_kept(engine, roll):
    position = sparse(dict.fromkeys(range(7, 13), 2) | {13: 1, 14: 1, 15: 1}, {19: 1, 2: 7, 1: 7})
    assert min(engine.rank(position, roll)[0].result.mover[7:13]) >= 2


def test_a_last_checker_is_hit_and_contained(engine):
    position = sparse({10: 1, 8: 2, 7: 2, 6: 3, 5: 3, 4: 2, 3: 2}, {23: 1, 1: 6})
    assert engine.rank(position, (6, 2))[0].result.opponent[25] == 1


@pytest.mark.parametrize("depth", range(4))
def test_threads_and_earlier_questions_change_nothing(engine, depth):
    def answers(engine):
        ranked = engine.rank(MIDDLE, (4, 3), depth=depth)
        return [(one, one.chances) for one in ranked], engine.cube(MIDDLE, depth=depth)

    assert answers(engine) == answers(engine) == answers(Engine(threads=3))


def test_two_games_can_share_an_engine(engine):
    shared_engine, questions = (
        Engine(threads=2),
        list(product([START, MIDDLE], product((1, 3, 6), repeat=2))),
    )
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda question: shared_engine.rank(*question), questions))
    assert together == [engine.rank(*question) for question in questions]


def test_batches_agree_with_single_questions(engine):
    stakes, rows = Stakes(Rules.match(7), 2, Owner.MOVER, (1, 3)), batch.to_array([START, MIDDLE])
    best = batch.best_plays(rows, [(2, 1), (6, 3)], stakes, engine=engine)
    valued = batch.evaluate(rows, stakes, depth=2, engine=Engine(threads=2))
    for row, (position, roll) in enumerate([(START, (2, 1)), (MIDDLE, (6, 3))]):
        one, value = (
            engine.rank(position, roll, stakes, depth=0)[0],
            engine.evaluate(position, stakes),
        )
        assert Position(*best.positions[row]).flipped() == one.result
        assert [*best.chances[row], best.equities[row]] == pytest.approx(
            [*one.chances, one.equity], abs=2e-5
        )
        assert [*valued.chances[row], valued.equities[row]] == pytest.approx(
            [*value.chances, value.equity], abs=2e-5
        )
    assert batch.evaluate(rows[:0]).chances.shape == (0, 5)


def test_luck_averages_to_nothing(engine):
    every = list(product(range(1, 7), repeat=2))
    assert sum(engine.luck(MIDDLE, roll) for roll in every) == pytest.approx(0, abs=1e-4)
    opener = engine.rank(START, (3, 1), depth=0)[0].equity
    assert engine.luck(START, (3, 1), opening=True) == pytest.approx(opener, abs=1e-4)


def test_without_time_the_deepest_finished_search_answers(engine):
    assert engine.rank(START, (3, 1), depth=3, time_limit=0)[0].depth == 1
    assert engine.rank(START, (3, 1), depth=3, time_limit=600)[0].depth == 3


def test_a_search_under_way_can_be_cancelled():
    class SetLater(threading.Event):
        asked = 0

        def is_set(self):
            self.asked += 1
            return self.asked > 5

    with pytest.raises(SearchCancelledError):
        Engine(threads=2).rank(MIDDLE, (2, 2), depth=3, cancel=SetLater())


def test_engines_and_answers_pickle(engine):
    copy, ranked = pickle.loads(pickle.dumps((engine, engine.rank(START, (3, 1)))))
    assert repr(copy) == "Engine(threads=1)"
    assert copy.rank(START, (3, 1)) == ranked
    assert repr(ranked[0]).startswith("<Candidate 8/5 6/5 +0.")


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda e: e.rank(START, (3, 1), depth=4), "depth .* from 0 to 3, not 4.*DEEP"),
        (lambda e: e.rank(START), "give a roll"),
        (lambda e: e.rank(START, (3, 1), top=0), "top"),
        (lambda e: e.cube(Game.new().roll(3, 1).play("8/4").double().pass_()), "over"),
        (lambda e: e.cube(START, depth=1.5), "depth"),
        (lambda e: e.evaluate(START, time_limit=float("nan")), "seconds"),
        (lambda e: e.evaluate(sparse({0: 15})), "over"),
        (lambda e: e.cube(START, Stakes(Rules.match(65))), "64 points"),
        (lambda e: e.rollout(START, trials=10**9), "trials .* to 1000000"),
        (lambda e: e.rollout(START, confidence=95), "between 0.5 and 1"),
        (lambda e: e.rollout(START, (3, 1), plays=[]), "plays"),
        (lambda e: Engine(threads=0), "threads"),
        (lambda e: Engine(weights="nowhere.npz").evaluate(START), "nowhere.npz"),
    ],
)
def test_impossible_questions_are_refused(engine, ask, cause):
    with pytest.raises(EngineError, match=cause):
        ask(engine)


@pytest.mark.parametrize(
    "xgid",
    [
        "XGID=-B--AAC-C---dB---eBf----A-:0:0:-1:00:1:4:0:7:10",
        "XGID=-BBB-BC--A---AbB-bacabbb--:1:1:1:00:2:2:0:5:10",
        "XGID=--B--A---------------aaa--:1:1:1:00:1:4:0:7:10",
    ],
)
def test_the_replies_are_the_best_plays_of_the_rolls(engine, xgid):
    situation = parse_id(xgid)
    replies = runner_of(engine).searcher.replies(situation.position, situation.stakes, False)
    for roll, reply in zip(ROLLS, replies, strict=True):
        ranked = {each.result: each for each in engine.rank(xgid, roll, depth=0)}
        assert reply.equity == pytest.approx(ranked[reply.result].equity, abs=1e-4)
        assert reply.chances == pytest.approx(ranked[reply.result].chances, abs=1e-4)
        assert reply.equity > max(each.equity for each in ranked.values()) - 0.03
