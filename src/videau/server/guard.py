"""The door: keeps other web sites out, tells who is asking, and turns away whoever asks too often.

A page elsewhere can make the browser send requests to this server, or point its own name at it.
The first shows in `Origin` and the second in `Host`.
"""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.status import WS_1008_POLICY_VIOLATION, WS_1013_TRY_AGAIN_LATER
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from videau.app.accounts import Account, Accounts
from videau.app.allowance import QuotaError
from videau.locale import LANGUAGES, N_, negotiate, translator
from videau.pages.shared.context import Remembered, Visit, visit_of
from videau.pages.shared.errors import error_answer
from videau.records import NOBODY
from videau.server.identity import (
    LANGUAGE_COOKIE,
    THEME_COOKIE,
    client_address,
    cookie_header,
    identify,
)
from videau.server.limits import MeteredAllowance, Meters
from videau.server.site import Site, is_loopback
from videau.store import StoreError

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Referrer-Policy": "same-origin",
}
_FOR_ALL = ("/static/", "/health")


class Guard:
    def __init__(self, app: ASGIApp, site: Site, accounts: Accounts, meters: Meters) -> None:
        self._app, self._site, self._accounts, self._meters = app, site, accounts, meters
        self._names = {site.host.lower(), urlsplit(site.origin or "").hostname}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        connection, app = HTTPConnection(scope), self._app
        # Scripts change with the package while their addresses do not.
        added = HEADERS | {"Cache-Control": "no-cache"}
        scope["visit"] = visit = self._stranger(connection, added)
        if refusal := self._refusal(connection):
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close", "code": WS_1008_POLICY_VIOLATION})
            _ = translator(negotiate(connection.headers.get("accept-language")))
            app = PlainTextResponse(_(refusal), 403)
        elif "\0" in scope["path"]:  # No page has one, and PostgreSQL cannot be asked about it.
            app = error_answer(connection, HTTPException(404))
        elif not scope["path"].startswith(_FOR_ALL):
            added["Cache-Control"] = "no-store"
            endings = self._accounts.endings
            try:
                await self._admit(connection, visit)
            except (QuotaError, StoreError) as error:
                app = error_answer(connection, error)
            else:
                if scope["type"] == "websocket" and visit.known:
                    receive = self._while_signed_in(connection, endings, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in added.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        is_http = scope["type"] == "http"
        return await app(scope, receive, send_with_headers if is_http else send)

    def _stranger(self, connection: HTTPConnection, added: dict[str, str]) -> Visit:
        """The switch on the page wins, then `--lang`, then the browser's own language."""
        site, cookies = self._site, connection.cookies

        def remember(what: Remembered, value: str) -> None:
            added["Set-Cookie"] = cookie_header(connection, site, what, value)

        chosen, theme = cookies.get(LANGUAGE_COOKIE), cookies.get(THEME_COOKIE)
        chosen = chosen if chosen in LANGUAGES else site.language
        return Visit(
            account=Account(NOBODY, ""),
            language=translator(chosen or negotiate(connection.headers.get("accept-language"))),
            remember=remember,
            theme=theme if theme in ("light", "dark") else None,
            origin=site.origin,
        )

    async def _admit(self, connection: HTTPConnection, visit: Visit) -> None:
        """Note who asks, and count the request."""
        found = await identify(connection, self._site, self._accounts)
        visit.account, token = found or self._accounts.newcomer()
        visit.known = found is not None
        visit.allowance = MeteredAllowance(self._meters, visit.account, client_address(connection))
        visit.allowance.count_message()
        # Sent with each page, the cookie lasts for as long as its browser comes back. A script's
        # request may be answered long after, and must not bring back a cookie since replaced.
        is_page = not connection.scope["path"].startswith("/api/")
        if is_page or token not in connection.cookies.values():
            visit.remember("owner" if visit.account.is_owner else "guest", token)

    def _while_signed_in(
        self, connection: HTTPConnection, endings: int, receive: Receive, send: Send
    ) -> Receive:
        """A socket outlasts its session by one message at most, which is not obeyed."""

        async def checked() -> Message:
            nonlocal endings
            message = await receive()
            if message["type"] != "websocket.receive" or endings == self._accounts.endings:
                return message
            endings = self._accounts.endings
            with suppress(StoreError):
                now = await identify(connection, self._site, self._accounts)
                if now and now[0].visitor == visit_of(connection).account.visitor:
                    return message
            await send({"type": "websocket.close", "code": WS_1013_TRY_AGAIN_LATER})
            return {"type": "websocket.disconnect", "code": WS_1013_TRY_AGAIN_LATER}

        return checked

    def _refusal(self, connection: HTTPConnection) -> str | None:
        host = connection.headers.get("host", "").lower()
        if not self._answers_to(host):
            return N_(
                "Videau does not answer to this name. Use the address that it printed, "
                "or start it with --url and this address."
            )
        origin = connection.headers.get("origin")
        if connection.scope.get("method") in ("GET", "HEAD") or origin is None:
            return None
        if origin.lower() in (f"http://{host}", f"https://{host}", self._site.origin):
            return None
        return N_("Videau refuses requests that come from another site.")

    def _answers_to(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
            if is_loopback(name) or name in self._names:
                return True
            # Open to the network, it is reached by address, which no other site can lay claim to.
            ip_address(name)
        except ValueError:
            return False
        return not is_loopback(self._site.host)
