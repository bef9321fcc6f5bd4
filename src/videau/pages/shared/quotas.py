"""How routes keep a guest within their limits."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from enum import IntEnum
from typing import Annotated, Any, TypeVar

from fastapi import Depends, HTTPException, Request

from videau.app import work
from videau.app.importing import TOO_MANY_MATCHES
from videau.locale import N_
from videau.pages.shared.context import AllTables, ThisCaller, ThisSite
from videau.server.limits import LimitError, Meters
from videau.store import visitors

_TOO_MANY_OPEN = N_(
    "You have {limit} unfinished matches, which is this server’s limit. "
    "Finish one, or delete it in My games."
)


class Cost(IntEnum):
    """Units of a guest's work, each about a fifth of a second of one core at most."""

    GLANCE = 1
    REVIEW = 2
    DEEP = 5
    ROLLOUT = 30
    EXPORT = 20


Charge = Callable[[int], None]
T = TypeVar("T")


async def unless_abandoned(request: Request, job: Coroutine[Any, Any, T]) -> T:
    """The result of `job`, which is cancelled if the browser stops waiting for it."""

    async def hang_up() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    working, listening = asyncio.create_task(job), asyncio.create_task(hang_up())
    try:
        await asyncio.wait([working, listening], return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise HTTPException(408)
        return working.result()
    finally:
        working.cancel()
        listening.cancel()


async def _job(request: Request, caller: ThisCaller) -> AsyncIterator[Charge]:
    meters: Meters = request.app.state.meters
    with meters.jobs.hold(caller):
        yield lambda cost: meters.work.take(caller, cost)


Job = Annotated[Charge, Depends(_job, scope="function")]
"""For a long request: counts it among the caller's, and takes the cost that the route names."""


def costs(cost: Cost) -> list[Any]:
    """The `dependencies` of a route whose cost is always the same."""

    async def pay(charge: Job) -> None:
        charge(cost)

    return [Depends(pay)]


async def _room(request: Request, tables: AllTables, caller: ThisCaller, site: ThisSite) -> None:
    request.app.state.meters.work.take(caller, Cost.GLANCE)
    if caller.is_owner:
        return
    limits = site.limits
    held = await work.blocking(visitors.holdings, tables.store, caller.visitor)
    if held.unfinished >= limits.unfinished:
        raise LimitError(_TOO_MANY_OPEN, limit=limits.unfinished)
    if held.matches >= limits.matches:
        await work.blocking(visitors.drop_unplayed, tables.store, caller.visitor)
        held = await work.blocking(visitors.holdings, tables.store, caller.visitor)
    if held.matches >= limits.matches:
        raise LimitError(TOO_MANY_MATCHES, limit=limits.matches)


NEW_TABLE = [Depends(_room)]
"""The `dependencies` of a route that gives its caller one more match."""
