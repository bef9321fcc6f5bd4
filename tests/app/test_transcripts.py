"""Typing a match in and correcting it, with no HTTP."""

import asyncio
import io
import json
import random
import subprocess

import pytest
import sqlalchemy as sa
from app.table.stand_ins import PlainComputer, refusal, stored_match
from app.typist import Typist, deeds

from videau import formats
from videau.app.allowance import UNLIMITED, Allowance, QuotaError, Quotas
from videau.app.errors import NotFoundError
from videau.app.exporting import Export
from videau.app.importing import Import
from videau.app.root import App
from videau.app.spots import NoteSpot
from videau.app.table import Refusal, Tables
from videau.app.transcripts import OvertakenError, keeping, replay
from videau.app.transcripts.draft import DraftSpot, TranscriptSetup
from videau.app.transcripts.editing import RecordableError, Typing
from videau.app.transcripts.reopening import draft_of, unchanged_games
from videau.app.transcripts.replay import Misfit, replayed
from videau.formats import Flaw, Format, FormatError, Situation
from videau.locale import translator
from videau.records import DiceSource, Mode, Seat, StoredMatch
from videau.rules import IllegalPlayError, Position, RuleError, Side, VideauError
from videau.store import reviews
from videau.store.schema import notes, transcript_games, transcripts

pytestmark = pytest.mark.anyio

OPENING = "31 8/5 6/5", "64 24/14", "42 8/4 6/4", "21 14/11"
CASHED = *OPENING, "double", "pass"


@pytest.fixture
def store(tmp_path, open_store):
    with open_store(tmp_path) as opened:
        yield opened


def app_on(store):
    return App(Tables(store, PlainComputer()))


@pytest.fixture
def app(store):
    return app_on(store)


async def typed(app, *texts, **setup):
    typist = await Typist.starting(app, **setup)
    await typist.types(*texts)
    return typist


def white_and_black(white, black):
    position = Position.from_points(white, black)
    return position.mover, position.opponent


def real(shared, name):
    return formats.read_match((shared / "matches/public" / name).read_bytes())


@pytest.mark.parametrize(
    ("name", "flaws"), [("kifu-01.txt", []), ("xgtext-04.txt", [Flaw.ILLEGAL_PLAY])]
)
async def test_a_real_match_typed_in_is_the_match_of_its_file(app, store, shared, name, flaws):
    file = real(shared, name)
    typist = await Typist.starting(app, length=file.match.rules.length, me="black", event="Open")
    for game in file.match.games:
        for verb, fields in deeds(game):
            await typist.do(verb, **fields)
    record = store.load(await typist.finish())
    assert record.as_file().fingerprint == file.fingerprint
    assert (record.match.score, [mark.flaw for mark in record.marks]) == (file.match.score, flaws)
    assert (record.mode, record.details["event"]) == (Mode.TRANSCRIBED, "Open")
    assert record.seats == (Seat("Ann"), Seat("Bob", "ann"))
    assert await app.transcripts.drafts("ann") == []
    assert [line.id for line in store.summaries("ann")] == [record.id]


async def test_every_real_file_opens_for_correction_as_it_is(shared):
    for path in sorted((shared / "matches/public").iterdir())[2::6]:
        file = real(shared, path.name)
        fields = {"mode": Mode.IMPORTED, "dice": DiceSource.IMPORTED, "seats": (Seat(), Seat())}
        again, marks = replayed(
            draft_of(StoredMatch(owner="ann", match=file.match, **fields))
        ).whole()
        assert len(unchanged_games(file.match, again)) == len(file.match.games), path.name
        assert [mark.flaw for mark in marks] == [mark.flaw for mark in file.marks]


@pytest.mark.parametrize("to", [Format.MAT, Format.SGF])
async def test_gnu_backgammon_reads_a_transcription(app, gnubg, tmp_path, to):
    typist = await typed(app, *CASHED, "13 8/5 6/5", length=3)
    await typist.do("play", text="65 24/14", anyway=True)
    await typist.types("42 8/4 6/4", "double", "take")
    await typist.do("resign", side=Side.WHITE, value=2)
    name, content = await app.library.match_file("ann", await typist.finish(), to)
    (tmp_path / name).write_bytes(content)
    orders = (
        f"{'import mat' if to is Format.MAT else 'load match'} {name}\nexport match mat out.mat\n"
    )
    subprocess.run(
        [gnubg, "-t", "-q", "-r"],
        input=orders,
        text=True,
        cwd=tmp_path,
        capture_output=True,
        check=True,
    )
    assert formats.read_match((tmp_path / "out.mat").read_bytes()).match.score == (1, 4)


