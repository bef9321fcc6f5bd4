"""Deeper looks and rollouts: begun, followed, stopped, extended and discarded.

The work goes on when its page is left, and is stored as it goes.
"""

import asyncio
import math
import time
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from threading import Event
from typing import NamedTuple
from weakref import WeakValueDictionary

from videau.app import work
from videau.app.allowance import UNIT_SECONDS, Allowance, Effort, QuotaError
from videau.app.corrections import LOOKS_FULL, looks_at, place_of
from videau.app.reviews import Reviews
from videau.app.table import Tables
from videau.coach import stored
from videau.coach.decisions import DEPTH, KEPT_PLAYS
from videau.coach.deeper import next_block
from videau.coach.looks import MOST_PLAYS, Finding, Look, LookMethod, by_strength, look_key
from videau.engine import Engine
from videau.engine.limits import checked_stakes
from videau.formats.limits import MEGABYTE
from videau.locale import N_
from videau.rules import Game, Play, Position, VideauError
from videau.store import looks
from videau.store.looks import LookPlace

_ROUND_SECONDS = 0.5  # of work between two reports of progress
_SAVE_SECONDS = 2.0
_Blocks = list[dict[int, Finding]]


class LookState(NamedTuple):
    """`trouble` is what stopped it, other than its visitor."""

    look: Look
    running: bool = False
    trouble: VideauError | None = None


@dataclass
class _Run:
    look: Look
    stopping: asyncio.Event = field(default_factory=asyncio.Event)
    trouble: VideauError | None = None
    task: asyncio.Task[None] = field(init=False)


