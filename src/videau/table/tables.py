"""The tables of one server process."""

from __future__ import annotations

import asyncio
from dataclasses import replace
from weakref import WeakValueDictionary

from videau.rules import Match, Rules
from videau.store import DiceSource, Record, Seat, Store
from videau.table.advisor import Advisor
from videau.table.dice import missing_seeds, seeded_roll
from videau.table.table import DiceRule, Refusal, Table, TableError


class Tables:
    """Gives everyone at a match the same table, which lives for as long as someone uses it."""

    def __init__(self, store: Store, advisor: Advisor, dice: DiceRule = seeded_roll) -> None:
        self.store = store
        self.advisor = advisor
        self._dice = dice
        self._open: WeakValueDictionary[str, Table] = WeakValueDictionary()

    async def create(
        self, owner: str, rules: Rules, seats: tuple[Seat, Seat], dice: DiceSource
    ) -> Record:
        record = Record(owner=owner, seats=seats, dice=dice, match=Match.new(rules))
        record = replace(record, seeds=missing_seeds(record))
        await asyncio.to_thread(self.store.add, record)
        return record

    async def get(self, match_id: str, visitor: str) -> Table:
        """Raises `TableError` alike for a match that does not exist and for someone else's."""
        table = self._open.get(match_id)
        if table is None and (record := await asyncio.to_thread(self.store.load, match_id)):
            fresh = Table(record, self.store, self.advisor, self._dice)
            # Nobody plays an imported match, so there is nothing to share.
            shared = record.dice is not DiceSource.IMPORTED
            table = self._open.setdefault(match_id, fresh) if shared else fresh
        if table is None or not table.record.is_open_to(visitor):
            raise TableError(Refusal.NOT_FOUND)
        return table

    async def delete(self, match_id: str, visitor: str) -> None:
        await self.get(match_id, visitor)
        await asyncio.to_thread(self.store.delete, match_id)
        self._open.pop(match_id, None)