async def test_the_higher_opening_die_starts_and_a_tie_is_not_recorded(app):
    typist = await typed(app)
    with pytest.raises(VideauError, match="tie"):
        await typist.do("roll", dice=(4, 4))
    await typist.do("roll", dice=(1, 3))
    assert (typist.whole.line_at(typist.at).side, typist.whole.draft.steps.choosing) == (
        Side.BLACK,
        True,
    )


async def test_blocked_rolls_and_forced_plays_need_only_their_dice(app):
    typist = await typed(app, "31 8/5 6/5")
    await typist.do("board", checkers=white_and_black({6: 2, 5: 2, 4: 2}, {25: 1}))
    await typist.types("65", "21 6/4 6/5", "61")
    assert typist.plays()[2:] == ["", "6/5 6/4", "bar/18"]
    assert typist.at == DraftSpot(0, 5)


async def test_a_player_who_is_closed_out_need_not_roll(app, store):
    typist = await typed(app, "31 8/5 6/5")
    closed = dict.fromkeys(range(1, 7), 2) | {13: 3}
    await typist.do("board", checkers=white_and_black(closed, {25: 1, 2: 2}))
    await typist.do("no_roll")
    await typist.types("21 13/10", "66", "32 13/8")
    assert [line.side for line in typist.whole.draft.games[0][2:]] == [1, 0, 1, 0]
    history = store.load(await typist.finish()).match.game.history
    assert [str(event.play) for event in history[4::2]] == ["", "13/10", "", "13/8"]


async def test_games_follow_one_another_through_crawford_to_the_end(app):
    typist = await typed(app, *CASHED, "31 8/5 6/5", length=2)
    with pytest.raises(RuleError, match="Crawford"):
        await typist.do("double")
    await typist.do("resign", side=Side.WHITE)
    await typist.types("31 8/5 6/5", "double", "64 24/14")
    assert typist.plays(2) == ["8/5 6/5", "double", "take", "24/14"]
    await typist.do("resign", side=Side.WHITE, value=3)
    assert typist.whole.whole()[0].score == (1, 7)
    with pytest.raises(RuleError, match="match is over"):
        await typist.do("roll", dice=(3, 1))


async def test_a_beaver_and_a_raccoon_in_a_game_of_nackgammon(app, store):
    setup = {"kind": "money", "beavers": True, "nackgammon": True}
    typist = await typed(app, "31 23/20 23/22", "double", "beaver", "beaver", "21 23/20", **setup)
    await typist.do("resign", side=Side.WHITE, value=2)
    record = store.load(await typist.finish())
    assert (record.match.score, record.marks, record.rules.nackgammon) == ((0, 16), (), True)
    assert draft_of(record).games == typist.whole.draft.games


async def test_a_match_may_be_taken_up_at_a_score_and_given_up(app):
    typist = await typed(app, "31 8/5 6/5", white_score=6, black_score=2)
    await typist.do("roll", dice=(6, 4))
    await typist.do("resign", side=Side.WHITE, value=0)
    match = typist.whole.whole()[0]
    assert (match.game.crawford, match.score, typist.misfits) == (True, (6, 7), {})
    with pytest.raises(VideauError, match="already won"):
        await typed(app, white_score=7)


async def test_an_illegal_play_is_recorded_only_when_the_typist_insists(app, store):
    typist = await typed(app, "31")
    with pytest.raises(RecordableError, match="no die left"):
        await typist.do("play", text="8/4 6/5")
    with pytest.raises(IllegalPlayError):
        await typist.do("play", text="7/4 6/5", anyway=True)
    await typist.do("play", text="8/4 6/5", anyway=True)
    await typist.do("play", text="64 -", anyway=True)
    await typist.types("21 4/2 5/4")
    marks = store.load(await typist.finish()).marks
    assert [mark.flaw for mark in marks] == [Flaw.ILLEGAL_PLAY] * 2


