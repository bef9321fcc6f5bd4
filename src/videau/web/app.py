"""Puts the app together, and turns errors into answers."""

from __future__ import annotations

import mimetypes
from typing import Any

from fastapi import FastAPI, Request, WebSocket
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from videau import __version__
from videau.locale import N_
from videau.rules import VideauError
from videau.store import StoreError
from videau.table import Refusal, TableError, Tables
from videau.web import analysis, coach, files, history, learn, pages, play
from videau.web.context import Page, language_of
from videau.web.guard import Guard

_BODY_LIMIT = 64 * 1024
_STATUS = {Refusal.NOT_FOUND: 404, Refusal.STALE: 409, Refusal.NOT_YOUR_TURN: 403}


def create_app(tables: Tables, *, host: str = "127.0.0.1", language: str | None = None) -> FastAPI:
    """`host` is where the server listens; `language` overrides the browser's."""
    # Some Windows registries call scripts plain text, which browsers refuse to run as modules.
    mimetypes.add_type("text/javascript", ".js")
    app = FastAPI(
        title="Videau",
        version=__version__,
        docs_url=None,
        redoc_url=None,
        max_body_size=_BODY_LIMIT,
    )
    app.state.tables = tables
    app.state.language = language
    for module in (pages, play, history, files, learn, analysis, coach):
        app.include_router(module.router)
    app.mount("/static", StaticFiles(packages=[("videau.web", "static")]))
    for kind in (VideauError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _answer_error)
    app.add_middleware(Guard, host=host)
    return app


def _classified(error: Exception) -> tuple[VideauError, int]:
    match error:
        case TableError():
            return error, _STATUS.get(error.refusal, 422)
        case StoreError():
            return error, 503
        case VideauError():
            return error, 422
        case RequestValidationError():
            field = ".".join(map(str, error.errors()[0]["loc"]))
            return VideauError(N_("The value of “{field}” is not valid."), field=field), 422
        case HTTPException() if error.status_code == 404:
            return VideauError(N_("There is no such page.")), 404
    return VideauError(N_("Videau cannot answer this request.")), getattr(error, "status_code", 400)


async def _answer_error(request: Request | WebSocket, raised: Exception) -> Any:
    error, status = _classified(raised)
    _ = await language_of(request)
    if isinstance(request, WebSocket):
        await request.accept()
        await request.send_json({"trouble": _.explain(error)})
        return await request.close(1008)
    if request.url.path.startswith("/api/"):
        return JSONResponse(play.refusal_view(_, error), status)
    return Page(request, _)("error.html", status=status, message=_.explain(error))
