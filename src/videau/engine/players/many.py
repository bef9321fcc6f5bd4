"""The computer's levels, and a random player, in many cubeless games at once."""

from dataclasses import dataclass, replace

import numpy as np

from videau.engine import batch
from videau.engine.engine import Engine, runner_of
from videau.engine.kernel.batch import shortlist_all
from videau.engine.kernel.decide import ROOT_CAUTION
from videau.engine.kernel.layout import EQUITY, VERDICT, Array
from videau.engine.players.computer import Level
from videau.engine.players.misjudge import FEATURES, RIVALS, misjudged_plays, worst_loss
from videau.engine.search.searcher import NORMAL, ROLL_NUMBERS, Searcher, effort_for, situation
from videau.engine.search.workers import Scratch
from videau.rules import Stakes


def random_plays(positions: Array, dice: Array, random: np.random.Generator) -> Array:
    """Every legal play is as likely as any other."""
    results, starts = batch.plays(positions, dice)
    chosen: Array = results[random.integers(starts[:-1], starts[1:])]
    return chosen


def plays_of_level(
    level: Level,
    stakes: Stakes,
    engine: Engine,
    positions: Array,
    dice: Array,
    random: np.random.Generator,
) -> Array:
    if not level._haze:
        best = batch.best_plays(
            positions, dice, stakes, depth=level.depth, cubeless=True, engine=engine
        )
        return best.positions
    count, rolls = len(positions), ROLL_NUMBERS[dice[:, 0], dice[:, 1]]
    whims = random.standard_normal((count, FEATURES)), random.random((count, RIVALS))
    job = _Misjudging(positions.reshape(count, -1), rolls, stakes, level._haze, *whims)
    return runner_of(engine).run(job, 0, count)


@dataclass(frozen=True)
class _Misjudging:
    positions: Array
    rolls: Array
    stakes: Stakes
    haze: float
    errors: Array
    draws: Array
    grain: int = 256

    def __call__(self, searcher: Searcher, scratch: Scratch, first: int, last: int) -> Array:
        count, rows = last - first, slice(first, last)
        results = np.zeros((count, RIVALS, 2, 26), np.int8)
        verdicts = np.full((count, RIVALS, VERDICT), -np.inf, np.float32)
        # The pruner spares the net the plays that this level could never choose.
        keep, window = RIVALS // ROOT_CAUTION, worst_loss(self.haze) / ROOT_CAUTION
        filters = replace(NORMAL, keep=(keep, 0, 0, 0), window=(window, 0, 0, 0))
        shortlist_all(
            searcher.model,
            scratch.work,
            scratch.decision,
            effort_for(0, 0, filters),
            *situation(self.stakes, cubeless=True, after_play=True),
            self.positions[rows],
            self.rolls[rows],
            results.reshape(count * RIVALS, -1),
            verdicts.reshape(-1, VERDICT),
        )
        seen = results[:, :, ::-1], verdicts[:, :, EQUITY], verdicts[:, 0, 0].clip(0, 1)
        chosen = misjudged_plays(*seen, self.haze, self.errors[rows], self.draws[rows])
        return results[np.arange(count), chosen]