async def test_a_correction_keeps_later_turns_and_marks_those_that_no_longer_fit(app):
    typist = await typed(app, *CASHED, *OPENING)
    await typist.before(0, 1).types("24/18 13/9")
    assert typist.plays() == ["8/5 6/5", "24/18 13/9", "8/4 6/4", "14/11", "double", "pass"]
    assert (typist.misfits, typist.at) == ({(0, 3): Misfit.ILLEGAL}, (0, 3))
    with pytest.raises(VideauError, match="do not fit"):
        await typist.finish()
    await typist.types("18/15")
    assert (typist.misfits, typist.plays(1)) == ({}, [text[3:] for text in OPENING])


async def test_new_dice_keep_the_play_until_another_is_chosen(app):
    typist = await typed(app, *OPENING)
    await typist.before(0, 2).do("roll", dice=(5, 2))
    assert (typist.at, typist.misfits) == ((0, 2), {(0, 2): Misfit.ILLEGAL})
    await typist.types("13/8 13/11*")
    assert typist.misfits == {(0, 3): Misfit.ILLEGAL}


async def test_a_hit_that_appears_or_vanishes_is_marked_until_it_is_accepted(app):
    typist = await typed(app, *OPENING[:2], "52 13/8 13/11*")
    await typist.before(0, 1).types("24/18 13/9")
    assert typist.misfits == {(0, 2): Misfit.HITS}
    await typist.do("accept")
    assert typist.misfits == {}
    await typist.before(0, 1).types("13/3")
    assert typist.misfits == {(0, 2): Misfit.HITS}


async def test_turns_and_cube_actions_are_inserted_and_deleted(app):
    typist = await typed(app, *OPENING)
    whole = typist.whole.draft.games
    await typist.before(0, 2).do("delete")
    assert typist.misfits == {(0, 2): Misfit.OUT_OF_TURN}
    await typist.do("roll", dice=(4, 2), insert=True)
    await typist.types("8/4 6/4")
    assert typist.whole.draft.games == whole
    await typist.before(0, 2).types("double", "take")
    assert (typist.misfits, typist.whole.games[0].match.game.cube) == ({}, 2)
    await typist.before(0, 3).do("pass")
    assert typist.misfits == dict.fromkeys([(0, 4), (0, 5)], Misfit.AFTER_END)
    await typist.before(0, 2).do("delete")
    assert typist.whole.draft.games == whole


async def test_a_changed_result_reaches_the_later_games_and_drops_none(app):
    typist = await typed(app, *CASHED, *OPENING, length=2)
    await typist.before(0, 5).do("take")
    assert (typist.misfits, typist.at) == ({(0, 6): Misfit.UNFINISHED}, (0, 6))
    await typist.do("resign", side=Side.BLACK)
    assert (typist.misfits, len(typist.plays(1))) == ({(1, 0): Misfit.AFTER_MATCH}, 4)
    setup = typist.whole.draft.setup.model_copy(update={"length": 5})
    await app.transcripts.set_up("ann", typist.id, typist.whole.draft.revision, setup)
    await typist.resume()
    assert (typist.misfits, typist.whole.games[1].start.score) == ({}, (2, 0))


async def test_a_game_typed_for_the_wrong_players_is_swapped(app):
    typist = await typed(app, *CASHED)
    await typist.do("swap")
    assert (typist.misfits, typist.whole.whole()[0].score) == ({}, (0, 1))


async def test_any_commands_are_stored_as_they_stand_and_can_all_be_undone(app, store):
    chance, typist = (
        random.Random(18),
        await typed(app, *CASHED, *OPENING, kind="money", beavers=True),
    )
    verbs = ["roll", "play"] * 4 + ["double", "take", "pass", "beaver", "resign", "delete", "swap"]
    states = [typist.whole.draft.games]
    while len(states) < 80:
        verb, dice = (
            chance.choice([*verbs, "accept", "drop_game"]),
            chance.choices(range(1, 7), k=2),
        )
        at = chance.choice([typist.at, DraftSpot(chance.randrange(4), chance.randrange(8))])
        fields = {"dice": dice, "text": f"13/{13 - sum(dice)}", "insert": chance.random() < 0.2}
        try:
            await typist.do(verb, at, anyway=True, **fields)
        except VideauError:
            continue
        states.append(typist.whole.draft.games)
        cold = replayed(keeping.load(store, "ann", typist.id))
        assert (cold.draft, cold.misfits()) == (typist.whole.draft, typist.whole.misfits())
    for games in reversed(states[:-1]):
        await typist.do("undo")
        assert typist.whole.draft.games == games
    await typist.types("redo", "redo")
    assert keeping.load(store, "ann", typist.id).games == states[2]


