"""Notes are never lost and never doubled, whatever becomes of their match or their history."""

import io
import json
from contextlib import closing
from dataclasses import replace

import pytest
import sqlalchemy as sa
from app.histories import exported, imported, outcomes, stored, unzipped, zipped
from app.table.stand_ins import PlainComputer, change, linked_match, stored_match
from app.test_looks import BEST, OPENING, dictated
from store.test_upgrade import MATCHES, written

from videau.app import archive, backups, corrections, edits
from videau.app.allowance import UNLIMITED, Allowance, QuotaError, Quotas
from videau.app.importing import Import
from videau.app.reviews import keep
from videau.app.root import App
from videau.app.spots import MatchSpots, NoteSpot
from videau.app.table import Tables
from videau.app.transcripts import keeping
from videau.app.transcripts.draft import Draft, TranscriptSetup
from videau.coach.review import GameReview
from videau.coach.stored import look_codec
from videau.formats import Format, Record, parse_id, read_match, write_match
from videau.formats.annotations import Comment
from videau.records import LOCAL, DiceSource, Mode, Seat
from videau.rules import MakePlay, Match, RollDice, Side, TakeBack, VideauError
from videau.store import Store, particulars, sessions
from videau.store.dump import copy_rows
from videau.store.schema import file_rollouts, notes
from videau.store.sqlite import FILE_NAME

pytestmark = pytest.mark.anyio

LOOSE = NoteSpot(parse_id("XGID=-a-Aa-C-C---eE---b-e--a-BA:0:0:-1:21:1:0:0:11:10"))
BEGUN = Match.new(1).roll(3, 1).play("8/5 6/5").roll(4, 2).play("8/4 6/4")
WHOLE = BEGUN.roll(6, 5).play("24/13").resign().accept()
COMMENTS = Comment("A final"), Comment("Tense", 1), Comment("Best", 1, 1), Comment("Reply", 1, 3)


def sgf(match=WHOLE, comments=COMMENTS):
    return write_match(Record(match, ("Ann", "Bob"), comments=comments), "sgf").encode()


def app_on(store):
    return App(Tables(store, PlainComputer()))


@pytest.fixture
def store(tmp_path, open_store):
    with open_store(tmp_path) as opened:
        yield opened


@pytest.fixture
def book(store):
    return app_on(store).notebook


@pytest.fixture
def elsewhere(tmp_path):
    with closing(Store.open(tmp_path / "elsewhere")) as opened:
        yield opened


@pytest.fixture
def rolled_out(shared):
    return (shared / "matches" / "public" / "xgp-02.xgp").read_bytes()


async def listed(store, visitor=LOCAL, **filters):
    return {
        note.text: note for note in (await app_on(store).notebook.search(visitor, **filters))[0]
    }


async def texts(store, visitor=LOCAL, **filters):
    found = await app_on(store).notebook.search(visitor, **filters)
    return sorted(note.text for note in found.found)


def save(book, spot, text, *tags, visitor=LOCAL):
    return book.save(visitor, UNLIMITED, spot, text, tags)


def edit(book, note, text, *tags, visitor=LOCAL):
    spot = note.xgid and NoteSpot(parse_id(note.xgid).under(note.rules))
    return book.save(visitor, UNLIMITED, spot, text, tags, editing=(note.id, note.version))


def spot_in(record, action):
    return MatchSpots(record.match, record.id).at(1, action)


async def shown(store, record, visitor=LOCAL):
    found = await app_on(store).notebook.in_game(visitor, record, 1)
    by_action = {at: [note.text for note in each.notes] for at, each in found.decisions.items()}
    return [note.text for note in found.general], by_action


async def test_words_and_tags_are_found_whatever_their_case_and_accents(book, store):
    await save(book, LOOSE, "L’Équité tombe à 50%", "À revoir", "#Prime")
    await save(book, spot_in(stored_match(store, RollDice((3, 1))), 1), "500", "a revoir")
    assert await texts(store, text="TOMBE l'equite") == ["L’Équité tombe à 50%"]
    assert await texts(store, text="50%") == await texts(store, text="prim") != []
    assert await texts(store, text="5_0") == await texts(store, tag="prim") == []
    assert len(await texts(store, tag="à REVOIR")) == 2
    assert list((await book.tags(LOCAL)).values()) == [2, 1]


async def test_a_request_sent_twice_makes_one_note_and_two_edits_of_one_version_keep_both(
    book, store
):
    await save(book, LOOSE, "Hit")
    note = await save(book, LOOSE, "Hit loose")
    await edit(book, note, "From one tab")
    await edit(book, note, "From one tab")
    await edit(book, note, "From another")
    assert await texts(store) == ["From another", "From one tab"]


