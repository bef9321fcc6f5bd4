"""What every route needs to know of a request: who asks, in which language, at which table."""

from __future__ import annotations

from functools import cache
from typing import Annotated, Any

import jinja2
from fastapi import Depends, Request
from fastapi.responses import HTMLResponse
from starlette.requests import HTTPConnection

from videau.app.root import App
from videau.app.table import Table, Tables
from videau.locale import LANGUAGES, Translator, negotiate, translator
from videau.pages.shared.words import script_words
from videau.server.limits import Caller
from videau.server.site import Site

LANGUAGE_COOKIE = "videau_language"
THEME_COOKIE = "videau_theme"


def language_of(connection: HTTPConnection) -> Translator:
    """The switch on the page wins, then `--lang`, then the browser's own language."""
    chosen = connection.cookies.get(LANGUAGE_COOKIE)
    if chosen not in LANGUAGES:
        chosen = connection.app.state.site.language
    return translator(chosen or negotiate(connection.headers.get("accept-language")))


# Each is a coroutine because FastAPI would give a plain function a thread.
async def _language(connection: HTTPConnection) -> Translator:
    return language_of(connection)


async def _caller(connection: HTTPConnection) -> Caller:
    caller: Caller = connection.scope["caller"]
    return caller


async def _visitor(connection: HTTPConnection) -> str:
    return (await _caller(connection)).visitor


async def _site(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


async def _app(connection: HTTPConnection) -> App:
    app: App = connection.app.state.app
    return app


async def _tables(connection: HTTPConnection) -> Tables:
    tables: Tables = connection.app.state.tables
    return tables


Language = Annotated[Translator, Depends(_language)]
ThisCaller = Annotated[Caller, Depends(_caller)]
Visitor = Annotated[str, Depends(_visitor)]
ThisSite = Annotated[Site, Depends(_site)]
TheApp = Annotated[App, Depends(_app)]
AllTables = Annotated[Tables, Depends(_tables)]


async def _table(match_id: str, tables: AllTables, visitor: Visitor) -> Table:
    return await tables.get(match_id, visitor)


ThisTable = Annotated[Table, Depends(_table)]


@cache
def _templates(language: str) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("videau", "pages"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    _ = translator(language)
    environment.globals.update(_=_, language=language, languages=LANGUAGES, words=script_words(_))
    return environment


class Page:
    """Renders a template for this request."""

    def __init__(self, request: HTTPConnection, _: Translator) -> None:
        self._request = request
        self._template = _templates(_.language).get_template

    def __call__(self, name: str, /, status: int = 200, **values: Any) -> HTMLResponse:
        request = self._request
        theme = request.cookies.get(THEME_COOKIE)
        here = request.url.path + f"?{request.url.query}" * bool(request.url.query)
        text = self._template(name).render(
            theme=theme if theme in ("light", "dark") else None,
            here=here if request.scope["method"] == "GET" else "/",
            account=request.scope.get("account"),
            advisor=request.app.state.tables.advisor,
            **values,
        )
        return HTMLResponse(text, status)


async def _page(request: Request, _: Language) -> Page:
    return Page(request, _)


Render = Annotated[Page, Depends(_page)]