async def test_a_turn_replays_and_writes_its_own_game_alone(app, monkeypatch):
    typist = await typed(app, *CASHED * 8, *OPENING, length=25)
    touched, play, write = [], replay._replay, keeping._text
    monkeypatch.setattr(replay, "_replay", lambda *game: touched.append(game[0]) or play(*game))
    monkeypatch.setattr(keeping, "_text", lambda lines: touched.append(lines) or write(lines))
    await typist.do("roll", dice=(6, 1))
    assert touched == [typist.whole.draft.games[8]] * 2


async def test_two_tabs_on_two_servers_do_not_overwrite_each_other(database, open_store):
    with open_store(database) as store:
        one = await typed(app_on(store), *OPENING[:2])
        other = await Typist(app_on(store), "ann", one.id).resume()
        both = one.types("42 8/4 6/4"), other.types("61 13/7 8/7")
        outcomes = await asyncio.gather(*both, return_exceptions=True)
        assert sorted(type(each).__name__ for each in outcomes) == ["NoneType", "OvertakenError"]
        winner, loser = (other, one) if outcomes[0] else (one, other)
        with pytest.raises(OvertakenError):
            await loser.finish()
        assert (await loser.resume()).plays() == winner.plays()
        match_id = await loser.finish()
        again = await Typist(
            app_on(store), "ann", await one.transcripts.reopen("ann", match_id)
        ).resume()
        await again.types("21 14/11")
        assert store.load(await again.finish()).version == 8


async def test_a_command_sent_twice_counts_once(app):
    typist = await typed(app)
    typing = Typing(verb="play", text=OPENING[0], at=(0, 0), revision=0, token="tab.1")
    for _ in range(2):
        assert (await app.transcripts.type_in("ann", typist.id, typing)).draft.revision == 1


async def test_a_draft_is_its_owners_alone(app, store):
    typist = await typed(app, *OPENING)
    await app.transcripts.delete("bob", typist.id)
    with pytest.raises(NotFoundError):
        await app.transcripts.get("bob", typist.id)
    assert await app.transcripts.drafts("bob") == []
    assert await refusal(app.transcripts.reopen("bob", await typist.finish())) is Refusal.NOT_FOUND
    played = stored_match(store, owner="ann")
    assert await refusal(app.transcripts.reopen("ann", played.id)) is Refusal.NOT_SEATED


async def test_a_guest_keeps_within_their_quotas(app):
    allowance = Allowance()
    allowance.quotas = Quotas(unfinished=1, matches=0, upload_turns=4)
    typist = await typed(app, *OPENING)
    with pytest.raises(QuotaError, match="under way"):
        await app.transcripts.start("ann", TranscriptSetup(), allowance)
    typing = Typing(verb="double", at=typist.at, revision=4)
    with pytest.raises(FormatError, match="4 turns"):
        await app.transcripts.type_in("ann", typist.id, typing, allowance)
    with pytest.raises(QuotaError):
        await app.transcripts.finish("ann", typist.id, 4, allowance)
    assert len((await typist.resume()).plays()) == 4


async def test_a_match_that_is_already_kept_is_not_kept_twice(app):
    await (await typed(app, *CASHED, length=1)).finish()
    twin = await typed(app, *CASHED, length=1)
    with pytest.raises(VideauError, match="already"):
        await twin.finish()
    assert len(await app.transcripts.drafts("ann")) == 1