async def test_an_edit_of_a_note_that_was_removed_elsewhere_is_kept(book, store):
    imported(store, sgf())
    for note in (await listed(store)).values():
        await book.remove(LOCAL, note.id)
        await edit(book, note, note.text)
    assert await texts(store) == ["A final", "Best", "Reply", "Tense"]


async def test_what_passes_a_limit_is_refused_by_name(book, store):
    for text, tags in (("x" * 20_001, ()), ("", map(str, range(21))), ("", ["x" * 41])):
        with pytest.raises(VideauError, match=r"\b(20000|20|40)\b"):
            await save(book, LOOSE, text, *tags)
    guest = Allowance()
    guest.quotas = Quotas(notes=1)
    note = await book.save("ann", guest, LOOSE, "One")
    await book.save("ann", guest, LOOSE, "Edited", editing=(note.id, note.version))
    with pytest.raises(QuotaError):
        await book.save("ann", guest, LOOSE, "Two")
    (refused,) = outcomes(store, sgf(comments=COMMENTS[:1]), "ann", guest.quotas)
    assert "limit of 1 notes" in str(refused.error)
    assert (await texts(store, "ann"), stored(store, "ann")) == (["Edited"], [])


async def test_comments_show_with_their_decision_in_their_match_alone(book, store):
    imported(store, sgf())
    (record,) = stored(store)
    assert await shown(store, record) == (["Tense", "A final"], {1: ["Best"], 3: ["Reply"]})
    imported(store, sgf(Match.new(1).roll(3, 1).play("24/20").roll(6, 5).play("24/13"), ()))
    other = next(each for each in stored(store) if each.id != record.id)
    assert await shown(store, other) == ([], {})
    await save(book, spot_in(record, 1), "Mine")
    assert await shown(store, other) == ([], {1: ["Mine"]})
    assert (await shown(store, record))[1][1] == ["Mine", "Best"]


async def test_importing_again_adds_comments_once_and_keeps_edits_and_removals(book, store):
    imported(store, sgf(comments=()))
    again = Import(store, LOCAL)
    assert [each.status for each in filter(None, again.steps("a", io.BytesIO(sgf())))] == ["known"]
    held = await listed(store)
    assert (again.notes, len(held)) == (4, 4)
    await edit(book, held["Best"], "Obvious", "opening")
    await edit(book, held["A final"], "The final")
    await book.remove(LOCAL, held["Reply"].id)
    imported(store, sgf())
    assert await texts(store) == ["Obvious", "Tense", "The final"]


async def test_our_own_exports_hold_the_notes_and_do_not_double_them(book, store):
    imported(store, sgf())
    (record,) = stored(store)
    await save(book, spot_in(record, 2), "No double yet", "cube")
    await save(book, spot_in(record, 3), "Two\n\nparagraphs")
    before, file = await texts(store), await book.as_file(LOCAL, record)
    assert sorted(comment.text for comment in file.comments) == before
    for to in Format:
        assert imported(store, write_match(file, to).encode()) == {"known": 1}
    assert await texts(store) == before


async def test_typed_notes_outlast_their_match_and_find_it_again(book, store):
    imported(store, sgf())
    (record,) = stored(store)
    note = await edit(book, (await listed(store))["Reply"], "Edited")
    await save(book, spot_in(record, 5), "Typed")
    keep(store, record, 1, GameReview((), (), None))
    await app_on(store).library.delete(LOCAL, record.id)
    assert await texts(store) == ["Edited", "Typed"]
    assert (await book.origin(LOCAL, note.id))[1] is None
    imported(store, sgf())
    assert await texts(store) == ["A final", "Best", "Edited", "Tense", "Typed"]
    assert (await book.origin(LOCAL, note.id))[1].id == stored(store)[0].id


async def test_a_longer_copy_with_other_columns_keeps_every_note(book, store):
    imported(store, sgf(BEGUN))
    await save(book, spot_in(stored(store)[0], 3), "Typed")
    await book.remove(LOCAL, (await listed(store))["Best"].id)
    swapped = Match.new(1).roll(1, 3).apply_all(WHOLE.actions[1:6]).resign().accept()
    longer = write_match(Record(swapped, ("Bob", "Ann")), "mat").encode()
    assert imported(store, longer) == {"replaced": 1}
    imported(store, sgf(BEGUN))
    assert await shown(store, stored(store)[0]) == (["Tense", "A final"], {3: ["Typed", "Reply"]})


