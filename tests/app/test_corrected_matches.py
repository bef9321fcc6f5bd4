"""What a correction means for a match's names, its files, its notes and its other copies."""

import io
from dataclasses import replace

import pytest
from app.table.stand_ins import PlainComputer
from app.typist import Typist

from videau import formats
from videau.app import annotations
from videau.app.allowance import UNLIMITED
from videau.app.exporting import Export
from videau.app.importing import Import, ImportStatus
from videau.app.root import App
from videau.app.season import particulars_of
from videau.app.spots import NoteSpot, situation_of
from videau.app.table import Tables
from videau.app.transcripts import keeping
from videau.formats import Format, Situation
from videau.formats.annotations import Comment, FileRollout, RolledChoice
from videau.records import NOBODY, DiceSource, Mode, Seat, StoredMatch
from videau.rules import Match, Rules, Side

pytestmark = pytest.mark.anyio

FIRST = """ 5 point match

 Game 1
 Ann : 0                        Bob : 0
  1) 31: 8/5 6/5                 64: 24/14
  2) 42: 8/4 6/4                 21: 14/11
  3)  Doubles => 2                Drops
      Wins 1 point
"""
SECOND = """
 Game 2
 Ann : 1                        Bob : 0
  1) 61: 13/7 8/7                53: 8/3 6/3
  2) 65: 24/13                   42: 8/4 6/4
  3)  Doubles => 2                Drops
      Wins 1 point
"""
FILE = (FIRST + SECOND).encode()


@pytest.fixture
def store(database, open_store):
    with open_store(database) as opened:
        yield opened


@pytest.fixture
def app(store):
    return App(Tables(store, PlainComputer()))


def bring(store, data, visitor="ann"):
    steps = Import(store, visitor).steps("file", io.BytesIO(data))
    return [file.status for file in steps if file]


def only(store, visitor="ann"):
    (line,) = store.summaries(visitor)
    return store.load(line.id)


def archive(store):
    return b"".join(Export(store, "ann").chunks())


async def correcting(app, visitor="ann"):
    draft_id = await app.transcripts.reopen(visitor, only(app.tables.store, visitor).id)
    return await Typist(app, visitor, draft_id).resume()


async def correct(app, play="14/13 6/4"):
    typist = await correcting(app)
    await typist.before(0, 3).types(play)
    await typist.finish()


async def set_up(typist, **changes):
    draft = (await typist.resume()).whole.draft
    setup = draft.setup.model_copy(update=changes)
    await typist.transcripts.set_up("ann", typist.id, draft.revision, setup)
    await typist.resume()


async def test_the_later_edit_of_each_name_and_detail_stands(app, store):
    bring(store, FILE)
    typist = await correcting(app)
    await set_up(typist, black="Robert", event="Open", site="Nice")
    held = particulars_of(only(store))
    edited = held._replace(
        names=("Anne", "Bob"), details={"event": "Masters", "date": "2020-02-03"}, own=Side.BLACK
    )
    await app.season.edit("ann", only(store).id, edited)
    assert [draft.setup.white for draft in await app.transcripts.drafts("ann")] == ["Anne"]
    await set_up(typist, date="2020-02-04")
    await typist.finish()
    record = only(store)
    assert record.seats == (Seat("Anne"), Seat("Robert", "ann"))
    assert record.details == {"date": "2020-02-04", "event": "Masters", "round": "", "site": "Nice"}


async def test_a_side_that_is_claimed_meanwhile_stays_claimed(app, store):
    bring(store, FILE)
    typist = await correcting(app)
    await app.library.claim("ann", ["Bob"], [])
    await typist.finish()
    assert only(store).seats[Side.BLACK].owner == "ann"


async def test_no_earlier_form_of_a_corrected_match_comes_back(app, store):
    bring(store, FILE)
    earlier = [FILE, archive(store)]
    for play in ("14/13 6/4", "24/22 6/5"):
        await correct(app, play)
        earlier += [archive(store), formats.write_match(only(store).as_file(), Format.SGF).encode()]
    latest = only(store)
    for data in earlier:
        assert bring(store, data) == [ImportStatus.KNOWN]
    assert only(store).match.actions == latest.match.actions


async def test_a_game_that_was_deleted_does_not_come_back_with_the_file(app, store):
    bring(store, FILE)
    typist = await correcting(app)
    await typist.before(1, 0).do("drop_game")
    await typist.finish()
    assert bring(store, FILE) == [ImportStatus.KNOWN]
    assert len(only(store).match.games) == 1


async def test_a_correction_takes_the_place_of_its_file_in_another_history(app, store):
    for visitor in ("ann", "bob", "eve", "joe"):
        bring(store, FILE, visitor)
    await correct(app)
    actions = only(store).match.actions
    assert bring(store, archive(store), "bob") == [ImportStatus.REPLACED]
    assert bring(store, FILE, "bob") == [ImportStatus.KNOWN]
    await app.library.hand_over("ann", "eve")
    await app.library.hand_over("joe", "bob")
    assert [only(store, who).match.actions for who in ("bob", "eve")] == [actions] * 2


async def test_a_longer_file_that_agrees_with_a_correction_keeps_the_first_out(app, store):
    bring(store, FIRST.encode())
    await correct(app)
    assert bring(store, FILE.replace(b"14/11", b"14/13 6/4")) == [ImportStatus.REPLACED]
    assert bring(store, FIRST.encode()) == [ImportStatus.KNOWN]


