"""A season is reviewed by itself, after an import, a restart or a change of net."""

import asyncio
from dataclasses import replace

import pytest
from app.table.stand_ins import FRIENDS, stored_match
from app.test_looks import app, stored_loss  # noqa: F401 - a fixture
from coach.games import BUNGLED

from videau.app import reviews as reviewer
from videau.app import work
from videau.app.allowance import UNLIMITED, Allowance, Quotas
from videau.app.backlog import Pending
from videau.coach import stored
from videau.coach.decisions import is_played_out
from videau.engine import Engine
from videau.pocket.inside import slices
from videau.records import LOCAL, DiceSource, Seat
from videau.rules import MakePlay, Position, RollDice, Rules, Side, Stakes, Take
from videau.store import reviews, schema

# ruff: noqa: F811
pytestmark = pytest.mark.anyio


def imported(store, owner=LOCAL):
    seats = Seat("Ann"), Seat("Bob")
    return stored_match(store, *BUNGLED, seats=seats, dice=DiceSource.IMPORTED, owner=owner)


async def reviewed_unasked(store, visitor=LOCAL):
    async with asyncio.timeout(60):
        while reviews.pending(store, visitor, stored.net()):
            await asyncio.sleep(0.02)


class Paced(Allowance):
    """Lets one game through for each `release`."""

    def __init__(self, quotas):
        self.quotas, self.waiting, self.allowed = quotas, asyncio.Queue(), asyncio.Semaphore(0)

    async def spend_on_backlog(self, effort):
        self.waiting.put_nowait(effort)
        await self.allowed.acquire()


async def test_reviews_resume_after_a_restart_within_each_visitors_allowance(app, store):
    imported(store), imported(store, "ann")
    guest = Paced(Quotas())
    await app.reviews.backlog.resume({LOCAL: UNLIMITED, "ann": guest}.get)
    await reviewed_unasked(store)
    await guest.waiting.get()
    assert len(reviews.pending(store, "ann", stored.net())) == 1
    guest.allowed.release()
    await reviewed_unasked(store, "ann")


@pytest.mark.parametrize(("quotas", "at_once"), [(None, 3), (Quotas(), 1)])
async def test_the_owner_has_every_core_and_progress_takes_in_what_arrives(
    app, store, monkeypatch, quotas, at_once
):
    monkeypatch.setattr(work, "cores", lambda: 3)
    backlog, paced = app.reviews.backlog, Paced(quotas)
    for _ in range(4):
        imported(store)
    assert await backlog.catch_up(LOCAL, paced) == Pending(0, 4)
    for _ in range(at_once):
        await paced.waiting.get()
    paced.allowed.release()
    await paced.waiting.get()
    imported(store)
    assert await backlog.catch_up(LOCAL, paced) == Pending(1, 4)
    assert paced.waiting.empty()
    for _ in range(4):
        paced.allowed.release()
    await reviewed_unasked(store)


async def test_a_new_net_reviews_again_while_figures_and_drills_stand(app, store, monkeypatch):
    record = stored_match(store, *BUNGLED)
    await app.reviews.backlog.catch_up(LOCAL, UNLIMITED, patience=60)
    drill = (await app.drills.next(LOCAL, UNLIMITED))[0]
    *_verdict, due = await app.drills.answer(LOCAL, drill, Take())
    old, review_game = stored_loss(store, record, Side.WHITE), reviewer.review_game

    def without_the_first_play(*arguments, **settings):
        review = review_game(*arguments, **settings)
        return replace(review, steps=review.steps[1:])

    monkeypatch.setattr(stored, "net", lambda: "newer")
    monkeypatch.setattr(reviewer, "review_game", without_the_first_play)
    paced = Paced(None)
    assert await app.reviews.backlog.catch_up(LOCAL, paced) == Pending(0, 1)
    await paced.waiting.get()
    assert stored_loss(store, record, Side.WHITE) == old
    paced.allowed.release()
    await reviewed_unasked(store)
    assert stored_loss(store, record, Side.WHITE) < old
    assert (await app.drills.get(LOCAL, drill.key)).due == due


async def test_a_match_corrected_during_its_review_keeps_nothing_of_it(app, store):
    record = imported(store)
    store.write(schema.matches.update().values(revision=record.revision + 1))
    await app.reviews.totals(LOCAL, record)
    assert store.read(schema.reviews.select()) == []
    assert list(reviews.pending(store, LOCAL, stored.net())) == [record.id]


async def test_a_match_that_fails_holds_up_no_other(app, store, monkeypatch):
    sound, failing, keep = imported(store), imported(store), reviewer.keep
    monkeypatch.setattr(
        reviewer, "keep", lambda *given: 1 / 0 if given[1].id == failing.id else keep(*given)
    )
    assert await app.reviews.backlog.catch_up(LOCAL, UNLIMITED, patience=60) == Pending()
    assert {row.match_id for row in store.read(schema.performances.select())} == {sound.id}


@pytest.mark.parametrize("quick", [True, False])
async def test_on_a_slow_engine_doubts_are_left_to_the_background(app, store, monkeypatch, quick):
    if not quick:
        monkeypatch.setattr(slices, "SLICE_SECONDS", 0.02)
        monkeypatch.setattr(work, "_way", slices.Slices(lambda: asyncio.sleep(0), lambda *_: None))
    second = Engine(threads=1).rank(Position.start(), (6, 3), Stakes(Rules.classic()))[1]
    actions = RollDice((6, 3)), MakePlay(second.play)
    record = stored_match(store, *actions, seats=FRIENDS, dice=DiceSource.IMPORTED)
    first = await app.reviews.game(LOCAL, record, 1)
    assert (first.provisional, is_played_out(first.steps[0].verdict)) == (not quick, quick)
    await app.reviews.totals(LOCAL, record)
    await reviewed_unasked(store)
    last = await app.reviews.game(LOCAL, record, 1)
    assert (last.provisional, is_played_out(last.steps[0].verdict)) == (False, True)
    assert stored_loss(store, record, Side.WHITE) == pytest.approx(last.steps[0].verdict.loss)
