"""A server reviews a season with no page open."""

import time

import pytest
from app.table.stand_ins import stored_match
from coach.games import BUNGLED, CoachedComputer
from pages.visitors import Visitors

from videau.app.table import Tables
from videau.formats import Format, Record, write_match
from videau.records import DiceSource, Seat
from videau.rules import Match, Rules
from videau.store import schema


@pytest.fixture
def tables(store):
    return Tables(store, CoachedComputer())


def sides_with_figures(store):
    deadline = time.monotonic() + 60
    while not (rows := store.read(schema.performances.select())) and time.monotonic() < deadline:
        time.sleep(0.02)
    return len(rows)


def test_after_an_import_that_nobody_has_claimed(client, store):
    match = Match.from_actions(Rules.classic(), BUNGLED)
    text = write_match(Record(match, ("Ann", "Bob")), Format.JSON)
    assert client.post("/api/import?name=a.json", content=text).status_code == 200
    assert sides_with_figures(store) == 2


def test_after_a_restart_for_a_guest_too(tables, site, store):
    seats = Seat("Ann"), Seat("Bob")
    stored_match(store, *BUNGLED, seats=seats, dice=DiceSource.IMPORTED, owner="a guest")
    with Visitors(tables, site):
        assert sides_with_figures(store) == 2
