"""The engine as a table sees it: warmed up in the background, and never shown a seed."""

import asyncio
import logging
import time
from concurrent.futures import Future
from typing import NamedTuple

from videau.app import work
from videau.engine import DEEP, LEVELS, Candidate, Computer, CubeDecision, Engine
from videau.engine.engine import default_engine
from videau.locale import N_
from videau.rules import Action, Game, Play, VideauError

log = logging.getLogger(__name__)

PATIENCE = 1.5  # seconds, after which the top level goes by what it has found so far


class PlayAdvice(NamedTuple):
    play: Play
    win: float
    two_best: tuple[Candidate, Candidate] | None = None


class CubeAdvice(NamedTuple):
    """`win` is the chance of the side on roll, who doubles or has doubled."""

    double: bool
    accept: bool
    too_good: bool
    win: float
    decision: CubeDecision | None = None


class Advisor:
    """Plays the computer's seats and gives hints. Questions wait for the warm-up."""

    def __init__(self) -> None:
        self.progress = 0.0
        self._engine: Future[Engine | None] = Future()
        # However many tables ask, the top level takes one core, and no thread from the store.
        self._ponder = work.in_own_lane(_pondered)
        self._on_one_core = Engine(threads=1)

    @property
    def done(self) -> bool:
        """Whether the warm-up has ended, well or badly."""
        return self._engine.done()

    @property
    def state(self) -> str:
        return "starting" if not self.done else "ready" if self._engine.result() else "failed"

    def start(self) -> None:
        # A daemon, so that Ctrl-C need not wait for the compiler.
        work.in_background(self._warm_up)

    def _warm_up(self) -> None:
        try:
            engine = default_engine()
            engine.warm_up(lambda fraction: setattr(self, "progress", fraction))
        except Exception as error:
            log.error(
                "The engine could not start: %s", error, exc_info=not isinstance(error, VideauError)
            )
            self._engine.set_result(None)
        else:
            self._engine.set_result(engine)

    async def engine(self) -> Engine:
        engine = await asyncio.shield(asyncio.wrap_future(self._engine))
        if engine is None:
            raise VideauError(N_("The engine could not start. The terminal says why."))
        return engine

    async def act(self, level: int, game: Game) -> Action | None:
        """What the computer does at that level; None means that it rolls."""
        engine = await self.engine()
        if LEVELS[level - 1].depth == DEEP:
            lone = engine if work.cores() == 1 else self._on_one_core
            return await self._ponder(lone, level, game, time.monotonic() + PATIENCE)
        return await work.blocking(Computer(level, engine=engine).act, game)

    async def advise(self, game: Game) -> PlayAdvice | CubeAdvice | None:
        """The best play of the dice on the board, or else the cube decision, if there is one."""
        engine = await self.engine()
        if game.dice is not None:
            ranked = await work.blocking(engine.rank, game.position, game.dice, game.stakes)
            two_best = (ranked[0], ranked[1]) if len(ranked) > 1 else None
            return PlayAdvice(ranked[0].play, ranked[0].chances.win, two_best) if ranked else None
        cube = await work.blocking(engine.cube, game.position, game.stakes)
        if cube is None:
            return None
        return CubeAdvice(cube.double, cube.accept, cube.too_good, cube.chances.win, cube)


def _pondered(engine: Engine, level: int, game: Game, deadline: float) -> Action | None:
    left = max(deadline - time.monotonic(), 0)
    return Computer(level, engine=engine, time_limit=left).act(game)
