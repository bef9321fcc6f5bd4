import os
import shlex
import subprocess
import sys
from importlib import import_module
from xml.etree import ElementTree

import pytest
from support import random_match

from videau import Rules, __version__
from videau.cli.program import COMMANDS, build
from videau.formats import Record, read_match, write_match

BOARD = "-b----E-C---eE---c-e----B-"
OPENING = f"XGID={BOARD}:0:0:1:31:0:0:0:0:10"
BEFORE_ROLL = f"XGID={BOARD}:0:0:1:00:0:0:0:0:10"
BLOCKED = "XGID=-------------------bbbbbbA:0:0:1:65:0:0:0:0:10"
POINTED = {"play": "8/5 6/5", "board": "-b---BD-B---eE---c-e----B-"}


@pytest.mark.parametrize(
    "words", [[OPENING], [OPENING.removeprefix("XGID=")], ["4HPwATDgc/ABMA", "MIEFAAAAAAAA"]]
)
def test_plays_lists_each_play_with_its_board(videau, words):
    (answer,) = videau("plays", *words, "--json").lines
    assert (answer["position_id"], len(answer["plays"])) == ("4HPwATDgc/ABMA", 16)
    assert POINTED in answer["plays"]


@pytest.mark.parametrize("command", ["plays", "hint"])
def test_a_blocked_roll_has_an_empty_list(videau, command):
    assert videau(command, BLOCKED, "--json").lines[0]["plays"] == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_bad_line_is_reported_and_the_rest_go_on(videau, encoding):
    lines = [OPENING, "nonsense", "", BEFORE_ROLL, "x" * 100_000, BLOCKED]
    run = videau("plays", "-", "--json", stdin="\r\n".join(lines).encode(encoding))
    assert run.status == 1
    assert ["error" in line for line in run.lines] == [False, True, True, True, False]
    assert "Line 4: This ID has no dice" in run.err


def test_standard_input_pairs_the_two_lines_of_a_gnu_backgammon_id(videau):
    position = "Position ID: 4HPwATDgc/ABMA"
    lines = [
        position,
        "Hélène ID de position : 4HPwATDgc/ABMA",
        "ID de match : cInqAAAAAAAE",
        position,
    ]
    run = videau("show", "-", "--json", stdin="\n".join(lines).encode("cp1252"))
    assert [line["rules"] for line in run.lines] == ["money", "match", "money"]


def test_hint_ranks_every_play_best_first(videau):
    (answer,) = videau("hint", OPENING, "--json", "--depth", 0, "--threads", 1).lines
    equities = [play["equity"] for play in answer["plays"]]
    assert answer["plays"][0].items() >= POINTED.items()
    assert (len(equities), equities) == (16, sorted(equities, reverse=True))
    assert (len(answer["plays"][0]["chances"]), answer["seconds"] > 0) == (5, True)


def test_hint_judges_the_cube_from_the_doublers_side(videau):
    ids = [BEFORE_ROLL, BEFORE_ROLL.replace(":00:", ":D:"), f"{BOARD}:1:-1:1:00:0:0:0:0:10"]
    before, pending, not_mine = videau("hint", "-", "--json", stdin="\n".join(ids)).lines
    assert before["cube"] == pending["cube"]
    assert (before["cube"]["double"], before["cube"]["accept"], before["cube"]["pass"]) == (
        False,
        True,
        1,
    )
    assert (not_mine["cube"], len(not_mine["chances"])) == (None, 5)


def test_classic_rules_are_named_and_pay_no_gammon(videau):
    gammon = "XGID=-A-----------o------------:0:0:1:21:0:0:0:0:10"
    (money,) = videau("hint", gammon, "--json").lines
    (classic,) = videau("hint", gammon, "--json", "--rules", "classic").lines
    assert (money["rules"], money["plays"][0]["equity"]) == ("money", 2)
    assert (classic["rules"], classic["plays"][0]["equity"]) == ("classic", 1)


def test_hint_gives_the_coach_s_reason_where_the_choice_is_clear(videau):
    def last_words(*words):
        return " ".join(videau("hint", *words, "--depth", 1).out.split("\n\n")[-1].split())

    assert last_words(OPENING).startswith("8/5 6/5 makes the 5 point")
    assert last_words(OPENING, "--lang", "fr").startswith("8/5 6/5 fait ")
    assert last_words(BEFORE_ROLL).startswith("This is not a double.")
    assert last_words(OPENING, "--dice", "43").endswith("weaker plays.")


