"""What a player is told, and offered."""

import json
import re
from pathlib import Path

import pytest
from app.table.stand_ins import FRIENDS, placed, stored_match

import videau.pages
from videau import Engine
from videau.app.names import LEVEL_NAMES
from videau.app.narrator import Narrator
from videau.app.table import CubeAdvice, PlayAdvice
from videau.coach.decisions import explain
from videau.engine import LEVELS
from videau.locale import translator
from videau.pages.match.hint import behind, hint_view
from videau.pages.match.view import match_view
from videau.pages.shared.words import script_words
from videau.records import LOCAL
from videau.rules import (
    AcceptResignation,
    Double,
    Game,
    MakePlay,
    Resign,
    RollDice,
    Rules,
    SetScore,
    Side,
    Take,
)

LAST_CHECKER = MakePlay([(1, 0)])


@pytest.fixture
def view(store):
    def view_after(*actions, language="en", **settings):
        return match_view(translator(language), stored_match(store, *actions, **settings), LOCAL)

    return view_after


@pytest.mark.parametrize(
    ("rules", "board", "title", "reason"),
    [
        (Rules.money(), "-A-----------------o------", "4 points", "gammon counts twice"),
        (Rules.money(), "aA-----------------n------", "6 points", "three times"),
        (Rules.classic(), "-A-----------------o------", "2 points", "fifteen checkers are off"),
        (Rules.money(), "-A-----------------n------", "2 points", "borne off at least one"),
    ],
)
def test_the_result_says_why_a_game_is_worth_what_it_is(view, rules, board, title, reason):
    start = placed(board, (2, 1), cube=2, cube_owner=Side.WHITE)
    result = view(start, LAST_CHECKER, rules=rules)["result"]
    assert result["title"] == f"You win {title}"
    assert reason in result["text"]
    assert "cube was on 2" in result["text"]


def test_the_points_are_numbered_for_the_side_that_answers_a_double(view):
    doubled = view(RollDice((3, 1)), MakePlay([(8, 5), (6, 5)]), Double())
    assert (doubled["actor"], doubled["scene"]["turn"]) == ("white", "white")


def test_the_result_names_the_jacoby_rule(view):
    start = placed("-A-----------------o------", (2, 1))
    assert "Jacoby" in view(start, LAST_CHECKER, rules=Rules.money(jacoby=True))["result"]["text"]


def test_3_0_to_5_and_one_point_more_leads_to_the_crawford_game(view):
    won = (SetScore((3, 0)), placed(), Resign(Side.BLACK), AcceptResignation())
    between = view(*won, rules=Rules.match(5))
    assert between["players"]["white"]["score"] == 4
    assert (between["result"]["next"], between["can"]) == ("Next game", ["roll"])
    assert "Crawford" in between["result"]["text"]
    crawford = view(*won, placed(), rules=Rules.match(5))
    assert crawford["scene"]["cube"] is None
    assert "double" not in crawford["can"]


def test_a_double_is_offered_only_when_it_is_legal_and_of_use(view):
    assert "double" in view(placed())["can"]
    assert "double" not in view(placed(), Double(), Take())["can"]
    assert "double" not in view(placed(), rules=Rules.match(1))["can"]
    assert "double" not in view(placed(cube=64, cube_owner=Side.WHITE))["can"]


def test_nothing_is_offered_on_the_computers_turn(view):
    waiting = view(RollDice((1, 3)))
    assert (waiting["can"], waiting["turn"]) == ([], None)


def test_only_a_side_with_nothing_off_is_offered_to_resign_a_gammon(view):
    assert len(view(placed(), rules=Rules.money())["resignations"]) == 3
    assert len(view(placed())["resignations"]) == 1
    assert len(view(placed("-N-----------------o------"), rules=Rules.money())["resignations"]) == 1


def test_french_notation_can_be_typed_back(view):
    start = placed("-b----E-C---eD---c-e----BA", (5, 3))
    seen = view(start, MakePlay([(25, 22), (13, 8)]), language="fr", seats=FRIENDS)
    assert seen["said"] == "Ann joue 5-3\u202f: barre/22 13/8."
    assert start.position.parse_play(seen["log"][-1]["text"], (5, 3)).result.mover[22] == 1


def test_a_take_hint_gives_the_takers_chances(store):
    game = stored_match(store, placed(), Double()).match.game
    hint = hint_view(translator("en"), game, CubeAdvice(True, True, False, 0.7))
    assert (hint["text"], hint["detail"]) == ("Hint: take.", "Your winning chances: 30%.")


def test_no_view_holds_a_seed(store):
    record = stored_match(store, RollDice((3, 1)))
    assert record.seeds[1].hex() not in json.dumps(match_view(translator("en"), record, LOCAL))


def test_every_level_has_a_name():
    assert list(LEVEL_NAMES) == [level.number for level in LEVELS]


def test_scripts_ask_for_exactly_the_sentences_that_they_are_given():
    scripts = "".join(
        p.read_text("utf-8") for p in Path(videau.pages.__file__).parent.rglob("*.js")
    )
    calls = re.findall(r"\bsay\(([^,)]*)", scripts)
    assert {key for call in calls for key in re.findall(r'"(\w+)"', call)} == set(
        script_words(translator("en"))
    )


def test_a_hint_says_why_its_play_beats_the_next():
    game = Game.new().roll(6, 1)
    ranked = Engine(threads=1).rank(game.position, game.dice, depth=0)
    _, advice = translator("en"), PlayAdvice(ranked[0].play, 0.55, ranked[:2])
    said = explain(_, Engine(threads=1), game, behind(game, advice), yours=True)
    hint = hint_view(_, game, advice, said)
    assert re.fullmatch(r"13/7 8/7 makes the bar point[^.]*\.", hint["detail"])


def test_a_position_is_read_out_by_the_numbers_on_the_board():
    doubled = Game.new().roll(3, 1).play("8/5 6/5").double()
    said = Narrator(translator("en"), FRIENDS, None).position(doubled)
    assert said.startswith("Ann: 2 on 24, 5 on 13, 2 on 8, 4 on 6, 2 on 5.")
