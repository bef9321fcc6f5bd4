"""Getting to a table: a new match, an invitation accepted, a seat moved, a rematch."""

from videau.app import work
from videau.app.accounts import new_token
from videau.app.allowance import UNLIMITED, Allowance
from videau.app.library import Library
from videau.app.origins import set_up
from videau.app.setups import MatchSetup, Opponent, computer_match, usual_level, usual_setups
from videau.app.table import Table, Tables, seats
from videau.formats import Situation
from videau.formats.record import clean_text
from videau.records import Summary
from videau.rules import Side


class Lobby:
    def __init__(self, tables: Tables, library: Library) -> None:
        self._tables, self._library = tables, library

    async def unfinished(self, visitor: str) -> list[Summary]:
        """The latest few."""
        return await work.blocking(self._tables.store.summaries, visitor, unfinished=True, limit=3)

    async def usual_setups(self, visitor: str) -> dict[Opponent, MatchSetup]:
        return usual_setups(await self._played(visitor), visitor)

    async def usual_level(self, visitor: str) -> int:
        return usual_level(await self._played(visitor))

    async def _played(self, visitor: str) -> list[Summary]:
        return await work.blocking(self._tables.store.summaries, visitor, played=True, limit=50)

    async def start(self, visitor: str, setup: MatchSetup, allowance: Allowance = UNLIMITED) -> str:
        """The new match's id."""
        await self._library.make_room(visitor, allowance)
        return (await self._tables.create(setup.record(visitor))).id

    async def play_on(
        self,
        visitor: str,
        situation: Situation,
        side: Side,
        level: int,
        allowance: Allowance = UNLIMITED,
    ) -> str:
        """The id of a new match against the computer, which begins in that situation."""
        record = computer_match(visitor, set_up(situation), side, level)
        await self._library.make_room(visitor, allowance)
        return (await self._tables.create(record)).id

    async def rematch(self, table: Table, visitor: str, allowance: Allowance = UNLIMITED) -> str:
        await self._library.make_room(visitor, allowance)
        return await self._tables.rematch(table, visitor)

    async def accept(
        self, table: Table, visitor: str, name: str, allowance: Allowance = UNLIMITED
    ) -> None:
        await self._library.make_room(visitor, allowance)
        await table.amend(lambda latest: seats.joined(latest, visitor, clean_text(name)))

    async def new_seat_key(self, table: Table, visitor: str) -> str:
        """A secret with which another device can take the visitor's seat. It revokes the last."""
        key = new_token()
        await table.amend(lambda latest: seats.keyed(latest, visitor, key))
        return key

    async def move_seat(
        self, table: Table, visitor: str, key: str, allowance: Allowance = UNLIMITED
    ) -> None:
        await self._library.make_room(visitor, allowance)
        await table.amend(lambda latest: seats.moved(latest, visitor, key.strip()))
