"""Puts the pages behind the guard."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

from fastapi import FastAPI

from videau.app import work
from videau.app.accounts import Account
from videau.app.root import App
from videau.pages.screens import create_pages
from videau.server.guard import Guard
from videau.server.limits import MeteredAllowance, Meters
from videau.server.site import Site


def create_app(app: App, site: Site) -> FastAPI:
    meters = Meters(site.limits)

    @asynccontextmanager
    async def lifespan(_pages: FastAPI) -> AsyncIterator[None]:
        # More threads than long jobs are let in, so that some are always free to load a table.
        threads = ThreadPoolExecutor(site.limits.all_jobs + 16, "videau")
        asyncio.get_running_loop().set_default_executor(threads)
        in_touch = asyncio.create_task(app.tables.peers.run())
        await app.reviews.backlog.resume(
            lambda visitor: MeteredAllowance(meters, Account(visitor, ""), None)
        )
        yield
        in_touch.cancel()
        await app.looks.close()
        await app.reviews.backlog.close()
        await asyncio.wait([in_touch])

    pages = create_pages(app, lifespan)

    @pages.get("/health")
    @pages.head("/health", include_in_schema=False)
    async def health() -> dict[str, str]:
        """503 when the database does not answer."""
        await work.blocking(app.tables.store.check)
        return {"status": "ok", "engine": app.tables.advisor.state}

    app.accounts.owner_key = site.owner_key
    pages.add_middleware(Guard, site=site, accounts=app.accounts, meters=meters)
    return pages
