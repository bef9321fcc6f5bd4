"""Who is asking. A browser is known by a random cookie, of which only the hash is ever stored.

The owner is known by a key too, never by address: behind a proxy, every guest comes from loopback.
"""

from __future__ import annotations

import re
import secrets
from contextlib import suppress
from hmac import compare_digest
from ipaddress import ip_address, ip_network
from pathlib import Path

from starlette.requests import HTTPConnection

from videau.store import LOCAL
from videau.table.seats import hashed
from videau.web.limits import Caller
from videau.web.site import Site

KEY_FILE = "owner.key"
GUEST_COOKIE = "videau_visitor"

_TOKEN = re.compile(r"[\w-]{43}", re.ASCII)
_LONGEST_LIFE = 400 * 24 * 3600  # that browsers allow


def new_token() -> str:
    return secrets.token_urlsafe(32)


def owner_key(folder: Path) -> str:
    """The key kept in the data folder, which is made if it is missing or spoilt."""
    path = folder / KEY_FILE
    with suppress(FileNotFoundError):
        if _TOKEN.fullmatch(key := path.read_text("utf-8-sig", "replace").strip()):
            return key
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.touch(0o600)
    path.write_text(f"{new_token()}\n")
    return path.read_text().strip()  # A server that started at the same moment may have won.


def owner_cookie(site: Site) -> str:
    """Ports share their cookies, so each data folder needs a name of its own."""
    return f"videau_owner_{hashed(site.owner_key)[:6]}"


def is_owner_key(site: Site, text: str) -> bool:
    return compare_digest(hashed(text), hashed(site.owner_key))


def cookie_header(connection: HTTPConnection, site: Site, name: str, token: str) -> str:
    direct = connection.url.hostname in ("127.0.0.1", "localhost", "::1")
    by_tls = (site.origin or "").startswith("https") and not direct
    secure = "; Secure" * (by_tls or connection.url.scheme == "https")
    return f"{name}={token}; Max-Age={_LONGEST_LIFE}; Path=/; HttpOnly; SameSite=Lax{secure}"


def identify(connection: HTTPConnection, site: Site) -> tuple[Caller, str, str]:
    """The caller, with the name and value of the cookie by which they are to be known."""
    address, name = _address(connection), owner_cookie(site)
    if is_owner_key(site, connection.cookies.get(name, "")):
        return Caller(LOCAL, address, known=True, is_owner=True), name, site.owner_key
    token = connection.cookies.get(GUEST_COOKIE, "")
    known = bool(_TOKEN.fullmatch(token))
    token = token if known else new_token()
    return Caller(hashed(token), address, known, is_owner=False), GUEST_COOKIE, token


def _address(connection: HTTPConnection) -> str | None:
    """Loopback may be a proxy that does not say for whom it asks. In IPv6 a home has a /64."""
    try:
        address = ip_address(connection.client.host if connection.client else "")
    except ValueError:
        return None
    address = getattr(address, "ipv4_mapped", None) or address
    if address.is_loopback:
        return None
    return str(ip_network((int(address), 64), strict=False) if address.version == 6 else address)
