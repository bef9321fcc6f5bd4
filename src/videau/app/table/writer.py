"""Stores the changes of every table, many in one transaction when the server is busy."""

from __future__ import annotations

import asyncio

from videau.app import work
from videau.records import Change
from videau.store import ConflictError, Store

_GATHERING = 0.01
"""Seconds between the starts of two transactions under load: each costs far more than a row."""


class Writer:
    def __init__(self, store: Store) -> None:
        self._write = work.in_own_lane(lambda changes: store.save(changes))
        self._waiting: list[tuple[Change, asyncio.Future[None]]] = []
        self._task: asyncio.Task[None] | None = None

    async def save(self, change: Change) -> None:
        """Returns once the change is on disk. Raises as `Store.save` does."""
        saved = asyncio.get_running_loop().create_future()
        self._waiting.append((change, saved))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        await saved

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            batch, self._waiting, started = self._waiting, [], loop.time()
            changes = [change for change, _ in batch]
            errors = await self._save(changes)
            for (_, saved), error in zip(batch, errors, strict=True):
                if saved.cancelled():
                    continue
                if error is None:
                    saved.set_result(None)
                else:
                    saved.set_exception(error)
            if self._waiting or len(batch) > 1:
                await asyncio.sleep(started + _GATHERING - loop.time())

    async def _save(self, changes: list[Change]) -> list[Exception | None]:
        try:
            await self._write(changes)
        except Exception as error:
            if isinstance(error, ConflictError) and len(changes) > 1:
                return [(await self._save([change]))[0] for change in changes]
            return [error] * len(changes)
        return [None] * len(changes)
