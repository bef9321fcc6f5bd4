"""Deeper looks and rollouts: pooled rightly, kept, and correcting their visitor's reviews alone."""

import asyncio
import base64
import json
import statistics
import struct
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial

import pytest
from app.table.stand_ins import linked_match, stored_match
from coach.games import BUNGLED, CoachedComputer
from support import sparse

from videau.app import corrections, drills, looks
from videau.app.accounts import Account
from videau.app.allowance import UNLIMITED, QuotaError, Quotas
from videau.app.root import App
from videau.app.table import Tables
from videau.coach import settled, stored
from videau.coach.deeper import DEEPER, next_block
from videau.coach.looks import Finding, Look, LookMethod, look_key
from videau.coach.review import Totals
from videau.engine import Chances, Engine
from videau.engine.jobs.rollouts import trials_of
from videau.formats import FormatError, Situation
from videau.locale import translator
from videau.pocket.inside import slices
from videau.records import LOCAL
from videau.rules import Game, MakePlay, Position, Rules, Side, VideauError
from videau.server.limits import Limits, MeteredAllowance, Meters, Rate
from videau.store import looks as rows
from videau.store import schema

pytestmark = pytest.mark.anyio

QUICK = LookMethod(rollout=True, depth=0, turns=1)
OPENING = Game.from_position(Position.start(), dice="61")
BEST, MADE, OTHER = (OPENING.parse_play(text).result for text in ("13/7 8/7", "8/2 6/5", "13/6"))
_ = translator("en")


@asynccontextmanager
async def opened(store):
    app = App(Tables(store, CoachedComputer()))
    yield app
    await app.looks.close()
    await app.reviews.backlog.close()


@pytest.fixture
async def app(store):
    async with opened(store) as app:
        yield app


async def finished(app, game, *request, visitor=LOCAL, allowance=UNLIMITED):
    await app.looks.begin(visitor, allowance, game, *request)
    (state, *_weaker) = await app.looks.at(visitor, game, patience=60)
    assert (state.running, state.trouble) == (False, None)
    return state.look


def decision(record, action):
    return record.match.games[0].history[action].before


def dictated(game, equities, method=QUICK, trials=324, net=None):
    """A look at plays, whose every trial gave these equities."""

    def finding(result, equity):
        samples = base64.b64encode(struct.pack("<f", equity) * trials * method.rollout).decode()
        return Finding(result.board, trials, equity, Chances(0.5, 0, 0, 0, 0), samples)

    findings = tuple(finding(*each) for each in equities.items())
    return replace(Look.new(game, net or stored.net(), method), wanted=trials, findings=findings)


async def bring(app, visitor, *found, quotas=None):
    """As an archive does."""
    plain = json.loads(
        json.dumps([stored.look_codec().dump_python(it, mode="json") for it in found])
    )
    added = corrections.restore(app.tables.store, visitor, plain, quotas).new
    assert not await app.reviews.backlog.catch_up(visitor, UNLIMITED, patience=60)
    return added


def stored_loss(store, record, side):
    query = schema.performances.select().filter_by(match_id=record.id, side=side)
    return store.read(query)[0].loss


def drilled(store, record, side):
    return len(store.read(schema.mistakes.select().filter_by(match_id=record.id, side=side)))


async def test_a_rollout_extended_by_trials_and_plays_equals_one_made_at_once(app):
    await finished(app, OPENING, QUICK, [BEST], 108)
    await finished(app, OPENING, QUICK, [MADE], 108)
    grown = await finished(app, OPENING, QUICK, [], 300)
    assert grown == await finished(app, OPENING, QUICK, [BEST, MADE], 324, visitor="ann")
    series = grown.findings[0].series.tolist()
    assert len(series) == 324
    assert series[:108] != series[108:216]


async def test_intervals_come_from_every_trial_and_gaps_from_pairs_of_them(app):
    look = await finished(app, OPENING, QUICK, [MADE, BEST], 216)
    engine, trials = Engine(threads=1), {"13/7 8/7": [], "8/2 6/5": []}
    for seed in (0, 1):
        block = engine.rollout(OPENING, plays=list(trials), trials=108, truncate=1, seed=seed)
        for each in block.estimates:
            trials[str(each.play)] += trials_of(each).tolist()
    best, made = trials.values()
    gaps = [worse - better for better, worse in zip(best, made, strict=True)]
    (first, second), said = settled.conclusion(_, look, Situation.of(OPENING))
    for figure, samples in ((first.equity, best), (second.equity, made), (second.gap, gaps)):
        margin = 1.96 * statistics.stdev(samples) / 216**0.5
        assert figure == pytest.approx((statistics.mean(samples), margin), abs=1e-5)
    assert said[0].startswith("Settled: 13/7 8/7 is the best")


