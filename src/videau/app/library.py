"""A visitor's stored matches."""

from __future__ import annotations

from videau.app import work
from videau.app.allowance import Allowance, Effort, QuotaError
from videau.app.importing import TOO_MANY_MATCHES
from videau.app.table import Tables
from videau.locale import N_
from videau.store import visitors

_TOO_MANY_OPEN = N_(
    "You have {limit} unfinished matches, which is this server’s limit. "
    "Finish one, or delete it in My games."
)


class Library:
    def __init__(self, tables: Tables) -> None:
        self._tables, self._store = tables, tables.store

    async def make_room(self, visitor: str, allowance: Allowance) -> None:
        """Raises `QuotaError` unless the visitor may have one more match."""
        allowance.spend(Effort.GLANCE)
        if (quotas := allowance.quotas) is None:
            return
        held = await work.blocking(visitors.holdings, self._store, visitor)
        if held.unfinished >= quotas.unfinished:
            raise QuotaError(_TOO_MANY_OPEN, limit=quotas.unfinished)
        if held.matches >= quotas.matches:
            await work.blocking(visitors.drop_unplayed, self._store, visitor)
            held = await work.blocking(visitors.holdings, self._store, visitor)
        if held.matches >= quotas.matches:
            raise QuotaError(TOO_MANY_MATCHES, limit=quotas.matches)
