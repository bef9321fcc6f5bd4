"""Puts the app together."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Any

from fastapi import FastAPI, Request, WebSocket

from videau import __version__
from videau.app.accounts import Accounts
from videau.app.root import App
from videau.pages.screens import ROUTERS, Assets
from videau.pages.shared.errors import HANDLED, error_answer
from videau.server.guard import Guard
from videau.server.limits import BODY_BYTES, Meters
from videau.server.site import Site


def create_app(app: App, site: Site) -> FastAPI:
    tables = app.tables

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        # More threads than long jobs are let in, so that some are always free to load a table.
        threads = ThreadPoolExecutor(site.limits.all_jobs + 16, "videau")
        asyncio.get_running_loop().set_default_executor(threads)
        in_touch = asyncio.create_task(tables.peers.run())
        yield
        in_touch.cancel()
        await asyncio.wait([in_touch])

    api = FastAPI(
        title="Videau",
        version=__version__,
        docs_url=None,
        redoc_url=None,
        max_body_size=BODY_BYTES,
        lifespan=lifespan,
    )
    api.state.app = app
    api.state.tables, api.state.site, api.state.meters = tables, site, Meters(site.limits)
    api.state.accounts = accounts = Accounts(tables, site.owner_key)
    for router in ROUTERS:
        api.include_router(router)
    api.mount("/static", Assets())
    for kind in HANDLED:
        api.add_exception_handler(kind, _answer_error)
    api.add_middleware(Guard, site=site, meters=api.state.meters, accounts=accounts)
    return api


async def _answer_error(request: Request | WebSocket, error: Exception) -> Any:
    answer = error_answer(request, error)
    if isinstance(request, WebSocket):
        return await answer(request.scope, request._receive, request._send)
    return answer