class Looks:
    def __init__(self, tables: Tables, reviewing: Reviews) -> None:
        self._store, self._reviews = tables.store, reviewing
        self._runs: dict[LookPlace, _Run] = {}
        self._orders: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def plays(self, visitor: str, game: Game) -> list[Play]:
        """Every legal play, in the order of a review's search."""

        def ranked(engine: Engine, cancel: Event) -> list[Play]:
            plays = {play.result: play for play in game.plays()}
            found = engine.rank(game, depth=DEPTH, top=KEPT_PLAYS, cancel=cancel)
            return [plays[each.result] for each in found]

        return await self._reviews.think(visitor, ranked) if game.dice else []

    async def at(self, visitor: str, game: Game, patience: float = 0) -> list[LookState]:
        """The looks at a position, the strongest first. It waits a little for those under way."""
        key = look_key(game)
        runs = {at.name: run for at, run in self._runs.items() if at[:2] == (visitor, key)}
        if patience and (tasks := [run.task for run in runs.values() if not run.task.done()]):
            await asyncio.wait(tasks, timeout=patience, return_when=asyncio.FIRST_COMPLETED)
        # Before the rows are read, so that one that is said to have ended is whole.
        going = {name: run.look for name, run in runs.items() if not run.task.done()}
        troubles = {name: run.trouble for name, run in runs.items()}
        return [
            LookState(going.get(look.name, look), look.name in going, troubles.get(look.name))
            for look in by_strength(await self._kept(visitor, key), stored.net())
        ]

    async def latest(self, visitor: str, count: int, skip: int) -> tuple[list[Look], int]:
        """The strongest look at each of so many positions, and how many positions have one."""

        def read() -> tuple[list[Look], int]:
            keys = looks.keys_of(self._store, visitor)
            found = looks_at(self._store, visitor, some := keys[skip : skip + count])
            strongest = [by_strength(found[at], stored.net())[0] for at in some if at in found]
            return strongest, len(keys)

        return await work.blocking(read)

    async def begin(
        self,
        visitor: str,
        allowance: Allowance,
        game: Game,
        method: LookMethod,
        results: Sequence[Position] = (),
        trials: int = 1,
    ) -> None:
        """If the visitor has a look by that method there, it gains these plays and trials."""
        _check_question(game, results)
        allowance.spend(Effort.DEEP)
        await self._check_room(visitor, allowance)
        blank = Look.new(game, stored.net(), method)
        place = place_of(visitor, blank)

        async def wanted() -> Look:
            held = (
                each for each in await self._kept(visitor, place.key) if each.name == place.name
            )
            look = next(held, blank).extended(results, trials)
            if not 0 < len(look.findings) <= MOST_PLAYS:
                raise VideauError(N_("Choose from 1 to {limit} plays in all."), limit=MOST_PLAYS)
            return look

        async with self._in_order(visitor):
            await wanted()  # A request that is refused stops nothing.
            await self._halt(place)
            look = await wanted()
            with ExitStack() as held:
                held.enter_context(allowance.look())
                await work.blocking(looks.begin, self._store, place, _text(look))
                self._runs[place] = run = _Run(look)
                run.task = asyncio.create_task(self._run(place, allowance, run, held.pop_all()))

    async def stop(self, visitor: str, game: Game, name: str) -> None:
        """What it has found is kept."""
        async with self._in_order(visitor):
            await self._halt(LookPlace(visitor, look_key(game), name))

    async def discard(self, visitor: str, allowance: Allowance, game: Game, name: str) -> None:
        place = LookPlace(visitor, look_key(game), name)
        async with self._in_order(visitor):
            async with self._reviews.saving:
                await work.blocking(looks.discard, self._store, place)
            await self._halt(place)
            await self._reviews.follow_looks(visitor, allowance)

    async def close(self) -> None:
        for place in list(self._runs):
            await self._halt(place)

    def _in_order(self, visitor: str) -> asyncio.Lock:
        return self._orders.setdefault(visitor, asyncio.Lock())

    async def _kept(self, visitor: str, key: str) -> list[Look]:
        return (await work.blocking(looks_at, self._store, visitor, [key])).get(key, [])

    async def _check_room(self, visitor: str, allowance: Allowance) -> None:
        def size() -> int:
            with self._store.transaction() as connection:
                return looks.size(connection, visitor)

        if (quotas := allowance.quotas) and await work.blocking(size) >= quotas.look_bytes:
            raise QuotaError(LOOKS_FULL, limit=quotas.look_bytes // MEGABYTE)

    async def _halt(self, place: LookPlace) -> None:
        if run := self._runs.get(place):
            run.stopping.set()
            await asyncio.wait([run.task])
            self._runs.pop(place, None)

    async def _run(
        self, place: LookPlace, allowance: Allowance, run: _Run, held: ExitStack
    ) -> None:
        """One that has failed stays known, so that its page can say why."""
        working = asyncio.create_task(self._work(place, allowance, run))
        stopping = asyncio.create_task(run.stopping.wait())
        try:
            with held:
                await asyncio.wait([working, stopping], return_when=asyncio.FIRST_COMPLETED)
                working.cancel()
                await asyncio.wait([working])
            await self._save(place, run.look)
            await self._reviews.follow_looks(place.owner, allowance)
            if not working.cancelled():
                working.result()
            del self._runs[place]
        except VideauError as error:
            run.trouble = error
        finally:
            working.cancel()
            stopping.cancel()

    async def _work(self, place: LookPlace, allowance: Allowance, run: _Run) -> None:
        """In rounds, each shared among the cores. A guest has one, and pays for its time."""
        lanes = work.cores() if allowance.quotas is None else 1
        count, owed, saved = 1, 0.0, time.monotonic()
        while blocks := run.look.blocks_left():
            for _ in range(int(owed / UNIT_SECONDS)):
                await allowance.spend_on_backlog(1)
            size = min(count, math.ceil(len(blocks) / lanes))
            shares = filter(None, (blocks[at * size : (at + 1) * size] for at in range(lanes)))
            began = time.monotonic()
            # These turns are apart from the visitor's own, in which their pages are answered.
            done = await asyncio.gather(
                *(
                    self._reviews.think(f"{place.owner} {lane}", partial(_timed, run.look, some))
                    for lane, some in enumerate(shares)
                )
            )
            for found, _seconds in done:
                for block in found:
                    run.look = run.look.with_block(block)
            owed = owed % UNIT_SECONDS + sum(seconds for _found, seconds in done)
            count = 2 * size if time.monotonic() - began < _ROUND_SECONDS / 2 else size
            if time.monotonic() - saved > _SAVE_SECONDS:
                # A write that has begun must end before the last one begins.
                if not await asyncio.shield(self._save(place, run.look)):
                    return
                saved = time.monotonic()

    async def _save(self, place: LookPlace, look: Look) -> bool:
        async with self._reviews.saving:
            return await work.blocking(lambda: looks.advance(self._store, place, _text(look)))


def _text(look: Look) -> bytes:
    return stored.look_codec().dump_json(look)


def _timed(look: Look, blocks: range, engine: Engine, cancel: Event) -> tuple[_Blocks, float]:
    started = work.clock()
    return [next_block(engine, look, block, cancel) for block in blocks], work.clock() - started


def _check_question(game: Game, results: Sequence[Position]) -> None:
    if game.is_over:
        raise VideauError(N_("The game is over."))
    checked_stakes(game.stakes)
    if game.is_blocked:
        raise VideauError(N_("No legal move: the turn passes."))
    if not {play.result for play in game.plays()}.issuperset(results):
        raise VideauError(N_("That is not one of this position’s plays."))
