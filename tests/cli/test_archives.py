"""`videau export` and `videau import`."""

import sqlite3
from contextlib import closing

import pytest
from app.table.stand_ins import placed, stored_match
from pages.samples import mat

from videau.records import LOCAL
from videau.store import Store
from videau.store.lessons import note_solved


@pytest.fixture
def home(tmp_path, monkeypatch):
    def move(name):
        monkeypatch.setenv("VIDEAU_HOME", str(tmp_path / name))
        return tmp_path / name

    return move


def test_the_owners_history_moves_to_another_home_without_its_damaged_match(videau, home, tmp_path):
    with closing(Store.open(folder := home("old"))) as store:
        bad, _good = stored_match(store, placed()), stored_match(store, placed())
        stored_match(store, placed(), owner="guest", seats=(bad.seats[1],) * 2)
        note_solved(store, LOCAL, "cube/1")
    with closing(sqlite3.connect(folder / "videau.sqlite")) as connection, connection:
        connection.execute("UPDATE actions SET body = '{' WHERE match_id = ?", [bad.id])
    run = videau("export", file := tmp_path / "all.zip", "--json")
    counts = {"matches": 1, "drills": 0, "lessons": 1, "notes": 0, "looks": 0, "transcripts": 0}
    assert run.lines == [counts | {"unreadable": [bad.id]}]
    assert (run.status, bad.id in run.err, file.stat().st_mode & 0o077) == (0, True, 0)
    assert "already exists" in videau("export", file).err

    home("new")
    first, again = (videau("import", file, "--json").lines[0] for _ in range(2))
    assert (first["added"], first["known"], first["refused"], first["lessons"]) == (1, 0, [], 1)
    assert (again["added"], again["known"], again["lessons"]) == (0, 1, 0)


def test_import_takes_folders_and_names_what_it_refuses(videau, home, tmp_path):
    home("home")
    (inner := tmp_path / "files" / "2026").mkdir(parents=True)
    for name, data in {"a.mat": mat(), "b.txt": mat(), "c.txt": b"milk", ".hidden": b""}.items():
        (inner / name).write_bytes(data)
    run = videau("import", inner.parent, tmp_path / "absent.mat", "--json")
    (counts,) = run.lines
    assert (run.status, counts["added"], counts["known"]) == (1, 1, 1)
    names = [str(inner / "c.txt"), str(tmp_path / "absent.mat")]
    assert [each["name"] for each in counts["refused"]] == names
    assert "not a match file" in counts["refused"][0]["error"]
    assert "Already there: 1" in videau("import", inner / "a.mat").out
