"""Browsers that call one app in this process, each with its own cookies. No socket is opened."""

from fastapi.testclient import TestClient

from videau.app.root import App
from videau.app.table.seats import hashed
from videau.server.assembly import create_app
from videau.server.identity import GUEST_COOKIE

HERE = "http://127.0.0.1:2415"


class Visitors:
    def __init__(self, tables, site):
        self._site, self._app = site, create_app(App(tables), site)
        self._first = TestClient(self._app)

    def __enter__(self):
        self._first.__enter__()
        return self

    def __exit__(self, *error):
        self._first.__exit__(*error)

    def stranger(self, address="127.0.0.1"):
        """One who has no cookie yet."""
        client = TestClient(self._app, base_url=HERE, client=(address, 50_000))
        client.portal = self._first.portal  # All share the app's event loop.
        return client

    def guest(self, address="127.0.0.1"):
        client = self.stranger(address)
        client.get("/api/engine")
        return client

    def owner(self):
        client = self.stranger()
        client.post("/owner", data={"key": self._site.owner_key}, follow_redirects=False)
        return client


def id_of(guest):
    return hashed(guest.cookies[GUEST_COOKIE])


def socket_of(client, match_id, **options):
    address = f"{HERE.replace('http', 'ws')}/api/matches/{match_id}/socket"
    return client.websocket_connect(address, **options)
