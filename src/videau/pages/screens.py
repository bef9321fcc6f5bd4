"""Every screen's routes and files, as one ASGI application."""

from __future__ import annotations

import mimetypes
import os
from pathlib import PurePath
from typing import Annotated, Any

from fastapi import APIRouter, Depends, FastAPI, Request, Response, WebSocket
from starlette.staticfiles import StaticFiles
from starlette.types import Lifespan

from videau import __version__
from videau.app.root import App
from videau.pages.account import routes as account
from videau.pages.analysis import routes as analysis
from videau.pages.dice import fairness
from videau.pages.dice import routes as dice
from videau.pages.drills import routes as drills
from videau.pages.games import routes as games
from videau.pages.glossary import routes as glossary
from videau.pages.home import routes as home
from videau.pages.invitation import routes as invitation
from videau.pages.learn import routes as learn
from videau.pages.match import routes as match
from videau.pages.match import socket, tutor
from videau.pages.new import routes as new
from videau.pages.notebook import routes as notebook
from videau.pages.progress import routes as progress
from videau.pages.reference import routes as reference
from videau.pages.replay import routes as replay
from videau.pages.replies import routes as replies
from videau.pages.review import routes as review
from videau.pages.rules import routes as rules
from videau.pages.search import routes as search
from videau.pages.shared.context import Language, Render, ThisTable, Visitor
from videau.pages.shared.errors import HANDLED, error_answer
from videau.pages.shared.words import BODY_BYTES
from videau.pages.transcribe import routes as transcribe

_match_address = APIRouter()


@_match_address.get("/matches/{match_id}")
async def invitation_or_match(
    invited: Annotated[Response | None, Depends(invitation.page)],
    render: Render,
    table: ThisTable,
    visitor: Visitor,
    _: Language,
) -> Response:
    """Two screens share this address, so that one link serves before the match and during it."""
    return invited or match.page(render, table, visitor, _)


ROUTERS = (
    # Routes are tried in order, and those of play are asked for most.
    socket.router,
    match.router,
    tutor.router,
    account.router,
    analysis.router,
    dice.router,
    fairness.router,
    drills.router,
    games.router,
    home.router,
    new.router,
    _match_address,
    invitation.router,
    learn.router,
    progress.router,
    replay.router,
    review.router,
    rules.router,
    search.router,
    notebook.router,
    reference.router,
    transcribe.router,
    glossary.router,
    replies.router,
)

MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}


class Assets(StaticFiles):
    """The scripts, styles and pictures in the screens' folders, and nothing else that is there."""

    def __init__(self) -> None:
        super().__init__(packages=[("videau", "pages")])
        # Python asks the system, and a Windows registry may give types that browsers refuse.
        for extension, media_type in MEDIA_TYPES.items():
            mimetypes.add_type(media_type, extension)

    def lookup_path(self, path: str) -> tuple[str, os.stat_result | None]:
        return super().lookup_path(path) if PurePath(path).suffix in MEDIA_TYPES else ("", None)


def create_pages(app: App | None, lifespan: Lifespan[FastAPI] | None = None) -> FastAPI:
    """It must be wrapped in something that gives each request its `Visit`.

    An app that is not open yet is put in `state.app` before the first request.
    """
    pages = FastAPI(
        title="Videau",
        version=__version__,
        docs_url=None,
        redoc_url=None,
        max_body_size=BODY_BYTES,
        lifespan=lifespan,
    )
    pages.state.app = app
    for router in ROUTERS:
        pages.include_router(router)
    pages.mount("/static", Assets())
    for kind in HANDLED:
        pages.add_exception_handler(kind, _answer_error)
    return pages


async def _answer_error(request: Request | WebSocket, error: Exception) -> Any:
    answer = error_answer(request, error)
    if isinstance(request, WebSocket):
        return await answer(request.scope, request._receive, request._send)
    return answer