@pytest.mark.parametrize("typed", ["14/13 6/4", "43 14/7"])
async def test_a_longer_file_with_the_old_error_carries_the_corrected_match_on(app, store, typed):
    longer = FILE.replace(b"65: 24/13", b"65: 24/14")
    bring(store, FIRST.encode())
    await correct(app, typed)
    first = only(store)
    assert bring(store, longer) == [ImportStatus.REPLACED]
    whole = only(store)
    assert (whole.id, whole.match.score) == (first.id, (2, 0))
    assert whole.match.games[0].actions == first.match.games[0].actions
    assert whole.match.games[1].actions == formats.read_match(longer).match.games[1].actions
    assert [(mark.game, mark.action) for mark in whole.marks] == [(1, first.version + 5)]
    for data in (longer, FIRST.encode(), archive(store)):
        assert bring(store, data) == [ImportStatus.KNOWN]


async def test_a_correction_that_comes_after_the_longer_file_mends_it(app, store):
    bring(store, FIRST.encode())
    await correct(app)
    bring(store, FILE, "bob")
    assert bring(store, archive(store), "bob") == [ImportStatus.REPLACED]
    games = only(store, "bob").match.games
    assert (len(games), games[0].actions) == (2, only(store).match.game.actions)


@pytest.mark.parametrize(("at", "play", "copies"), [((0, 3), "14/13 6/4", 1), ((1, 0), "13/6", 2)])
async def test_a_cut_game_goes_on_only_from_the_board_that_the_file_has(
    app, store, at, play, copies
):
    bring(store, FILE.partition(b"  2) 65")[0])
    typist = await correcting(app)
    await typist.before(*at).types(play)
    await typist.finish()
    bring(store, FILE)
    assert len(store.summaries("ann")) == copies


async def test_a_draft_outlasts_the_copy_that_it_corrects(app, store):
    bring(store, FIRST.encode())
    await (await correcting(app)).before(0, 3).types("14/13 6/4")
    assert bring(store, FILE) == [ImportStatus.REPLACED]
    await correcting(app)
    bring(store, FILE, "bob")
    await app.library.hand_over("ann", "bob")
    only(store, "bob")
    drafts = await app.transcripts.drafts("bob")
    typists = [await Typist(app, "bob", draft.id).resume() for draft in drafts]
    assert sorted(typist.plays()[3] for typist in typists) == ["14/11", "14/13 6/4"]


async def test_an_archive_s_draft_cannot_rewrite_a_match_by_link(app, store):
    seats = Seat("Ann", "ann"), Seat("Bob", "bob")
    fields = {"mode": Mode.LINK, "dice": DiceSource.JOINT, "match": Match.new(Rules.match(5))}
    shared = await app.tables.create(StoredMatch(owner=NOBODY, seats=seats, **fields))
    await (await Typist.starting(app, "eve")).types("31 8/5 6/5")
    (item,) = keeping.archived(store, "eve")
    keeping.restore(store, "ann", item | {"corrects": shared.id})
    (draft,) = await app.transcripts.drafts("ann")
    assert await (await Typist(app, "ann", draft.id).resume()).finish() != shared.id
    assert store.load(shared.id).seats == seats


async def test_notes_follow_their_decision_to_another_game_and_score(app, store):
    rollout = FileRollout("XG", (RolledChoice("8/3 6/3", 0.1, 36),), game=2, action=3)
    said = Comment("Whole game", 2), Comment("Natural", 2, 3)
    file = replace(formats.read_match(FILE), comments=said, rollouts=(rollout,))
    bring(store, data := formats.write_match(file, Format.JSON).encode())
    spot = NoteSpot(Situation.of(file.match.game.history[3].before), only(store).id, 2, 3)
    await app.notebook.save("ann", UNLIMITED, spot, "Mine")
    typist = await correcting(app)
    await typist.before(0, 0).do("drop_game")
    await typist.finish()
    for _ in range(2):
        shown = await app.notebook.in_game("ann", only(store), 1)
        assert [note.text for note in shown.general] == ["Whole game"]
        assert [note.text for note in shown.decisions[3].notes] == ["Mine", "Natural"]
        assert not shown.decisions[3].rollouts
        assert (await app.notebook.search("ann")).total == 4  # with the rollout's position
        bring(store, data)


async def test_a_rollout_stays_with_a_decision_that_did_not_change(app, store):
    rollout = FileRollout("XG", (RolledChoice("24/14", 0.1, 36),), game=1, action=3)
    file = replace(formats.read_match(FILE), rollouts=(rollout,))
    bring(store, formats.write_match(file, Format.JSON).encode())
    await correct(app)
    assert annotations.annotated(store, "ann", only(store)).rollouts == (rollout,)


async def test_a_rollout_whose_position_is_corrected_away_is_in_the_notebook(app, store):
    rollout = FileRollout("XG", (RolledChoice("8/4 6/4", 0.1, 36),), game=1, action=5)
    file = replace(formats.read_match(FILE), rollouts=(rollout,))
    bring(store, formats.write_match(file, Format.JSON).encode())
    typist = await correcting(app)
    await typist.before(0, 0).types("24/20")
    await typist.finish()
    await correct(app)
    bring(store, archive(store), "bob")
    for visitor in ("ann", "bob"):
        (saved,) = (await app.notebook.search(visitor)).found
        assert saved.xgid == Situation.of(file.match.games[0].history[5].before).xgid
        (kept,) = (await app.notebook.at(visitor, situation_of(saved))).rollouts
        assert kept.rollout.choices == rollout.choices
        assert not annotations.annotated(store, visitor, only(store, visitor)).rollouts
