import pytest

from videau import Position
from videau.formats import Situation, parse_id, read_match

XGID = "XGID=-a-B--E-B-a-dDB--b-bcb----:1:-1:-1:63:2:3:0:7:10"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("VIDEAU_HOME", str(tmp_path))


@pytest.mark.parametrize("words", [[XGID], [XGID[5:]], parse_id(XGID).gnu_id.split(":")])
def test_the_player_takes_the_side_that_decides_first(videau, tmp_path, words):
    run = videau("play", *words, "--save", tmp_path / "game.json", stdin="quit")
    record = read_match(tmp_path / "game.json")
    assert "You are O" in run.out
    assert "Your play for 6-3" in run.out
    assert (Situation.of(record.match.game).xgid, record.players) == (XGID, ("Videau 2", "You"))


def test_the_computer_finishes_a_position_and_the_score_is_the_players(videau):
    run = videau(
        "play",
        "XGID=-A---------------------aa-:0:0:1:21:2:1:0:3:10",
        "--side",
        "black",
        "--seed",
        1,
    )
    assert "White to play 2-1." in run.out
    assert run.out.endswith("Score: you 1, the computer 3.\nThe computer wins the match.\n")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["nonsense"], "neither an XGID"),
        (["XGID=-------------------bbc----:0:0:1:00:0:0:0:0:10"], "game is over"),
        ([XGID, "--length", 5], "--length is for a new match"),
        ([XGID, "--nackgammon"], "--nackgammon is for a new match"),
        (["--dice", 31], "needs the ID"),
        (["missing.xgp"], "no file named"),
    ],
)
def test_what_cannot_be_played_is_refused(videau, words, cause):
    run = videau("play", *words)
    assert (run.status, run.out) == (1, "")
    assert cause in run.err


def test_nackgammon(videau, tmp_path):
    videau("play", "--nackgammon", "--seed", 4, "--save", tmp_path / "game.json", stdin="quit")
    game = read_match(tmp_path / "game.json").match.game
    assert game.history[0].before.position == Position.start(nackgammon=True)
