"""The reasons for a verdict, and the 36 rolls behind it, as any screen asks for them."""

import json

import pytest
from app.table.stand_ins import ScriptedDice
from coach.games import CoachedComputer
from support import sparse

from videau.app.table import Tables
from videau.coach.decisions import judge
from videau.engine import Engine
from videau.pages.shared.reasons import question
from videau.rules import Double, Game, MakePlay, Pass, Stakes


@pytest.fixture
def tables(store):
    return Tables(store, CoachedComputer(), ScriptedDice())


@pytest.fixture(scope="module")
def engine():
    return Engine(threads=1)


@pytest.fixture
def asked(engine):
    def ask(game, action, yours=True):
        return json.loads(question(game, judge(engine, game, action), yours=yours))

    return ask


@pytest.fixture
def slot(asked):
    """An opening 6-1 that leaves a blot on the bar point."""
    return asked(Game.new().roll(6, 1), MakePlay([(13, 7), (24, 23)]))


def test_a_reason_comes_with_its_points_and_its_lesson(client, slot):
    view = client.post("/api/reasons", json=slot).json()
    first = view["sentences"][0]
    assert first["text"].startswith("13/7 8/7 makes the bar point")
    assert first["points"] == [1, 7]
    assert client.get(view["lesson"]).status_code == 200
    assert json.loads(view["question"]) == slot


def test_both_plays_have_their_36_replies_and_the_hits_are_marked(client, slot):
    view = client.post("/api/replies", json=slot).json()
    good, bad = view["grids"]
    assert (good["name"], bad["name"]) == ("After 13/7 8/7", "After 24/23 13/7")
    assert [cell["dice"] for cell in bad["cells"][:7]] == [*(f"{n}-1" for n in range(1, 7)), "2-1"]
    hitting = [cell for cell in bad["cells"] if cell["starred"]]
    assert {"6-2", "6-4", "5-1"} <= {cell["dice"] for cell in hitting}
    assert all("*" in cell["detail"] for cell in hitting)
    assert (good["tally"], bad["tally"]) == ("", f"* Hits: {len(hitting)} of 36")
    assert bad["cells"][view["telling"]]["grade"] < good["cells"][view["telling"]]["grade"]


def test_a_cube_decision_has_the_doublers_rolls_seen_by_who_decides(client, asked):
    game = Game.from_position(sparse({5: 1, 2: 1}), Stakes())  # 19 rolls bear both off
    for decision, best in ((asked(game, Double()), 4), (asked(game.apply(Double()), Pass()), 0)):
        (grid,) = client.post("/api/replies", json=decision).json()["grids"]
        assert sum(cell["grade"] == best for cell in grid["cells"]) == 19


def test_close_plays_raise_no_question(engine):
    game = Game.new().roll(2, 1)
    verdict = judge(engine, game, MakePlay([(13, 11), (24, 23)]))
    assert question(game, verdict, yours=True) == ""


@pytest.mark.parametrize("route", ["reasons", "replies"])
def test_a_question_that_makes_no_sense_is_refused(client, slot, route):
    better, worse = slot["choices"]
    assert client.post(f"/api/{route}", json=slot).status_code == 200
    for wrong in (
        {"link": "nonsense"},
        {"choices": [better, better]},
        {"choices": [worse, better]},
        {"choices": [better, worse | {"board": "-b----E-C---eE---c-e----B-"}]},
        {"choices": [better, worse | {"chances": [2, 0, 0, 0, 0]}]},
        {"link": "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:4:2:1:5:10"},
    ):
        assert client.post(f"/api/{route}", json=slot | wrong).status_code == 422, wrong
