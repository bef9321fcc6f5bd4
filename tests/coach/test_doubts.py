"""Verdicts in doubt are played out."""

import random
from dataclasses import replace

import pytest

from videau import Computer
from videau.coach import doubts, review_decision, review_match, worth
from videau.coach.decisions import CubeAction, CubeVerdict, PlayVerdict, judge
from videau.coach.doubts import second_thoughts, settled
from videau.coach.review import review_game
from videau.engine import DEEP, Engine
from videau.engine.jobs import deep
from videau.engine.jobs.inquiry import SHORT, Inquiry
from videau.formats import parse_id
from videau.rules import (
    AcceptResignation,
    Double,
    Game,
    MakePlay,
    Match,
    Phase,
    Position,
    Resign,
    Roll,
    RollDice,
    Rules,
    Side,
)

OPENING = Game.from_position(Position.start(), dice="63")


@pytest.fixture(autouse=True)
def few_trials(monkeypatch):
    monkeypatch.setattr(deep, "TRIALS", 144)


@pytest.fixture(scope="module")
def match(engine):
    """A game between weak players, which one of them resigns."""
    match, dice = Match.new(Rules.classic()).roll(2, 1), random.Random(0)
    while len(match.actions) < 50:
        action = Computer(2, engine=engine, seed=0).act(match.game)
        match = match.apply(action or RollDice(Roll.random(dice)))
    return match.apply(Resign(Side.BLACK)).apply(AcceptResignation())


def test_only_a_choice_in_doubt_is_looked_at_deeper(engine):
    best, second, *_others, worst = engine.rank(OPENING)
    depths = [
        review_decision(OPENING, it.play, engine=engine).depth for it in (best, second, worst)
    ]
    assert depths == [2, SHORT, 2]
    searched = review_decision(OPENING, second.play, depth=2, engine=engine)
    assert (searched.depth, searched.loss) == (2, round(best.equity - second.equity, 6))


def test_a_play_that_the_search_wrongly_blames_is_cleared(engine):
    game = Game.from_position(Position.start(), dice="31")
    best, other = judge(engine, game, MakePlay(game.parse_play("24/23 13/10"))).compared
    wrong = PlayVerdict((other._replace(equity=best.equity + 0.05), best), 1, counted=True)
    [verdict] = second_thoughts(engine, {0: (game, wrong)}).values()
    assert (verdict.loss, verdict.options[0].result) == (0, best.result)


def test_the_deep_review_has_the_deep_levels_own_figures(engine):
    ranked = engine.rank(OPENING, depth=DEEP)
    for made in engine.rank(OPENING)[1], ranked[-1]:
        decision = review_decision(OPENING, made.play, depth=DEEP, engine=engine)
        alone = engine.evaluate(made.result.flipped(), depth=DEEP)
        assert (decision.best.play, decision.best.equity) == (ranked[0].play, ranked[0].equity)
        assert (decision.played.depth, decision.played.equity) == (DEEP, -alone.equity)
    early = review_decision(Game.from_position(Position.start()), "double", depth=DEEP)
    assert early.played.equity == engine.cube(Position.start(), depth=DEEP).take


def test_a_double_and_its_answer_keep_the_same_figures(engine):
    game = parse_id("XGID=-a--------------BBBBBBCgg-:0:0:1:00:0:0:0:0:10").game()
    cube, doubled = replace(engine.cube(game), no_double=0.9, take=0.87), game.apply(Double())
    assert doubled.phase is Phase.DOUBLED
    choices = {
        0: (game, CubeVerdict(cube, CubeAction.DOUBLE, 2)),
        1: (doubled, CubeVerdict(cube, CubeAction.TAKE, 2)),
    }
    double, take = second_thoughts(engine, choices).values()
    assert double.cube == take.cube != cube
    assert (double.depth, take.depth) == (SHORT, SHORT)


def test_an_exact_verdict_is_in_no_doubt(engine):
    last_roll = Game.from_position(Position.from_points({5: 1, 2: 1}, {1: 1}))
    decision = review_decision(last_roll, "no double", engine=engine)
    assert decision.loss > 0.04
    assert decision.depth == 2


def test_a_game_keeps_to_its_ration_and_its_parts_add_up(engine, match, monkeypatch):
    game, spent, extend = match.game, [], Inquiry.extend
    monkeypatch.setattr(Inquiry, "extend", lambda *a: spent.append(a[1]) or extend(*a))
    searched = review_game(engine, game)
    review = settled(engine, game, searched)
    assert 0 < sum(spent) <= doubts.TRIALS_A_DECISION * len(review.steps) + spent[0] / 2
    assert review.split.skill != searched.split.skill
    assert sum(review.split) == pytest.approx(sum(searched.split), abs=1e-5)
    costs = [
        verdict.loss * worth.unit(game.history[number].before.stakes) * (2 * side - 1)
        for number, side, verdict, _cost in review.steps
    ]
    assert review.split.skill == pytest.approx(sum(costs), abs=1e-4)
    assert review_match(match, engine=Engine(threads=2)).games[0]._review == review
    assert review_match(match, depth=2, engine=engine).games[0]._review == searched
