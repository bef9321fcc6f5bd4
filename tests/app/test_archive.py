"""A whole history goes out and comes back, and an archive gives nobody more than their own."""

import json
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from app.histories import edited, exported, imported, outcomes, stored, unzipped, zipped
from app.table.stand_ins import FRIENDS, PlainComputer, change, linked_match, placed, stored_match
from pages.samples import mat

from videau.app.allowance import Quotas
from videau.app.decisions import mistake_row
from videau.app.drills import agenda
from videau.app.exporting import Export
from videau.app.table import Tables, dice, seats
from videau.coach.drills import reschedule
from videau.formats import Format, read_matches
from videau.records import LOCAL, NOBODY, Clock, DiceSource, Seat
from videau.rules import Double, MakePlay, Pass, RollDice, Rules, Side, Take
from videau.store import Store, claims, history, practice, schema
from videau.store.lessons import note_solved, solved

OPENING = (RollDice((3, 1)), MakePlay([(8, 5), (6, 5)]))
GAME = (*OPENING, Double(), Pass())
FIRST_RELEASE = Path(__file__).with_name("first_release.zip")


@pytest.fixture
def elsewhere(tmp_path):
    with closing(Store.open(tmp_path / "elsewhere")) as opened:
        yield opened


def played(store, *actions, **fields):
    """As a table would store it: one action at a time, with a seed for each game."""
    record = stored_match(store, **fields)
    for action in actions:
        step = change(record, action)
        record = replace(step.after, seeds={**record.seeds, **dice.missing_seeds(step.after)})
        store.save([step._replace(after=record)])
    return record


def dump(store, *tables):
    with store.transaction() as connection:
        rows = [connection.execute(t.select().order_by(*t.primary_key)).all() for t in tables]
    plain = [cell for table in rows for row in table for cell in row]
    return [c.astimezone(UTC).replace(tzinfo=None) if getattr(c, "tzinfo", 0) else c for c in plain]


def test_everything_comes_back_as_it_was_and_a_second_import_adds_nothing(store, elsewhere):
    black = (Seat(level=4), Seat(owner=LOCAL))
    won = played(store, *GAME, *GAME, rules=Rules.match(5), seats=black, hints=frozenset({2}))
    played(store, *GAME, seats=FRIENDS, dice=DiceSource.REAL)
    stopped = played(store, RollDice((3, 1)), dice=DiceSource.REAL)
    outcomes(store, mat("Cy", "Di", play="13/9 6/5"))
    claims.claim(store, LOCAL, ["Di"])
    note_solved(store, LOCAL, "cube/1")
    now = datetime.now(UTC)
    stop = mistake_row(stopped.match.game, MakePlay([(13, 10), (6, 5)]), 0.2) | {"played": now}
    practice.add_mistake(store, stop | {"match_id": stopped.id, "game": 1, "stopped": True})
    key = agenda(store, LOCAL, now).first
    practice.save_card(store, LOCAL, key, *reschedule(None, 0, now), now)

    archive = exported(store)
    assert imported(elsewhere, archive) == {"added": 4}
    assert imported(elsewhere, archive) == imported(store, archive) == {"known": 4}
    assert elsewhere.summaries(LOCAL) == store.summaries(LOCAL)
    for back, record in zip(stored(elsewhere), stored(store), strict=True):
        assert replace(back, seeds={}) == replace(record, revision=0, seeds={})
    assert [elsewhere.load(won.id).seeds[game] for game in (1, 2)] == [won.seeds[1], won.seeds[2]]
    tables = schema.actions, schema.mistakes, schema.drills, schema.lessons
    assert dump(elsewhere, *tables) == dump(store, *tables)
    assert agenda(elsewhere, LOCAL, now + timedelta(days=30)).first == key


def test_an_archive_is_still_a_zip_of_match_files(store):
    record = stored_match(store, *GAME)
    note_solved(store, LOCAL, "cube/1")
    assert [file.match for _, file in read_matches("a.zip", exported(store))] == [record.match]


def test_games_that_look_alike_stay_apart(store, elsewhere):
    for actions in (OPENING[:1], OPENING, OPENING, GAME, GAME):
        stored_match(store, *actions)
    assert imported(elsewhere, exported(store)) == {"added": 5}
    assert imported(elsewhere, exported(store)) == {"known": 5}


@pytest.mark.anyio
async def test_a_game_goes_on_with_dice_that_the_archive_does_not_give(store, elsewhere):
    record, used = stored_match(store, placed(), seats=FRIENDS), []
    store.save([change(record, RollDice((3, 1)))])
    store.save([change(store.load(record.id), OPENING[1])])
    imported(elsewhere, exported(store))

    def rule(secret, number):
        used.append(secret)
        return dice.seeded_roll(secret, number)

    table = await Tables(elsewhere, PlainComputer(), rule).get(record.id, LOCAL)
    assert (await table.roll(LOCAL, 3)).match.game.dice is not None
    assert used[0] != record.seeds[1]


