"""The analysis board: its public link, its form, playing on, and the engine's verdict."""

import json
import random

import pytest

from videau.app.table import Advisor
from videau.formats import Situation
from videau.pages.analysis.form import PositionForm
from videau.pages.shared.analysis_link import link, read_pasted
from videau.rules import Game, Kind, Phase, Position, Roll, Rules, Side, Stakes

START = "-b----E-C---eE---c-e----B-"


@pytest.fixture
def tables(tables):
    tables.advisor = Advisor()
    tables.advisor.start()
    return tables


def paste(client, text):
    return client.post("/api/analysis/paste", json={"text": text}).json()


def change(client, view, **fields):
    return client.post("/api/analysis/set", json=view["setup"] | fields).json()


def call(client, view, name, **body):
    return client.post(view["link"].replace("/analysis", f"/api/analysis/{name}"), json=body).json()


@pytest.mark.parametrize(
    ("query", "rules", "dice"),
    [
        ("", Rules.classic(), None),
        ("rules=money", Rules.money(), None),
        (f"id=XGID={START}:0:0:1:31:0:0:0:0:6&rules=classic", Rules.classic(), (3, 1)),
        (f"id=XGID={START}:0:0:1:31:0:0:3:0:10&rules=money", Rules.money(True, True), (3, 1)),
        (f"id=XGID%3D{START}%3A0%3A0%3A1%3A00%3A2%3A1%3A0%3A7%3A10", Rules.match(7), None),
        ("id=4HPwATDgc/ABMA:MIEFAAAAAAAA&rules=classic&utm_source=mail", Rules.classic(), (3, 1)),
    ],
)
def test_these_links_must_open_for_ever(client, query, rules, dice):
    assert client.get(f"/analysis?{query}").status_code == 200
    situation = read_pasted(f"http://127.0.0.1:2415/analysis?{query}")
    assert (situation.position, situation.stakes.rules) == (Position.start(), rules)
    assert situation.dice == (dice and Roll.of(dice))


def test_a_plus_in_a_gnu_id_is_not_a_space():
    situation = Situation(Position.from_points({6: 5}, {4: 5}))
    assert "+" in situation.gnu_id
    assert read_pasted(f"/analysis?id={situation.gnu_id}") == situation


@pytest.mark.parametrize("rules", [Rules.classic(), Rules.money(True, True), Rules.match(7)])
def test_every_moment_of_a_game_comes_back_from_its_link_and_its_form(rules):
    chance, game = random.Random(5), Game.from_position(Position.start(), Stakes(rules))
    while not game.is_over:
        situation = Situation.of(game)
        assert read_pasted(link(situation)) == situation
        assert PositionForm.of(situation).situation().game().stakes == game.stakes
        assert PositionForm.of(situation).situation().position == game.position
        assert PositionForm.of(situation).situation().doubled is situation.doubled
        if game.phase is Phase.DOUBLED:
            game = game.take()
        elif game.phase is Phase.MOVE:
            game = game.play(chance.choice(game.plays() or [None]))
        elif game.may_double and chance.random() < 0.05:
            game = game.double()
        else:
            game = game.roll(chance.randint(1, 6), chance.randint(1, 6))


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("id=%3Cb%3Ehello", "“&lt;b&gt;hello” is neither an XGID"),
        ("rules=chess", "“chess” is not a rule set"),
        ("rules=match", "gives no match length"),
    ],
)
def test_a_broken_link_says_why_on_a_board_that_works(client, query, cause):
    page = client.get(f"/analysis?{query}")
    assert (page.status_code, cause in page.text, "<videau-board" in page.text) == (422, True, True)


def test_the_crawford_flag_does_not_survive_a_change_of_score(client):
    crawford = paste(client, f"XGID={START}:0:0:1:00:4:2:1:5:10")
    assert (crawford["mayDouble"], crawford["scene"]["cube"]) == (False, None)
    level = change(client, crawford, white_score=2)
    assert (level["mayDouble"], level["setup"]["crawford"]) == (True, False)
    assert len(call(client, level, "judge", depth=0)["rows"]) == 3


