"""Links to pass on to another device."""

from __future__ import annotations

from typing import NamedTuple

import segno
from fastapi import Request
from markupsafe import Markup

from videau.pages.shared.context import Visit


class SharedLink(NamedTuple):
    """`code` is its QR code. It is `reachable` if other devices can open it."""

    url: str
    code: Markup
    reachable: bool


def shared_link(request: Request, visit: Visit, path: str) -> SharedLink:
    url = (visit.origin or str(request.base_url).rstrip("/")) + path
    code = segno.make(url, error="m", micro=False).svg_inline(omitsize=True, light="#fff")
    return SharedLink(url, Markup(code), visit.origin is not None)