def test_the_owners_game_against_the_computer_keeps_its_seed_but_not_its_dice(store, elsewhere):
    record = stored_match(store, *OPENING)
    imported(elsewhere, exported(store))
    back = elsewhere.load(record.id)
    assert back.seeds == record.seeds
    assert dice.next_seed(back) not in (None, dice.next_seed(record))


def test_a_match_played_on_elsewhere_replaces_its_earlier_state_only(store, elsewhere):
    record = stored_match(store, *OPENING)
    early = exported(store)
    imported(elsewhere, early)
    elsewhere.save([change(elsewhere.load(record.id), Double())])
    assert imported(elsewhere, early) == {"known": 1}
    assert imported(store, exported(elsewhere)) == {"replaced": 1}
    assert store.load(record.id, record).match.actions == (*OPENING, Double())

    store.save([change(store.load(record.id), Take())])
    elsewhere.save([change(elsewhere.load(record.id), Pass())])
    assert imported(store, exported(elsewhere)) == {"added": 1}
    assert imported(store, exported(elsewhere)) == {"known": 1}


@pytest.mark.parametrize("visitor", [LOCAL, "ann"])
def test_no_secret_of_a_game_in_play_against_a_person_is_exported(store, visitor):
    both = (Seat("Ann", visitor), Seat("Bob", visitor))
    fresh = {(1, 2): b"f" * 32}
    linked = linked_match(store, *OPENING, white=visitor, black="their-hash", reseeds=fresh)
    store.save([change(linked, Double(), seats=seats.keyed(linked, "their-hash", "t").seats)])
    screen = stored_match(store, *OPENING, owner=visitor, seats=both)
    text = json.dumps(unzipped(exported(store, visitor)))
    secrets = (linked.seeds[1], screen.seeds[1], fresh[1, 2], linked.contributions[1, Side.BLACK])
    assert [each for each in secrets if each.hex() in text] == []
    assert ("Bob" in text, "their-hash" in text, seats.hashed("t") in text) == (True, False, False)


def test_a_guest_cannot_read_their_dice_against_the_computer_either(store):
    record = played(store, *GAME, *OPENING, owner="ann", seats=(Seat(owner="ann"), Seat(level=1)))
    text = json.dumps(unzipped(exported(store, "ann")))
    assert (record.seeds[1].hex() in text, record.seeds[2].hex() in text) == (True, False)


def test_by_link_the_opponent_is_invited_again_unless_it_has_ended(store, elsewhere):
    clock = Clock(600, 12, (100, 200), 1e9)
    going = linked_match(store, *OPENING, black=LOCAL, clock=clock)
    ended = linked_match(store, *GAME, black=LOCAL, rules=Rules.match(1), rematch=going.id)
    waiting = linked_match(store, white=LOCAL, black=None)
    assert imported(elsewhere, exported(store)) == {"added": 3}
    going, ended, waiting = (elsewhere.load(each.id) for each in (going, ended, waiting))
    assert (going.seats, going.clock.left) == ((Seat("Ann"), Seat("Bob", LOCAL)), (100, 200))
    assert (ended.seats[0], ended.rematch, len(ended.contributions)) == (
        Seat("Ann", NOBODY),
        None,
        2,
    )
    assert waiting.free_side is Side.BLACK
    assert len(elsewhere.summaries(LOCAL)) == 3


def test_an_archive_cannot_touch_a_match_that_someone_else_holds(store, elsewhere):
    shared = linked_match(store, *OPENING)
    own = stored_match(store, *OPENING)
    before = [store.load(each.id) for each in (shared, own)]
    further = {"seats": (Seat("Ann", "ann"), Seat("Bob", "bob")), "dice": DiceSource.JOINT}
    stored_match(elsewhere, *GAME, id=shared.id, created=shared.created, owner=NOBODY, **further)
    assert imported(store, exported(elsewhere, "ann"), "ann") == {"added": 1}
    assert imported(store, exported(store), "eve") == {"added": 1}
    assert imported(store, exported(store), "eve") == {"known": 1}
    assert [store.load(each.id) for each in (shared, own)] == before


