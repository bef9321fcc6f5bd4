"""Killing servers and filling their disk in mid-play, then comparing what was seen and stored."""

import asyncio
import random
from collections import Counter
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

from benchmarks.server.players import Pair, advance, outline, playing
from benchmarks.server.process import Server
from videau.pages.shared.scenes import scene
from videau.rules import MakePlay, Match, Phase, RollDice, Side
from videau.store import Store

PAIRS = 20
BRISK = 0.03  # seconds between actions, which keeps each guest within their rate


def audit(server: Server, pairs: Sequence[Pair]) -> Counter[str]:
    """`lost` counts states that a player saw and the database does not hold. `unasked` counts
    stored actions that nobody sent for that version, as one applied twice would be.
    """
    found = Counter(lost=sum(pair.setbacks for pair in pairs), unasked=0)
    with closing(Store.open(server.database or server.home)) as store:
        for pair in pairs:
            stored = store.load(pair.id).match
            match = Match.new(stored.rules)
            found["lost"] += sum(version > len(stored.actions) for version in pair.seen)
            for version, action in enumerate(stored.actions):
                by_itself = match.next_game.phase is Phase.OPENING or action == MakePlay()
                match = match.apply(action)
                dice = action.dice if isinstance(action, RollDice) else ()
                shown = outline(scene(match.game, Side.WHITE)["checkers"], dice)
                found["lost"] += pair.seen.get(version + 1, shown) != shown
                sent = pair.sent.get(version, {})
                moves = [(move["from"], move["to"]) for move in sent.get("moves", ())]
                asked = sent.get("verb") == "roll" if dice else action == MakePlay(moves)
                found["unasked"] += not (by_itself or asked)
                found["actions"] += 1
            found.update({f"refused as {code}": count for code, count in pair.refusals.items()})
    return found


async def kill_and_restart(server: Server, times: int) -> Counter[str]:
    chance = random.Random(1)
    async with playing([server.url], PAIRS, until=0) as pairs:
        for _ in range(times):
            await advance(pairs, [2] * PAIRS)
            for pair in pairs:
                pair.go_on(BRISK)
            await asyncio.sleep(chance.uniform(0.05, 0.4))
            server.kill()
            await asyncio.to_thread(server.start)
        await advance(pairs, [4] * PAIRS)
    return audit(server, pairs)


async def kill_one_of_two(doomed: Server, other: Server) -> Counter[str]:
    """In each match, White starts on one server and Black on the other."""
    async with playing([doomed.url, other.url], PAIRS, until=0) as pairs:
        await advance(pairs, [10] * PAIRS)
        for pair in pairs:
            pair.go_on(BRISK)
        await asyncio.sleep(0.3)
        doomed.kill()
        await advance(pairs, [20] * PAIRS)
    return audit(other, pairs)


async def fill_the_disk(server: Server, disk: Path) -> Counter[str]:
    """`disk` is a folder of the small file system that holds the database."""
    ballast = disk / "ballast"
    async with playing([server.url], PAIRS, until=0) as pairs:
        await advance(pairs, [10] * PAIRS)
        try:
            with suppress(OSError), ballast.open("wb", buffering=0) as file:
                while True:
                    file.write(bytes(4096))
            for pair in pairs:
                pair.go_on(BRISK)
            async with asyncio.timeout(600):
                while not all(pair.refusals["storage"] for pair in pairs):
                    await asyncio.sleep(0.1)
        finally:
            ballast.unlink()
        await advance(pairs, [10] * PAIRS)
    return audit(server, pairs)
