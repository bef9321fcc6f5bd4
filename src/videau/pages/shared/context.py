"""What every route needs to know of a request: who asks, in which language, at which table."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Annotated, Any, Literal

import jinja2
from fastapi import Depends, Query, Request
from fastapi.responses import HTMLResponse
from starlette.requests import HTTPConnection

from videau.app.accounts import Account
from videau.app.allowance import UNLIMITED, Allowance
from videau.app.root import App
from videau.app.table import Table
from videau.locale import LANGUAGES, Translator, translator
from videau.pages.shared.terms import term_views
from videau.pages.shared.words import script_words

Remembered = Literal["owner", "guest", "language"]


@dataclass(kw_only=True, slots=True)
class Visit:
    """Whatever serves the pages puts one in each request's scope, under "visit".

    `remember` has the browser keep a token or a language for its next requests; "" forgets it.
    `known` says that it has kept its token. `origin` is where other people reach the pages.
    `storage` says how a browser that has no server holds the history.
    """

    account: Account
    language: Translator
    remember: Callable[[Remembered, str], None]
    theme: str | None = None
    allowance: Allowance = UNLIMITED
    known: bool = True
    origin: str | None = None
    storage: Literal["kept", "evictable", "unsaved"] | None = None


def visit_of(connection: HTTPConnection) -> Visit:
    visit: Visit = connection.scope["visit"]
    return visit


# Each is a coroutine because FastAPI would give a plain function a thread.
async def _visit(connection: HTTPConnection) -> Visit:
    return visit_of(connection)


async def _language(connection: HTTPConnection) -> Translator:
    return visit_of(connection).language


async def _visitor(connection: HTTPConnection) -> str:
    return visit_of(connection).account.visitor


async def _allowance(connection: HTTPConnection) -> Allowance:
    return visit_of(connection).allowance


async def _app(connection: HTTPConnection) -> App:
    app: App = connection.app.state.app
    return app


Language = Annotated[Translator, Depends(_language)]
ThisVisit = Annotated[Visit, Depends(_visit)]
Visitor = Annotated[str, Depends(_visitor)]
ThisAllowance = Annotated[Allowance, Depends(_allowance)]
TheApp = Annotated[App, Depends(_app)]


async def _table(match_id: str, app: TheApp, visitor: Visitor) -> Table:
    return await app.tables.get(match_id, visitor)


ThisTable = Annotated[Table, Depends(_table)]

Ordinal = Annotated[int, Query(ge=1, le=10**6)]
"""The number of a page or a game, in an address."""


@cache
def templates(language: str) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("videau", "pages"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    _ = translator(language)
    environment.globals.update(_=_, language=language, languages=LANGUAGES, words=script_words(_))
    environment.globals.update(glossary_terms=term_views(_))
    return environment


def render(request: HTTPConnection, name: str, /, status: int = 200, **values: Any) -> HTMLResponse:
    visit = visit_of(request)
    here = request.url.path + f"?{request.url.query}" * bool(request.url.query)
    values |= {
        "theme": visit.theme,
        "storage": visit.storage,
        "here": here if request.scope["method"] == "GET" else "/",
        "account": visit.account,
        "advisor": request.app.state.app.tables.advisor,
    }
    template = templates(visit.language.language).get_template(name)
    return HTMLResponse(template.render(values), status)


async def _render(request: Request) -> Callable[..., HTMLResponse]:
    return partial(render, request)


Render = Annotated[Callable[..., HTMLResponse], Depends(_render)]
