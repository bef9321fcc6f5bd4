"""The site's figures in Chromium: `python -m benchmarks.pocket`. It needs GNU Backgammon.

To slow the processor four times, the tab is let run for a quarter of the time. Chromium's own
throttling would reach the page, but not its worker.
"""

import gzip
import json
import os
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.engine import exams
from benchmarks.engine.players import GnuBackgammon

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from browser.pocket import SUB_PATH, PocketPlayer, hosting

AUTOPLAY = (Path(sys.path[-1]) / "browser" / "autoplay.js").read_text().strip().rstrip(";")
PLAYS = """
import time
from videau import Engine
from videau.formats import parse_id
some, engine = [parse_id(xgid) for xgid in {xgids}], Engine(threads=1)
started = time.perf_counter()
for each in some:
    engine.rank(each.position, each.dice, top=1)
time.perf_counter() - started
"""


def renderers():
    own = psutil.Process().children(recursive=True)
    return [each for each in own if "--type=renderer" in str(each.as_dict(["cmdline"]))]


@contextmanager
def slowed(times):
    done = threading.Event()

    def signal_all(processes, number):
        for process in processes:
            with suppress(OSError):
                os.kill(process.pid, number)

    def hold_back():
        while not done.is_set():
            with suppress(psutil.Error):
                processes = renderers()
                for _ in range(25):
                    signal_all(processes, signal.SIGSTOP)
                    time.sleep(0.002 * (times - 1))
                    signal_all(processes, signal.SIGCONT)
                    time.sleep(0.002)

    threading.Thread(target=hold_back).start()
    try:
        yield
    finally:
        done.set()


def seconds(action):
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def first_visit(device, host, folder):
    def size(paths, packed):
        names = {path.removeprefix(f"/{SUB_PATH}") or "index.html" for path in paths}
        files = [folder / name for name in names if (folder / name).is_file()]
        return sum(len(packed(file.read_bytes())) for file in files)

    tab = device.new_page()
    started = time.perf_counter()
    tab.goto(host.url)
    tab.wait_for_function("videau.isReady", timeout=0)
    print(f"First start, until it is ready: {time.perf_counter() - started:.1f} s")
    first = host.asked[: host.asked.index(f"/{SUB_PATH}service-worker.js")]
    rules = [*first, "first/rules.en.html", "static/rules/rules.css", "static/rules/print.js"]
    for label, paths in (("First screen and the rules", rules), ("First visit", host.asked)):
        plain, packed = size(paths, bytes) / 1000, size(paths, gzip.compress) / 1000
        print(f"{label}: {plain:.0f} kB, or {packed:.0f} kB from a host that compresses")
    tab.close()


def later_visits(player):
    page = player.page
    page.goto("/new?opponent=friend")
    player.press("Start the game")
    player.settle()
    table = page.url

    def resume():
        page.tab.goto(table)
        ready = ".movable, #main-action[aria-disabled=false]"
        page.tab.frame_locator("#screen").locator(ready).first.wait_for()
        page.tab.wait_for_function("videau.isReady")

    times = []
    for _ in range(3):
        page.tab.goto("about:blank")
        times.append(seconds(resume))
    print(f"Later visit, until a move can be made: {statistics.median(times):.1f} s")
    change = """(path) => new Promise((done) => {
      const started = performance.now();
      document.querySelector("iframe").onload = () => done(performance.now() - started);
      videau.go(path);
    })"""
    times = [page.tab.evaluate(change, path) for path in ("/", "/learn", "/matches", "/new") * 3]
    print(f"Changing screen: {statistics.median(times):.0f} ms")


def in_python(player, code):
    return player.page.tab.workers[-1].evaluate("(code) => python.runPython(code)", code)


def play_time(player, every):
    xgids = [each.xgid for each in exams.read("checker").every(every).situations]
    return in_python(player, PLAYS.format(xgids=json.dumps(xgids))) / len(xgids)


def engine(player):
    signature = "from videau.engine.signature import bench; bench(8, 2, 0).signature"
    print("Signature:", in_python(player, signature))
    ours, some = play_time(player, 10), exams.read("checker").every(10).situations
    theirs = GnuBackgammon().plays(some, 2, True)[1] / len(some)
    each = f"{1000 * ours:.1f} ms, against {1000 * theirs:.1f} ms"
    print(f"Depth-2 cubeful play: {each} for GNU Backgammon ({theirs / ours:.2f} ×)")


def memory(player):
    page = player.page
    page.goto("/new?opponent=computer")
    page.check("[name=kind][value=match]")
    page.select_option("[name=length]", "1")
    player.press("Start the game")
    player.settle()
    page.wait_for_function(AUTOPLAY, polling=30, timeout=0)
    page.get_by_role("link", name="See the review").click()
    page.wait_for_url("**/review*", timeout=0)
    largest = max(process.memory_full_info().uss for process in renderers())
    print(f"Memory of the tab after a match and its review: {largest / 1e6:.0f} MB")


def main():
    program = shutil.which("chromium-headless-shell")
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch, "host", SUB_PATH)
        subprocess.run([sys.executable, "-m", "videau", "site", folder], check=True)
        device = playwright.chromium.launch_persistent_context(
            Path(scratch, "device"), executable_path=program, args=["--disable-gpu"]
        )
        device.set_default_timeout(300_000)
        with hosting(Path(scratch, "host")) as host:
            first_visit(device, host, folder)
            player = PocketPlayer(device, host.url)
            later_visits(player)
            engine(player)
            player.page.tab.close()
            memory(player := PocketPlayer(device, host.url))
            print("Four times slower:")
            with slowed(4):
                later_visits(player)
                print(f"Depth-2 cubeful play: {1000 * play_time(player, 40):.0f} ms")
        device.close()


if __name__ == "__main__":
    main()
