"""The real computer at a table."""

import pytest

from videau.app.table import Advisor, advisor
from videau.engine.jobs.inquiry import Inquiry
from videau.rules import Game, Position

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize(("patience", "in_time"), [(0, False), (60, True)])
async def test_the_top_level_thinks_only_as_long_as_a_player_will_wait(
    monkeypatch, patience, in_time
):
    ended, extend = [], Inquiry.extend
    monkeypatch.setattr(Inquiry, "extend", lambda *a: ended.append(extend(*a)) or ended[-1])
    monkeypatch.setattr(advisor, "PATIENCE", patience)
    (computer := Advisor()).start()
    game = Game.from_position(Position.start(), dice="51")
    assert game.apply(await computer.act(6, game)).turn is not game.turn
    assert set(ended) == {in_time}
