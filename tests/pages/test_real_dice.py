"""Entering real dice, and correcting them."""

import pytest
from app.table.stand_ins import FRIENDS, placed, stored_match

from videau.app.table.typed import typed_roll
from videau.formats import read_match
from videau.records import DiceSource
from videau.rules import MakePlay, Phase, RollDice, Side, VideauError

OPENING = RollDice((3, 1)), MakePlay([(8, 5), (6, 5)])


@pytest.mark.parametrize(
    "text",
    [
        *("31", "3-1", "3 1", " 3 - 1 ", "3/1", "3,1", "3.1", "3:1", "3x1", "3+1", "3&1", "31:"),
        *("3\u20131", "(3, 1)", "3 and 1", "3 et 1", "Three one", "trois et as", "⚂⚀", '"&'),
        "\uff13\uff11",
    ],
)
def test_a_roll_is_read_however_it_is_typed(text):
    assert typed_roll(text) == (3, 1)


@pytest.mark.parametrize("text", ["66", "6-6", "double 6", "double 6s", "double sixes", "--"])
def test_a_double_is_read_by_its_name_too(text):
    assert typed_roll(text) == (6, 6)


@pytest.mark.parametrize("text", ["", "3", "7-1", "3-0", "311", "13/7", "8/5 6/5", "double", "-"])
def test_anything_else_is_no_roll(text):
    with pytest.raises(VideauError, match=r"is not a roll.*from 1 to 6"):
        typed_roll(text)


@pytest.fixture
def seated(store, client, tables):
    def sit(*actions, **fields):
        match_id = stored_match(store, *actions, **{"dice": DiceSource.REAL} | fields).id

        def send(verb, **request):
            request |= {"verb": verb, "version": store.load(match_id).version}
            answer = client.post(f"/api/matches/{match_id}/actions", json=request).json()
            client.portal.call(table.settle)
            return answer

        table = client.portal.call(tables.get, match_id, "local")
        return send, lambda: store.load(match_id)

    return sit


def standing(record):
    return [event.action for event in record.match.game.history]


def test_a_wrong_opening_roll_may_have_named_the_wrong_starter(seated):
    send, stored = seated(seats=FRIENDS)
    assert send("roll", text="3-1")["correction"]["opening"]
    assert send("correct", text="1-3")["actor"] == "black"
    assert standing(stored()) == [RollDice((1, 3))]
    assert not stored().helped_in(1)


def test_the_computer_plays_again_with_its_corrected_roll(seated):
    send, stored = seated(*OPENING)
    send("roll", dice=[6, 6])
    assert len(standing(stored())) == 4
    send("correct", dice=[2, 1])
    assert standing(stored())[:3] == [*OPENING, RollDice((2, 1))]
    assert stored().match.game.position.pip_counts == (163, 164)


@pytest.mark.parametrize("to", ["json", "mat", "sgf"])
def test_an_export_holds_the_corrected_roll(seated, client, to):
    send, stored = seated(OPENING[0], seats=FRIENDS)
    send("correct", text="61")
    send("play", text="13/7 8/7")
    file = client.get(f"/matches/{stored().id}/export?to={to}").content
    assert standing(read_match(file)) == standing(stored())


def test_a_wrong_roll_that_passed_the_turn_is_corrected(seated):
    send, stored = seated(placed("-------------------bb----A"), seats=FRIENDS)
    send("roll", text="65")
    assert stored().match.game.turn is Side.BLACK
    view = send("correct", text="61")
    assert (view["actor"], view["log"][-1]["text"]) == ("white", "position set up")


def test_rolls_are_erased_one_after_the_other(seated):
    send, stored = seated(*OPENING, RollDice((5, 2)), seats=FRIENDS)
    view = send("correct")
    assert view["correction"]["text"].endswith("What was played after it will be taken back.")
    assert "correct" not in send("correct")["can"]
    assert stored().match.game.phase is Phase.OPENING


def test_a_correction_that_is_no_roll_changes_nothing(seated):
    send, stored = seated(*OPENING)
    assert "not a roll" in send("correct", text="7-1")["message"]
    assert stored().version == 2


def test_dice_that_videau_rolled_stand(seated):
    send, stored = seated(OPENING[0], dice=DiceSource.SEEDED)
    assert send("correct")["code"] == send("correct", text="66")["code"] == "dice_stand"
    assert stored().version == 1


def test_a_roll_with_which_the_computer_wins_is_asked_twice(seated):
    send, stored = seated(placed("-C----------------------c-", turn=Side.BLACK))
    assert send("roll", text="66")["code"] == "last_roll"
    send("roll", text="65")
    assert send("correct", text="55")["code"] == "last_roll"
    send("correct", text="55", sure=True)
    assert stored().match.game.result.winner is Side.BLACK


def test_the_last_play_of_a_game_is_never_made_for_the_player(seated):
    send, _ = seated(placed("-C----------------------c-"))
    assert send("roll", text="65")["turn"]["forced"]
    assert send("correct", text="66")["turn"]["forced"] is None
