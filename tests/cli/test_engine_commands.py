"""`videau rollout`, `bench` and `duel`."""

import pytest

START = "4HPwATDgc/ABMA"
BOT = """
def first(game):
    print("thinking")
    return game.plays()[0]

def broken(game):
    return 1 / 0

def misread(game):
    return game.parse_play("1/off")

def illegal(game):
    return "1/off"
"""


def test_rollout_of_plays(videau):
    words = "rollout", START, "--dice", 31, "--trials", 36, "--play", "24/20", "--play", "8/5 6/5"
    (answer,) = videau(*words, "--json").lines
    assert [one["play"] for one in answer["plays"]] == ["8/5 6/5", "24/20"]
    assert answer["trials"] == 36
    assert 0 < answer["plays"][0]["error"] < 0.2
    assert "Erreur type" in videau(*words, "--lang", "fr").out


def test_rollout_of_a_cube(videau):
    words = "rollout", START, "--trials", 36, "--truncate", 2
    (answer,) = videau(*words, "--json").lines
    assert (answer["cube"]["double"], answer["cube"]["accept"]) == (False, True)
    assert "Best: No double." in videau(*words).out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--play", "24/20"], "--dice"),
        (["--dice", 65, "--play", "24/19 24/18"], "closed"),
        (["--confidence", 95], "0.95"),
    ],
)
def test_rollout_names_what_is_wrong(videau, words, cause):
    run = videau("rollout", START, *words)
    assert run.status == 1
    assert cause in run.err


def test_bench_prints_the_same_signature_each_time(videau):
    (answer,) = videau("bench", "--games", 1, "--depth", 1, "--json").lines
    assert answer["signature"] in videau("bench", "--games", 1, "--depth", 1).out
    assert answer["evaluations"] > answer["decisions"] > 10


def test_duel_between_levels(videau):
    assert "Level 4 against Level 1: +" in videau("duel", 4, 1, "--games", 20).out


def test_duel_with_a_bot(videau, tmp_path):
    (tmp_path / "bot.py").write_text(BOT)
    (answer,) = videau("duel", f"{tmp_path}/bot.py:first", 2, "--games", 4, "--json").lines
    assert (answer["games"], answer["edge"] < 0) == (4, True)


@pytest.mark.parametrize(
    ("player", "cause"),
    [
        ("9", "from 1 to 6"),
        ("nobody", "FILE.py:NAME"),
        ("{}/bot.py:absent", "no bot called absent"),
        ("{}/other.py:first", "other.py"),
        ("no_such_module:first", "No module named"),
        ("{}/bot.py:broken", "bot.py:7: ZeroDivisionError"),
        ("{}/bot.py:misread", "bot.py:10: The first player went wrong"),
        ("{}/bot.py:illegal", "It answered “1/off”. You have no checker on point 1."),
    ],
)
def test_duel_names_what_is_wrong_with_a_player(videau, tmp_path, player, cause):
    (tmp_path / "bot.py").write_text(BOT)
    run = videau("duel", player.format(tmp_path), 1, "--games", 4)
    assert run.status == 1
    assert cause in run.err


def test_a_deep_hint_has_the_same_fields(videau):
    usual, deep = (
        videau("hint", "4HPwATDgc/ABMA", "--dice", "31", "--json", *more).lines[0]
        for more in ((), ["--deep"])
    )
    assert (deep.keys(), deep["plays"][0].keys()) == (usual.keys(), usual["plays"][0].keys())
    assert (deep["plays"][0]["play"], deep["plays"][0]["depth"]) == ("8/5 6/5", 10)
    assert "not both" in videau("hint", "4HPwATDgc/ABMA", "--deep", "--depth", "1").err
