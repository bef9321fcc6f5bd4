"""The opening, the cube, scoring, resignation, take-backs, matches and their stored form."""

import json
import pickle
import subprocess
import sys

import pytest
from support import random_match, sparse

from videau.rules import (
    Beaver,
    Ending,
    Game,
    IllegalActionError,
    InvalidValueError,
    MakePlay,
    Match,
    Owner,
    Phase,
    Position,
    Reason,
    Resign,
    Result,
    RollDice,
    Rules,
    SetPosition,
    SetResult,
    SetScore,
    Side,
    Stakes,
    TakeBack,
    TimeOut,
    Win,
    action_from_json,
    action_to_json,
)

WHITE, BLACK = Side
START = Position.start()
MONEY, CLASSIC = Rules.money(), Rules.classic()


def opened(rules=None):
    return Game.new(rules).roll(3, 1).play("8/5 6/5")


def refused(attempt):
    with pytest.raises(IllegalActionError) as caught:
        attempt()
    return caught.value.reason


def test_r1_the_first_side_with_no_checker_left_wins():
    game = Game.from_position(sparse({1: 1}), turn=BLACK).roll(2, 1).play("1/off")
    assert game.result == Result(BLACK, 1, Win.SINGLE, Ending.BORNE_OFF)
    assert game.actor is None
    assert refused(lambda: game.roll(2, 1)) is Reason.GAME_OVER


def test_r4_the_higher_die_starts_and_plays_both():
    assert Game.new().roll(3, 1).turn is WHITE
    assert Game.new().roll(1, 3).play("8/5 6/5").turn is WHITE


def test_r4_a_tie_is_rolled_again_and_nobody_may_double_first():
    game = Game.new().roll(4, 4)
    assert game.phase is Phase.OPENING
    assert refused(game.double) is Reason.OPENING_DOUBLE


def test_r4_a_turn_is_one_roll_then_one_play():
    assert refused(lambda: opened().play("8/5 6/5")) is Reason.ROLL_FIRST
    assert refused(lambda: opened().roll(2, 1).roll(6, 6)) is Reason.ALREADY_ROLLED


def test_a_turn_is_blocked_once_its_dice_cannot_be_played():
    game = Game.from_position(sparse({25: 1}, {6: 2}))
    assert game.roll(6, 6).is_blocked
    assert not game.roll(6, 5).is_blocked
    assert not game.is_blocked


def test_r12_the_taker_owns_the_cube_and_alone_may_redouble():
    game = opened().double()
    assert (game.turn, game.actor) == (BLACK, WHITE)
    assert refused(lambda: game.roll(2, 1)) is Reason.ANSWER_DOUBLE
    game = game.take()
    assert game.stakes == Stakes(CLASSIC, 2, Owner.OPPONENT)
    assert refused(game.double) is Reason.NOT_YOUR_CUBE
    assert game.roll(3, 1).play("8/5 6/5").double().take().cube == 4


def test_r12_a_pass_loses_the_present_stake():
    game = Game.from_position(START, Stakes(cube=4, owner=Owner.MOVER)).double().pass_()
    assert game.result == Result(WHITE, 4, Win.SINGLE, Ending.PASSED)


def test_r12_a_double_comes_before_the_roll_and_an_answer_after_a_double():
    assert refused(opened().roll(2, 1).double) is Reason.DOUBLE_AFTER_ROLL
    assert refused(opened().take) is Reason.NO_DOUBLE


def test_r12_the_cube_stops_at_64_in_classic_only():
    def holding_64(rules):
        return Game.from_position(START, Stakes(rules, 64, Owner.MOVER))

    assert refused(holding_64(CLASSIC).double) is Reason.CUBE_AT_LIMIT
    assert holding_64(MONEY).double().take().cube == 128


def test_a_beaver_redoubles_and_keeps_the_cube():
    game = opened(Rules.money(beavers=True)).double().beaver()
    assert (game.cube, game.cube_owner, game.actor) == (4, WHITE, BLACK)
    assert refused(opened(MONEY).double().beaver) is Reason.NO_BEAVERS


@pytest.mark.parametrize(
    ("rules", "cube", "loser", "points"),
    [
        (MONEY, 2, {6: 15}, 4),
        (MONEY, 2, {6: 14, 18: 1}, 4),
        (MONEY, 2, {6: 14, 19: 1}, 6),
        (MONEY, 2, {6: 14, 25: 1}, 6),
        (MONEY, 2, {6: 13, 25: 1}, 2),
        (CLASSIC, 2, {6: 14, 25: 1}, 2),
        (Rules.money(jacoby=True), 1, {6: 15}, 1),
        (Rules.money(jacoby=True), 2, {6: 15}, 4),
        (Rules.match(3), 2, {6: 15}, 4),
    ],
)
def test_gammons_and_backgammons_are_paid_where_they_count(rules, cube, loser, points):
    stakes = Stakes(rules, cube, Owner.MOVER if cube > 1 else Owner.CENTRED)
    game = Game.from_position(sparse({1: 1}, loser), stakes, dice=(2, 1)).play("1/off")
    assert game.result.points == points


def test_a_resignation_is_for_a_value_that_the_rules_allow():
    assert refused(lambda: opened().resign(Win.GAMMON)) is Reason.SINGLE_ONLY
    game = opened(MONEY).double().take().resign(Win.GAMMON).accept()
    assert game.result == Result(WHITE, 4, Win.GAMMON, Ending.RESIGNED)


