"""What only the site must do: live with no server, no network, two tabs and a full store."""

import json
import re

from browser.player import PORTRAIT
from browser.pocket import ON_THE_DEVICE, SUB_PATH
from support import random_match

from videau.app.exporting import Export
from videau.app.importing import Import
from videau.engine.signature import bench
from videau.formats import Format, Record, write_match
from videau.pocket.building.site import hash_of
from videau.records import LOCAL
from videau.rules import Rules

pytestmark = ON_THE_DEVICE
POSITION = "analysis?id=XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"


def at_a_table(player):
    """Two players with real dice, after White's first play."""
    player.page.goto("/new?opponent=friend")
    player.page.check("[name=real_dice]")
    player.press("Start the game")
    player.settle(0)
    for version, typed in enumerate(("3-1", "8/5 6/5"), 1):
        player.type(typed)
        player.settle(version)
    return player.page.url


def test_a_first_visit_shows_the_rules_at_once_and_asks_no_other_host(device, published):
    assert device.first_words == "Les règles du backgammon"
    assert device.other_hosts == []
    assert not [path for path in published.asked if not path.startswith(f"/{SUB_PATH}")]


def test_it_works_with_no_network(pocket_visit, published):
    published.is_down = True
    analyst = pocket_visit(f"/{POSITION}", size=PORTRAIT)
    analyst.sees("8/5 6/5", "#rows .best")
    analyst.press("Share")
    assert analyst.page.input_value("#link").startswith(published.url + POSITION)


def test_screens_change_with_no_restart_and_back_and_reload_work(pocket_visit, published):
    player = pocket_visit("/")
    page = player.page
    page.tab.evaluate("window.first = true")
    page.get_by_role("link", name="Read the rules").click()
    page.tab.wait_for_url(f"{published.url}rules")
    player.ready(page.locator("a[hreflang=fr]")).click()
    player.sees("Les règles", "h1")
    assert (page.tab.evaluate("window.first"), page.url) == (True, f"{published.url}rules")
    page.reload()
    player.sees("Les règles", "h1")
    page.get_by_role("link", name="Mes parties").click()
    player.sees("Mes parties", "h1")
    page.tab.evaluate("history.back()")
    page.tab.wait_for_url(f"{published.url}rules")


def test_play_by_link_says_that_it_needs_a_server(pocket_visit):
    player = pocket_visit("/")
    player.page.get_by_role("link", name="Invite a friend").click()
    player.sees("needs a Videau server", ".lead")
    assert not player.button("Get the link").is_visible()


def test_a_killed_tab_loses_nothing_that_was_shown_as_done(pocket_visit):
    player = pocket_visit("/")
    address = at_a_table(player)
    player.page.tab.close(run_before_unload=False)
    again = pocket_visit(address)
    again.settle(2)
    assert again.moves() == ["8/5 6/5"]


def test_a_second_tab_takes_over_and_one_that_did_not_hear_of_it_stores_nothing(pocket_visit):
    first = pocket_visit("/")
    address = at_a_table(first)
    second = pocket_visit(address)
    first.page.tab.wait_for_selector("#strip[data-says=elsewhere]")
    # As when the second is frozen in the background, and a third opens.
    second.page.tab.evaluate(
        """async (name) => {
          const opening = indexedDB.open(name);
          await new Promise((done) => (opening.onsuccess = done));
          const claim = opening.result.transaction("facts", "readwrite");
          claim.objectStore("facts").put("another", "holder");
          await new Promise((done) => (claim.oncomplete = done));
        }""",
        f"videau /{SUB_PATH}",
    )
    second.type("4-2")
    second.sees("could not store that")
    second.page.reload()
    second.settle(2)


def test_a_full_store_refuses_the_action_says_so_and_goes_on_once_there_is_room(pocket_visit):
    player = pocket_visit("/")
    at_a_table(player)
    (worker,) = player.page.tab.workers
    # As when the quota is reached: the first blocks go in, and then the transaction fails.
    worker.evaluate(
        """() => {
          self.put = IDBObjectStore.prototype.put;
          IDBObjectStore.prototype.put = function (value, key) {
            const error = new DOMException("", "QuotaExceededError");
            Object.defineProperty(this.transaction, "error", { value: error, configurable: true });
            put.call(this, value, key).onsuccess = () => key && this.transaction.abort();
          };
        }"""
    )
    player.type("4-2")
    player.sees("could not store that (QuotaExceededError)")
    player.settle(2)
    worker.evaluate("() => void (IDBObjectStore.prototype.put = put)")
    player.type("5-2")
    player.settle(3)
    player.page.reload()
    player.settle(3)


