"""A real server in a thread, and a real Chromium."""

import pytest
from app.table.stand_ins import PlainComputer, ScriptedDice, stored_match
from browser.player import Player
from browser.served import serving

from videau.server.identity import owner_cookie

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]


# Not for the session: while Playwright runs, this thread can start no other event loop.
@pytest.fixture(scope="package")
def browser(chromium_path):
    api = pytest.importorskip("playwright.sync_api")
    with api.sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=chromium_path, args=QUIET)
        yield chromium
        chromium.close()


@pytest.fixture
def computer():
    return PlainComputer()


@pytest.fixture
def site(tmp_path, open_store, computer):
    with open_store(tmp_path) as store, serving(store, computer, ScriptedDice()) as served:
        yield served


@pytest.fixture
def visit(browser, site):
    """Opens a page in a browser of its own. A script error or a blocked resource fails the test."""
    players = []

    def open_page(path="/", *, guest=False, url=site.url, **settings):
        players.append(Player(browser, url, **settings))
        if not guest:
            key = {"name": owner_cookie(site.settings), "value": site.settings.owner_key}
            players[-1].page.context.add_cookies([key | {"url": url}])
        players[-1].page.goto(path)
        return players[-1]

    yield open_page
    for player in players:
        player.page.context.close()
    assert [error for player in players for error in player.errors] == []


@pytest.fixture
def sit(site, visit):
    """Opens a match that has already seen some actions."""

    def open_match(*actions, rolls=(), match=None, **settings):
        site.dice.script += rolls
        record = stored_match(site.store, *actions, **match or {})
        player = visit(f"/matches/{record.id}", **settings)
        player.stored = lambda: site.store.load(record.id)
        player.settle()
        return player

    return open_match
