"""One match in play. Every mode is this table; they differ in who holds the seats."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

from videau.app import work
from videau.app.allowance import Allowance, QuotaError
from videau.app.table import clock, dice, judge
from videau.app.table.advisor import Advisor, CubeAdvice, PlayAdvice
from videau.app.table.errors import Refusal, TableError
from videau.app.table.peers import Peers, Presence
from videau.app.table.seats import held_sides
from videau.app.table.writer import Writer
from videau.locale import N_
from videau.records import Change, Clock, DiceSource, StoredMatch
from videau.rules import (
    Action,
    Game,
    MakePlay,
    Phase,
    Roll,
    RollDice,
    Side,
    TakeBackRoll,
    VideauError,
)
from videau.store import ConflictError, Store, StoreError

log = logging.getLogger(__name__)

DiceRule = Callable[[bytes, int], Roll]
"""Gives a game's roll from its seed, which is empty for imported dice, and the roll's number."""

_CROWDED = N_("This match has reached its limit of spectators, which is {limit}.")

_RETRY = 3.0  # seconds before the table tries again an action of its own that was not stored
_RACES = 5  # times that a change is judged anew because another server wrote first


@dataclass(frozen=True, slots=True)
class TableServices:
    """What all the tables of a server share."""

    store: Store
    writer: Writer
    peers: Peers
    advisor: Advisor
    dice: DiceRule


class Watcher:
    """One page's news: states of the match, or errors. Whoever falls far behind skips some."""

    def __init__(self, visitor: str) -> None:
        self.visitor = visitor
        self._news: deque[StoredMatch | VideauError] = deque(maxlen=16)
        self._arrived = asyncio.Event()

    def put(self, news: StoredMatch | VideauError) -> None:
        self._news.append(news)
        self._arrived.set()

    async def get(self) -> StoredMatch | VideauError:
        while not self._news:
            self._arrived.clear()
            await self._arrived.wait()
        return self._news.popleft()


