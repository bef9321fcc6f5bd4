"""What the board is handed."""

import random

import pytest

from videau.formats import parse_id
from videau.pages.shared import scenes
from videau.rules import Game, Position, Roll, Side


def endings(position, stages, stage=0, moves=()):
    """Every walk through the steps, as the board could make it."""
    if not stages[stage]:
        yield moves
    for step in stages[stage]:
        yield from endings(position, stages, step["next"], (*moves, (step["from"], step["to"])))


def test_the_steps_lead_to_every_legal_play_and_to_no_other():
    chance, game = random.Random(4), Game.new().roll(3, 1)
    while not game.is_over:
        position, dice = game.position, game.dice
        if plays := game.plays():
            walks = {
                tuple(sorted(w)) for w in endings(position, scenes.legal_steps(position, dice))
            }
            assert {position.play_moves(walk, dice) for walk in walks} == set(plays)
        game = game.play(chance.choice(plays)) if plays else game.play()
        game = game if game.is_over else game.roll(*Roll.random(chance))


def test_r9_both_dice_are_offered_from_the_bar_when_either_may_come_first():
    stages = scenes.legal_steps(Position.from_board("-b----E-C---eD---c-e----BA"), Roll(5, 3))
    assert {(step["from"], step["to"]) for step in stages[0]} == {(25, 20), (25, 22)}


@pytest.mark.parametrize(
    ("board", "dice", "plays"),
    [
        ("--A--A-------------o------", (4, 2), {"5/1 2/off", "5/off"}),
        ("--B-A--------------o------", (6, 5), {"4/off 2/off"}),
        ("-BBBBBB------------o------", (6, 1), {"6/off 1/off"}),
    ],
)
def test_quick_bear_off_lifts_what_it_can_and_never_gives_up(board, dice, plays):
    position = Position.from_board(board)
    quick = scenes.turn(position, Roll(*dice))["quick"]
    assert str(position.play_moves([(m["from"], m["to"]) for m in quick], dice)) in plays


def test_quick_bear_off_waits_while_a_checker_could_be_hit():
    assert (
        scenes.turn(Position.from_board("-a-BBBB------------n------"), Roll(6, 5))["quick"] is None
    )


def test_the_points_are_numbered_for_the_side_on_roll():
    game = parse_id("4HPwATDgc/ABMA:MIEFAAAAAAAA").game()
    scene = scenes.scene(game, game.turn.other)
    assert scene["turn"] == game.turn.name.lower() != scene["bottom"]
    assert scene["checkers"][scene["turn"]][8] == 3


def test_until_somebody_starts_the_points_are_numbered_for_the_side_at_the_bottom():
    for game in Game.new(), Game.new().roll(4, 4):
        assert scenes.scene(game, Side.WHITE)["turn"] == "white"
        assert scenes.scene(game, Side.BLACK)["turn"] == "black"
    assert scenes.scene(Game.new().roll(5, 2), Side.BLACK)["turn"] == "white"


def test_r4_the_opening_roll_is_one_die_each():
    dice = scenes.scene(Game.new().roll(2, 5), Side.WHITE)["dice"]
    assert dice == [{"value": 5, "side": "black"}, {"value": 2, "side": "white"}]
