"""Who is asking. A browser is known by a random cookie, of which only the hash is ever stored.

The owner gets theirs with a key, never by address: behind a proxy, every guest comes from loopback.
"""

import re
from contextlib import suppress
from ipaddress import ip_address, ip_network
from pathlib import Path

from starlette.requests import HTTPConnection

from videau.app.accounts import Account, Accounts, new_token
from videau.app.table.seats import hashed
from videau.pages.shared.context import Remembered
from videau.server.site import Site

KEY_FILE = "owner.key"
GUEST_COOKIE = "videau_visitor"
LANGUAGE_COOKIE = "videau_language"
THEME_COOKIE = "videau_theme"

_TOKEN = re.compile(r"[\w-]{43}", re.ASCII)
_YEAR = 365 * 24 * 3600
_LONGEST_LIFE = 400 * 24 * 3600  # that browsers allow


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


def cookie_header(connection: HTTPConnection, site: Site, what: Remembered, value: str) -> str:
    """An empty value removes the cookie."""
    direct = connection.url.hostname in ("127.0.0.1", "localhost", "::1")
    by_tls = (site.origin or "").startswith("https") and not direct
    secure = "; Secure" * (by_tls or connection.url.scheme == "https")
    life = _YEAR if what == "language" else _LONGEST_LIFE if value else 0
    name = {"owner": owner_cookie(site), "guest": GUEST_COOKIE, "language": LANGUAGE_COOKIE}[what]
    return f"{name}={value}; Max-Age={life}; Path=/; HttpOnly; SameSite=Lax{secure}"


async def identify(
    connection: HTTPConnection, site: Site, accounts: Accounts
) -> tuple[Account, str] | None:
    """Who asks, if their browser is known, and the token that it is to keep.

    Raises `StoreError` if the database cannot say.
    """
    for name, find in ((owner_cookie(site), accounts.owner), (GUEST_COOKIE, accounts.guest)):
        token = connection.cookies.get(name, "")
        if _TOKEN.fullmatch(token) and (account := await find(token)):
            # In the first release the cookie was the key. A socket's answer could set no other.
            is_key = account.is_owner and accounts.is_owner_key(token)
            if is_key and connection.scope["type"] == "http":
                token = await accounts.new_owner_token()
                account = await find(token) or account
            return account, token
    return None


def client_address(connection: HTTPConnection) -> str | None:
    """Loopback may be a proxy that does not say for whom it asks. In IPv6 a home has a /64."""
    try:
        address = ip_address(connection.client.host if connection.client else "")
    except ValueError:
        return None
    address = getattr(address, "ipv4_mapped", None) or address
    if address.is_loopback:
        return None
    return str(ip_network((int(address), 64), strict=False) if address.version == 6 else address)
