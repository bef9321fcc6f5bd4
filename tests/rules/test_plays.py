"""R1 to R11 on the checkers, and the faults that other programs have had."""

import gzip
import json
import pickle

import pytest
from hypothesis import given, settings
from support import positions, rolls, sparse

from videau.rules import IllegalPlayError, InvalidValueError, Position, Reason, Roll

START = Position.start()


def plays(position, roll):
    return {str(play) for play in position.plays(roll)}


def refusal(position, text, roll):
    with pytest.raises(IllegalPlayError) as caught:
        position.parse_play(text, roll)
    return caught.value.reason, caught.value.rule


def test_r1_a_side_has_fifteen_checkers():
    with pytest.raises(InvalidValueError, match="16 checkers"):
        sparse({6: 16})
    with pytest.raises(InvalidValueError, match="14 checkers"):
        Position([0, 14] + [0] * 24, START.opponent)


def test_r2_my_point_n_is_your_25_minus_n():
    with pytest.raises(InvalidValueError, match="Both sides have checkers on point 5"):
        sparse({5: 1}, {20: 1})
    assert sparse({5: 1}, {3: 2}).flipped().board == "---B----------------a-----"


def test_r2_checkers_move_towards_the_ace_point():
    assert refusal(START, "8/11 6/5", (3, 1)) == (Reason.WRONG_DIRECTION, 2)


def test_r3_the_starting_position():
    assert START.board == "-b----E-C---eE---c-e----B-"
    assert START.flipped() == START
    assert START.pip_counts == (167, 167)


def test_r5_one_checker_takes_both_dice_only_through_an_open_point():
    assert plays(sparse({24: 1}, {7: 2}), (6, 5)) == {"24/13"}
    assert refusal(sparse({24: 1, 9: 2}, {7: 2, 6: 2}), "24/13", (6, 5)) == (Reason.PATH_CLOSED, 5)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("8/6 6/5", Reason.WRONG_DISTANCE),
        ("9/6 6/5", Reason.NO_CHECKER),
        ("bar/22 6/5", Reason.BAR_EMPTY),
        ("8/5 6/5 6/5", Reason.NO_DIE_LEFT),
        ("8/4 6/5", Reason.NO_DIE_LEFT),
    ],
)
def test_r5_each_die_is_one_move_of_one_checker(text, reason):
    assert refusal(START, text, (3, 1))[0] is reason


def test_r6_two_checkers_close_a_point_and_one_does_not():
    assert refusal(START, "13/12 8/5", (3, 1)) == (Reason.POINT_CLOSED, 6)
    assert "13/12* 8/5" in plays(sparse({13: 1, 8: 1}, {13: 1}), (3, 1))


def test_r7_a_double_gives_four_moves():
    assert plays(sparse({24: 1}, {2: 1}), (2, 2)) == {"24/16"}
    assert refusal(START, "13/11(2)", (2, 2)) == (Reason.DIE_UNPLAYED, 8)


def test_r8_the_higher_die_is_forced_when_only_one_can_be_played():
    position = sparse({24: 1}, {12: 2})
    assert plays(position, (6, 5)) == {"24/18"}
    assert refusal(position, "24/19", (6, 5)) == (Reason.HIGHER_DIE, 8)


def test_r8_a_move_may_not_strand_the_other_die():
    position = Position.from_board("-M-b---------Ab---bi----A-")
    assert refusal(position, "13/9", (6, 4)) == (Reason.STRANDS_DIE, 8)


def test_r8_the_turn_passes_only_when_nothing_can_move():
    shut_out = sparse({25: 1}, dict.fromkeys(range(1, 7), 2))
    assert shut_out.plays((6, 5)) == ()
    assert shut_out.parse_play("", (6, 5)).result == shut_out
    assert refusal(START, "", (6, 5)) == (Reason.DIE_UNPLAYED, 8)


def test_r9_a_hit_in_passing_sends_the_blot_to_the_bar():
    position = sparse({24: 1}, {7: 1})
    assert plays(position, (6, 5)) == {"24/18*/13", "24/13"}
    assert position.parse_play("24/18*/13", (6, 5)).result == sparse({13: 1}, {25: 1})


def test_r9_every_checker_enters_before_any_other_move():
    position = sparse({25: 2, 13: 1}, {6: 2})
    assert plays(position, (6, 5)) == {"bar/20"}
    assert refusal(position, "bar/20 13/7", (6, 5)) == (Reason.ENTER_FIRST, 9)


def test_r10_bearing_off_needs_every_checker_at_home():
    assert refusal(sparse({13: 13, 2: 2}), "2/off(2) 13/11(2)", (2, 2)) == (Reason.NOT_ALL_HOME, 10)
    assert "7/1 2/off" in plays(sparse({7: 1, 2: 2}), (6, 2))


def test_r10_a_large_die_lifts_only_the_rearmost_checker():
    assert refusal(sparse({6: 3, 2: 2}), "2/off(2)", (5, 4)) == (Reason.HIGHER_CHECKER, 10)


def test_r10_the_smaller_die_may_go_first_to_leave_no_blot():
    assert plays(sparse({6: 1, 5: 2}, {24: 2}), (6, 1)) == {"6/off", "6/off 5/4"}


def test_r11_a_hit_checker_comes_home_before_bearing_off_goes_on():
    assert refusal(sparse({20: 1, 2: 2}), "2/off 20/17", (3, 2)) == (Reason.COME_HOME_AGAIN, 11)


