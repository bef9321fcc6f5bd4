import gzip
import json
import subprocess
from contextlib import suppress
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import positions, random_match, rolls, sparse

from videau.formats import FormatError, Situation, parse_id, to_svg, to_text
from videau.rules import Game, Match, Owner, Phase, Position, Roll, Rules, Side, Stakes

START = Position.start()
XGID = "XGID=-a-Aa-C-C---eE---b-e--a-BA:0:0:-1:21:1:0:0:11:10"
GNU_ID = "xDn4AFjEZ/ABIg:MAFlAQAACAAE"
BOARD = to_text(Situation(START))


def test_both_ids_name_the_same_moment_with_the_top_side_on_roll():
    situation = parse_id(XGID)
    assert situation == parse_id(GNU_ID)
    assert (situation.xgid, situation.gnu_id) == (XGID, GNU_ID)
    assert (situation.turn, situation.stakes.score) == (Side.BLACK, (0, 1))
    assert situation.position.opponent[25] == 1


@pytest.mark.parametrize(
    ("match_id", "dice", "doubled"),
    [("cAngAAAAAAAE", None, False), ("cInqAAAAAAAE", (5, 2), False), ("cBHgAAAAAAAE", None, True)],
)
def test_known_match_ids(match_id, dice, doubled):
    expected = Situation(START, Stakes(Rules.match(7)), Side.WHITE, dice and Roll(*dice), doubled)
    assert parse_id(f"4HPwATDgc/ABMA:{match_id}") == expected
    assert expected.match_id == match_id


@pytest.mark.parametrize(
    "pasted",
    [
        XGID.removeprefix("XGID="),
        f"  {XGID.replace('XGID=', 'xgid = ')}\r\n",
        f'\ufeff"{XGID}"',
        XGID.removesuffix(":10"),
        GNU_ID.replace(":", " "),
        f"GNUBGID {GNU_ID}",
        f"GNU Backgammon ID: {GNU_ID}",
        "MAFlAQAACAAE : xDn4AFjEZ/ABIg",
        " GNU Backgammon  Position ID: xDn4AFjEZ/ABIg\n     Match ID   : MAFlAQAACAAE",
        f"{XGID}\r\n\r\nX:Ann   O:Bob\r\nScore is X:1 O:0 11 pt.(s) match.\r\n{BOARD}",
        f"What would you play?\n{BOARD}\n{XGID}\nAgain: {XGID}",
        f"GNU Backgammon  Position ID: xDn4AFjEZ/ABIg\n  Match ID   : MAFlAQAACAAE\n{BOARD}",
        f"{BOARD}\nGNUbg ID: {GNU_ID}",
        f"position id: xDn4AFjEZ/ABIg\nmatch id: MAFlAQAACAAE\n{BOARD}",
        f"{BOARD}\n{XGID.replace('XGID', 'xgid')}",
    ],
)
def test_ids_are_read_as_people_paste_them(pasted):
    assert parse_id(pasted) == parse_id(XGID)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "neither"),
        ("//////////////", "neither"),
        ("x" * 10_000, "neither"),
        (XGID + "\n" * 20_000 + BOARD, "limit of 20000"),
        (f"{XGID[:44]}\n{Situation(START).xgid}", "not a whole XGID"),
        ("ID de position : xDn4AFjEZ/ABIg\nID de match : MAFlAQAACAA", "neither"),
        ("Positionierung: Identifiants", "neither"),
        (XGID.replace(":21:", ":B:"), "Beavers are not allowed"),
        (f"{XGID} 31", "not a whole XGID"),
        (XGID[:40], "not a whole XGID"),
        (XGID.replace(":21:", ":71:"), "not a whole XGID"),
        (XGID.replace("-BA:", "-CA:"), "16 checkers"),
        (XGID.replace("-BA:", "BA:"), "26 characters"),
        (XGID.replace(":1:0:0:11", ":11:0:0:11"), "already won"),
        (XGID.replace("BA:0:", "BA:99:"), "limit of 32768"),
    ],
)
def test_a_bad_id_is_refused_with_its_cause(text, cause):
    with pytest.raises(FormatError, match=cause):
        parse_id(text)


