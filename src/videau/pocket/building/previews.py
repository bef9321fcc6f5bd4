"""The screens that a first visit shows while the rest is fetched, as the app makes them."""

from __future__ import annotations

import asyncio
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import cast

from starlette.types import ASGIApp, Message

from videau.app.accounts import Account
from videau.app.root import App
from videau.app.table import Advisor, Tables
from videau.locale import LANGUAGES, translator
from videau.pages.screens import create_pages
from videau.pages.shared.context import Visit
from videau.records import LOCAL
from videau.store import Store

PREVIEWS = {"/": "home", "/rules": "rules"}


async def _page(pages: ASGIApp, path: str, language: str) -> bytes:
    visit = Visit(
        account=Account(LOCAL, session=""),
        language=translator(language),
        remember=lambda name, value: None,
        storage="kept",
    )
    scope = {"type": "http", "method": "GET", "path": path, "query_string": b"", "headers": []}
    sent, never = asyncio.Queue[Message](), asyncio.Queue[Message]()
    await pages(scope | {"visit": visit}, never.get, sent.put)
    assert (await sent.get())["status"] == 200, path
    page: bytes = (await sent.get())["body"]
    page = page.replace(b"<head>", b'<head><script src="../pocket/frame.js"></script>', 1)
    return page.replace(b'="/static/', b'="../static/')


def previews(scratch: Path) -> dict[str, bytes]:
    with TemporaryDirectory(dir=scratch) as home, closing(Store.open(Path(home))) as store:
        # These pages ask only whether the engine is still starting, which the shell says itself.
        pages = create_pages(App(Tables(store, cast(Advisor, SimpleNamespace(done=True)))))
        return {
            f"first/{name}.{language}.html": asyncio.run(_page(pages, path, language))
            for path, name in PREVIEWS.items()
            for language in LANGUAGES
        }
