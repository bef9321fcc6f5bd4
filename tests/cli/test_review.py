"""`videau review`."""

import csv
import io

import pytest
from coach.games import BUNGLED

from videau.cli.review_forms import as_text
from videau.engine import Engine
from videau.engine.jobs import deep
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
    assert "13/7 8/7 fait le bar" in out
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


def test_a_folder_gives_a_line_for_each_match_and_goes_on_past_a_bad_one(videau, file, tmp_path):
    (tmp_path / "broken.mat").write_text("nothing")
    (tmp_path / "notes.md").write_text("no match, and not named as one")
    (tmp_path / "spring").mkdir()
    (tmp_path / "spring" / "no suffix").write_bytes(file.read_bytes())
    run = videau("review", tmp_path, "--json")
    broken, first, second = run.lines
    assert (run.status, set(broken), "broken.mat" in run.err) == (1, {"file", "error"}, True)
    assert first == videau("review", file, "--json").lines[0] | {"file": str(file)}
    assert second == first | {"file": str(tmp_path / "spring" / "no suffix")}
    assert videau("review", file, file).lines == [first, first]


def test_many_files_are_explained_in_the_language_asked_for(videau, file):
    french = videau("--lang", "fr", "review", file, "--json").lines[0]["games"]
    assert [line["games"] for line in videau("--lang", "fr", "review", *[file] * 4).lines] == [
        french
    ] * 4


def test_the_rows_of_the_csv_add_up_to_the_pr(videau, file):
    rows = list(csv.DictReader(io.StringIO(videau("--lang", "fr", "review", file, "--csv").out)))
    for player in videau("review", file, "--json").lines[0]["players"]:
        losses = [float(row["loss"]) for row in rows if row["player"] == player["name"]]
        assert len(losses) == player["decisions"]
        assert 500 * sum(losses) / len(losses) == pytest.approx(player["pr"], abs=0.001)
    assert [
        (row["kind"], row["played"], row["best"]) for row in rows if row["grade"] == "blunder"
    ] == [
        ("play", "8/2 6/5", "13/7 8/7"),
        ("double", "double", "no double"),
        ("take", "pass", "take"),
    ]
    assert {(row["file"], row["game"]) for row in rows} == {(str(file), "1")}


def test_a_lone_move_is_no_date_in_a_spreadsheet_and_reads_back(videau, tmp_path):
    match, path = Match.new(5).roll(3, 2).play("13/8"), tmp_path / "lone.json"
    path.write_text(write_match(match, "json"))
    (row,) = csv.DictReader(io.StringIO(videau("review", path, "--csv", "--depth", "0").out))
    assert row["played"] == "13/8(1)"
    assert Match.new(5).roll(3, 2).play(row["played"]) == match


def test_names_stay_text_in_a_spreadsheet(videau, tmp_path):
    match, path = Match.from_actions(Rules.match(5), BUNGLED), tmp_path / "odd.json"
    path.write_text(write_match(Record(match, ('=HYPERLINK("x")', "Zoé, 2")), "json"))
    rows = csv.DictReader(io.StringIO(videau("review", path, "--csv", "--depth", "0").out))
    assert {row["player"] for row in rows} == {'\'=HYPERLINK("x")', "Zoé, 2"}
    for name in ("+1", "-a", "@b", " =c", "007", "3-1", "1e5", "TRUE"):
        assert as_text(name) == f"'{name}"
    assert as_text("a;=1+1") == "a;'=1+1"
    assert [as_text(name) for name in ("Jean-Luc", "2cool")] == ["Jean-Luc", "2cool"]


def test_an_empty_folder_and_two_forms_are_refused(videau, file, tmp_path):
    (tmp_path / "empty").mkdir()
    assert "No match file" in videau("review", tmp_path / "empty").err
    assert "not both" in videau("review", file, "--json", "--csv").err


@pytest.mark.parametrize(
    ("options", "used", "deeper"), [([], 2, 6), (["--depth", "2"], 2, 2), (["--deep"], 10, 10)]
)
def test_it_says_how_deep_a_close_verdict_went(
    videau, tmp_path, monkeypatch, options, used, deeper
):
    monkeypatch.setattr(deep, "TRIALS", 72)
    match, path = Match.new(5).roll(6, 3), tmp_path / "close.json"
    path.write_text(write_match(match.play(Engine(threads=1).rank(match.game)[1].play), "json"))
    (review,) = videau("review", path, "--json", *options).lines
    assert (review["depth"], review["deeper"]) == (used, deeper > 2)
    (row,) = csv.DictReader(io.StringIO(videau("review", path, "--csv", *options).out))
    assert int(row["depth"]) == deeper


def test_deep_and_a_depth_are_refused_together(videau, file):
    run = videau("review", file, "--deep", "--depth", "1")
    assert (run.status, "--deep or --depth" in run.err) == (1, True)
