"""One copy of each match, and the fullest."""

import pytest
from app.histories import exported, imported, outcomes, stored, zipped
from app.table.stand_ins import PlainComputer, linked_match, stored_match
from pages.samples import mat
from support import random_match

from videau.app.library import Library
from videau.app.table import Tables
from videau.formats import Record as File
from videau.formats import read_match, write_match
from videau.records import LOCAL, DiceSource, Mode, Seat, StoredMatch
from videau.rules import Match, RollDice, Rules
from videau.store import claims, rows


def as_mat(match):
    return write_match(File(match, ("Ann", "Bob")), "mat").encode()


@pytest.mark.parametrize("size", [700, 1234, 2500, 2519, 4000])
def test_the_whole_match_replaces_one_cut_short_and_keeps_its_claim(store, shared, size):
    whole = (shared / "matches" / "public" / "galaxy-01.txt").read_bytes()
    (cut,) = outcomes(store, whole[:size])
    assert [line.incomplete for line in store.summaries(LOCAL)] == [cut.match.incomplete] == [True]
    assert store.summaries(LOCAL, unfinished=True) == []
    claims.claim(store, LOCAL, [cut.match.seats[1].name])
    assert imported(store, whole) == {"replaced": 1}
    assert imported(store, whole[:size]) == imported(store, whole) == {"known": 1}
    (record,) = stored(store)
    assert (record.id, record.match) == (cut.match.id, read_match(whole).match)
    assert (record.seats[1].owner, store.summaries(LOCAL)[0].incomplete) == (LOCAL, False)


def test_a_session_cut_between_two_games_is_replaced_too(store):
    short, long = (as_mat(random_match(Rules.money(), 1, games)) for games in (1, 2))
    statuses = [outcomes(store, each)[0].status for each in (short, long, short)]
    assert statuses == ["added", "replaced", "known"]


def test_matches_that_only_open_alike_are_two(store):
    files = {"a": mat(), "b": mat(play="24/21 6/5"), "c": mat("Cy")}
    assert imported(store, zipped(files)) == {"added": 3}


def released(store, data, names):
    """As the first release stored it."""
    match = read_match(data).match
    seats = Seat(names[0], LOCAL), Seat(names[1])
    fields = {"match": match, "version": len(match.actions), "details": {"date": ""}}
    record = StoredMatch(
        owner=LOCAL, seats=seats, mode=Mode.IMPORTED, dice=DiceSource.IMPORTED, **fields
    )
    with store.transaction() as connection:
        rows.insert(connection, record, File(match, names).fingerprint)


def test_ratings_in_stored_names_neither_double_a_match_nor_lose_a_claim(store):
    names = "Ann,1650.21/300", "Bob,1500.00/10"
    released(store, mat(*names), names)
    assert imported(store, mat(*names)) == {"known": 1}
    (later,) = outcomes(store, mat("Cy", "Ann,1661.02/303"))
    assert later.match.seats[1] == Seat("Ann", LOCAL)
    assert claims.imported_names(store, LOCAL) == {"Ann": True, "Bob": False, "Cy": False}


def test_capitals_make_no_other_name(store):
    for names in (("lasse", "Bob"), ("Lasse", "Cy"), ("Di", "Lasse")):
        outcomes(store, mat(*names))
    assert list(claims.imported_names(store, LOCAL)) == ["Lasse", "Bob", "Cy", "Di"]


@pytest.mark.anyio
async def test_a_guest_who_becomes_the_owner_brings_no_double(store):
    whole = random_match(Rules.match(3), 2)
    cut = Match.from_actions(whole.rules, whole.actions[:60])
    stored_match(store, RollDice((3, 1)))
    between = linked_match(store, RollDice((3, 1)), white=LOCAL, black="guest")
    archive = zipped({"a": mat("Cy", "Di"), "b": mat("Ed", "Flo")})
    for visitor, own in ((LOCAL, cut), ("guest", whole)):
        imported(store, archive, visitor)
        imported(store, as_mat(own), visitor)
    imported(store, exported(store), "guest")
    claims.claim(store, "guest", ["Di"])

    await Library(Tables(store, PlainComputer())).hand_over("guest", LOCAL)
    assert (store.count(LOCAL), store.load(between.id).seats) == (5, between.seats)
    assert [line.incomplete for line in store.summaries(LOCAL) if line.version > 20] == [False]
    assert claims.own_names(store, LOCAL) == {"di"}
    assert imported(store, archive) == {"known": 2}
