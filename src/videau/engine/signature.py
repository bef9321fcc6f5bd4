"""A fixed piece of work, whose signature shows whether a change to the engine changed its play."""

import hashlib
import random
import time
from dataclasses import dataclass

from videau.engine.engine import Engine, runner_of
from videau.rules import Owner, Position, Rules, Stakes

_STAKES = (
    Stakes(Rules.money(jacoby=True, beavers=True)),
    Stakes(Rules.classic(), 2, Owner.MOVER),
    Stakes(Rules.match(7), score=(3, 5)),
    Stakes(Rules.match(5), score=(4, 1), crawford=True),
)


@dataclass(frozen=True)
class Bench:
    signature: str
    decisions: int
    evaluations: int
    seconds: float


def bench(games: int, depth: int, seed: int) -> Bench:
    """Self-play on one thread. The signature covers every play, cube action and equity."""
    engine, dice, digest = Engine(threads=1), random.Random(seed), hashlib.sha256()
    engine.warm_up()
    (scratch,) = runner_of(engine).searcher.workers.idle
    runner_of(engine).searcher.model["cache"] = scratch.work["evaluations"] = decisions = 0
    started = time.perf_counter()
    for game in range(games):
        position, stakes = Position.start(), _STAKES[game % len(_STAKES)]
        while not position.is_over:
            roll = 1 + int(6 * dice.random()), 1 + int(6 * dice.random())
            if cube := engine.cube(position, stakes, depth=depth):
                digest.update(f"{cube.no_double} {cube.take}".encode())
            if ranked := engine.rank(position, roll, stakes, depth=depth, top=1):
                position = ranked[0].result
                digest.update(f"{position.board} {ranked[0].equity}".encode())
            decisions += bool(cube) + bool(ranked)
            position, stakes = position.flipped(), stakes.flipped()
    seconds = time.perf_counter() - started
    return Bench(digest.hexdigest()[:16], decisions, int(scratch.work["evaluations"]), seconds)
