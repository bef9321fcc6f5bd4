"""Puts the app together."""

from __future__ import annotations

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Any

from fastapi import FastAPI, Request, WebSocket
from fastapi.staticfiles import StaticFiles

from videau import __version__
from videau.app.accounts import Accounts
from videau.table import Tables
from videau.web import (
    account,
    analysis,
    coach,
    dice,
    files,
    history,
    invites,
    learn,
    live,
    pages,
    play,
)
from videau.web.errors import HANDLED, error_answer
from videau.web.guard import Guard
from videau.web.limits import BODY_BYTES, Meters
from videau.web.site import Site

# Python asks the system, and a Windows registry may give types that browsers refuse.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".woff2": "font/woff2",
}


def create_app(tables: Tables, site: Site) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        # More threads than long jobs are let in, so that some are always free to load a table.
        threads = ThreadPoolExecutor(site.limits.all_jobs + 16, "videau")
        asyncio.get_running_loop().set_default_executor(threads)
        in_touch = asyncio.create_task(tables.peers.run())
        yield
        in_touch.cancel()
        await asyncio.wait([in_touch])

    for extension, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, extension)
    app = FastAPI(
        title="Videau",
        version=__version__,
        docs_url=None,
        redoc_url=None,
        max_body_size=BODY_BYTES,
        lifespan=lifespan,
    )
    app.state.tables, app.state.site, app.state.meters = tables, site, Meters(site.limits)
    app.state.accounts = accounts = Accounts(tables, site.owner_key)
    screens = (live, play, dice, pages, invites, history, files, account, learn, analysis, coach)
    for module in screens:
        app.include_router(module.router)
    app.mount("/static", StaticFiles(packages=[("videau.web", "static")]))
    for kind in HANDLED:
        app.add_exception_handler(kind, _answer_error)
    app.add_middleware(Guard, site=site, meters=app.state.meters, accounts=accounts)
    return app


async def _answer_error(request: Request | WebSocket, error: Exception) -> Any:
    answer = error_answer(request, error)
    if isinstance(request, WebSocket):
        return await answer(request.scope, request._receive, request._send)
    return answer