@pytest.mark.parametrize(
    ("board", "roll", "expected"),
    [
        ("----b-M-A-------b-cdd---A-", "62", {"24/22 8/2"}),
        ("-M-b---------Ab---bi----A-", "64", {"24/20 13/7"}),
        ("-N-----------b-----m----A-", "65", {"24/18"}),
        ("--B-A--------------o------", "65", {"4/off 2/off"}),
        ("-bCB-BCa----c----c-f--A-CA", "53", {"bar/20 24/21", "bar/20 6/3", "bar/20 5/2"}),
        ("--A--A-------------o------", "42", {"5/1 2/off", "5/off"}),
        ("----A--------------o------", "62", {"4/off"}),
        ("---B-aA------------n------", "61", {"6/5*/off", "6/off 3/2"}),
    ],
)
def test_awkward_rolls(board, roll, expected):
    assert plays(Position.from_board(board), roll) == expected


@pytest.mark.parametrize("text", ["4/off", "4/2/off"])
def test_the_last_checker_ends_the_play_with_one_die_or_two(text):
    assert Position.from_board("----A--------------o------").parse_play(text, "62").result.is_over


def test_the_last_checker_may_come_off_at_once_or_hit_first():
    assert plays(sparse({6: 1}, {20: 1}), (6, 1)) == {"6/off", "6/5*/off"}


def test_all_reference_cases(shared):
    count = 0
    with gzip.open(shared / "positions" / "legal-plays.jsonl.gz") as lines:
        for case in map(json.loads, lines):
            fields = case["xgid"].removeprefix("XGID=").split(":")
            boards = [play.result.board for play in Position.from_board(fields[0]).plays(fields[4])]
            assert sorted(boards) == sorted(case["boards"]), case["xgid"]
            count += 1
    assert count == 20_000


@settings(max_examples=300)
@given(positions(), rolls())
def test_stepping_in_any_order_reaches_exactly_the_legal_plays(position, roll):
    ends, pending, seen = set(), [position.begin(roll)], set()
    while pending:
        turn = pending.pop()
        if (turn.position, turn.dice_left) not in seen:
            seen.add((turn.position, turn.dice_left))
            assert turn.is_complete == (not turn.steps())
            pending += [turn.step(move.start, move.die) for move in turn.steps()]
            if turn.is_complete and turn.moves:
                ends.add(turn.finish())
    assert ends == set(position.plays(roll))


@settings(max_examples=200)
@given(positions(), rolls())
def test_a_play_is_found_again_from_its_result_or_its_moves_in_any_order(position, roll):
    for play in position.plays(roll)[::7]:
        assert position.play_moves(position.play_to(play.result, roll).moves, roll) == play
        assert position.play_moves(play.moves[::-1], roll) == play
        assert Position(play.result.mover, play.result.opponent) == play.result


def test_no_play_reaches_a_position_that_is_half_a_play_away():
    with pytest.raises(IllegalPlayError, match="No legal play"):
        START.play_to(START.begin((3, 1)).move(8, 5).position, (3, 1))


def test_a_turn_is_made_and_unmade_one_move_at_a_time():
    turn = START.begin((3, 1)).step(8, 3)
    assert turn.dice_left == (1,)
    assert {str(play) for play in turn.completions()} == {"24/23 8/5", "8/7 8/5", "8/5 6/5", "8/4"}
    with pytest.raises(IllegalPlayError, match="still have a 1"):
        turn.finish()
    assert str(turn.move(6, 5).finish()) == "8/5 6/5"
    assert turn.move(6, 5).undo() == turn


@pytest.mark.parametrize(
    ("position", "roll", "start", "die", "reason"),
    [
        (START, (5, 1), 24, 5, Reason.POINT_CLOSED),
        (START, (5, 1), 9, 5, Reason.NO_CHECKER),
        (sparse({25: 1, 9: 1}), (5, 2), 9, 5, Reason.ENTER_FIRST),
        (sparse({24: 1}, {12: 2}), (6, 5), 24, 5, Reason.HIGHER_DIE),
        (Position.from_board("-M-b---------Ab---bi----A-"), (6, 4), 13, 4, Reason.STRANDS_DIE),
        (sparse({6: 2, 2: 1}), (5, 4), 2, 5, Reason.HIGHER_CHECKER),
    ],
)
def test_a_single_move_is_refused_with_its_rule(position, roll, start, die, reason):
    turn = position.begin(roll)
    for attempt in (lambda: turn.step(start, die), lambda: turn.move(start, max(start - die, 0))):
        with pytest.raises(IllegalPlayError) as caught:
            attempt()
        assert caught.value.reason is reason


def test_a_dragged_checker_hits_on_its_way_only_if_it_must():
    assert str(sparse({24: 1}, {7: 1}).begin((6, 5)).move(24, 13).finish()) == "24/13"
    assert str(sparse({24: 1}, {7: 1, 6: 2}).begin((6, 5)).move(24, 13).finish()) == "24/18*/13"


@given(positions())
def test_a_position_survives_its_board_its_repr_and_pickle(position):
    assert Position.from_board(position.board) == position
    assert eval(repr(position)) == position
    assert hash(pickle.loads(pickle.dumps(position))) == hash(position)


@pytest.mark.parametrize("dice", [(0, 3), (7, 1), (1, 2, 3), (1.5, 2), "71", "", "٣١"])
def test_impossible_rolls_are_refused(dice):
    with pytest.raises(InvalidValueError, match="not a roll"):
        Roll.of(dice)


def test_a_refusal_quotes_the_attempt_and_survives_pickle():
    with pytest.raises(IllegalPlayError) as caught:
        sparse({24: 1}, {12: 2}).parse_play("24/19", (6, 5))
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.reason, copy.rule) == ("higher_die", 8)
    assert str(copy) == (
        "cannot play 24/19 with 6-5: Only one die can be played, so it must be the 6. (R8)"
    )
