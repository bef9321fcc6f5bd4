"""A bad cell costs one match at most, which is named and can be deleted."""

import sqlite3
from contextlib import closing

import pytest
from app.histories import unzipped
from app.table.stand_ins import linked_match, stored_match
from pages.samples import mat
from pages.visitors import id_of

from videau.formats import Flaw, Mark
from videau.records import LOCAL, Clock
from videau.rules import Double, MakePlay, Pass, RollDice, Side
from videau.store import schema

GAME = (RollDice((3, 1)), MakePlay([(8, 5), (6, 5)]), Double(), Pass())
TABLES = ("matches", "seats", "actions", "seeds", "reseeds", "parts", "hints")
CELLS = [(name, column.name) for name in TABLES for column in schema.metadata.tables[name].c]
GARBAGE = (
    "CAST(x'7bff22' AS TEXT)",
    "x'00ff'",
    "77",
    "'[1]'",
    """'{"date": 1, "left": "ab"}'""",
    "CAST(substr(CAST({0} AS TEXT), 1, 3) || '#' || substr(CAST({0} AS TEXT), 5) AS TEXT)",
)


@pytest.fixture
def database(tmp_path):
    return tmp_path


def garble(folder, table, column, value, match_id):
    key = "id" if table == "matches" else "match_id"
    cell = f'"{column}"'
    with closing(sqlite3.connect(folder / "videau.sqlite")) as connection, connection:
        change = f"UPDATE OR IGNORE {table} SET {cell} = {value.replace('{0}', cell)}"
        connection.execute(f"{change} WHERE {key} = ?", [match_id])


def full_match(store):
    return stored_match(
        store,
        *GAME,
        reseeds={(1, 1): bytes(32)},
        contributions={(1, Side.WHITE): bytes(16)},
        hints=frozenset({1}),
        clock=Clock(600, 12, (600, 600)),
        details={"date": "2026-01-02", "event": "Open"},
        marks=(Mark(Flaw.CUBE, 0, 1),),
    )


@pytest.mark.parametrize(("table", "column"), CELLS)
def test_whatever_a_cell_holds_the_rest_works(client, store, tmp_path, table, column):
    good = stored_match(store, *GAME)
    bad = [full_match(store) for _ in GARBAGE]
    for record, value in zip(bad, GARBAGE, strict=True):
        garble(tmp_path, table, column, value, record.id)
    assert [client.get(path).status_code for path in ("/", "/new", "/matches")] == [200] * 3
    for record in bad:
        for path in ("", "/replay", "/dice", "/export?to=json"):
            assert client.get(f"/matches/{record.id}{path}").status_code in (200, 404, 422)
    files = unzipped(client.get("/export").content).values()
    assert good.id in [file["kept"]["id"] for file in files if "kept" in file]
    assert client.post("/api/import?name=a", content=mat()).json()[0]["status"] == "added"
    assert client.post("/api/import/names").is_success
    for line in store.summaries(LOCAL):
        client.post(f"/matches/{line.id}/delete")
    assert store.summaries(LOCAL) == []


@pytest.mark.parametrize(("table", "column"), [("actions", "body"), ("matches", "details")])
def test_the_match_is_named_to_its_owner_alone(visitors, client, store, tmp_path, table, column):
    bad = full_match(store)
    backup = client.get("/export").content
    garble(tmp_path, table, column, GARBAGE[-1], bad.id)
    garble(tmp_path, table, column, GARBAGE[0], bad.id)
    page = client.get(f"/matches/{bad.id}").text
    assert f"Match {bad.id} is damaged" in page
    assert f'action="/matches/{bad.id}/delete"' in page
    client.get("/export?ticket=1")
    assert client.post("/api/export/progress?ticket=1").json()["unreadable"] == [bad.id]
    guest = visitors.guest()
    assert guest.get(f"/matches/{bad.id}").status_code == 404
    assert guest.post(f"/matches/{bad.id}/delete").status_code == 404
    assert client.post("/api/import?name=a", content=backup).json()[0]["status"] == "added"
    client.post(f"/matches/{bad.id}/delete")
    assert [store.load(line.id).match for line in store.summaries(LOCAL)] == [bad.match]


def test_each_player_of_a_damaged_match_by_link_deletes_their_own_copy(visitors, store, tmp_path):
    ann, bob = visitors.guest(), visitors.guest()
    record = linked_match(store, *GAME, white=id_of(ann), black=id_of(bob))
    garble(tmp_path, "matches", "rules", GARBAGE[0], record.id)
    ann.post("/forget").raise_for_status()
    assert record.id not in ann.get("/matches").text
    assert f"Match {record.id} cannot be read" in bob.get("/matches").text
    bob.post(f"/matches/{record.id}/delete")
    assert store.load(record.id) is None
