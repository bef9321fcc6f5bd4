"""The top level plays close choices out."""

from dataclasses import replace

import pytest

from videau import Computer, Game, Position, Stakes
from videau.engine.engine import runner_of
from videau.engine.jobs.inquiry import Inquiry
from videau.engine.players import ponder
from videau.rules import MakePlay

START = Position.start()


@pytest.fixture
def spent(monkeypatch):
    counts, extend = [], Inquiry.extend
    monkeypatch.setattr(Inquiry, "extend", lambda *a: counts.append(a[1]) or extend(*a))
    return counts


def test_it_overrules_a_search_that_is_wrong(engine):
    best, *_others, worst = engine.rank(START, (3, 1))
    misjudged = [replace(worst, equity=best.equity + 0.02), best]
    assert ponder.best_play(runner_of(engine), misjudged, Stakes(), False, lambda: True) == best
    early = replace(engine.cube(START), no_double=0.1, take=0.11, double=True)
    assert not ponder.cube_decision(
        runner_of(engine), START, Stakes(), early, False, lambda: True
    ).double


def test_it_spends_trials_only_on_a_close_choice(engine, spent):
    top = Computer(6, engine=engine)
    assert top.act(Game.from_position(START)) is None
    clear = Game.from_position(START, dice="31")
    assert top.act(clear) == MakePlay(clear.parse_play("8/5 6/5"))
    assert not spent
    top.act(Game.from_position(START, dice="51"))
    assert spent


def test_without_time_it_plays_as_the_search_does(engine):
    game = Game.from_position(START, dice="64")
    assert Computer(6, engine=engine, time_limit=0).act(game) == MakePlay(engine.rank(game)[0].play)
