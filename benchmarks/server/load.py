"""Many matches at once: how long an action takes to reach the opponent, and what a table weighs."""

import asyncio
import gc
import random
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import count

import numpy as np

from benchmarks.server.players import Pair, advance, playing
from benchmarks.server.process import Server
from videau import formats
from videau.engine import Computer
from videau.rules import Match, Phase, Roll, RollDice

PACE = 1.0
"""Seconds between two actions of a match, so that each side acts every two."""


def _match_file(seed: int) -> formats.Record:
    match, dice, player = Match.new(7), random.Random(seed), Computer(2, seed=seed)
    while game := match.next_game:
        action = None if game.phase is Phase.OPENING else player.act(game)
        match = match.apply(action or RollDice(Roll.random(dice)))
    return formats.Record(match=match, players=("One", "Two"))


@contextmanager
def _reviewing(server: Server, files: Sequence[str]) -> Iterator[list[int]]:
    """The owner imports, reviews and deletes 7-point matches without a pause."""
    done, stop = [], threading.Event()

    def review() -> None:
        with closing(server.owner()) as owner:
            for number in count():
                text = files[number % len(files)]
                (line,) = owner.post("/api/import?name=match.mat", content=text).json()
                owner.get(f"/matches/{line['id']}/review/totals").raise_for_status()
                owner.post(f"/matches/{line['id']}/delete")
                if stop.is_set():
                    return
                done.append(number)

    thread = threading.Thread(target=review)
    thread.start()
    try:
        yield done
    finally:
        stop.set()
        thread.join()


async def _timed(server: Server, pairs: Sequence[Pair], seconds: float) -> str:
    for pair in pairs:
        pair.go_on(PACE)
    await asyncio.sleep(2 * PACE)
    for pair in pairs:
        pair.waits.clear()
    before, own = sum(server.process.cpu_times()[:2]), time.process_time()
    await asyncio.sleep(seconds)
    used, own = sum(server.process.cpu_times()[:2]) - before, time.process_time() - own
    waits = 1000 * np.concatenate([pair.waits for pair in pairs])
    for pair in pairs:
        pair.go_on(PACE, until=0)
    await asyncio.sleep(2 * PACE)
    median, p99, worst = np.percentile(waits, [50, 99, 100])
    return (
        f"{len(waits) / seconds:.0f} actions a second; median {median:.0f} ms, "
        f"99th percentile {p99:.0f} ms, worst {worst:.0f} ms; "
        f"server {used / seconds:.0%} of a core, players {own / seconds:.0%}"
    )


async def measure(server: Server, matches: int, seconds: float) -> None:
    files = [formats.write_match(_match_file(seed), formats.Format.MAT) for seed in range(5)]
    server.wait_for_engine()
    empty, chance = server.process.memory_info().rss, random.Random(1)
    async with playing([server.url], matches, until=0) as pairs:
        # Games of every age, from the opening to the bear-off.
        await advance(pairs, [chance.randint(1, 150) for _ in pairs], pace=0.06)
        gc.disable()  # The players' own pauses would count as the server's.
        each = (server.process.memory_info().rss - empty) / matches
        print(f"{matches} matches: {empty / 1e6:.0f} MB, and {each / 1e3:.0f} kB for each table")
        print(f"  alone: {await _timed(server, pairs, seconds)}")
        with _reviewing(server, files) as reviewed:
            figures = await _timed(server, pairs, seconds)
        print(f"  while {len(reviewed)} matches were reviewed: {figures}", flush=True)
        gc.enable()