def test_a_declined_resignation_changes_nothing():
    game = opened().roll(6, 5).resign(side=WHITE)
    assert game.actor is BLACK
    assert refused(lambda: game.play("24/13")) is Reason.ANSWER_RESIGNATION
    assert game.decline().play("24/13").turn is WHITE


def test_a_take_back_returns_to_that_sides_last_decision_and_stays_in_the_actions():
    game = opened().roll(6, 5).play("24/13").roll(2, 1).take_back(WHITE)
    assert (game.position, game.turn, game.dice) == (START, WHITE, (3, 1))
    assert [event.action for event in game.history] == [RollDice((3, 1))]
    assert len(game.actions) == 6
    assert refused(lambda: game.take_back(WHITE)) is Reason.NOTHING_TO_TAKE_BACK
    assert opened().double().take().take_back(BLACK).cube == 1


def test_a_time_out_loses_the_match_or_else_the_game():
    assert Match.new(7).roll(3, 1).apply(TimeOut(WHITE)).winner is BLACK
    assert opened(MONEY).double().take().apply(TimeOut(BLACK)).result.points == 2


def test_the_crawford_game_comes_once_and_has_no_cube():
    match = Match.new(5).apply(SetResult(WHITE, 3)).resign(side=BLACK).accept()
    assert (match.score, match.is_over) == ((4, 0), False)
    match = match.roll(3, 1).play("8/5 6/5")
    assert refused(match.double) is Reason.CRAWFORD_GAME
    match = match.apply(SetResult(BLACK, 1)).roll(3, 1).play("8/5 6/5").double().pass_()
    match = match.apply(SetResult(BLACK, 2)).apply(SetResult(WHITE, 2))
    assert [game.crawford for game in match.games] == [False, False, True, False, False, False]
    assert (match.score, match.winner) == ((6, 4), WHITE)
    assert refused(lambda: match.roll(3, 1)) is Reason.MATCH_OVER


def test_the_crawford_flag_goes_with_the_score():
    stakes = Stakes(Rules.match(5), score=(4, 2), crawford=True)
    assert not stakes.may_double
    assert stakes.with_score((2, 2)).may_double


def test_setting_the_score_leaves_a_game_unfinished():
    match = Match.new(7).roll(3, 1).apply(SetScore((2, 3))).roll(2, 1)
    assert [(game.score, game.result) for game in match.games] == [((0, 0), None), ((2, 3), None)]


@pytest.mark.parametrize(
    "build",
    [
        lambda: Rules.match(0),
        lambda: Rules("match", 5, jacoby=True),
        lambda: Rules("speed"),
        lambda: Stakes(cube=3),
        lambda: Stakes(CLASSIC, 128),
        lambda: Stakes(score=(-1, 0)),
        lambda: Stakes(Rules.match(5), score=(5, 0)),
        lambda: Stakes(Rules.match(5), score=(2, 2), crawford=True),
    ],
)
def test_impossible_stakes_are_refused(build):
    with pytest.raises(InvalidValueError):
        build()


@pytest.mark.parametrize(
    ("action", "stored"),
    [
        (RollDice((1, 3)), {"type": "roll", "dice": [1, 3]}),
        (MakePlay([(25, 22), (6, 0)]), {"type": "play", "moves": [[25, 22], [6, 0]]}),
        (Beaver(), {"type": "beaver"}),
        (Resign(WHITE, Win.GAMMON), {"type": "resign", "side": "white", "value": 2}),
        (TakeBack(BLACK), {"type": "take_back", "side": "black"}),
        (TimeOut(BLACK), {"type": "time_out", "side": "black", "value": 1}),
        (SetResult(WHITE, 3), {"type": "set_result", "winner": "white", "points": 3}),
        (SetScore((4, 2), True), {"type": "set_score", "score": [4, 2], "crawford": True}),
        (
            SetPosition(START, BLACK, (6, 5), 2, WHITE),
            {"type": "set_position", "position": START.board, "turn": "black", "dice": [6, 5]}
            | {"cube": 2, "cube_owner": "white"},
        ),
    ],
)
def test_the_stored_form_never_changes(action, stored):
    assert action_to_json(action) == stored
    assert action_from_json(stored | {"added_later": 1}) == action


@pytest.mark.parametrize(
    "stored",
    [{}, None, {"type": "fly"}, {"type": "roll"}, {"type": "roll", "dice": [1, 7]},
     {"type": "play", "moves": [[1]]}, {"type": "resign", "side": "white", "value": 4},
     {"type": "set_result", "winner": "white", "points": True}],
)  # fmt: skip
def test_a_damaged_action_is_refused(stored):
    with pytest.raises(InvalidValueError):
        action_from_json(stored)


@pytest.mark.parametrize("rules", [CLASSIC, Rules.money(True, True), Rules.match(5)], ids=repr)
def test_a_match_is_its_list_of_actions(rules):
    match = random_match(rules, seed=1)
    stored = json.loads(json.dumps([rules.to_json(), *map(action_to_json, match.actions)]))
    again = Match.from_actions(Rules.from_json(stored[0]), map(action_from_json, stored[1:]))
    assert (again, again.score, again.games) == (match, match.score, match.games)
    assert sum(match.score) == sum(game.result.points for game in match.games)
    assert {pickle.loads(pickle.dumps(match)), match} == {match}


def test_a_very_long_game_needs_no_recursion():
    game = opened()
    for _ in range(5_000):
        game = game.resign().decline()
    assert hash(pickle.loads(pickle.dumps(game))) == hash(game)


def test_importing_videau_loads_nothing_heavy():
    code = "import sys, videau; print({'numpy', 'numba', 'fastapi', 'babel'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