def test_an_archive_goes_from_the_phone_to_a_computer_and_back(pocket_visit, site):
    player = pocket_visit("/")
    at_a_table(player)
    player.page.goto("/")
    with player.page.expect_download() as download:
        player.page.locator(".recovery", has_text="may erase").get_by_role("link").click()
    with download.value.path().open("rb") as file:
        list(Import(site.store, LOCAL).steps("videau.zip", file))
    (summary,) = site.store.summaries(LOCAL)
    assert len(site.store.load(summary.id).match.actions) == 2

    archive = b"".join(Export(site.store, LOCAL, Format.JSON).chunks())
    player.page.goto("/matches")
    player.press("Delete all my data")
    player.answer("Delete everything")
    player.page.wait_for_selector("#stored li", state="detached")
    files = player.ready(player.page.locator("#files"))
    files.set_input_files({"name": "videau.zip", "mimeType": "", "buffer": archive})
    player.sees("Imported: 1.", "#imported")
    player.page.get_by_role("link", name="Resume").click()
    player.settle(2)


def test_a_rollout_shows_its_progress_holds_up_nothing_and_can_be_stopped(pocket_visit):
    analyst = pocket_visit(f"/{POSITION}")
    page = analyst.page
    analyst.sees("8/5 6/5", "#rows .best")
    page.click("#tools summary")
    page.select_option("#look-trials", "20736")
    page.click("#roll-out")
    page.wait_for_selector(".look progress[value^='0.']")
    assert page.evaluate("fetch('/matches').then((answer) => answer.status)") == 200
    page.click("[data-does=stop]")
    analyst.sees("Carry on", "#kept-looks")


def test_a_review_shows_how_far_it_has_come(pocket_visit):
    player = pocket_visit("/matches")
    text = write_match(Record(random_match(Rules.money(), 3), ("Ann", "Bob")), Format.JSON)
    files = player.ready(player.page.locator("#files"))
    files.set_input_files({"name": "a.json", "mimeType": "", "buffer": text.encode()})
    (worker,) = player.page.tab.workers
    at_once = (
        "from videau.pocket.inside import slices; slices._UNNOTICED = slices.SLICE_SECONDS = 0.01"
    )
    worker.evaluate("(code) => python.runPython(code)", at_once)
    player.page.locator("#stored a[href$=review]").click(no_wait_after=True)
    player.page.tab.wait_for_function("strip.dataset.says == 'thinking' && bar.value > 0")


def test_the_engine_gives_the_native_signature(pocket_visit):
    (worker,) = pocket_visit("/").page.tab.workers
    code = "from videau.engine.signature import bench; bench(8, 2, 0).signature"
    assert worker.evaluate("(code) => python.runPython(code)", code) == bench(8, 2, 0).signature


def test_a_first_visit_is_under_15_mb(built):
    assert sum(path.stat().st_size for path in built.rglob("*") if path.is_file()) < 15_000_000


def test_what_is_imported_late_is_there_too(pocket_visit):
    (worker,) = pocket_visit("/").page.tab.workers
    code = "import alembic.command, fsrs, genanki, striprtf.striprtf; 'whole'"
    assert worker.evaluate("(code) => python.runPython(code)", code) == "whole"


def test_an_old_browser_is_told(device, published):
    tab = device.new_page()
    tab.add_init_script("delete String.prototype.isWellFormed")
    tab.goto(published.url)
    assert "Safari 16.4" in tab.locator("#strip[data-says=old]").inner_text()
    tab.close()


# Last, since it leaves the device with another version.
def test_an_update_comes_whole_or_not_at_all_never_at_a_table_and_keeps_the_games(
    pocket_visit, published, built
):
    player = pocket_visit("/")
    address, tab = at_a_table(player), player.page.tab
    worker, shell = ((built / name).read_text() for name in ("service-worker.js", "index.html"))
    facts = json.loads(re.match(r"const SITE = (.*);", worker)[1])
    old = facts["version"]
    (listed,) = (file for file in facts["files"] if file["name"] == "index.html")
    shell = shell.replace(old, "next").encode()
    worker = worker.replace(old, "next").replace(listed["hash"], hash_of(shell))
    update = """async () => {
      const known = await navigator.serviceWorker.ready;
      await known.update();
      const coming = known.installing ?? known.waiting;
      while (coming?.state == "installing") await new Promise((done) => setTimeout(done, 50));
      return coming?.state ?? "redundant";
    }"""
    version = "JSON.parse(site.text).version"

    published.replaced["service-worker.js"] = worker.encode()  # Its shell is still the old one.
    assert tab.evaluate(update) == "redundant"
    published.replaced["index.html"] = shell
    assert tab.evaluate(update) == "installed"
    player.page.reload()
    assert tab.evaluate(version) == old

    player.page.goto("/")
    assert tab.evaluate(version) == "next"
    assert tab.evaluate("caches.keys()") == [f"{published.url} next"]
    player.page.goto(address)
    player.settle(2)
    assert player.moves() == ["8/5 6/5"]
