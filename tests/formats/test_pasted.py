"""Positions as people paste them, from any program and in any language."""

import subprocess
from dataclasses import replace

import pytest
from support import sparse

from videau.formats import Situation, parse_id
from videau.pages.shared.analysis_link import link, read_pasted
from videau.rules import Position, Roll, Rules, Side, Stakes

WHITE, BLACK = Side
XGID = "XGID=-a-Aa-C-C---eE---b-e--a-BA:0:0:-1:21:1:0:0:11:10"
OTHER = "XGID=-b----E-C---eE---c-e----B-:0:0:1:62:0:0:0:7:10"
FIVE_TWO = Situation(Position.start(), Stakes(Rules.match(7)), WHITE, Roll(5, 2))


@pytest.mark.parametrize(
    ("name", "turn"),
    [
        ("french-labels", WHITE),
        ("two-ids", WHITE),
        ("opengammon-id", BLACK),
        ("snowie-line", BLACK),
    ],
)
def test_reported_texts(shared, name, turn):
    text = (shared / "cases" / f"{name}.txt").read_text("utf-8")
    assert parse_id(text) == replace(FIVE_TWO, turn=turn)


@pytest.mark.parametrize(
    "form",
    [
        "ID de position\u202f: {0}\nID de match\u202f: {1}",
        "Positionierung\nPositions-ID: {0}\n Spielstellung: {1}",
        "Identificador de posición: {0}  Identificador del encuentro: {1}.",
        "ポジションID\uff1a{0}\r\nマッチID\uff1a{1}",
        "ID матча: {1}\nID позиции: {0}",
        "Que jouer ici ? {0}:{1}, ou bien 4HPwATDgc/ABMA:cInqAAAAAAAE",
        "Position ID: {0} Match ID: {1}\n\n" + OTHER,
        "Regardez ({2}), puis " + OTHER,
        "{2}\n" + OTHER,
        "{2} " + OTHER,
        "{2}. Merci !",
        "{2} what now?",
        "{2}\n1. 24/23 6/4",
        "{2}\n4HPwATDgc/ABMA:cInqAAAAAAAE",
    ],
)
def test_the_first_id_is_found_whatever_surrounds_it(form):
    assert parse_id(form.format("xDn4AFjEZ/ABIg", "MAFlAQAACAAE", XGID)) == parse_id(XGID)


@pytest.mark.parametrize(("letter", "cube"), [("B", 4), ("R", 8)])
def test_after_a_beaver_or_a_raccoon_the_doubler_is_to_roll(letter, cube):
    situation = parse_id(f"XGID=-BBB---------------ccccba-:0:0:-1:{letter}:0:0:3:0:10")
    assert (situation.turn, situation.doubled, situation.dice) == (BLACK, False, None)
    assert (situation.stakes.cube, situation.cube_owner) == (cube, WHITE)


@pytest.mark.parametrize(
    ("ogid", "xgid"),
    [
        ("0jjo:266p:W1N:63:B::4:1:7:", "a-A---B------------b----aA:1:-1:1:63:1:4:0:7:10"),
        ("0jjo:266p:B1N:63:B:R:4:1:7:12", "a-A---B------------b----aA:1:1:-1:63:1:4:0:7:10"),
        ("OGID=jj:26:N0O::B:D:0:0:0:9", "--A---A------------b------:0:0:1:D:0:0:0:0:10"),
        ("See jj:26:N0N::W::6:2:7C: here", "--A---A------------b------:0:0:-1:00:2:6:1:7:10"),
        ("jj:26:N0N", "--A---A------------b------:0:0:1:00:0:0:0:0:10"),
    ],
)
def test_opengammon_ids(ogid, xgid):
    assert parse_id(ogid) == parse_id(xgid)


@pytest.mark.parametrize(
    "rules",
    [
        Rules.classic(),
        Rules.money(),
        Rules.money(cube=False),
        Rules.match(7),
        Rules.match(7, cube=False),
    ],
    ids=repr,
)
def test_what_is_copied_comes_back_under_its_rules(rules):
    situation = Situation(sparse({6: 2, 25: 1}), Stakes(rules), BLACK, Roll(4, 1))
    assert parse_id(situation.xgid) == parse_id(situation.gnu_id) == situation
    assert read_pasted(f"Look (http://videau.test{link(situation)}). Well?") == situation


def test_a_match_has_a_cube_even_where_a_program_writes_no_limit_for_it():
    assert parse_id(OTHER.replace(":7:10", ":7:0")) == parse_id(OTHER)


def test_gnu_backgammon_reads_our_classic_id_and_we_read_its_snowie_line(gnubg, tmp_path):
    classic = replace(FIVE_TWO, stakes=Stakes(Rules.classic(cube=False)))
    ids = [classic.gnu_id, "xDn4AFjEZ/ABIg:MAFlAQAACAAE", "xDn4AFjEZ/ABIg:UQnvABAAAAAE"]
    script = "".join(
        f"set gnubgid {text}\nexport position snowietxt {n}.txt\n" for n, text in enumerate(ids)
    )
    subprocess.run([gnubg, "-tqr"], input=script, text=True, capture_output=True, cwd=tmp_path)
    # Its export takes the Jacoby rule from its own settings, whatever the ID says.
    expected = [replace(classic, stakes=Stakes(Rules.money(jacoby=True))), *map(parse_id, ids[1:])]
    assert [parse_id((tmp_path / f"{n}.txt").read_text()) for n in range(3)] == expected
