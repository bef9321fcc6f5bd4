"""One match in play. Every mode is this table; they differ in who holds the seats."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from enum import Enum

from videau.locale import N_
from videau.rules import (
    AcceptResignation,
    Action,
    Beaver,
    DeclineResignation,
    Double,
    IllegalActionError,
    MakePlay,
    Pass,
    Phase,
    Reason,
    Resign,
    Roll,
    RollDice,
    Side,
    Take,
    TakeBack,
    VideauError,
)
from videau.store import ConflictError, DiceSource, Record, Store
from videau.table.advisor import Advisor, CubeAdvice, PlayAdvice
from videau.table.dice import missing_seeds, next_game_number, rolls

log = logging.getLogger(__name__)

DiceRule = Callable[[bytes, int], Roll]
"""Gives a game's roll from its secret and the roll's number."""

Choice = (
    MakePlay
    | Double
    | Take
    | Pass
    | Beaver
    | Resign
    | AcceptResignation
    | DeclineResignation
    | TakeBack
)
"""What a player may decide. Dice, positions and results are not theirs to choose."""


class Refusal(Enum):
    """Why the table refuses what the rules alone would allow."""

    NOT_FOUND = N_("There is no such match.")
    STALE = N_("The match has moved on since this page showed it.")
    NOT_YOUR_TURN = N_("It is not your turn.")
    NO_HELP = N_("Take-backs are for games against the computer.")
    NO_HINT = N_("There is nothing to decide now.")
    DICE_NEEDED = N_("Enter what the two dice show.")
    DICE_NOT_YOURS = N_("Videau rolls the dice in this match.")


class TableError(VideauError):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.value)
        self.refusal = refusal


def held_sides(record: Record, visitor: str) -> list[Side]:
    """The sides that the visitor plays: none in an imported match, both at one screen."""
    if record.dice is DiceSource.IMPORTED:
        return []
    return [side for side in Side if record.seats[side].owner == visitor]


def may_roll(record: Record, visitor: str) -> bool:
    """Either player may throw the opening roll, and a person throws the computer's real dice."""
    game, held = record.match.next_game, held_sides(record, visitor)
    if game is None or not held or game.phase not in (Phase.OPENING, Phase.ROLL):
        return False
    for_computer = record.dice is DiceSource.REAL and record.seats[game.turn].level is not None
    return game.phase is Phase.OPENING or game.turn in held or for_computer


def against_computer(record: Record) -> bool:
    return any(seat.level is not None for seat in record.seats)


