"""Rollouts: which lines to play out, and what their trials add up to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from videau.engine.jobs.confidence import confidence_in
from videau.engine.kernel.layout import EQUITY, NOT_OWNED, TRIAL, VERDICT, Array, allocate
from videau.engine.kernel.rollout import run_trials
from videau.engine.results import (
    Estimate,
    Rollout,
    cube_decision,
    tidy_chances,
)
from videau.engine.search.match_equities import MatchEquities
from videau.engine.search.searcher import Searcher, effort_for, to_board
from videau.engine.search.terms import LANES, ladder
from videau.engine.search.workers import Scratch
from videau.rules import Play, Position, Stakes

CUBE_LEVELS = 12  # the cube of a trial stops rising at 1,024 times its first value
LONGEST_TRIAL = 2000
LOOK_EVERY = 216  # trials between two looks at the confidence


@dataclass(frozen=True)
class Line:
    """Where trials start: a position, and whether its side on roll has doubled or may yet."""

    position: Position
    doubled: bool = False
    may_double: bool = True
    exact: tuple[float, ...] | None = None  # the result of every trial, where that is known

    def solved(self, searcher: Searcher, stakes: Stakes, cubeless: bool) -> "Line":
        if not (found := searcher.exact(self.position, stakes, cubeless)):
            return self
        value, equity = found
        if self.doubled or not self.may_double:
            equity = value[NOT_OWNED + 2 if self.doubled else LANES[stakes.owner]]
        return replace(self, exact=(*value[:EQUITY].tolist(), float(equity)))


@dataclass(frozen=True)
class Trials:
    """Lines that are played out with the same dice. Trial n gives the same result anywhere."""

    lines: tuple[Line, ...]
    stakes: Stakes
    cubeless: bool
    depth: int
    truncate: int | None
    seed: int
    equities: MatchEquities | None = None  # in place of the shipped table

    @property
    def grain(self) -> int:
        """Trials in one piece of work."""
        return 6 if self.depth == 0 else 1

    def __call__(self, searcher: Searcher, scratch: Scratch, first: int, last: int) -> Array:
        """Results by trial, then by line, for the side on roll in the lines."""
        terms = ladder(self.stakes, self.cubeless, CUBE_LEVELS, self.equities)
        effort, plan = effort_for(self.depth, 0, searcher.filters), allocate(TRIAL)
        plan["seed"] = self.seed
        plan["turns"] = LONGEST_TRIAL if self.truncate is None else self.truncate
        results = np.empty((len(self.lines), last - first, VERDICT), np.float32)
        for line, rows in zip(self.lines, results, strict=True):
            if line.exact is not None:
                rows[:] = line.exact
                continue
            plan["board"] = to_board(line.position)
            plan["level"], plan["may_double"] = line.doubled, line.may_double
            plan["lane"] = NOT_OWNED if line.doubled else LANES[self.stakes.owner]
            state = searcher.model, scratch.work, scratch.decision
            run_trials(*state, effort, terms, plan, first, rows)
        return results.swapaxes(0, 1)


def lines_after(results: Sequence[Position], stakes: Stakes) -> tuple[tuple[Line, ...], Stakes]:
    """The lines that follow plays with these results, and their stakes: the opponent rolls."""
    return tuple(Line(result.flipped()) for result in results), stakes.flipped()


def lines_of(
    position: Position, plays: Sequence[Play] | None, stakes: Stakes, cubeless: bool
) -> tuple[tuple[Line, ...], Stakes]:
    """The lines that compare these plays, or else the cube actions, and their stakes."""
    if plays is not None:
        return lines_after([play.result for play in plays], stakes)
    if cubeless or not stakes.may_double:
        return (Line(position),), stakes
    return (Line(position, may_double=False), Line(position, doubled=True)), stakes


def roll_out(
    run: Callable[[int, int], Array],
    plays: Sequence[Play] | None,
    stakes: Stakes,
    trials: int,
    confidence: float | None,
) -> Rollout:
    """Ask `run` for trials until there are enough, or until the choice is sure enough."""
    blocks: list[Array] = []
    done = 0
    while True:
        # Looks grow rarer as trials add up, so that looking costs little.
        step = trials if confidence is None else LOOK_EVERY * (1 + done // (4 * LOOK_EVERY))
        blocks.append(run(done, min(done + step, trials)))
        done += len(blocks[-1])
        rollout = _sum_up(np.concatenate(blocks), plays, stakes)
        if done == trials or (rollout.confidence or 0) >= (confidence or 1):
            return rollout


def _sum_up(results: Array, plays: Sequence[Play] | None, stakes: Stakes) -> Rollout:
    equities = results[:, :, EQUITY].T.astype(float) * (1 if plays is None else -1)
    means = results.mean(axis=0, dtype=float).tolist()
    estimates = [
        Estimate(
            round(float(equities[line].mean()), 6),
            _error(equities[line]),
            tidy_chances(mean) if plays is None else tidy_chances(mean).flipped(),
            None if plays is None else plays[line],
            equities[line].astype("<f4").tobytes(),
        )
        for line, mean in enumerate(means)
    ]
    cube, gaps = None, []
    if plays is not None:
        order = sorted(range(len(plays)), key=lambda line: -estimates[line].equity)
        gaps = [equities[order[0]] - equities[line] for line in order[1:]]
        estimates = [estimates[line] for line in order]
    elif len(estimates) == 2:
        kept, taken = estimates
        cube = cube_decision(kept.equity, taken.equity, kept.chances, stakes)
        doubled = equities[1] * (1 + cube.beaver) if cube.accept else 1
        gaps = [doubled - equities[0], equities[1] - 1]
    return Rollout(tuple(estimates), cube, len(results), confidence_in(gaps) if gaps else None)


def trials_of(estimate: Estimate) -> Array:
    """The equity of each trial, for the side that the estimate speaks of."""
    return np.frombuffer(estimate._trials, "<f4").astype(float)


def _error(samples: Array) -> float:
    return round(float(samples.std(ddof=1) / len(samples) ** 0.5), 6)
