"""How soon the app shows its first page, how soon the engine is ready, and what memory it takes.

    python benchmarks/start_up.py

Starts `videau serve` with empty data and cache folders, then again with the cache that this
filled. Each time it asks for the French first screen, waits for the engine, and plays a match
against the strongest level by following its hints. Processor time, which a busy machine does not
inflate, and memory are read from Linux's /proc.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx
from websockets.sync.client import connect

VIDEAU = [sys.executable, "-c", "from videau.cli import main; main()"]
ANSWERS = ("play", "take", "accept", "roll")


def usage(process):
    """The processor seconds used so far, and the megabytes resident."""
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    seconds = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
    return seconds, int(fields[21]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def play_a_match(client):
    form = {"level": 5, "kind": "match", "length": 3}
    api = "/api" + client.post("/matches", data=form).headers["location"]
    with connect(f"ws://{client.base_url.netloc.decode()}{api}/socket", proxy=None) as socket:
        while "rematch" not in (view := json.loads(socket.recv())["view"])["can"]:
            if verb := next((verb for verb in ANSWERS if verb in view["can"]), None):
                request = {"version": view["version"], "verb": verb}
                if verb == "play":
                    request["moves"] = client.post(f"{api}/hint", json=request).json()["moves"]
                client.post(f"{api}/actions", json=request).raise_for_status()


def measure(folder):
    environment = os.environ | {"VIDEAU_HOME": folder, "VIDEAU_CACHE": folder}
    command = [*VIDEAU, "serve", "--port", "0", "--no-browser"]
    start = time.perf_counter()
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as process:
        try:
            url = re.search(rb"http://\S+", process.stdout.readline())[0].decode()
            with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
                page = client.get("/", headers={"accept-language": "fr"}).raise_for_status()
                for path in re.findall(r'"(/static/[^"#]+)', page.text):
                    client.get(path).raise_for_status()
                first_page = time.perf_counter() - start, usage(process)[0]
                while not client.get("/api/engine").json()["done"]:
                    time.sleep(0.1)
                ready = time.perf_counter() - start, usage(process)[0]
                play_a_match(client)
            return *first_page, *ready, usage(process)[1]
        finally:
            process.terminate()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=3, help="later starts; the median is shown")
    runs = parser.parse_args().runs
    with tempfile.TemporaryDirectory() as folder:
        first = measure(folder)
        later = map(statistics.median, zip(*(measure(folder) for _ in range(runs)), strict=True))
    print("| Start | First page (processor) | Engine ready (processor) | Memory after a match |")
    print("|---|---|---|---|")
    row = "| {} | {:.1f} s ({:.1f} s) | {:.1f} s ({:.1f} s) | {:.0f} MB |"
    print(row.format("First ever", *first), row.format("Later", *later), sep="\n")


if __name__ == "__main__":
    main()
