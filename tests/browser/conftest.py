"""A real server in a thread, and a real Chromium."""

import subprocess
import sys

import pytest
from app.table.stand_ins import PlainComputer, ScriptedDice, stored_match
from browser.player import Player
from browser.pocket import FIRST_START, ON_THE_DEVICE, SUB_PATH, PocketPlayer, hosting
from browser.served import serving

from videau.server.identity import owner_cookie

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]


# Not for the session: while Playwright runs, this thread can start no other event loop.
@pytest.fixture(scope="package")
def playwright():
    with pytest.importorskip("playwright.sync_api").sync_playwright() as started:
        yield started


@pytest.fixture(scope="package")
def browser(playwright, chromium_path):
    chromium = playwright.chromium.launch(executable_path=chromium_path, args=QUIET)
    yield chromium
    chromium.close()


def pytest_generate_tests(metafunc):
    """A journey is made on the server, and on the site."""
    if metafunc.definition.get_closest_marker("journey"):
        ways = ["server", pytest.param("pocket", marks=ON_THE_DEVICE)]
        metafunc.parametrize("visit", ways, indirect=True)


@pytest.fixture
def visit(request):
    return request.getfixturevalue(f"{getattr(request, 'param', 'server')}_visit")


@pytest.fixture(scope="package")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / SUB_PATH
    subprocess.run([sys.executable, "-m", "videau", "site", folder], check=True)
    return folder


@pytest.fixture(scope="package")
def published(built):
    with hosting(built.parents[1]) as host:
        yield host


@pytest.fixture(scope="package")
def device(playwright, chromium_path, published, tmp_path_factory):
    """A browser that has made its first visit, in French, and read the rules meanwhile."""
    profile = tmp_path_factory.mktemp("device")
    settings = {"has_touch": True, "reduced_motion": "reduce", "locale": "fr-FR", "args": QUIET}
    device = playwright.chromium.launch_persistent_context(
        profile, executable_path=chromium_path, **settings
    )
    device.set_default_timeout(40_000)
    device.other_hosts, here = [], published.url.removesuffix(SUB_PATH)
    device.on("request", lambda ask: here in ask.url or device.other_hosts.append(ask.url))
    tab = device.new_page()
    tab.goto(published.url)
    tab.get_by_role("button", name="Lire les règles").click()
    tab.wait_for_url(f"{published.url}rules")
    device.first_words = tab.frame_locator("#screen").locator("h1").inner_text()
    assert not tab.evaluate("videau.isReady")
    tab.wait_for_function("videau.isReady", timeout=FIRST_START)
    tab.close()
    yield device
    device.close()


@pytest.fixture
def pocket_visit(device, published):
    """Opens a tab of the site. The device has no games at first."""
    players = []

    def open_tab(path="/", **settings):
        players.append(PocketPlayer(device, published.url, **settings))
        players[-1].page.goto(path)
        return players[-1]

    yield open_tab
    published.is_down = False
    for player in players:
        player.page.tab.close()
    tab, origin = device.new_page(), published.url.removesuffix(f"/{SUB_PATH}")
    stores = {"origin": origin, "storageTypes": "indexeddb,local_storage,cookies"}
    device.new_cdp_session(tab).send("Storage.clearDataForOrigin", stores)
    tab.close()
    assert [error for player in players for error in player.errors] == []


@pytest.fixture
def computer():
    return PlainComputer()


@pytest.fixture
def site(tmp_path, open_store, computer):
    with open_store(tmp_path) as store, serving(store, computer, ScriptedDice()) as served:
        yield served


@pytest.fixture
def server_visit(browser, site):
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
