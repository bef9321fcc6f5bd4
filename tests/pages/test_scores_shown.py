"""A decision is never shown without the score that it was made at."""

import re

import pytest
from app.table.stand_ins import ScriptedDice, stored_match
from coach.games import BUNGLED, CoachedComputer

from videau.app.table import Tables
from videau.rules import Rules


@pytest.fixture
def tables(store):
    return Tables(store, CoachedComputer(), ScriptedDice())


def scores(page):
    line = re.search(r'id="match-score">(.*?)</p>', page, re.DOTALL)
    return line and re.findall(r"</span> (\d+)</span>", line[1])


def test_a_review_gives_the_score_before_its_game_in_a_match_alone(client, store):
    match, money = (
        stored_match(store, *BUNGLED, rules=rules) for rules in (Rules.match(5), Rules.money())
    )
    assert scores(client.get(f"/matches/{match.id}/review").text) == ["0", "0"]
    assert scores(client.get(f"/matches/{money.id}/review").text) is None


@pytest.mark.parametrize("turn", [1, -1])
def test_the_analysis_board_gives_whites_score_first(client, turn):
    page = client.get(f"/analysis?id=XGID=-b----E-C---eE---c-e----B-:0:0:{turn}:61:3:1:0:7:10").text
    assert ", 3–1" in re.search(r'id="details">(.*?)</p>', page)[1]
