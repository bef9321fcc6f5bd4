import re
from contextlib import closing

import pytest
from app.table.stand_ins import change

from videau import Position
from videau.app.table import dice, held_sides
from videau.cli import terminal as command
from videau.formats import read_match
from videau.records import LOCAL
from videau.rules import Resign, Side, Win
from videau.store import Store


@pytest.fixture
def typist(monkeypatch):
    """A player who reads the prompts, types the first legal play, and takes every double."""
    boards, draw = [], command.to_text

    def to_text(game, viewer):
        boards.append(game.position_for(viewer))
        return draw(game, viewer=viewer)

    def answer(prompt):
        if dice := re.search(r"\d-\d", prompt):
            return str(boards[-1].plays(dice[0])[0])
        return "" if re.search("roll|lancer", prompt) else "accept"

    monkeypatch.setattr(command, "to_text", to_text)
    monkeypatch.setattr("builtins.input", answer)


@pytest.mark.usefixtures("typist")
@pytest.mark.parametrize(("language", "ending"), [("en", r"wins? the match"), ("fr", "le match")])
def test_a_whole_match_is_played_and_saved(videau, tmp_path, language, ending):
    path = tmp_path / "game.mat"
    run = videau("play", "--length", 3, "--seed", 1, "--save", path, "--lang", language)
    record = read_match(path)
    assert (run.status, record.match.is_over, record.marks) == (0, True, ())
    assert re.search(ending, run.out.splitlines()[-1])
    assert "already exists" in videau("play", "--save", path).err


def test_mistakes_are_explained_and_a_play_can_be_taken_back(videau, tmp_path):
    path = tmp_path / "game.json"
    typed = ["", "what", "6/10 6/8", "double", "hint", "8/4 6/4", "undo", "quit"]
    run = videau("play", "--seed", 4, "--save", path, stdin="\n".join(typed))
    for sentence in ("is not a play", "towards 1. (R2)", "before you roll. (R12)", "the 4 point"):
        assert sentence in run.out
    game = read_match(path).match.game
    assert (game.dice, game.position.mover) == ((4, 2), Position.start().mover)


@pytest.fixture
def history(tmp_path, monkeypatch):
    monkeypatch.setenv("VIDEAU_HOME", str(tmp_path))

    def read():
        with closing(Store.open(tmp_path)) as store:
            return [store.load(each.id) for each in store.summaries(LOCAL)]

    return read


def test_a_game_that_is_left_can_go_on_in_the_app_with_dice_that_can_be_checked(videau, history):
    assert "under My games" in videau("play", "--level", 3, stdin="hint\nquit").out
    (record,) = history()
    made = dice.rolls(record.match.game)
    assert made == [dice.seeded_roll(record.seeds[1], n + 1) for n in range(len(made))] != []
    assert (record.finished, held_sides(record, LOCAL), record.seats[1].level) == (False, [0], 3)
    assert record.hints == {record.version}


@pytest.mark.usefixtures("typist")
def test_a_match_with_repeatable_dice_is_kept_too(videau, history, tmp_path):
    videau("play", "--length", 2, "--seed", 1, "--save", tmp_path / "game.json")
    (record,) = history()
    assert (record.match, record.seeds) == (read_match(tmp_path / "game.json").match, {})


def test_where_nothing_can_be_kept_a_game_needs_a_file(videau, history, tmp_path):
    (tmp_path / "videau.sqlite").write_text("a shopping list")
    refused = videau("play", stdin="quit")
    assert (refused.status, refused.out, "is damaged" in refused.err) == (1, "", True)
    assert videau("play", "--save", tmp_path / "game.json", stdin="quit").status == 0
    assert read_match(tmp_path / "game.json").match.actions


def test_a_seed_gives_the_same_game_again(videau, typist):
    first, second = (videau("play", "--seed", 7, "--level", 1).out for _ in range(2))
    assert first == second
    assert "The computer plays" in first


@pytest.mark.parametrize("meanwhile", ["played on", "deleted"])
def test_a_game_that_changed_in_the_app_stops_here(
    videau, history, tmp_path, monkeypatch, meanwhile
):
    def answer(prompt):
        (record,) = history()
        with closing(Store.open(tmp_path)) as store:
            if meanwhile == "deleted":
                store.delete(record.id)
            else:
                store.save([change(record, Resign(Side.WHITE, Win.SINGLE))])
        return "resign"

    monkeypatch.setattr("builtins.input", answer)
    run = videau("play")
    assert (run.status, "look in My games" in run.err) == (1, True)


@pytest.mark.parametrize(
    ("text", "allowed", "verb"),
    [
        ("oui", "take", "take"),
        ("oui", "accept", "accept"),
        ("drop", "decline", "decline"),
        ("continuer", "pass", "decline"),  # Refused then: to play on must not pass a double.
        ("take back", "take", "take_back"),
        ("annuler", "play", "take_back"),
        ("abandonner gammon", "play", "resign"),
        ("bar/22 8/5", "play", None),
    ],
)
def test_a_word_means_what_is_allowed(text, allowed, verb):
    assert command._meaning(text, {allowed}) == verb
