"""The search's address, its sets of drills and its Anki decks."""

import html
import io
import json
import re
import sqlite3
import zipfile
from contextlib import closing
from xml.etree import ElementTree

import pytest
from app.searched import save
from app.table.stand_ins import ScriptedDice, linked_match, stored_match
from coach.games import BUNGLED, CoachedComputer

from videau.app import decks
from videau.app.table import Tables
from videau.records import LOCAL, DiceSource, Seat
from videau.rules import Game, Position, Rules


@pytest.fixture
def tables(store):
    return Tables(store, CoachedComputer(), ScriptedDice())


@pytest.fixture
def record(client, store):
    seats = Seat("Ann", LOCAL), Seat("<i>Bob")
    fields = {"seats": seats, "dice": DiceSource.IMPORTED, "details": {"event": "<i>Open"}}
    record = stored_match(store, *BUNGLED, rules=Rules.match(2), **fields)
    client.get(f"/matches/{record.id}/review/totals").raise_for_status()
    return record


def link(page, text):
    return html.unescape(re.search(rf'href="([^"]*)"[^>]*>{text}<', page)[1])


def deck(client, query, tmp_path):
    """Each note by its GUID, the ids of the model and of the deck, and the pictures."""
    answer = client.get(f"/search/export?{query}")
    assert answer.headers["content-disposition"].endswith(".apkg")
    archive = zipfile.ZipFile(io.BytesIO(answer.content))
    with closing(sqlite3.connect(archive.extract("collection.anki2", tmp_path))) as database:
        notes = {
            guid: rest for guid, *rest in database.execute("SELECT guid, flds, tags FROM notes")
        }
        ids = set(database.execute("SELECT mid, did FROM cards JOIN notes ON notes.id = nid"))
    media = json.loads(archive.read("media"))
    return notes, ids, {name: archive.read(number) for number, name in media.items()}


def test_cube_blunders_at_2_away_are_two_taps_from_the_blunders(client, record):
    page = client.get("/search?loss=blunder").text
    assert "<i>" not in page
    address = link(client.get(link(page, "Cube")).text, "2-away")
    assert address == "/search?kind=cube&loss=blunder&away=2"
    page = client.get(address).text
    assert (">1 decision<" in page, "Best: Take." in page) == (True, True)
    assert link(page, "Pass") == f"/matches/{record.id}/review?game=1&action=7"
    assert link(page, "2-away") == "/search?kind=cube&loss=blunder"


@pytest.mark.postgres
@pytest.mark.usefixtures("record")
def test_a_form_reads_as_people_fill_it(client):
    for query, count in {
        "kind=&loss=+0,08+&theme=&from=&dice=1-6": "1 decision",
        "dice=61&mine=24:2,13:5-,bar:0&theirs=1:2-&opponent=<I>bob&event=<i>open": "1 decision",
        "dice=doubles": "No decision found",
        "note=%00%25&tag=_&match=%00&from=0001-01-01&to=9999-12-31&cube=65536": "No decision found",
    }.items():
        assert f">{count}<" in client.get(f"/search?{query}").text, query


@pytest.mark.parametrize(
    "query",
    ["kind=x", "loss=nan", "loss=.", "away=0", "cube=3", "dice=70", "mine=25:1", "theirs=5:16",
     "from=2024-13-01", "key=zz", "sort=x", "page=0", "tag=" + "x" * 201],
)  # fmt: skip
def test_a_filter_that_makes_no_sense_is_named(client, query):
    answer = client.get(f"/search?{query}")
    assert (answer.status_code, f"“{query.partition('=')[0]}”" in answer.text) == (422, True)


def test_a_match_by_link_that_goes_on_is_in_no_search(client, store):
    record = linked_match(store, *BUNGLED, white=LOCAL, rules=Rules.match(3))
    assert "No decision found" in client.get(f"/search?whose=all&match={record.id}").text
    assert client.get("/search/export?whose=all").status_code == 422


@pytest.mark.usefixtures("record")
def test_a_set_has_a_count_and_an_end_and_a_note_waits_for_the_answer(client, store):
    note = save(store, Game.from_position(Position.start(), dice=(3, 1)), "The golden point", "a b")
    page = client.get(link(client.get("/search?tag=a+b").text, "Practise")).text
    assert ("1 of 1" in page, "From your notebook" in page, "golden" in page) == (True, True, False)
    assert client.post(f"/api/drills/{note.key}/clue").json()["clue"]
    given = {"version": 0, "verb": "play", "text": "8/5 6/5", "chosen": True}
    answer = client.post(f"/api/drills/{note.key}/answer", json=given).json()
    assert (answer["solved"], answer["remark"]) == (True, "The golden point")
    end = client.get(html.unescape(re.search('data-solved="(.*?)"', page)[1])).text
    assert "Solved at the first try: 1 of 1." in end
    assert "no position to study" in client.get("/drills/set?tag=none").text


def test_a_second_export_has_the_same_cards_with_the_new_words(client, store, record, tmp_path):
    first, ids, pictures = deck(client, "loss=blunder", tmp_path)
    [back] = [fields for fields, _tags in first.values() if "8/2 6/5" in fields]
    assert ('class="answer">13/7 8/7<' in back, "How do you play 6-1?" in back) == (True, True)
    assert set(re.findall('src="(.*?)"', str(first))) == set(pictures)
    assert all(ElementTree.fromstring(it).tag.endswith("svg") for it in pictures.values())
    before = record.match.games[0].history[1].before
    save(store, before, "<b>x</b> [sound:a.mp3] {{c}}\nnext", "my tag")
    second, same_ids, _pictures = deck(client, "loss=blunder", tmp_path)
    assert (second.keys(), same_ids) == (first.keys(), ids)
    [(fields, tags)] = [second[guid] for guid in first if second[guid] != first[guid]]
    assert "&lt;b&gt;x&lt;/b&gt; &#91;sound:a.mp3] &#123;&#123;c}}<br>next" in fields
    assert (tags.split(), "sound" in fields.split("\x1f")[1]) == (["videau", "my_tag"], False)
    client.get("/language/fr")
    french = deck(client, "loss=blunder", tmp_path)[0]
    assert (french.keys(), "Comment jouez-vous" in str(french)) == (first.keys(), True)


@pytest.mark.usefixtures("record")
def test_a_deck_past_its_limit_is_refused(client, monkeypatch):
    monkeypatch.setattr(decks, "DECK_LIMIT", 1)
    answer = client.get("/search/export?whose=all")
    assert (answer.status_code, "1 positions at most" in answer.text) == (422, True)