def test_text_follows_the_language_wherever_the_option_stands(videau):
    assert "White to play 3-1." in videau("hint", OPENING, "--depth", 0).out
    assert "À Blanc de jouer 3-1." in videau("--lang", "fr", "plays", OPENING).out
    assert "Meilleur choix" in videau("hint", BEFORE_ROLL, "--lang=fr").out
    assert "Utilisation" in videau("show", "--help", "--lang", "fr").out


def test_show_prints_both_ids_or_a_picture(videau):
    assert videau("show", OPENING).out.endswith(f"{OPENING}\n4HPwATDgc/ABMA:cIkFAAAAAAAE\n")
    picture = videau("show", OPENING, "--svg", "--lang", "fr").out
    assert picture.isascii()
    assert ElementTree.fromstring(picture)[0].text.startswith("À Blanc")


def test_convert_prints_the_match(videau, tmp_path):
    record = Record(random_match(Rules.match(3), 0), ("Zoé", "Bob"))
    path = tmp_path / "misnamed.xg"
    path.write_text(write_match(record, "sgf"), encoding="utf-16")
    (answer,) = videau("convert", path, "--to", "json").lines
    assert (answer["length"], answer["players"]) == (3, ["Zoé", "Bob"])
    assert answer["score"] == [
        sum(game["points"] for game in answer["games"] if game["winner"] == side) for side in (0, 1)
    ]
    as_mat = videau("convert", "-", "--to", "mat", stdin=path.read_bytes()).out
    assert read_match(as_mat.encode()).fingerprint == record.fingerprint


def test_convert_tells_of_flaws_and_losses_on_standard_error(videau):
    text = '; [Rules "classic"]\n0 point match\nGame 1\nA : 0  B : 0\n1) 31: 13/9 24/23  65: 24/13'
    run = videau("convert", "-", "--to", "sgf", stdin=text)
    assert (run.status, run.out[:2]) == (0, "(;")
    assert "Game 1, line 5: Illegal play" in run.err
    assert "no classic scoring" in run.err
    assert "incomplete" in run.err


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        (["show", "nonsense"], 1, "neither an XGID"),
        (["plays", OPENING, "--dice", "70"], 1, "not a roll"),
        (["hint", OPENING, "--rules", "match"], 1, "no match length"),
        (["hint", "XGID=-------------o------------:0:0:1:00:0:0:0:0:10"], 1, "game is over"),
        (["convert", "missing.mat"], 1, "no file named missing.mat"),
        (["convert", __file__], 1, "not a match file"),
        (["play", "--rules", "money", "--length", 3], 1, "Only a match"),
        (["play", "--save", "game.doc"], 1, "must end in"),
        (["hint", OPENING, "--depth", 9], 2, "--depth"),
        (["--lang", "de"], 2, "--lang"),
    ],
)
def test_bad_input_gets_a_sentence_and_an_honest_status(videau, words, status, cause):
    run = videau(*words)
    assert (run.status, run.out) == (status, "")
    assert cause in run.err


@pytest.mark.parametrize("name", COMMANDS)
def test_every_help_page_has_examples_that_parse(videau, name):
    examples = import_module(f"videau.cli.{name}").EXAMPLES
    name = name.rstrip("_")
    assert all(example in videau(name, "--help").out for example in examples)
    calls = [example.partition(f"videau {name}") for example in examples]
    arguments = [rest.split(" <")[0].split(" >")[0] for _, found, rest in calls if found]
    assert arguments
    for text in arguments:
        build().commands[name].make_context(name, shlex.split(text))


def test_version_completion_and_a_light_start():
    def output(*words, **variables):
        command = [sys.executable, "-X", "importtime", "-m", "videau", *words]
        return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)

    run = output("--version")
    assert run.stdout == f"videau {__version__}\n"
    loaded = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"numpy", "numba", "fastapi", "sqlalchemy"}
    words = {"_VIDEAU_COMPLETE": "complete_bash", "COMP_WORDS": "videau pl", "COMP_CWORD": "1"}
    assert output(**words).stdout.split() == ["play", "plays"]
