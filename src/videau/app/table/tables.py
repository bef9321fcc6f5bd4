"""The tables of one server process."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from weakref import WeakValueDictionary

from videau.app import work
from videau.app.origins import rewound
from videau.app.table import seats
from videau.app.table.advisor import Advisor
from videau.app.table.clock import new_clock
from videau.app.table.dice import missing_seeds, seeded_roll
from videau.app.table.errors import Refusal, TableError
from videau.app.table.peers import Peers
from videau.app.table.table import DiceRule, Table, TableServices
from videau.app.table.writer import Writer
from videau.records import OFFERED, StoredMatch
from videau.rules import Match
from videau.store import DamagedError, Store, StoreError

log = logging.getLogger(__name__)


class Tables:
    """Gives everyone at a match the same table, which lives for as long as someone uses it."""

    def __init__(self, store: Store, advisor: Advisor, dice: DiceRule = seeded_roll) -> None:
        self.store = store
        self.advisor = advisor
        self.peers = Peers(store.channel, self._changed_elsewhere, self._moved_elsewhere)
        self.services = TableServices(store, Writer(store), self.peers, advisor, dice)
        self._open: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._catching_up: set[asyncio.Task[None]] = set()

    async def create(self, record: StoredMatch) -> StoredMatch:
        """Store a new match, with the seed of its first game."""
        record = replace(record, version=len(record.match.actions), seeds=missing_seeds(record))
        await work.blocking(self.store.add, record)
        return record

    async def get(self, match_id: str, visitor: str) -> Table:
        """The table as the database has it now: another process may have written last.

        Anyone may watch a match by link. Someone else's other matches seem not to exist.
        Raises `DamagedError` for one of the visitor's that cannot be read.
        """
        try:
            return await self._table(match_id, visitor)
        except DamagedError:
            if await work.blocking(self.store.is_held, match_id, visitor):
                raise
            raise TableError(Refusal.NOT_FOUND) from None

    async def _table(self, match_id: str, visitor: str) -> Table:
        if table := self._open.get(match_id):
            await table.refresh()
        elif record := await work.blocking(self.store.load, match_id):
            # Nobody plays an imported match, so there is nothing to share.
            shared = not record.imported
            table = Table(record, self.services)
            table = self._open.setdefault(match_id, table) if shared else table
            if shared and self.store.channel:  # News of it was ignored while it was being read.
                await table.refresh()
        if table is None or not (table.record.by_link or table.record.belongs_to(visitor)):
            raise TableError(Refusal.NOT_FOUND)
        return table

    async def rematch(self, table: Table, visitor: str) -> str:
        """The id of a match that begins as this one did. By link, both players get the same."""
        last = table.record
        if last.imported:
            raise TableError(Refusal.NOT_SEATED)
        again = StoredMatch(
            owner=last.owner,
            seats=last.seats,
            mode=last.mode,
            dice=last.dice,
            match=rewound(last.match) if last.from_position else Match.new(last.rules),
        )
        if not last.by_link:
            return (await self.create(again)).id
        side = seats.link_side(last, visitor)
        if last.abandoned or not last.match.is_over:
            raise TableError(Refusal.ABANDONED if last.abandoned else Refusal.NOT_OVER)
        if last.rematch is not None:
            with suppress(TableError, DamagedError):  # It is gone or left: offer another.
                offered = await self.get(last.rematch, visitor)
                await offered.amend(lambda latest: seats.accepted(latest, visitor, side))
                return last.rematch
        clock = last.clock and new_clock(last.clock.bank, last.clock.delay)
        again = again.with_seat(side, key=None).with_seat(side.other, key=OFFERED)
        await work.blocking(self.store.drop_stale_offers)
        new = await self.create(replace(again, clock=clock))
        latest = await table.amend(
            lambda now: replace(now, rematch=new.id) if now.rematch == last.rematch else now
        )
        if latest.rematch != new.id:  # The opponent asked at the same moment.
            await work.blocking(self.store.delete, new.id)
            return await self.rematch(table, visitor)
        return new.id

    async def catch_up(self, match_id: str) -> None:
        """Have an open table read its match again, or close it if that is gone."""
        while table := self._open.get(match_id):
            try:
                await table.refresh()
                return
            except (TableError, DamagedError):
                self._open.pop(match_id, None)
            except StoreError as error:
                log.warning("A match could not be read again: %s", error)
                table = None
                await asyncio.sleep(2)

    def _changed_elsewhere(self, match_ids: Iterable[str] | None) -> None:
        for match_id in list(self._open) if match_ids is None else match_ids:
            if table := self._open.get(match_id):
                if match_ids is None:  # The line to the database has been down.
                    table.restart_turn_clock()
                task = asyncio.create_task(self.catch_up(match_id))
                self._catching_up.add(task)
                task.add_done_callback(self._catching_up.discard)

    def _moved_elsewhere(self, match_ids: Iterable[str]) -> None:
        for match_id in match_ids:
            if table := self._open.get(match_id):
                table.take_attendance()