async def test_a_damaged_row_costs_that_row_alone(app, store):
    typist = await typed(app, *CASHED, *CASHED, *OPENING)
    store.write(transcript_games.update().filter_by(number=1).values(lines='[{"kind":"tu'))
    store.write(transcripts.update().values(setup="{", steps="", created=sa.literal_column("'x'")))
    again = await Typist(app_on(store), "ann", typist.id).resume()
    assert [len(lines) for lines in again.whole.draft.games] == [6, 0, 4]
    assert again.misfits == {(1, 0): Misfit.UNFINISHED}
    await again.before(1, 0).types(*CASHED)
    assert again.whole.draft.games == typist.whole.draft.games


async def test_drafts_go_through_the_archive_once(app, store):
    typist = await typed(app, *CASHED, "31", event="Open")
    (item,) = json.loads(json.dumps(keeping.archived(store, "ann")))
    assert [keeping.restore(store, "bob", item) for _ in range(2)] == [True, False]
    await typist.types("8/5 6/5")
    assert keeping.restore(store, "bob", *keeping.archived(store, "ann"))
    (draft,) = await app.transcripts.drafts("bob")
    restored = keeping.load(store, "bob", draft.id)
    assert (restored.games, restored.setup) == (typist.whole.draft.games, typist.whole.draft.setup)
    for garbled in (None, item | {"games": []}, item | {"games": [[{"kind": "turn", "side": 0}]]}):
        with pytest.raises(FormatError, match="damaged"):
            keeping.restore(store, "eve", garbled)


async def test_a_corrected_match_keeps_its_address_and_the_reviews_of_its_other_games(app, store):
    match_id = await (await typed(app, *CASHED, *CASHED)).finish()
    with store.transaction() as connection:
        rows = [{"match_id": match_id, "game": game, "format": 1, "body": ""} for game in (1, 2)]
        connection.execute(reviews.reviews.insert(), rows)
    draft_id = await app.transcripts.reopen("ann", match_id)
    typist = await Typist(app, "ann", draft_id).resume()
    await typist.before(1, 3).types("14/13 6/4")
    assert await app.transcripts.reopen("ann", match_id) == draft_id
    assert str(store.load(match_id).match.game.history[7].play) == "14/11"
    assert await typist.finish() == match_id
    assert str(store.load(match_id).match.game.history[7].play) == "14/13 6/4"
    assert store.column(sa.select(reviews.reviews.c.game)) == [1]
    assert await app.transcripts.drafts("ann") == []


async def test_notes_follow_their_decisions_through_a_correction(app, store):
    match_id = await (await typed(app, *CASHED)).finish()
    history = store.load(match_id).match.game.history
    for action, text in ((3, "Run?"), (7, "Only move")):
        spot = NoteSpot(Situation.of(history[action].before), match_id, 1, action)
        await app.notebook.save("ann", UNLIMITED, spot, text)
    typist = await Typist(app, "ann", await app.transcripts.reopen("ann", match_id)).resume()
    await typist.types(*CASHED)
    await typist.before(1, 2).types("24/20 13/11*")
    await typist.types("bar/22")
    await typist.before(0, 0).do("drop_game")
    await typist.finish()
    kept = store.read(sa.select(notes.c.text, notes.c.game, notes.c.action).order_by(notes.c.text))
    assert kept == [("Only move", 1, None), ("Run?", 1, 3)]


async def test_drafts_follow_their_owner(app, store):
    typist = await typed(app, *OPENING)
    match_id = await (await typed(app, *CASHED)).finish()
    await app.transcripts.reopen("ann", match_id)
    archive = io.BytesIO(b"".join(Export(store, "ann").chunks()))
    list((taken := Import(store, "eve")).steps("history.zip", archive))
    assert [*taken.extras(translator("en"))] == ["Unfinished transcriptions added: 2."]
    ann, eve = [[it.created for it in await app.transcripts.drafts(who)] for who in ("ann", "eve")]
    assert ann == eve
    assert [line.mode for line in store.summaries("eve")] == [Mode.TRANSCRIBED]
    await app.library.delete("ann", match_id)
    await app.library.hand_over("ann", "bob")
    assert len((await Typist(app, "bob", typist.id).resume()).plays()) == 4
    await app.library.forget("bob")
    assert [len(await app.transcripts.drafts(who)) for who in ("ann", "bob", "eve")] == [0, 0, 2]
