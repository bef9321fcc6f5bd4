"""A real server in a thread, and a real Chromium."""

import threading
from types import SimpleNamespace

import pytest
from browser.player import Player
from table.stand_ins import PlainComputer, ScriptedDice, stored_match

from videau.store import Store
from videau.table import Tables
from videau.web.app import create_app
from videau.web.server import Server, address, listen

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]


@pytest.fixture(scope="module")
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
def site(tmp_path, computer):
    store, dice, started = Store.open(tmp_path), ScriptedDice(), threading.Event()
    listener = listen("127.0.0.1", 0)
    url = address(*listener.getsockname())
    server = Server(create_app(Tables(store, computer, dice)), started.set)
    thread = threading.Thread(target=server.serve_on, args=[listener])
    thread.start()
    assert started.wait(30)
    yield SimpleNamespace(url=url, store=store, dice=dice)
    server.should_exit = True
    thread.join()
    store.close()


@pytest.fixture
def visit(browser, site):
    """Opens a page in a browser of its own. A script error or a blocked resource fails the test."""
    players = []

    def open_page(path="/", **settings):
        players.append(Player(browser, site.url, **settings))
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