async def test_a_note_on_a_play_that_was_taken_back_opens_on_the_analysis_board(book, store):
    record = stored_match(store, RollDice((3, 1)), MakePlay([(8, 5), (6, 5)]))
    note = await save(book, spot_in(record, 2), "After the 5 point")
    assert (await book.origin(LOCAL, note.id))[1].id == record.id
    store.save([change(record, TakeBack(Side.WHITE))])
    assert (await book.origin(LOCAL, note.id))[1] is None


async def test_a_match_by_link_that_goes_on_shows_nothing_from_elsewhere(book, store):
    record = linked_match(store, RollDice((3, 1)), white="ann", black="bob")
    await save(book, NoteSpot(spot_in(record, 1).situation), "Best is 8/5", visitor="ann")
    await save(book, spot_in(record, 1), "Ask later", visitor="bob")
    assert await shown(store, record, "ann") == ([], {})
    assert await shown(store, record, "bob") == ([], {1: ["Ask later"]})


async def test_a_rollout_is_its_importer_s_and_goes_with_its_match(book, store, rolled_out):
    imported(store, write_match(replace(read_match(rolled_out), rollouts=()), "json").encode())
    (record,) = stored(store)
    situation = spot_in(record, len(record.match.game.history)).situation
    assert (await book.at(LOCAL, situation)).rollouts == []
    assert imported(store, rolled_out) == {"known": 1}
    (kept,) = (await book.at(LOCAL, situation)).rollouts
    assert kept.rollout == read_match(rolled_out).rollouts[0]
    assert (await book.at("ann", situation)).rollouts == []
    await app_on(store).library.delete(LOCAL, record.id)
    assert store.read(file_rollouts.select()) == []


async def studied(store, rolled_out, visitor=LOCAL):
    """A history with one of each thing. Returns the annotated match."""
    book = app_on(store).notebook
    (outcome,) = outcomes(store, sgf(), visitor)
    record, held = store.load(outcome.match.id), await listed(store, visitor)
    await edit(book, held["Best"], "Obvious", "opening", visitor=visitor)
    await book.remove(visitor, held["Reply"].id)
    await save(book, spot_in(record, 5), "Typed 🎲", "run", visitor=visitor)
    await save(book, LOOSE, "", "à revoir", visitor=visitor)
    particulars.save(store, record, edits.edited(record, {Side.WHITE: "Anne"}, {"event": "Open"}))
    imported(store, rolled_out, visitor)
    keeping.add(store, Draft(owner=visitor, setup=TranscriptSetup()), None)
    look = look_codec().dump_python(dictated(OPENING, {BEST: 0.25}), mode="json")
    assert corrections.restore(store, visitor, [look], None).new == 1
    return record


async def contents(store, visitor=LOCAL):
    """What an archive would say of it, but for ids and times."""
    book = app_on(store).notebook
    files = [await book.as_file(visitor, each) for each in stored(store, visitor)]
    found = (await book.search(visitor)).found
    return (
        sorted((n.text, n.tags, n.xgid or "", n.game or 0, n.action or 0) for n in found),
        sorted((f.players, f.event, f.comments, f.rollouts) for f in files),
        len(keeping.listed(store, visitor)),
        list(corrections.archived(store, visitor)),
    )


async def test_the_archive_brings_everything_back_once(store, elsewhere, rolled_out):
    await studied(store, rolled_out)
    before, zip_file = await contents(store), exported(store)
    assert (len(before[0]), before[2], len(before[3])) == (5, 1, 1)
    assert imported(elsewhere, zip_file) == {"added": 2}
    for each in (store, elsewhere):
        assert imported(each, zip_file) == {"known": 2}
        assert imported(each, sgf()) == {"known": 1}
        assert await contents(each) == before


async def test_an_archive_adds_to_matches_that_are_already_there(store, elsewhere, rolled_out):
    await studied(store, rolled_out)
    imported(elsewhere, sgf())
    imported(elsewhere, exported(store))
    assert await contents(elsewhere) == await contents(store)


async def test_of_two_copies_of_a_note_the_later_stays_or_else_both(book, store, elsewhere):
    note, there = await save(book, LOOSE, "First"), app_on(elsewhere).notebook
    early = exported(store)
    imported(elsewhere, early)
    note = await edit(book, note, "Second")
    imported(store, early)
    imported(elsewhere, exported(store))
    assert await texts(store) == await texts(elsewhere) == ["Second"]
    await edit(book, note, "Here")
    await edit(there, (await listed(elsewhere))["Second"], "There")
    for _ in range(2):
        imported(elsewhere, exported(store))
        imported(store, exported(elsewhere))
    assert await texts(store) == await texts(elsewhere) == ["Here", "There"]


