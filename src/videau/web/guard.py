"""Keeps other web sites out of an app that has no password.

A page elsewhere can make the browser send requests to loopback, or point its own name at it. The
first shows in `Origin` and the second in `Host`.
"""

from __future__ import annotations

from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from videau.locale import N_, negotiate, translator

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    # Scripts change with the package while their addresses do not.
    "Cache-Control": "no-cache",
}


def is_loopback(name: str) -> bool:
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"


class Guard:
    """`host` is the name or address on which the server listens."""

    def __init__(self, app: ASGIApp, host: str) -> None:
        self._app = app
        self._host = host.lower()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        headers = Headers(scope=scope)
        refusal = self._refusal(headers, reads_only=scope.get("method") in ("GET", "HEAD"))
        if refusal and scope["type"] == "websocket":
            return await send({"type": "websocket.close", "code": 1008})

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        app = self._app
        if refusal:
            _ = translator(negotiate(headers.get("accept-language")))
            app = PlainTextResponse(_(refusal), 403)
        return await app(scope, receive, send_with_headers)

    def _refusal(self, headers: Headers, *, reads_only: bool) -> str | None:
        host = headers.get("host", "").lower()
        if not self._answers_to(host):
            return N_("Videau does not answer to this name. Use the address that it printed.")
        origin = headers.get("origin")
        if reads_only or origin is None or origin.lower() in (f"http://{host}", f"https://{host}"):
            return None
        return N_("Videau refuses requests that come from another site.")

    def _answers_to(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
            if is_loopback(name) or name == self._host:
                return True
            # Open to the network, it is reached by address, which no other site can lay claim to.
            ip_address(name)
        except ValueError:
            return False
        return not is_loopback(self._host)