def test_changing_the_side_on_roll_moves_neither_checkers_cube_nor_score(client):
    view = paste(client, "XGID=-b---BD-B---eE---c-e----B-:1:1:1:00:3:1:0:7:10")
    other = change(client, view, turn="black")
    assert other["xgid"] == "XGID=-b---BD-B---eE---c-e----B-:1:1:-1:00:3:1:0:7:10"
    assert not other["mayDouble"]


def test_a_double_on_offer_outlasts_every_edit_that_allows_it(client):
    view = paste(client, f"XGID={START}:0:0:-1:D:1:2:0:7:10")
    for fields in ({"white_score": 4}, {"length": 9}, {"kind": "money"}, {"cube": "2 black"}):
        assert change(client, view, **fields)["next"] == "take"
    for fields in ({"cube": "2 white"}, {"cube": "none"}, {"white_score": 6, "crawford": True}):
        after = change(client, view, **fields)
        assert (after["next"], after["setup"]["dice"]) == ("roll", "")


def test_a_game_without_a_cube_stays_so():
    situation = Situation(Position.start(), Stakes(Rules.match(5, cube=False)))
    assert PositionForm.of(situation).situation() == situation


@pytest.mark.parametrize(
    ("stakes", "reason"),
    [
        ("1:1:-1:00:0:0:0:0:10", "White owns the cube, and alone may double."),
        ("0:0:1:00:4:2:1:5:10", "Nobody may double in the Crawford game."),
        ("1:-1:-1:00:0:3:0:5:10", "The cube is dead: any win already gives Black the match."),
        ("6:1:1:00:0:0:0:0:6&rules=classic", "The cube stops at 64."),
        ("0:0:1:00:0:0:0:0:0", "This game is played without a cube."),
    ],
)
def test_no_cube_decision_comes_with_its_reason(client, stakes, reason):
    view = paste(client, f"/analysis?id=XGID={START}:{stakes}")
    assert call(client, view, "judge", depth=0)["text"].startswith(reason)


def test_a_play_has_figures_only_when_judged_as_deeply_as_the_best(client):
    view = paste(client, f"XGID={START}:0:0:1:22:0:0:0:0:10")
    rows = call(client, view, "judge", depth=2)["rows"]
    assert {row["cells"][2] for row in rows} == {"2", ""}
    assert not any(any(row["cells"]) or "chances" in row for row in rows if not row["cells"][2])
    listed = [row["name"] for row in rows]
    plays = read_pasted(view["link"]).game().plays()
    other = next(play for play in plays if str(play) not in listed)
    unlisted = [{"from": move.start, "to": move.end} for move in other.moves]
    for moves, name in ((rows[-1]["play"]["moves"], listed[-1]), (unlisted, str(other))):
        again = call(client, view, "judge", depth=2, moves=moves)["rows"]
        (asked,) = [row for row in again if row["name"] == name]
        assert (asked["cells"][2], float(asked["cells"][1]) < -0.05) == ("2", True)


def test_an_impossible_setup_names_its_fault(client):
    view = paste(client, "/analysis?")
    assert "already won" in change(client, view, kind="match", white_score=5)["message"]
    assert "stops at 64" in change(client, view, cube="128 white")["message"]
    assert "instead of 15" in change(client, view, white=[1] * 26)["message"]


def test_plays_are_ranked_for_the_side_on_roll_and_explained(client):
    verdict = call(client, paste(client, "4HPwATDgc/ABMA:MIEFAAAAAAAA"), "judge", depth=1)
    best, second, *others = verdict["rows"]
    assert (best["name"], best["cells"][1], len(others)) == ("8/5 6/5", "", 14)
    assert float(second["cells"][1]) < -0.05
    why = client.post("/api/reasons", json=json.loads(second["question"])).json()
    assert "5 point" in why["sentences"][0]["text"]