async def test_a_damaged_note_of_an_archive_is_reported_and_costs_no_other(book, store, elsewhere):
    await save(book, LOOSE, "Sound")
    (shelf,) = unzipped(exported(store)).values()
    (item,) = shelf["items"]
    items = [{"text": 5}, item, item | {"text": "No board", "xgid": "?", "from_file": True}]
    (report,) = outcomes(elsewhere, zipped({"a.json": json.dumps(shelf | {"items": items})}))
    assert "damaged" in str(report.error)
    assert await texts(elsewhere) == ["No board", "Sound"]


def test_an_archive_from_before_notes_still_opens(store, elsewhere):
    record = stored_match(store, *BEGUN.actions)
    (file,) = unzipped(exported(store)).values()
    for name in ("mode", "original", "notes"):
        del file["kept"][name]
    assert imported(elsewhere, json.dumps(file).encode()) == {"added": 1}
    assert [(back.id, back.mode) for back in stored(elsewhere)] == [(record.id, Mode.COMPUTER)]


def test_a_long_shelf_is_written_as_files_that_a_guest_can_import():
    files = dict(archive.write_shelf(archive.ArchiveShelf.NOTES, ["é" * 300_000] * 5))
    assert [len(archive.read_shelf(text.encode())[1]) for text in files.values()] == [2, 2, 1]


@pytest.mark.parametrize(
    ("mode", "dice", "seats"),
    [
        (Mode.TRANSCRIBED, DiceSource.IMPORTED, (Seat("Ann", LOCAL), Seat("Bob"))),
        (Mode.POSITION, DiceSource.SEEDED, (Seat(level=2), Seat(owner=LOCAL))),
    ],
)
def test_the_archive_keeps_how_a_match_was_played(store, elsewhere, mode, dice, seats):
    stored_match(store, *BEGUN.actions, mode=mode, dice=dice, seats=seats)
    imported(elsewhere, exported(store))
    assert [(back.mode, back.seats) for back in stored(elsewhere)] == [(mode, seats)]


async def test_a_guest_s_study_joins_the_owner_s_and_is_deleted_with_it(
    database, open_store, rolled_out
):
    with open_store(database) as store:
        library = app_on(store).library
        await studied(store, rolled_out, "ann")
        await save(app_on(store).notebook, LOOSE, "Mine", visitor="bob")
        assert sessions.holder(store, "bob").has_history
        before = await contents(store, "ann")
        imported(store, sgf())
        imported(store, write_match(replace(read_match(rolled_out), rollouts=()), "json").encode())
        await library.hand_over("ann", LOCAL)
        assert (await contents(store), await contents(store, "ann")) == (before, ([], [], 0, []))
        await library.forget(LOCAL)
        assert await contents(store) == ([], [], 0, [])
        assert store.column(sa.select(notes.c.text)) == ["Mine"]


async def test_backups_and_dumps_hold_it_all(database, open_store, elsewhere, rolled_out, tmp_path):
    with open_store(database) as store:
        await studied(store, rolled_out)
        before = await contents(store)
        copy_rows(store, elsewhere)
        backups.back_up(store, tmp_path / "backup")
    backups.restore(tmp_path / "backup", tmp_path / "restored")
    with closing(Store.open(tmp_path / "restored")) as restored:
        assert await contents(restored) == await contents(elsewhere) == before


async def test_a_garbled_cell_costs_no_text_and_stops_no_export(store, elsewhere, rolled_out):
    await studied(store, rolled_out)
    before = await texts(store)
    store.write(
        sa.text("UPDATE notes SET xgid = 'x', updated = 'never', game = 'one', earlier = '?'"),
        sa.text("UPDATE file_rollouts SET body = '{'"),
    )
    assert await texts(store) == before
    imported(elsewhere, exported(store))
    assert await texts(elsewhere) == [text for text in before if text]


async def test_the_released_database_takes_notes_and_comments(tmp_path, elsewhere, rolled_out):
    written(tmp_path / FILE_NAME)
    with closing(Store.open(tmp_path)) as store:
        record = store.load(MATCHES["imported"]["id"])
        commented = replace(record.as_file(), comments=(Comment("Late", 1, 1),))
        assert imported(store, write_match(commented, "sgf").encode()) == {"known": 1}
        assert await shown(store, record) == ([], {1: ["Late"]})
        await studied(store, rolled_out)
        assert "refused" not in imported(elsewhere, exported(store))
        assert await contents(elsewhere) == await contents(store)


async def test_notes_are_searched_as_names_are(book):
    await book.save("ann", UNLIMITED, None, "Un coup d’Œil de Søren")
    assert (await book.search("ann", "d'oeil soren")).total == 1