@pytest.mark.parametrize(
    ("gap", "noise", "words"),
    [(0.004, 0.1, "Not settled"), (0.04, 0.1, "Settled"), (0, 0, "Too close"), (1e-4, 0.01, "Too")],
)
def test_a_gap_is_settled_only_when_it_stands_out_of_the_noise(gap, noise, words):
    def part(equity):
        return dictated(OPENING, {MADE: equity}, trials=162).findings[0]

    look = dictated(OPENING, {BEST: gap})
    look = replace(look, findings=(*look.findings, part(noise).pooled(part(-noise))))
    assert settled.conclusion(_, look, Situation.of(OPENING)).sentences[0].startswith(words)


async def test_a_deeper_look_takes_any_play_to_the_full_depth(app):
    look, engine = await finished(app, OPENING, DEEPER, [OTHER, BEST]), Engine(threads=1)
    after = partial(engine.evaluate, stakes=OPENING.stakes.flipped(), depth=DEEPER.depth)
    expected = [-after(play.flipped()).equity for play in (OTHER, BEST)]
    assert expected[1] == pytest.approx(engine.rank(OPENING, depth=DEEPER.depth)[0].equity)
    assert [each.equity for each in look.findings] == pytest.approx(expected, abs=2e-3)


@pytest.mark.parametrize("method", [DEEPER, QUICK])
async def test_a_play_that_ends_the_game_can_be_looked_into(app, method):
    game = Game.from_position(sparse({6: 1, 1: 1}, {1: 1}), dice="61")
    plays = [game.parse_play(text).result for text in ("6/off 1/off", "6/5/off")]
    assert [it.equity for it in (await finished(app, game, method, plays)).findings] == [1, -1]


async def test_a_look_corrects_the_review_the_split_the_pr_and_the_drills_until_discarded(
    app, store
):
    record = stored_match(store, *BUNGLED)
    before = await app.reviews.game(LOCAL, record, 1)
    loss, count = stored_loss(store, record, Side.WHITE), drilled(store, record, Side.WHITE)
    look = dictated(game := decision(record, 1), {BEST: 0.1, MADE: 0.09})
    assert await bring(app, LOCAL, look) == 1
    after, used = await app.reviews.corrected(LOCAL, record, 1)
    gain = before.steps[0].verdict.loss - 0.01
    assert (after.steps[0].verdict.loss, used) == (0.01, {1: look})
    assert after.split == pytest.approx(
        (before.split.luck - gain, before.split.skill + gain, 0), abs=1e-5
    )
    assert stored_loss(store, record, Side.WHITE) == pytest.approx(loss - gain)
    assert drilled(store, record, Side.WHITE) == count - 1
    searched = store.read(schema.metadata.tables["decisions"].select().filter_by(action=1))
    assert [row.loss for row in searched] == [pytest.approx(0.01)]

    await app.looks.discard(LOCAL, UNLIMITED, game, look.name)
    assert (stored_loss(store, record, 0), drilled(store, record, 0)) == (loss, count)
    assert await app.reviews.game(LOCAL, record, 1) == before


async def test_one_rollout_of_the_cube_judges_the_double_and_its_answer(app, store):
    record = stored_match(store, *BUNGLED)
    await app.reviews.game(LOCAL, record, 1)
    look = await finished(app, decision(record, 7), QUICK, [], 324)
    review, used = await app.reviews.corrected(LOCAL, record, 1)
    assert set(used) == {6, 7}
    assert review.steps[-1].verdict.loss == pytest.approx(1 - look.findings[1].equity, abs=1e-5)
    totals = Totals.of([review], Side.WHITE)
    assert stored_loss(store, record, 0) == pytest.approx(totals.checker_loss + totals.cube_loss)


@pytest.mark.parametrize(
    ("equities", "settings", "corrects"),
    [
        ({BEST: 0, MADE: 0}, {}, True),
        ({BEST: 0, OTHER: 0}, {}, False),
        ({MADE: 0, OTHER: 0}, {}, False),
        ({BEST: 0, MADE: 0}, {"trials": 216}, False),
        ({BEST: 0, MADE: 0}, {"net": "older"}, False),
        ({BEST: 0, MADE: 0}, {"net": "older", "method": DEEPER, "trials": 1}, False),
        ({BEST: 0, MADE: 0}, {"net": "older", "method": LookMethod(True, 0)}, True),
    ],
)
async def test_which_looks_correct_a_review(app, store, equities, settings, corrects):
    record = stored_match(store, *BUNGLED)
    await bring(app, LOCAL, dictated(decision(record, 1), equities, **settings))
    assert ((await app.reviews.game(LOCAL, record, 1)).steps[0].verdict.loss == 0) is corrects
    assert len(await app.looks.at(LOCAL, decision(record, 1))) == 1