class Table:
    """Judges each action, stores it, and only then tells anyone.

    A request names the version that its sender saw, so a repeated one is refused as stale.
    All methods belong to the event loop's thread.
    """

    def __init__(self, record: Record, store: Store, advisor: Advisor, dice: DiceRule) -> None:
        self.record = record
        self._store = store
        self._advisor = advisor
        self._dice = dice
        self._lock = asyncio.Lock()
        self._watchers: set[asyncio.Queue[Record | VideauError]] = set()
        self._worker: asyncio.Task[None] | None = None

    @contextmanager
    def watch(self) -> Iterator[asyncio.Queue[Record | VideauError]]:
        """The present state, then every later one, or the error that stopped the computer."""
        queue: asyncio.Queue[Record | VideauError] = asyncio.Queue()
        queue.put_nowait(self.record)
        self._watchers.add(queue)
        self._wake()
        try:
            yield queue
        finally:
            self._watchers.discard(queue)

    def at(self, version: int) -> Record:
        """The match, provided that it still stands at that version."""
        if version != self.record.version:
            raise TableError(Refusal.STALE)
        return self.record

    async def act(self, visitor: str, version: int, choice: Choice) -> Record:
        record = self.at(version)
        game = record.match.game
        if game.actor is None:
            raise IllegalActionError(Reason.GAME_OVER)
        side = choice.side if isinstance(choice, Resign | TakeBack) else game.actor
        if side not in held_sides(record, visitor):
            raise TableError(Refusal.NOT_YOUR_TURN)
        if isinstance(choice, TakeBack) and not against_computer(record):
            raise TableError(Refusal.NO_HELP)
        return await self._commit(version, choice)

    async def roll(self, visitor: str, version: int, real_dice: Roll | None = None) -> Record:
        real = self.record.dice is DiceSource.REAL
        if real != (real_dice is not None):
            raise TableError(Refusal.DICE_NEEDED if real else Refusal.DICE_NOT_YOURS)
        if real:
            self._wake()
            await self.settle()  # The computer decides on the cube before its dice are known.
        record = self.at(version)
        action = RollDice(real_dice or self._next_roll(record))
        record.match.apply(action)
        if not may_roll(record, visitor):
            raise TableError(Refusal.NOT_YOUR_TURN)
        return await self._commit(version, action)

    async def hint(self, visitor: str, version: int) -> PlayAdvice | CubeAdvice:
        """Advice for the visitor's decision. Asking is stored, for it is no longer their play."""
        record = self.at(version)
        game = record.match.game
        if game.actor not in held_sides(record, visitor):
            raise TableError(Refusal.NOT_YOUR_TURN)
        deciding = game.phase in (Phase.ROLL, Phase.MOVE, Phase.DOUBLED)
        advice = await self._advisor.advise(game) if deciding else None
        if advice is None:
            raise TableError(Refusal.NO_HINT)
        async with self._lock:
            await asyncio.to_thread(self._store.note_hint, record)
            self.record = replace(self.record, hints=self.record.hints | {version})
        return advice

    async def settle(self) -> None:
        """Wait until the match needs a person again."""
        if self._worker is not None:
            await asyncio.shield(self._worker)

    def _next_roll(self, record: Record) -> Roll:
        game = record.match.next_game
        if game is None:
            raise IllegalActionError(Reason.MATCH_OVER)
        seed = record.seeds.get(next_game_number(record.match))
        if seed is None:
            raise TableError(Refusal.NOT_YOUR_TURN)
        return self._dice(seed, len(rolls(game)) + 1)

    async def _commit(self, version: int, action: Action) -> Record:
        # Shielded, so that a request dropped in mid-write cannot leave us behind the database.
        return await asyncio.shield(self._store_and_tell(version, action))

    async def _store_and_tell(self, version: int, action: Action) -> Record:
        async with self._lock:
            before = self.at(version)
            record = replace(before, match=before.match.apply(action), version=version + 1)
            seeds = missing_seeds(record) if record.match.game.is_over else {}
            record = replace(record, seeds={**record.seeds, **seeds})
            try:
                await asyncio.to_thread(self._store.append, record, action, seeds)
            except ConflictError:
                # Another process wrote to this match, or it was deleted.
                stored = await asyncio.to_thread(self._store.load, record.id)
                if stored is None:
                    raise TableError(Refusal.NOT_FOUND) from None
                self._publish(stored)
                raise TableError(Refusal.STALE) from None
            self._publish(record)
            return record

    def _publish(self, record: Record) -> None:
        self.record = record
        self._tell(record)
        self._wake()

    def _tell(self, news: Record | VideauError) -> None:
        for queue in self._watchers:
            queue.put_nowait(news)

    def _wake(self) -> None:
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._play_on())

    async def _play_on(self) -> None:
        """Take every action that needs no person."""
        version = -1
        try:
            while version != self.record.version:
                record = self.record
                version = record.version
                if (action := await self._own_action(record)) is not None:
                    with suppress(TableError):  # A take-back or a resignation came first.
                        await self._commit(version, action)
        except VideauError as error:
            self._tell(error)
        except Exception:
            log.exception("The computer could not play")
            self._tell(VideauError(N_("The computer could not play. The terminal says why.")))

    async def _own_action(self, record: Record) -> Action | None:
        game = record.match.game
        if game.actor is None or game.phase is Phase.OPENING or record.dice is DiceSource.IMPORTED:
            return None
        if game.phase is Phase.MOVE and game.dice and game.position.begin(game.dice).is_complete:
            return MakePlay()
        level = record.seats[game.actor].level
        if level is None:
            return None
        action = await self._advisor.act(level, game)
        if action is None and record.dice is DiceSource.SEEDED:
            return RollDice(self._next_roll(record))
        return action
