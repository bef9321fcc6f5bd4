"""A visitor's stored matches."""

from contextlib import suppress

from videau import formats
from videau.app import annotations, duplicates, work
from videau.app.allowance import Allowance, Effort, QuotaError
from videau.app.table import TableError, Tables, seats
from videau.locale import N_
from videau.records import NOBODY
from videau.store import DamagedError, claims, history
from videau.store.cells import LOST_ID

_NAMES_OFFERED = 200
_TOO_MANY_OPEN = N_(
    "You have {limit} unfinished matches, which is this server’s limit. "
    "Finish one, or delete it in My games."
)


class Library:
    def __init__(self, tables: Tables) -> None:
        self._tables, self._store = tables, tables.store

    async def match_file(
        self, visitor: str, match_id: str, to: formats.Format
    ) -> tuple[str, bytes]:
        """Its name and its content."""
        record = (await self._tables.get(match_id, visitor)).record
        file = await work.blocking(annotations.annotated, self._store, visitor, record)
        text = await work.blocking(formats.write_match, file, to)
        return formats.file_name(file, to), text.encode(errors="replace")

    async def imported_names(self, visitor: str) -> list[tuple[str, bool]]:
        """The players that the visitor may claim, and whether they have."""
        names = await work.blocking(claims.imported_names, self._store, visitor)
        return list(names.items())[:_NAMES_OFFERED]

    async def claim(self, visitor: str, names: list[str], others: list[str]) -> None:
        """Say which players of the imported matches are the visitor, and which are not."""
        await work.blocking(claims.claim, self._store, visitor, names, others)

    async def make_room(self, visitor: str, allowance: Allowance) -> None:
        """Raises `QuotaError` unless the visitor may have one more match."""
        allowance.spend(Effort.GLANCE)
        if (quotas := allowance.quotas) is None:
            return
        held = await work.blocking(history.holdings, self._store, visitor)
        if held.unfinished >= quotas.unfinished:
            raise QuotaError(_TOO_MANY_OPEN, limit=quotas.unfinished)
        if held.matches >= quotas.matches:
            await work.blocking(history.drop_unplayed, self._store, visitor)
            held = await work.blocking(history.holdings, self._store, visitor)
        if held.matches >= quotas.matches:
            raise QuotaError(duplicates.TOO_MANY_MATCHES, limit=quotas.matches)

    async def delete(self, visitor: str, match_id: str) -> None:
        """A match by link is deleted once neither player keeps it.

        A cancelled invitation stays for a while, without a name, so that its link can say so.
        """
        try:
            table = await self._tables.get(match_id, visitor)
        except DamagedError:
            await work.blocking(self._store.delete_damaged, match_id, visitor)
            return await self._tables.catch_up(match_id)
        if table.record.by_link:
            record = await table.amend(lambda latest: seats.left(latest, visitor))
            if any(seat.owner not in (None, NOBODY) for seat in record.seats):
                return None
            if record.free_side is not None and not record.version:
                return await work.blocking(self._store.drop_stale_offers)
        return await self._erase(match_id)

    async def forget(self, visitor: str) -> None:
        """Delete all that the visitor has stored."""
        for match_id, by_link in (await work.blocking(history.held, self._store, visitor)).items():
            with suppress(TableError):  # It has just been deleted from another page.
                await (self.delete(visitor, match_id) if by_link else self._erase(match_id))
        with suppress(TableError):
            await self.delete(visitor, LOST_ID)
        await work.blocking(history.forget_progress, self._store, visitor)

    async def hand_over(self, guest: str, heir: str) -> None:
        """Give a guest's history to `heir`, with one copy of each match that both had."""
        changed = await work.blocking(duplicates.drop_doubles, self._store, guest, heir)
        changed += await work.blocking(history.hand_over, self._store, guest, heir)
        for match_id in changed:
            await self._tables.catch_up(match_id)

    async def _erase(self, match_id: str) -> None:
        await work.blocking(self._store.delete, match_id)
        await self._tables.catch_up(match_id)
