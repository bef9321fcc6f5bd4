from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import positions, rolls, sparse

from videau.rules import AmbiguousPlayError, NotationError, Position, VideauError

START = Position.start()


@pytest.mark.parametrize(
    ("position", "roll", "typed", "standard"),
    [
        (START, "31", "6/5 8/5", "8/5 6/5"),
        (START, "31", " 8 / 5,6-5. ", "8/5 6/5"),
        (START, "31", "8→5\u00a06–5", "8/5 6/5"),
        (START, "31", "8/5* 6/5", "8/5 6/5"),
        (START, "65", "24-13", "24/13"),
        (START, "65", "18/13 24/18", "24/13"),
        (START, "22", "13/11 (2) 6/4x2", "13/11(2) 6/4(2)"),
        (START, "22", "13/9(2)", "13/9(2)"),
        (START, "44", "13/9/5(2)", "13/5(2)"),
        (sparse({25: 1, 6: 1}, {9: 1}), "31", "BARRE/22 6/5", "bar/22 6/5"),
        (sparse({25: 1, 6: 1}, {9: 1}), "31", "25/22 6/5", "bar/22 6/5"),
        (sparse({6: 2}), "66", "6/sortie 6/0", "6/off(2)"),
        (sparse({8: 1, 7: 1}), "44", "8/off 7/off", "8/off 7/off"),
        (sparse({13: 4}, {15: 1}), "33", "13/10(4)*", "13/10*(4)"),
        (sparse({24: 1}, {7: 1}), "65", "24/18/13", "24/18*/13"),
        (sparse({24: 1}, {7: 1}), "65", "24/13*", "24/18*/13"),
        (sparse({24: 1}, {7: 1}), "65", "24/13", "24/13"),
        (sparse({24: 1}, {7: 1, 6: 2}), "65", "24/13", "24/18*/13"),
        (Position.from_board("---B-aA------------n------"), "61", "6/5/off", "6/5*/off"),
    ],
)
def test_plays_are_read_as_people_type_them(position, roll, typed, standard):
    assert str(position.parse_play(typed, roll)) == standard


def test_end_points_are_routed_round_a_closed_point():
    play = Position.from_board("------N-----b-----Am------").parse_play("18/7", "65")
    assert [move.end for move in play.moves] == [13, 7]


def test_two_possible_hits_must_be_told_apart():
    with pytest.raises(AmbiguousPlayError, match=r"24/18\*/13 or 24/19\*/13"):
        sparse({24: 1}, {7: 1, 6: 1}).parse_play("24/13", "65")


@pytest.mark.parametrize("text", ["hello", "8", "8/", "8/26", "8/5(9)", "8/five", "8/5 " * 99, ","])
def test_text_that_is_no_play_is_a_notation_error(text):
    with pytest.raises(NotationError):
        START.parse_play(text, "31")


@settings(max_examples=300)
@given(positions(), rolls())
def test_every_legal_play_reads_back_from_its_notation(position, roll):
    plays = position.plays(roll)
    for play in plays[:: 1 + len(plays) // 25]:
        assert position.parse_play(str(play), roll) == play


@settings(max_examples=500)
@given(positions(), rolls(), st.lists(st.sampled_from([*"0123568/*() -x²", "bar", "off", "13"])))
def test_any_text_gives_a_legal_play_or_our_own_error(position, roll, pieces):
    with suppress(VideauError):
        play = position.parse_play("".join(pieces), roll)
        assert play in position.plays(roll) or not position.plays(roll)