def test_a_rollout_judges_plays_the_cube_or_the_bare_position(client):
    def rolled_out(situation):
        address = link(situation).replace("/analysis", "/api/analysis/{}")
        plays = [play["board"] for play in client.post(address.format("plays")).json()["plays"]]
        client.post(address.format("look"), json={"rollout": True, "plays": plays, "trials": 324})
        while (look := client.post(address.format("looks") + "&follow=1").json()["looks"][0])[
            "running"
        ]:
            pass
        return look

    last_roll = Position.from_points({5: 1, 2: 1}, {1: 1})  # 19 rolls of 36 win
    cube = rolled_out(Situation(last_roll))
    exact = "±\u00a00.000"
    assert [row["cells"][0] for row in cube["rows"]] == [
        ["+0.056", exact],
        ["+0.111", exact],
        ["+1.000", ""],
    ]
    assert cube["sentences"][0] == "Best: Double, take."
    assert cube["sentences"][2].startswith("To take or pass: settled")
    (dead,) = rolled_out(Situation(last_roll, Stakes(Rules.match(1))))["rows"]
    assert dead["cells"][0] == ["+0.056", exact]
    plays = rolled_out(Situation(Position.from_points({6: 1, 4: 1, 1: 1}, {2: 4}), dice=Roll(2, 1)))
    assert (plays["rows"][0]["name"], plays["onward"]["trials"]) == ("4/2 1/off", 648)
    assert client.get("/analysis/kept").text.count("Rolled out 324 times") == 3


def test_a_deeper_look_is_listed_with_its_question_and_its_answer(client):
    ending = Situation(Position.from_points({6: 1, 4: 1, 1: 1}, {2: 4}), dice=Roll(2, 1))
    address = link(ending).replace("/analysis", "/api/analysis/{}")
    plays = [play["board"] for play in client.post(address.format("plays")).json()["plays"]]
    client.post(address.format("look"), json={"rollout": False, "plays": plays})
    while client.post(address.format("looks") + "&follow=1").json()["looks"][0]["running"]:
        pass
    page = client.get("/analysis/kept").text
    assert "White to play 2-1. Money play." in page
    assert "Best: 4/2 1/off." in page


def test_the_rule_set_reaches_the_engine(client):
    board = "XGID=b" + "BBBBBB-B---eA---c-e------" + ":0:0:1:00:0:0:0:0:10"
    best = {}
    for kind in (Kind.CLASSIC, Kind.MONEY):
        view = paste(client, f"/analysis?id={board}&rules={kind}")
        rows = call(client, view, "judge", depth=1)["rows"]
        best[kind] = (next(row["name"] for row in rows if row["best"]), float(rows[0]["cells"][0]))
    assert best[Kind.CLASSIC][1] <= 1 < best[Kind.MONEY][1]
    assert best[Kind.MONEY][0] == "No double"


def test_playing_on_through_a_double_a_blocked_roll_and_the_end(client):
    view = call(
        client,
        paste(client, "XGID=-A----------------------b-:0:0:1:00:0:0:0:0:10"),
        "act",
        verb="double",
    )
    assert (view["next"], view["headline"]) == ("take", "White doubles to 2.")
    view = call(client, call(client, view, "act", verb="take"), "act", verb="roll")
    view = call(client, view, "act", verb="play", moves=[{"from": 1, "to": 0}])
    assert (view["next"], view["headline"][:20]) == (None, "White wins 2 points.")
    assert "over" in call(client, view, "judge", depth=0)["message"]

    shut_out = Position.from_points({25: 1, 6: 14}, dict.fromkeys(range(1, 7), 2))
    view = paste(client, link(Situation(shut_out, dice=Roll(6, 1))))
    assert (view["next"], call(client, view, "judge", depth=0)["rows"]) == ("skip", [])
    assert read_pasted(call(client, view, "act", verb="play")["link"]).turn is Side.BLACK
