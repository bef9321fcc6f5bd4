"""The server under load and when things fail, on loopback, with each database.

python -m benchmarks.server load --matches 500 1000 2000
python -m benchmarks.server kills pair
python -m benchmarks.server waits --databases sqlite
python -m benchmarks.server disk --small-disk FOLDER
"""

import argparse
import asyncio
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from benchmarks.server import failures, load, postgres, waits
from benchmarks.server.process import Server
from videau.server.listening import tune_process

KINDS = ("sqlite", "postgresql")
LARGEST_SMALL_DISK = 500e6


@contextmanager
def fresh_server(kind: str, parent: Path | None = None) -> Iterator[Server]:
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=parent)))
        cluster = stack.enter_context(postgres.running(parent)) if kind == "postgresql" else None
        yield stack.enter_context(Server(home, cluster and cluster.new_database()))


def report(title: str, found: Counter[str]) -> None:
    print(f"{title}:", ", ".join(f"{count} {name}" for name, count in found.items()), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("parts", nargs="+", choices=["load", "kills", "pair", "disk", "waits"])
    add("--databases", nargs="+", choices=KINDS, default=KINDS)
    add("--matches", nargs="+", type=int, default=[500])
    add("--seconds", type=float, default=60, help="for each measure of load")
    add("--kills", type=int, default=100)
    add("--small-disk", type=Path, help="a file system of about 100 MB, which will be filled")
    options = parser.parse_args()
    disk = options.small_disk
    if "disk" in options.parts and not (
        disk and shutil.disk_usage(disk).total < LARGEST_SMALL_DISK
    ):
        parser.error("disk needs --small-disk, on a file system under 500 MB")
    tune_process()
    for kind in options.databases:
        print(f"== {kind}", flush=True)
        for matches in options.matches if "load" in options.parts else ():
            with fresh_server(kind) as server:
                asyncio.run(load.measure(server, matches, options.seconds))
        if "kills" in options.parts:
            with fresh_server(kind) as server:
                found = asyncio.run(failures.kill_and_restart(server, options.kills))
            report(f"{options.kills} × kill -9", found)
        if "pair" in options.parts and kind == "postgresql":
            with fresh_server(kind) as one, Server(one.home, one.database) as other:
                report("one of two killed", asyncio.run(failures.kill_one_of_two(one, other)))
        if "waits" in options.parts:
            with fresh_server(kind) as server:
                asyncio.run(waits.measure(server))
        if "disk" in options.parts:
            with fresh_server(kind, disk) as server:
                report("full disk", asyncio.run(failures.fill_the_disk(server, disk)))


if __name__ == "__main__":
    main()