async def test_a_play_that_has_yet_to_catch_up_is_compared_with_nothing(app, store):
    game = decision(record := stored_match(store, *BUNGLED), 1)
    look = dictated(game, {BEST: 0, MADE: -0.01})
    late = dictated(game, {OTHER: 0.9}, trials=108).findings
    await bring(app, LOCAL, look := replace(look, findings=look.findings + late))
    assert (await app.reviews.game(LOCAL, record, 1)).steps[0].verdict.loss == 0.01
    assert settled.conclusion(_, look, Situation.of(game)).standings[-1] == ("13/6", *[None] * 3)


async def test_a_rollout_overrules_a_search_and_a_better_played_one_a_rollout(app, store):
    game = decision(record := stored_match(store, *BUNGLED), 1)
    methods = [(DEEPER, 1), (QUICK, 1296), (LookMethod(True, 1, 10), 324)]
    for place, (method, trials) in enumerate(methods, 1):
        await bring(app, LOCAL, dictated(game, {BEST: place, MADE: 0}, method, trials))
        assert (await app.reviews.game(LOCAL, record, 1)).steps[0].verdict.loss == place


async def test_an_opponents_look_changes_neither_my_review_nor_my_figures(app, store):
    record = linked_match(store, *BUNGLED, white="ann", black="bob", rules=Rules.classic())
    mine = await app.reviews.game("ann", record, 1)
    loss = stored_loss(store, record, Side.WHITE)
    look = dictated(game := decision(record, 1), {BEST: 0.9, MADE: 0})
    await bring(app, "bob", look)
    await app.looks.discard("ann", UNLIMITED, game, look.name)
    assert (await app.reviews.game("bob", record, 1)).steps[0].verdict.loss == 0.9
    assert await app.reviews.game("ann", record, 1) == mine
    assert (stored_loss(store, record, Side.WHITE), await app.looks.at("ann", game)) == (loss, [])


@pytest.fixture
def gate(monkeypatch):
    """Holds a rollout at its second block, for as long as it is wanted."""

    def held(engine, look, block, cancel):
        if block == 1 and gate:
            cancel.wait(60)
        return next_block(engine, look, block, cancel)

    gate = [True]
    monkeypatch.setattr(looks, "next_block", held)
    monkeypatch.setattr(looks.work, "cores", lambda: 1)
    return gate


async def under_way(app, visitor=LOCAL, allowance=UNLIMITED, game=OPENING):
    await app.looks.begin(visitor, allowance, game, QUICK, [BEST, MADE], 324)
    while not (state := (await app.looks.at(visitor, game, patience=0.02))[0]).look.trials:
        pass
    return state


async def test_what_was_found_outlasts_a_stop_and_a_restart(store, gate):
    async with opened(store) as app:
        state = await under_way(app)
        assert (state.running, state.look.share_done) == (True, 1 / 3)
        await app.looks.stop(LOCAL, OPENING, state.look.name)
        assert await app.looks.at(LOCAL, OPENING) == [state._replace(running=False)]
        await under_way(app, "ann")
    gate.clear()
    async with opened(store) as app:
        assert await app.looks.at("ann", OPENING) == [state._replace(running=False)]
        assert (await finished(app, OPENING, QUICK, [], 324)).trials == 324


async def test_a_look_that_is_erased_while_it_runs_does_not_come_back(app, store, gate):
    state = await under_way(app)
    await app.library.forget(LOCAL)
    await app.looks.stop(LOCAL, OPENING, state.look.name)
    assert await app.looks.at(LOCAL, OPENING) == []


async def test_a_guest_keeps_to_their_limits(app, gate):
    def guest(**limits):
        return MeteredAllowance(Meters(Limits(**limits)), Account("ann", ""), None)

    state = await under_way(app, "ann", one := guest(looks=1))
    with pytest.raises(QuotaError, match="at a time"):
        await app.looks.begin("ann", one, OPENING, DEEPER, [BEST])
    await app.looks.stop("ann", OPENING, state.look.name)
    with pytest.raises(QuotaError, match="Delete some"):
        await app.looks.begin("ann", guest(look_bytes=100), OPENING, DEEPER, [BEST])
    with pytest.raises(QuotaError, match="your share"):
        await app.looks.begin("ann", guest(work=Rate(1, 1)), OPENING, DEEPER, [BEST])
    look = dictated(OPENING, {BEST: 0})
    with pytest.raises(FormatError, match="Delete some"):
        await bring(app, "bob", look, quotas=Quotas(look_bytes=100))
    assert await app.looks.at("bob", OPENING) == []
    assert await bring(app, "bob", look) == 1
    assert await bring(app, "bob", look, quotas=Quotas(look_bytes=100)) == 0


