"""The figures that the lessons quote, from the engine and from the rules."""

from itertools import combinations

import pytest

from videau import Engine
from videau.coach import facts
from videau.coach.lessons import courses
from videau.rules import Position, Rules, Side, Stakes

EXERCISES = {exercise.id: exercise for exercise in courses()[1].exercises}
ROUGHLY = 0.04


@pytest.fixture(scope="module")
def engine():
    return Engine(threads=1)


def whites_chances(engine, name, play=None):
    """Before the roll, or after `play`. The classic rules are blind to gammons."""
    game = EXERCISES[name].game
    stakes = game.stakes if game.rules.gammons else Stakes()
    if play is None:
        chances = engine.evaluate(game.position, stakes, depth=2).chances
        return chances if game.turn is Side.WHITE else chances.flipped()
    after = game.parse_play(play).result.flipped()
    return engine.evaluate(after, stakes.flipped(), depth=2).chances.flipped()


def test_each_of_the_fifteen_opening_rolls_is_taught_once():
    games = [each.game for name, each in EXERCISES.items() if name.startswith("opening-")]
    rolls = [sorted(game.dice) for game in games if game.position == Position.start()]
    assert sorted(rolls) == [list(roll) for roll in combinations(range(1, 7), 2)]


@pytest.mark.parametrize(
    ("name", "play", "result", "share"),
    [
        ("doubling/too-early", None, "win", 0.6),
        ("doubling/race-lead", None, "win", 0.75),
        ("taking/race-take", None, "win", 0.25),
        ("taking/primed", None, "win", 1 / 6),
        ("blitz/double-early", None, "win", 2 / 3),
        ("blitz/double-early", None, "win_gammon", 0.4),
        ("timing/who-breaks", None, "win", 0.25),
        ("holding-games/too-soon", None, "win", 0.6),
        ("holding-games/big-lead", None, "win", 0.78),
        ("back-games/good-timing", None, "win", 0.4),
        ("back-games/crashed", None, "win", 0.1),
        ("back-games/at-last", "23/16*", "win", 0.72),
        ("race-cube/small-lead", None, "win", 0.65),
        ("race-cube/redouble", None, "win", 0.78),
        ("race-cube/short-race", None, "win", 0.73),
        ("race-cube/wastage", None, "win", 0.46),
        ("race-cube/three-rolls", None, "win", 0.21),
        ("race-cube/four-rolls", None, "win", 0.255),
        ("double-match-point/to-the-end", "16/5", "win", 0.05),
        ("two-away/any-edge", None, "win", 0.66),
        ("two-away/higher-take-point", None, "win", 0.25),
        ("two-away/gammons-are-free", None, "win", 0.36),
        ("two-away/gammons-are-free", None, "lose_gammon", 0.4),
        ("two-away-four-away/leader-passes", None, "win", 1 / 3),
        ("two-away-four-away/leader-passes", None, "lose_gammon", 0.29),
        ("two-away-four-away/trailer-takes", None, "win", 0.2),
        ("crawford/free-drop", None, "win", 0.42),
        ("crawford/no-free-drop", None, "win", 0.06),
    ],
)
def test_a_chance_is_about_what_the_text_says(engine, name, play, result, share):
    assert getattr(whites_chances(engine, name, play), result) == pytest.approx(share, abs=ROUGHLY)


@pytest.mark.parametrize(
    ("name", "surer", "wilder"),
    [
        ("double-match-point/no-greed", "13/7/4", "13/10*/4"),
        ("gammons-at-the-score/go-doubles", "24/20(2) 8/4(2)", "24/16* 8/4(2)"),
        ("gammons-at-the-score/go-off", "6/1(3) 5/off", "6/1 5/off(3)"),
    ],
)
def test_a_play_trades_wins_for_gammons_as_the_text_says(engine, name, surer, wilder):
    one, other = (whites_chances(engine, name, play) for play in (surer, wilder))
    assert one.win > other.win
    assert other.win_gammon > 1.4 * one.win_gammon


@pytest.mark.parametrize(
    ("name", "safer", "bolder"),
    [
        ("double-match-point/no-fear", "24/18", "8/3 6/5"),
        ("gammons-at-the-score/save-anchor", "24/18 13/11", "11/3*"),
    ],
)
def test_the_safer_play_saves_the_gammons_that_the_text_says(engine, name, safer, bolder):
    one, other = (whites_chances(engine, name, play) for play in (safer, bolder))
    assert other.lose_gammon > 1.7 * one.lose_gammon


@pytest.mark.parametrize(
    ("name", "play", "shots"),
    [
        ("opening-splits/3-2", "24/21 13/11", 2),
        ("opening-aces/2-1", "13/11 6/5", 15),
        ("opening-aces/4-1", "13/9 6/5", 19),
        ("counting-shots/come-close", "18/10", 11),
        ("counting-shots/come-close", "18/12 6/4", 14),
        ("duplication/same-distance", "18/15 13/7", 16),
        ("duplication/same-distance", "18/9", 25),
        ("duplication/free-run", "23/16", 15),
        ("holding-games/midpoint-first", "13/11 13/8", 0),
    ],
)
def test_a_play_leaves_the_shots_that_the_text_says(name, play, shots):
    after = EXERCISES[name].game.parse_play(play).result
    assert facts.shots(after, range(facts.BACK)) == shots


@pytest.mark.parametrize(
    ("name", "lead"),
    [
        ("timing/who-breaks", 24),
        ("holding-games/big-lead", 22),
        ("back-games/good-timing", -70),
        ("back-games/crashed", -23),
        ("race-cube/small-lead", 3),
        ("race-cube/redouble", 11),
        ("race-cube/wastage", 8),
        ("two-away/any-edge", 4),
    ],
)
def test_the_lead_is_what_the_text_says(name, lead):
    exercise = EXERCISES[name]
    assert facts.lead(exercise.game.position_for(Side.WHITE)) == lead
    assert f"{abs(lead)} pips" in exercise.teach.en + exercise.hint.en


@pytest.mark.parametrize(
    ("name", "action", "is_right"),
    [
        ("two-away/any-edge", "double", False),
        ("two-away/higher-take-point", "accept", True),
        ("two-away-four-away/trailer-doubles", "double", False),
        ("two-away-four-away/leader-passes", "accept", True),
        ("two-away-four-away/trailer-takes", "accept", False),
        ("blitz/double-early", "accept", False),
    ],
)
def test_what_is_said_of_money_play_holds(engine, name, action, is_right):
    cube = engine.cube(EXERCISES[name].game.position, Stakes(Rules.money()), depth=2)
    assert getattr(cube, action) == is_right