class Table:
    """Judges each action, stores it, and only then tells anyone.

    A request names the version that its sender saw, so a repeated one is refused as stale.
    All methods belong to the event loop's thread.
    """

    def __init__(self, record: StoredMatch, services: TableServices) -> None:
        self.record = record
        self.presence = Presence()
        self.watchers: set[Watcher] = set()
        self._services = services
        self._lock = asyncio.Lock()
        self._worker: asyncio.Task[None] | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._pausing: asyncio.Task[None] | None = None  # The loop holds a task only weakly.
        self._turn_restarted = 0.0

    def admit(self, visitor: str, allowance: Allowance) -> None:
        """Raises `QuotaError` for one spectator too many."""
        most = allowance.spectators
        full = most is not None and len(self.watchers) >= most + len(self.presence.sides)
        if full and not held_sides(self.record, visitor):
            raise QuotaError(_CROWDED, limit=most)

    @contextmanager
    def watch(self, visitor: str) -> Iterator[Watcher]:
        """The present state, then every later one, and the same again when presence changes."""
        watcher = Watcher(visitor)
        self.watchers.add(watcher)
        if not self.take_attendance():
            watcher.put(self.record)
            self._wake()
        try:
            yield watcher
        finally:
            self.watchers.discard(watcher)
            self.take_attendance()

    def take_attendance(self) -> bool:
        """See who is at a table by link, here or on another server. True if that was news."""
        record, peers = self.record, self._services.peers
        if not record.by_link:
            return False
        here = frozenset(s for each in self.watchers for s in held_sides(record, each.visitor))
        others = peers.at(record.id)
        sides = here.union(*(other.sides for other in others))
        moments = [each.since for each in (self.presence, *others) if each.since is not None]
        presence = Presence(sides, min(moments, default=time.time()) if sides else None)
        peers.tell(record.id, Presence(here, presence.since if here else None))
        if presence == self.presence:
            return False
        if not sides and (paused := clock.paused(record, self._attended, time.time())):
            self._pausing = asyncio.create_task(self._pause(record, paused))
        self.presence = presence
        self._tell(record)
        self._wake()
        return True

    @property
    def _attended(self) -> float | None:
        since = self.presence.since
        return None if since is None else max(since, self._turn_restarted)

    def read_clock(self) -> clock.Reading | None:
        return clock.read(self.record, self._attended, time.time())

    def restart_turn_clock(self) -> None:
        """For when the database has been failing, so that nobody could play."""
        if self.record.clock is not None:
            self._turn_restarted = time.time()
            self._tell(self.record)

    async def _pause(self, left: StoredMatch, paused: Clock) -> None:
        def charged(latest: StoredMatch) -> StoredMatch:
            return replace(latest, clock=paused) if latest.clock == left.clock else latest

        with suppress(VideauError):  # The player then gets this time back.
            await self.amend(charged)

    async def at(self, version: int) -> StoredMatch:
        """The match, provided that it still stands at that version."""
        if version > self.record.version:  # Another server has answered before its news came.
            await self.refresh()
        judge.check_version(self.record, version)
        return self.record

    async def act(self, visitor: str, version: int, choice: judge.Choice) -> StoredMatch:
        def chosen(record: StoredMatch) -> Action:
            judge.check_choice(record, visitor, choice)
            return choice

        return await self._commit(version, chosen)

    async def seated(self, visitor: str) -> list[Side]:
        """The sides that the visitor plays. Raises `TableError` if there are none."""
        if not held_sides(self.record, visitor):
            await self.refresh()  # The seat may just have been taken on another server.
        if not (held := held_sides(self.record, visitor)):
            raise TableError(Refusal.NOT_SEATED)
        return held

    async def choose(
        self, visitor: str, version: int, read: Callable[[Game, Side], judge.Choice]
    ) -> StoredMatch:
        """As `act`, for a choice that can only be `read` from the game and the visitor's side."""
        held = await self.seated(visitor)
        game = (await self.at(version)).match.game
        side = held[0] if len(held) == 1 else game.actor or game.turn
        try:
            choice = read(game, side)
        except VideauError:
            if game.actor in (side, None):
                raise
            raise TableError(Refusal.NOT_YOUR_TURN) from None
        return await self.act(visitor, version, choice)

    async def roll(
        self, visitor: str, version: int, real_dice: Roll | None = None, sure: bool = False
    ) -> StoredMatch:
        await self.seated(visitor)
        record = await self.at(version)
        if real_dice and not sure:
            judge.check_not_last(record, record.match.game, real_dice)
        real = self.record.dice is DiceSource.REAL
        if real != (real_dice is not None):
            raise TableError(Refusal.DICE_NEEDED if real else Refusal.DICE_NOT_YOURS)
        if real:
            self._wake()
            await self.settle()  # The computer decides on the cube before its dice are known.

        def rolled(record: StoredMatch) -> Action:
            judge.check_roll(record, visitor)
            return RollDice(real_dice) if real_dice else self._next_roll(record)

        return await self._commit(version, rolled)

    async def correct_roll(
        self, visitor: str, version: int, real_dice: Roll | None, sure: bool = False
    ) -> StoredMatch:
        """Take back the latest roll and all that followed it, then enter `real_dice` if given."""
        await self.seated(visitor)
        record = await self.at(version)
        if real_dice and not sure:
            judge.check_not_last(record, record.match.game.apply(TakeBackRoll()), real_dice)
        record = await self.act(visitor, version, TakeBackRoll())
        return await self.roll(visitor, record.version, real_dice, True) if real_dice else record

    async def hint(self, visitor: str, version: int) -> PlayAdvice | CubeAdvice:
        """Advice for the visitor's decision. Asking is stored, for it is no longer their play."""
        record = await self.at(version)
        game = record.match.game
        if record.by_link:
            raise TableError(Refusal.UNAIDED)
        if game.actor not in held_sides(record, visitor):
            raise TableError(Refusal.NOT_YOUR_TURN)
        deciding = game.phase in (Phase.ROLL, Phase.MOVE, Phase.DOUBLED)
        advice = await self._services.advisor.advise(game) if deciding else None
        if advice is None:
            raise TableError(Refusal.NO_HINT)
        await self.note_help(version)
        return advice

    async def note_help(self, version: int) -> None:
        await self.amend(lambda latest: replace(latest, hints=latest.hints | {version}))

    async def get_ready(self, visitor: str, commitment: str, added: bytes) -> StoredMatch:
        """By link, add to the dice of the next game, whose seed the visitor saw committed to."""
        return await self.amend(lambda latest: judge.readied(latest, visitor, commitment, added))

    async def amend(self, amendment: Callable[[StoredMatch], StoredMatch]) -> StoredMatch:
        """Store a change that is no action, such as a seat taken. It may be asked for again."""
        return await asyncio.shield(self._store_and_tell(lambda r: Change(r, amendment(r))))

    async def refresh(self) -> None:
        """Catch up with the database. Raises `TableError` if the match has been deleted."""
        async with self._lock:
            await self._reload()

    async def settle(self) -> None:
        """Wait until the match needs a person again."""
        if self._worker is not None:
            await asyncio.shield(self._worker)

    def _next_roll(self, record: StoredMatch) -> RollDice:
        game = record.match.next_game
        seed = b"" if record.dice is DiceSource.IMPORTED else dice.next_seed(record)
        if game is None or seed is None:
            raise TableError(Refusal.NOT_READY)
        return RollDice(self._services.dice(seed, len(dice.rolls(game)) + 1))

    async def _commit(self, version: int, decide: Callable[[StoredMatch], Action]) -> StoredMatch:
        def change(before: StoredMatch) -> Change:
            judge.check_version(before, version)
            action = decide(before)
            match = before.match.apply(action)
            pressed = clock.pressed(before, match.game, self._attended, time.time())
            after = replace(before, match=match, version=version + 1, clock=pressed)
            if match.game.is_over:
                after = replace(after, seeds={**after.seeds, **dice.missing_seeds(after)})
            return Change(before, after, action)

        await self.at(version)
        # Shielded, so that a request dropped in mid-write cannot leave us behind the database.
        return await asyncio.shield(self._store_and_tell(change))

    async def _store_and_tell(self, propose: Callable[[StoredMatch], Change]) -> StoredMatch:
        async with self._lock:
            for _ in range(_RACES):
                before, after, action = propose(self.record)
                if after is before:
                    return before
                after = replace(after, revision=before.revision + 1)
                try:
                    await self._services.writer.save(Change(before, after, action))
                except StoreError:
                    self.restart_turn_clock()
                    raise
                except ConflictError:
                    await self._reload()
                else:
                    self._publish(after)
                    return after
        raise TableError(Refusal.STALE)

    async def _reload(self) -> None:
        stored = await work.blocking(self._services.store.load, self.record.id, self.record)
        if stored is None:
            self._tell(TableError(Refusal.NOT_FOUND))
            raise TableError(Refusal.NOT_FOUND)
        if stored is not self.record:
            self._publish(stored)

    def _publish(self, record: StoredMatch) -> None:
        reseated, self.record = record.seats != self.record.seats, record
        if not (reseated and self.take_attendance()):
            self._tell(record)
            self._wake()

    def _tell(self, news: StoredMatch | VideauError) -> None:
        for watcher in self.watchers:
            watcher.put(news)

    def _wake(self) -> None:
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._play_on())

    def _wake_in(self, seconds: float | None) -> None:
        if self._alarm is not None:
            self._alarm.cancel()
        wanted = seconds is not None and self.watchers
        later = asyncio.get_running_loop().call_later
        self._alarm = later(seconds or 0, self._wake) if wanted else None

    async def _play_on(self) -> None:
        """Take every action that needs no person."""
        record = None
        try:
            while record is not self.record:
                record = self.record
                if (action := await self._own_action(record)) is not None:
                    with suppress(TableError):  # A take-back or a resignation came first.
                        await self._commit(record.version, lambda _: action)
            self._wake_in(clock.time_to_flag(self.record, self._attended, time.time()))
        except VideauError as error:
            self._tell(error)
            self._wake_in(_RETRY if isinstance(error, StoreError) else None)
        except Exception:
            log.exception("The computer could not play")
            self._tell(VideauError(N_("The computer could not play. The terminal says why.")))

    async def _own_action(self, record: StoredMatch) -> Action | None:
        game = record.match.game
        if record.imported or record.abandoned:
            return None
        if game.actor is None or game.phase is Phase.OPENING:
            # Someone who was ready yesterday must not find that their clock has run meanwhile.
            waiting = record.clock is not None and len(self.presence.sides) < 2
            ready = record.by_link and not waiting and dice.next_seed(record)
            return self._next_roll(record) if ready else None
        if game.is_blocked:
            return MakePlay()
        if clock.time_to_flag(record, self._attended, time.time()) == 0:
            return clock.time_out(game, game.actor)
        level = record.seats[game.actor].level
        if level is None:
            return None
        action = await self._services.advisor.act(level, game)
        if action is None and record.dice is not DiceSource.REAL:
            return self._next_roll(record)
        return action