async def test_a_guests_rollout_waits_for_their_allowance(app, monkeypatch):
    asked, paid = asyncio.Event(), asyncio.Event()

    class Spent(MeteredAllowance):
        async def spend_on_backlog(self, effort):
            asked.set()
            await paid.wait()

    monkeypatch.setattr(looks, "UNIT_SECONDS", 1e-4)
    guest = Spent(Meters(Limits()), Account("ann", ""), None)
    await app.looks.begin("ann", guest, OPENING, QUICK, [BEST], 216)
    await asked.wait()
    assert (await app.looks.at("ann", OPENING, patience=0.1))[0].look.trials == 108
    paid.set()
    assert (await app.looks.at("ann", OPENING, patience=60))[0].look.trials == 216


@pytest.mark.parametrize(
    ("game", "plays", "cause"),
    [
        (OPENING, [], "from 1 to 12 plays"),
        (OPENING, [Position.start()], "not one of"),
        (Game.from_position(Position.start()), [BEST], "not one of"),
        (Game.from_position(sparse({25: 1}, {6: 2}), dice="66"), [], "No legal move"),
    ],
)
async def test_a_question_that_makes_no_sense_is_refused(app, game, plays, cause):
    with pytest.raises(VideauError, match=cause):
        await app.looks.begin(LOCAL, UNLIMITED, game, QUICK, plays)


async def test_an_archive_brings_sound_looks_once_and_the_longer_of_two(app, store):
    short = await finished(app, OPENING, QUICK, [BEST], 108, visitor="ann")
    long = await finished(app, OPENING, QUICK, [BEST], 216)
    (first,) = long.findings
    unsound = [
        replace(long, findings=(first._replace(result=Position.start().board),)),
        replace(long, findings=(first._replace(trials=108),)),
        replace(long, findings=(first._replace(equity=float("nan")),)),
        replace(long, findings=(first, first)),
        replace(long, findings=()),
        replace(long, method=LookMethod(True, 7)),
        replace(long, wanted=10**9),
        replace(long, net='"]'),
        replace(long, xgid="XGID=nothing"),
    ]
    assert await bring(app, "bob", *unsound) == 0
    assert corrections.restore(store, "bob", [None, 3, {}], None) == (0, 3)
    for visitor, added in (("bob", 1), ("bob", 0), ("ann", 0)):
        archived = list(corrections.archived(store, LOCAL))
        assert corrections.restore(store, visitor, archived, None) == (added, 0)
    assert await bring(app, "ann", short) == 0
    assert [(await app.looks.at(who, OPENING))[0].look for who in ("ann", "bob")] == [long] * 2


async def test_a_guests_looks_go_with_their_history_and_correct_the_heirs_games(app, store):
    record = stored_match(store, *BUNGLED)
    await app.reviews.game(LOCAL, record, 1)
    loss = stored_loss(store, record, Side.WHITE)
    await bring(app, "ann", dictated(decision(record, 1), {BEST: 0, MADE: 0}))
    await app.library.hand_over("ann", LOCAL)
    await bring(app, LOCAL)
    assert stored_loss(store, record, Side.WHITE) < loss - 0.1
    assert rows.keys_of(store, "ann") == []


async def test_a_damaged_look_costs_that_look_alone(app, store):
    game = decision(record := stored_match(store, *BUNGLED), 1)
    sound = dictated(game, {BEST: 0.5, MADE: 0}, DEEPER, 1)
    await bring(app, LOCAL, sound, damaged := dictated(game, {BEST: 0, MADE: 0}))
    table = schema.metadata.tables["looks"]
    store.write(table.update().filter_by(key=look_key(game), name=damaged.name).values(body="é"))
    assert (await app.reviews.game(LOCAL, record, 1)).steps[0].verdict.loss == 0.5


async def test_a_drill_is_marked_as_the_look_has_it(app, store):
    game = decision(stored_match(store, *BUNGLED), 1)
    await bring(app, LOCAL, dictated(game, {OTHER: 0.5, BEST: 0.2, MADE: 0}))
    (key,) = (it.key for it in store.read(schema.mistakes.select()) if it.key == look_key(game))
    drill = drills.find(store, LOCAL, key)
    verdict, *_rest = await app.drills.answer(LOCAL, drill, MakePlay(game.parse_play("13/7 8/7")))
    assert verdict.loss == 0.3


async def test_in_slices_a_rollout_comes_to_the_same_figures(store, monkeypatch):
    async with opened(store) as app:
        threaded = await finished(app, OPENING, QUICK, [BEST, MADE], 216, visitor="ann")
    monkeypatch.setattr(slices, "SLICE_SECONDS", 0.005)
    monkeypatch.setattr(
        looks.work, "_way", slices.Slices(lambda: asyncio.sleep(0), lambda *_: None)
    )
    async with opened(store) as app:
        assert await finished(app, OPENING, QUICK, [BEST, MADE], 216) == threaded