def test_an_archive_cannot_choose_the_dice_to_come(store, elsewhere):
    record, known = linked_match(store, *OPENING, white=LOCAL), "ab" * 32
    chosen = {"seeds": [[1, known], [2, known]], "fresh_seeds": [[1, 9, known], [2, 1, known]]}
    imported(elsewhere, edited(exported(store), parts=[[2, 1, known]], **chosen))
    back = elsewhere.load(record.id)
    assert (back.seeds, back.contributions, list(back.reseeds)) == ({}, {}, [(1, 2)])


@pytest.mark.parametrize(
    "fields",
    [
        {"id": "../../x"},
        {"seats": [{"name": "", "yours": False, "level": 1}] * 2},
        {"seats": [{"name": "", "yours": True, "level": 9}] * 2},
        {"dice": "hmac-sha256-joint-v1"},
        {"created": "0001-01-01T00:00:00+23:00"},
        {"times": [float("nan")]},
        {"seeds": [[1, "xyz"]]},
        {"hints": [2**70]},
        {"clock": {"bank": float("inf"), "delay": 1, "left": [1, 1]}},
        {"version": 2},
    ],
    ids=str,
)
def test_an_edited_match_is_refused_with_its_cause_and_the_rest_come(store, elsewhere, fields):
    stored_match(store, *OPENING)
    bad, good = outcomes(elsewhere, zipped({"a": edited(exported(store), **fields), "b": mat()}))
    assert "damaged, at" in str(bad.error) or "newer Videau" in str(bad.error)
    assert [line.id for line in elsewhere.summaries(LOCAL)] == [good.match.id]


def test_a_finding_nested_too_deeply_to_read_costs_only_itself(store, elsewhere):
    stored_match(store, *GAME)
    nested = edited(exported(store), games=[{"themes": "[" * 100_000}])
    assert imported(elsewhere, nested) == {"added": 1}


def test_a_guests_archive_stops_at_their_limit_and_names_it(store, elsewhere):
    for _ in range(4):
        stored_match(store, *OPENING)
    *added, last = outcomes(elsewhere, exported(store), "ann", Quotas(matches=2, upload_turns=100))
    assert (len(added), elsewhere.count("ann")) == (2, 2)
    assert "You keep 2 matches" in str(last.error)


def test_a_zip_of_the_first_release_gives_back_the_players_side(store):
    assert imported(store, FIRST_RELEASE.read_bytes()) == {"added": 4}  # Not its empty invitation.
    assert store.count(LOCAL) == 4
    lost, going = sorted((r for r in stored(store) if not r.imported), key=lambda r: r.rules.length)
    assert (lost.seats, lost.match.score) == ((Seat(owner=LOCAL), Seat(level=1)), (0, 1))
    assert (going.seats[1].level, seats.may_roll(going, LOCAL)) == (3, True)
    assert dice.next_seed(going) is not None
    for record in (lost, going):
        store.save([change(record, RollDice((2, 1)))])
    assert imported(store, FIRST_RELEASE.read_bytes()) == {"known": 4}


def test_a_zip_of_mat_files_keeps_the_side_and_gives_way_to_the_archive(store, elsewhere):
    record = stored_match(store, *GAME, rules=Rules.match(1))
    imported(elsewhere, b"".join(Export(store, LOCAL, Format.MAT).chunks()))
    assert [seat.owner for seat in stored(elsewhere)[0].seats] == [LOCAL, None]
    assert imported(elsewhere, exported(store)) == {"replaced": 1}
    assert [each.seeds for each in stored(elsewhere)] == [record.seeds]


def test_the_progress_file_of_the_first_release_brings_lessons_and_drills(store):
    now = datetime.now(UTC)
    card, due = reschedule(None, 0, now)
    drill = {"key": "a" * 32, "card": card, "started": now.isoformat(), "due": due.isoformat()}
    lessons = [{"exercise": "cube/1", "at": now.isoformat()}]
    file = json.dumps(
        {"lessons": lessons, "drills": [drill], "games": [], "mistakes": []}, indent=1
    )
    assert outcomes(store, file.encode()) == []
    assert solved(store, LOCAL) == {"cube/1"}
    assert history.cards(store, LOCAL) == [drill | {"chosen": False}]


@pytest.mark.anyio
async def test_a_match_by_link_goes_on_once_the_opponent_is_back(store, elsewhere):
    record = linked_match(store, *OPENING, white=LOCAL, clock=Clock(60, 5, (60, 60)))
    imported(elsewhere, exported(store))
    table = await Tables(elsewhere, PlainComputer()).get(record.id, "phone")
    with table.watch(LOCAL):
        assert table.read_clock().running is None
    await table.amend(lambda latest: seats.joined(latest, "phone", "Bob"))
    assert (await table.roll("phone", 2)).match.game.dice is not None
    assert imported(elsewhere, exported(store)) == {"known": 1}
