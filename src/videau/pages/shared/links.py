"""Links to pass on to another device."""

from typing import NamedTuple

import segno
from fastapi import Request
from markupsafe import Markup
from typing_extensions import TypedDict

from videau.pages.shared.context import render, visit_of


class SharedLink(NamedTuple):
    """`code` is its QR code. It is `reachable` if other devices can open it."""

    url: str
    code: Markup
    reachable: bool


class SecretLinkView(TypedDict):
    html: str


def shared_link(request: Request, path: str) -> SharedLink:
    origin = visit_of(request).origin
    url = (origin or str(request.base_url).rstrip("/")) + path
    code = segno.make(url, error="m", micro=False).svg_inline(omitsize=True, light="#fff")
    return SharedLink(url, Markup(code), origin is not None)


def secret_link(request: Request, template: str, path: str) -> SecretLinkView:
    """Its key follows a `#`, so browsers never send it to a server's log or to a preview."""
    return {"html": bytes(render(request, template, link=shared_link(request, path)).body).decode()}
