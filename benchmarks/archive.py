"""Time and memory of an archive going out and coming back, and what others wait meanwhile.

python -m benchmarks.archive 200 2000
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import httpx

from benchmarks.server.process import Server
from videau.formats import write_match
from videau.records import LOCAL, DiceSource, Mode, Seat, StoredMatch
from videau.rules import Rules
from videau.store import Store

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))
from support import random_match

DIFFERENT = 100
"""Playing a match out takes longer than archiving it, so these are stored many times over."""


def fill(home, count, matches):
    with closing(Store.open(home)) as store:
        for number in range(count):
            match = matches[number % len(matches)]
            seats = Seat(f"Player {number}", LOCAL), Seat(level=3)
            seeds = {game: os.urandom(32) for game in range(1, len(match.games) + 1)}
            fields = {"match": match, "version": len(match.actions), "seeds": seeds}
            store.add(
                StoredMatch(
                    owner=LOCAL, seats=seats, mode=Mode.COMPUTER, dice=DiceSource.SEEDED, **fields
                )
            )


def command(home, *words):
    """Prints its counts, processor time and peak resident memory (Linux)."""
    # A child starts with its parent's peak, so the command reads its own as it exits.
    peak = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    program = f"import atexit, videau.cli; atexit.register(lambda: {peak}); videau.cli.main()"
    before = os.times()
    ended = subprocess.run(
        [sys.executable, "-c", program, *map(str, words), "--json"],
        env=os.environ | {"VIDEAU_HOME": str(home)},
        capture_output=True,
        check=True,
    )
    seconds = sum(os.times()[2:4]) - sum(before[2:4])
    counts, kilobytes = ended.stdout.splitlines()
    counted = {name: n for name, n in json.loads(counts).items() if n}
    print(f"  {words[0]}: {seconds:.1f} s, {int(kilobytes) / 1024:.1f} MB, {counted}", flush=True)


def waits(server, file, long_work):
    """A guest opens a page and imports one small file, once a second, while that goes on."""
    took = []
    with ThreadPoolExecutor(1) as thread:
        working = thread.submit(long_work)
        with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as guest:
            while not working.done():
                for method, path, body in (
                    ("GET", "/", None),
                    ("POST", "/api/import?name=a", file),
                ):
                    started = time.perf_counter()
                    guest.request(method, path, content=body).raise_for_status()
                    took.append(time.perf_counter() - started)
                time.sleep(1)
        working.result().raise_for_status()
    return f"median {statistics.median(took):.3f} s, longest {max(took):.3f} s, of {len(took)}"


def main(counts):
    matches = [random_match(Rules.match(1), seed) for seed in range(DIFFERENT)]
    print(f"{statistics.mean(len(match.actions) for match in matches):.0f} actions a match")
    small = write_match(matches[0], "mat").encode()
    for count in counts:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            archive = folder / "all.zip"
            fill(folder / "old", count, matches)
            print(f"{count} matches")
            command(folder / "old", "export", archive)
            print(f"  archive: {archive.stat().st_size / 2**20:.1f} MB")
            command(folder / "new", "import", archive)
            if count == counts[0]:
                served(folder / "served", archive, small)


def served(home, archive, small):
    with Server(home) as server, closing(server.owner()) as owner:
        server.wait_for_engine()
        works = {
            "import": lambda: owner.post("/api/import?name=a.zip", content=archive.read_bytes()),
            "export": lambda: owner.get("/export"),
        }
        for name, work in works.items():
            print(f"  a guest's wait during the {name}: {waits(server, small, work)}", flush=True)


if __name__ == "__main__":
    main([int(word) for word in sys.argv[1:]] or [200, 2000])
