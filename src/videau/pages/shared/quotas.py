"""How routes keep a guest within their limits."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from typing import Annotated, Any, TypeVar

from fastapi import Depends, HTTPException, Request

from videau.app.allowance import Effort
from videau.pages.shared.context import ThisAllowance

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


async def _job(allowance: ThisAllowance) -> AsyncIterator[Charge]:
    with allowance.job():
        yield allowance.spend


Job = Annotated[Charge, Depends(_job, scope="function")]
"""For a long request: counts it among the caller's, and takes the cost that the route names."""


def costs(cost: Effort) -> list[Any]:
    """The `dependencies` of a route whose cost is always the same."""

    async def pay(charge: Job) -> None:
        charge(cost)

    return [Depends(pay)]
