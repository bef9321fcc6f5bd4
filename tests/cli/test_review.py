"""`videau review`."""

import pytest
from coach.games import BUNGLED

from videau.formats import Record, write_match
from videau.rules import Match, Rules


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "short.mat"
    path.write_text(
        write_match(Record(Match.from_actions(Rules.match(5), BUNGLED), ("Ann", "Bob")), "mat")
    )
    return path


def test_json_has_each_players_figures_and_the_mistakes(videau, file):
    (review,) = videau("review", file, "--json").lines
    ann, bob = review["players"]
    assert (ann["name"], bob["name"], ann["decisions"]) == ("Ann", "Bob", 3)
    assert ann["pr"] == pytest.approx(500 * (ann["checker_loss"] + ann["cube_loss"]) / 3, abs=0.1)
    assert sum(review["games"][0]["split"].values()) < 0
    mistakes = review["games"][0]["mistakes"]
    assert [(each["player"], each["played"]) for each in mistakes] == [
        (0, "8/2 6/5"),
        (1, "Double"),
        (0, "Pass"),
    ]


def test_text_in_french(videau, file):
    out = videau("--lang", "fr", "review", file, "--depth", "0").out
    assert "13/7 8/7 ferme la flèche 7" in out
    assert "PR au videau" in out


def test_a_missing_file_is_named(videau, tmp_path):
    run = videau("review", tmp_path / "none.mat")
    assert (run.status, run.out, "none.mat" in run.err) == (1, "", True)


def test_a_position_file_is_sent_on_to_hint(videau, shared):
    command = videau("review", shared / "matches" / "public" / "xgp-02.xgp").out.splitlines()[-1]
    assert command == "videau hint XGID=-a----EBC---fC---b-dbA--A-:0:0:1:65:0:0:1:0:10"


def test_hint_opens_a_position_file_but_not_a_match(videau, shared, tmp_path):
    run = videau("hint", shared / "matches" / "public" / "xgp-02.xgp", "--json", "--depth", "0")
    assert run.lines[0]["xgid"] == "XGID=-a----EBC---fC---b-dbA--A-:0:0:1:65:0:0:1:0:10"
    match = tmp_path / "match.XGP"
    match.write_text("1 point match\n\n Game 1\n A : 0      B : 0\n  1) 31: 8/5 6/5\n")
    run = videau("hint", match)
    assert (run.status, "try videau review" in run.err) == (1, True)
