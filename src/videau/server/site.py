"""How one server is set up: where it is reached, whose it is, and what it allows its guests."""

import re
from dataclasses import dataclass, field
from ipaddress import ip_address
from urllib.parse import urlsplit

from videau.app.accounts import new_token
from videau.locale import N_
from videau.rules import VideauError
from videau.rules.errors import excerpt
from videau.server.limits import Limits

_USUAL_PORTS = {"http": 80, "https": 443}


def is_loopback(name: str) -> bool:
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"


def origin_of(url: str) -> str:
    """A public address as browsers write it in `Origin`. Raises `VideauError` for anything more."""
    try:
        parts = urlsplit(url.strip().lower())
        name = (parts.hostname or "").encode("idna").decode()
        bare = not (parts.path.strip("/") or parts.query or parts.fragment or parts.username)
        if parts.scheme in _USUAL_PORTS and re.fullmatch(r"[\w.:-]+", name) and bare:
            port = "" if parts.port in (None, _USUAL_PORTS[parts.scheme]) else f":{parts.port}"
            return f"{parts.scheme}://{f'[{name}]' if ':' in name else name}{port}"
    except ValueError:
        pass
    raise VideauError(
        N_("“{text}” is not the address of a whole site, such as https://club.example."),
        text=excerpt(url),
    )


@dataclass(frozen=True, kw_only=True)
class Site:
    """`host` is where it listens, and `language` overrides the browser's.

    `origin` is where other people reach it, by proxy or on the local network; None if they cannot.
    """

    host: str = "127.0.0.1"
    origin: str | None = None
    language: str | None = None
    owner_key: str = field(default_factory=new_token, repr=False)
    limits: Limits = field(default_factory=Limits)