def test_a_stale_crawford_flag_is_dropped():
    assert parse_id(f"{START.board}:0:0:1:00:2:2:1:5:10").stakes.may_double
    assert not parse_id(f"{START.board}:0:0:1:00:4:2:1:5:10").stakes.may_double


def test_a_pending_double_becomes_a_game_that_waits_for_its_answer():
    game = parse_id(f"{START.board}:1:-1:-1:D:0:0:3:0:10").game()
    assert (game.phase, game.actor, game.rules) == (
        Phase.DOUBLED,
        Side.WHITE,
        Rules.money(True, True),
    )
    assert game.take().cube == 4


@given(positions(), st.none() | rolls(), st.sampled_from(Side), st.sampled_from(Owner), st.data())
def test_ids_round_trip(position, dice, turn, owner, data):
    rules = data.draw(st.sampled_from([Rules.money(), Rules.money(jacoby=True), Rules.match(25)]))
    score = data.draw(st.tuples(st.integers(0, 24), st.integers(0, 24)))
    stakes = Stakes(rules, 1 << data.draw(st.integers(0, 15)), owner, score)
    situation = Situation(position, stakes, turn, dice)
    assert parse_id(situation.xgid) == parse_id(situation.gnu_id) == situation
    assert Situation.of(situation.game()) == situation


@settings(max_examples=500)
@given(st.sampled_from([XGID, GNU_ID]), st.integers(0, 50), st.text("AO-ao019:/+=é\0 ", max_size=3))
def test_a_damaged_id_raises_only_our_error(text, at, noise):
    with suppress(FormatError):
        situation = parse_id(text[:at] + noise + text[at + len(noise) :])
        assert parse_id(situation.xgid) == situation


def test_position_ids_of_the_reference_cases(shared):
    with gzip.open(shared / "positions" / "legal-plays.jsonl.gz") as lines:
        for case in map(json.loads, lines.readlines()[::10]):
            assert parse_id(case["xgid"]).position_id == case["position_id"]


def test_gnu_backgammon_reads_our_ids_as_we_do(gnubg, tmp_path):
    events = [event for game in random_match(Rules.match(7), 4).games for event in game.history]
    moments = [Situation.of(e.before) for e in events[::9] if e.before.phase is Phase.MOVE]
    script = tmp_path / "ids.py"
    script.write_text(
        f"import gnubg\nfor text in {[one.gnu_id for one in moments]}:\n"
        "    gnubg.command('set gnubgid ' + text)\n"
        "    cube = gnubg.cubeinfo()\n"
        "    print('SEEN', [gnubg.board()[1], cube['score'], cube['move'], cube['cube']])\n"
    )
    output = subprocess.check_output([gnubg, "-tqr", "-p", script], text=True, timeout=60)
    seen = [line.partition("SEEN ")[2] for line in output.splitlines() if "SEEN" in line]
    assert len(moments) > 10
    assert seen == [
        str([one.position.mover[1:], one.score[::-1], int(one.turn.other), one.stakes.cube])
        for one in moments
    ]


def test_the_drawn_numbers_are_those_of_the_side_on_roll():
    game = parse_id("4HPwATDgc/ABMA:MIEFAAAAAAAA").game()
    lines = to_text(game.play("8/5 6/5"), viewer=game.turn).splitlines()
    assert game.turn is Side.BLACK
    assert to_text(game).splitlines()[:15] == to_text(game, viewer=game.turn).splitlines()[:15]

    def height(point):
        column = lines[14].index(f" {point} ") + 1
        return [row[column] for row in lines[8:13]].count("O")

    assert [height(point) for point in (8, 6, 5)] == [2, 4, 2]


def test_the_picture_holds_every_checker_and_counts_tall_stacks():
    svg = "{http://www.w3.org/2000/svg}"
    assert len(ElementTree.fromstring(to_svg(START)).findall(f"{svg}circle")) == 30
    tall = ElementTree.fromstring(to_svg(sparse({2: 14})))
    assert [text.text for text in tall.iter(f"{svg}text")].count("14") == 2


@pytest.mark.parametrize("value", [START, Game.new(), Match.new(5), Situation(START)])
def test_jupyter_draws_a_board(value):
    assert value._repr_svg_() == to_svg(value)
