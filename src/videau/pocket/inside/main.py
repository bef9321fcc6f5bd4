"""The app as the browser's worker runs it.

`prepare` is slow, and the same every time: the worker keeps a picture of Python's memory as it
leaves it, and later starts from there. So it must hold on to nothing of the browser's.
"""

from __future__ import annotations

import gc
import json
import random
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import unquote

from starlette.types import Message

from videau.app import work
from videau.app.allowance import UNLIMITED
from videau.app.root import App
from videau.app.table import Advisor, Tables
from videau.coach.lessons import courses
from videau.engine.engine import default_engine
from videau.locale import LANGUAGES, N_, translator
from videau.pages.screens import create_pages
from videau.pages.shared.context import Visit, templates
from videau.pocket.inside import kernel
from videau.store import Store, StoreError

_NOT_STORED = N_(
    "This browser could not store that ({cause}), so nothing was changed. "
    "Free some space, and download your archive in My games."
)
_pages = create_pages(None)


def prepare(call: kernel.Call, progress: Callable[[float], object]) -> None:
    kernel.host.call = call
    kernel.stand_in()
    default_engine().warm_up()  # Its scratch space, mostly blank, is then the only one.
    kernel.host.call = None
    progress(0.8)
    for module in ("videau.pocket.inside.slices", "anyio._backends._asyncio", "ftfy"):
        import_module(module)
    with TemporaryDirectory() as folder:  # What is done once is then done for good.
        Store.open(Path(folder)).close()
    _pages.openapi()
    courses()
    for language in LANGUAGES:
        translator(language).percent(0)
        environment = templates(language)
        for name in environment.list_templates(["html"]):
            environment.get_template(name)
    gc.collect()
    gc.freeze()


class Pocket:
    """`host` is the worker's: the kernel's `call`, the disk's `settle`, and `tell` for progress."""

    def __init__(self, host: Any, folder: str) -> None:
        from videau.pocket.inside.slices import Slices

        random.seed()
        kernel.host.call = host.call
        self._host, self.slices = host, Slices(self._settle, host.tell)
        work.use(self.slices)
        self._store, advisor = Store.open(Path(folder)), Advisor()
        advisor.start()
        self._app = _pages.state.app = App(Tables(self._store, advisor))
        self._is_new = True

    async def _settle(self) -> None:
        if self._host.changed() and (cause := await self._host.settle()):
            self._store.close()  # Its connections remember pages that are no more.
            raise StoreError(_NOT_STORED, cause=cause)

    async def answer(self, asked: str, receive: Any, send: Any) -> None:
        """One request or one socket, as ASGI has it. `send` takes JSON, and a body beside it."""
        if self._is_new:  # Reviews that the last visit left undone go on.
            self._is_new = False
            await self._app.reviews.backlog.resume(lambda visitor: UNLIMITED)
        request = json.loads(asked)
        path, _, query = request["address"].partition("?")
        visit = Visit(
            account=await self._app.accounts.without_server(),
            language=translator(request["language"]),
            remember=lambda name, value: send(json.dumps({"type": name, "value": value})),
            theme=request["theme"],
            storage=request["storage"],
        )
        scope = {
            "type": request["type"],
            "asgi": {"spec_version": "2.4"},
            "method": request.get("method"),
            "path": unquote(path),
            "query_string": query.encode(),
            "headers": [(name.encode(), value.encode()) for name, value in request["headers"]],
            "visit": visit,
        }

        async def received() -> Message:
            message: dict[str, Any] = (await receive()).to_py()
            return message | {"body": bytes(message.get("body", b""))}

        async def sent(message: Message) -> None:
            body = message.pop("body", None)
            send(json.dumps(message, default=bytes.decode), body)

        await _pages(scope, received, sent)
