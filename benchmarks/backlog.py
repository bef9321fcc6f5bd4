"""Reviewing a season in the background: its speed, the interpreter's share, and a list's wait.

The season is the real matches in ../shared/matches. Whatever runs outside the kernel holds the
interpreter, so that share bounds the number of cores that can help.

    python -m benchmarks.backlog [--matches 8] [--lanes N]
"""

import argparse
import asyncio
import tempfile
import time
from contextlib import closing
from itertools import islice
from pathlib import Path
from statistics import median

from benchmarks.coach_review import records
from videau.app import work
from videau.app.allowance import UNLIMITED
from videau.app.root import App
from videau.app.table import Advisor, Tables
from videau.engine.kernel import decide
from videau.formats import Format, write_match
from videau.records import LOCAL
from videau.server.listening import tune_process
from videau.store import Store, schema

ROWS = 2000  # as a season's page reads


def time_the_kernel():
    spent = []

    def timed(entry):
        def call(*arguments):
            started = time.thread_time()
            result = entry(*arguments)
            spent.append(time.thread_time() - started)
            return result

        return call

    for name in ("begin", "advance", "run_tasks"):
        setattr(decide, name, timed(getattr(decide, name)))
    return spent


async def read(store):
    """Its wait, and the processor time that it took. SQLite lets the interpreter go at each row."""
    await asyncio.sleep(0.5)
    started, query = time.monotonic(), schema.actions.select().limit(ROWS)
    _rows, seconds = await work.timed(lambda: store.read(query))
    return time.monotonic() - started, seconds


async def once(text):
    yield text.encode()


async def measure(store, count):
    (advisor := Advisor()).start()
    await advisor.engine()
    tune_process()
    app = App(Tables(store, advisor))
    start, app.reviews.backlog.start = app.reviews.backlog.start, lambda *_: None
    for name, record in islice(records(None), count):
        await (await app.transfers.upload(LOCAL, name, once(write_match(record, Format.JSON)))).task
    alone, beside = [await read(store) for _ in range(9)], []
    kernel, began = time_the_kernel(), (time.monotonic(), time.process_time())
    start(LOCAL, UNLIMITED)
    while await app.reviews.backlog.catch_up(LOCAL, UNLIMITED):
        beside.append(await read(store))
    clock = time.monotonic() - began[0]
    busy = time.process_time() - began[1] - sum(seconds for _wait, seconds in beside)
    decisions = len(store.read(schema.metadata.tables["decisions"].select()))
    print(f"{decisions} decisions, {work.cores()} lanes: {clock:.1f} s, {busy:.1f} s of processor")
    print(f"Outside the kernel: {1 - sum(kernel) / busy:.0%}")
    for label, reads in (("alone", alone), ("meanwhile", beside)):
        waits = [1000 * wait for wait, _seconds in reads]
        print(f"{ROWS} rows {label}: median {median(waits):.0f} ms, longest {max(waits):.0f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=8)
    parser.add_argument("--lanes", type=int, default=work.cores())
    options = parser.parse_args()
    work.cores = lambda: options.lanes
    with tempfile.TemporaryDirectory() as folder, closing(Store.open(Path(folder))) as store:
        asyncio.run(measure(store, options.matches))


if __name__ == "__main__":
    main()
