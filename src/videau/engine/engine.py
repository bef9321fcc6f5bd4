"""The engine's public face. NumPy and Numba are loaded with the first question, not before."""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Callable, Iterable
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from videau.engine.limits import (
    DEEP,
    MAX_DEEP_PLAYS,
    MAX_RANKED,
    MAX_ROLLED_PLAYS,
    MAX_THREADS,
    MAX_TRIALS,
    TOP_DEPTH,
    EngineError,
    SearchCancelledError,
    checked_depth,
    checked_level,
    checked_number,
)
from videau.engine.question import Subject, read, read_with_roll
from videau.engine.results import Candidate, CubeDecision, Evaluation, Rollout
from videau.rules import Play, Position, Stakes
from videau.rules.dice import RollLike
from videau.rules.errors import N_

if TYPE_CHECKING:
    from videau.engine.jobs.deep import DeepSearch
    from videau.engine.jobs.runner import Runner


class Engine:
    """Judges plays, cube actions and positions. The same question always gets the same answer.

    It uses every core unless `threads` says fewer, and several threads may ask at once. With
    `cluster`, the address of a Dask scheduler, rollouts and batches run there. `weights` names a
    net of your own training.

    In every method, `position` may be a `Game` or an ID, which brings its own roll, rules, score
    and cube. With a bare `Position`, `stakes` defaults to money play with a centred cube. `depth`
    is 0 to 3, and 2 by default; `rank`, `cube` and `evaluate` also take `DEEP`. Past `time_limit`
    seconds the deepest finished search is the answer. Setting the `cancel` event raises
    `SearchCancelledError`.
    """

    def __init__(
        self,
        *,
        threads: int | None = None,
        cluster: str | None = None,
        weights: str | os.PathLike[str] | None = None,
    ) -> None:
        self._settings: dict[str, Any] = {
            "threads": threads,
            "cluster": cluster,
            "weights": weights,
        }
        self._threads = checked_number(
            "threads", usable_cores() if threads is None else threads, 1, MAX_THREADS
        )
        self._cluster = cluster
        self._weights = None if weights is None else Path(weights).absolute()

    def warm_up(self, progress: Callable[[float], object] | None = None) -> None:
        """Get ready now rather than at the first question. The first time ever, this compiles.

        `progress` is told the fraction done.
        """
        from videau.engine.jobs.rollouts import Line, Trials
        from videau.engine.kernel.progress import compiling

        with compiling(progress or (lambda fraction: None)):
            self.rank(Position.start(), (3, 1), top=1)
            with self._runner.searcher.workers.scratch() as scratch:
                job = Trials((Line(Position.start()),), Stakes(), False, 0, 1, 0)
                job(self._runner.searcher, scratch, 0, 1)

    def rank(
        self,
        position: Subject,
        roll: RollLike | None = None,
        stakes: Stakes | None = None,
        *,
        depth: int | None = None,
        top: int = 5,
        cubeless: bool = False,
        time_limit: float | None = None,
        cancel: threading.Event | None = None,
    ) -> tuple[Candidate, ...]:
        """Every legal play, best first; none when the roll is blocked.

        The first `top` are searched to `depth`; each of the others says how far it went. `top=1` is
        the fastest way to the best play. At `DEEP`, only the plays close to the best go that far.
        """
        position, roll, stakes = read_with_roll(position, roll, stakes)
        depth, go_on = checked_level(depth), watch(cancel, time_limit)
        top = checked_number("top", top, 1, MAX_RANKED)
        search = partial(self._runner.searcher.rank, position, roll, stakes)
        if depth != DEEP:
            return search(depth, bool(cubeless), go_on, top)
        ranked = search(TOP_DEPTH, bool(cubeless), go_on, max(top, MAX_DEEP_PLAYS))
        return (ranked and self._deep(cubeless, go_on).rank(position, stakes, ranked)) or ranked

    def cube(
        self,
        position: Subject,
        stakes: Stakes | None = None,
        *,
        depth: int | None = None,
        time_limit: float | None = None,
        cancel: threading.Event | None = None,
    ) -> CubeDecision | None:
        """Whether the side on roll should double, and the other take; None if it may not double."""
        (position, _, stakes), depth = read(position, None, stakes), checked_level(depth)
        if not stakes.may_double:
            return None
        go_on = watch(cancel, time_limit)
        cube = self._runner.searcher.value(position, stakes, _searched(depth), False, go_on)[1]
        return (depth == DEEP and self._deep(False, go_on).cube(position, stakes)) or cube

    def evaluate(
        self,
        position: Subject,
        stakes: Stakes | None = None,
        *,
        depth: int | None = None,
        cubeless: bool = False,
        time_limit: float | None = None,
        cancel: threading.Event | None = None,
    ) -> Evaluation:
        """The worth of the position to the side on roll, before it doubles or rolls."""
        (position, _, stakes), depth = read(position, None, stakes), checked_level(depth)
        go_on = watch(cancel, time_limit)
        equity, cube = self._runner.searcher.value(
            position, stakes, _searched(depth), bool(cubeless), go_on
        )
        deeper = depth == DEEP and self._deep(cubeless, go_on).evaluate(position, stakes)
        return deeper or Evaluation(equity, cube.chances)

    def _deep(self, cubeless: bool, go_on: Callable[[], bool]) -> DeepSearch:
        from videau.engine.jobs.deep import DeepSearch

        return DeepSearch(self._runner, bool(cubeless), go_on)

    def luck(
        self,
        position: Subject,
        roll: RollLike | None = None,
        stakes: Stakes | None = None,
        *,
        cubeless: bool = False,
        opening: bool = False,
    ) -> float:
        """How much more equity this roll gives the side on roll than its average roll, at depth 0.

        For the `opening` roll, the average is over the rolls that open a game for either side.
        """
        return self._runner.searcher.luck(
            *read_with_roll(position, roll, stakes), bool(cubeless), opening
        )

    def rollout(
        self,
        position: Subject,
        roll: RollLike | None = None,
        stakes: Stakes | None = None,
        *,
        plays: int | Iterable[Play | str] = 4,
        trials: int = 1296,
        depth: int = 0,
        truncate: int | None = None,
        cubeless: bool = False,
        confidence: float | None = None,
        seed: int = 0,
        progress: Callable[[int], object] | None = None,
        cancel: threading.Event | None = None,
    ) -> Rollout:
        """Play the position out `trials` times at `depth`, with the luck of the dice removed.

        With a roll it compares `plays`, or so many of the best; without one, the cube actions.
        `truncate` ends each trial after that many turns. With `confidence`, such as 0.95, it stops
        as soon as the choice is that sure. `progress` is told the number of trials done.
        """
        from videau.engine.jobs.rollouts import LONGEST_TRIAL, Trials, lines_of, roll_out

        (position, roll, stakes), depth = read(position, roll, stakes), checked_depth(depth)
        trials = checked_number("trials", trials, 2, MAX_TRIALS)
        seed = checked_number("seed", seed, 0, 2**63 - 1)
        if truncate is not None:
            truncate = checked_number("truncate", truncate, 1, LONGEST_TRIAL)
        if confidence is not None and not 0.5 < confidence < 1:
            raise EngineError(N_("A confidence lies between 0.5 and 1, such as 0.95."))
        chosen = None if roll is None else self._plays(position, roll, stakes, cubeless, plays)
        lines, seen = lines_of(position, chosen, stakes, cubeless)
        lines = tuple(line.solved(self._runner.searcher, seen, cubeless) for line in lines)
        job = Trials(lines, seen, cubeless, depth, truncate, seed)

        go_on = watch(cancel, None)

        def report(done: int) -> None:
            go_on()
            if progress is not None:
                progress(done)

        run = partial(self._runner.run, job, report=report)
        return roll_out(run, chosen, stakes, trials, confidence)

    def _plays(
        self,
        position: Position,
        roll: RollLike,
        stakes: Stakes,
        cubeless: bool,
        plays: int | Iterable[Play | str],
    ) -> list[Play]:
        """The plays to roll out, each once. A blocked roll has the empty play."""
        if isinstance(plays, Iterable):
            chosen = [
                position.play_to(play.result, roll)
                if isinstance(play, Play)
                else position.parse_play(play, roll)
                for play in ([plays] if isinstance(plays, str) else plays)
            ]
            checked_number("plays", len(chosen), 1, MAX_ROLLED_PLAYS)
            return list(dict.fromkeys(chosen))
        count = checked_number("plays", plays, 1, MAX_ROLLED_PLAYS)
        ranked = self.rank(position, roll, stakes, depth=TOP_DEPTH, top=count, cubeless=cubeless)
        return [candidate.play for candidate in ranked[:count]] or [position.parse_play("", roll)]

    @cached_property
    def _runner(self) -> Runner:
        from videau.engine.jobs.runner import Runner

        return Runner(self._threads, self._cluster, self._weights)

    def __getstate__(self) -> dict[str, Any]:
        return self._settings

    def __setstate__(self, settings: dict[str, Any]) -> None:
        Engine.__init__(self, **settings)

    def __repr__(self) -> str:
        given = [f"{name}={value!r}" for name, value in self._settings.items() if value is not None]
        return f"Engine({', '.join(given)})"


def runner_of(engine: Engine) -> Runner:
    """An engine's workings, which are no part of its public face."""
    return engine._runner


def engine_on(runner: Runner) -> Engine:
    engine = Engine()
    engine._runner = runner
    return engine


@cache
def default_engine() -> Engine:
    return Engine()


def usable_cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MAX_THREADS)


def _searched(depth: int) -> int:
    """The deep level begins with the usual search, which is its answer if time runs out."""
    return TOP_DEPTH if depth == DEEP else depth


def watch(cancel: threading.Event | None, time_limit: float | None) -> Callable[[], bool]:
    """A test of whether there is time to go on. It raises once `cancel` is set."""
    if time_limit is not None and not time_limit >= 0:
        raise EngineError(N_("A time limit is a number of seconds, not {limit}."), limit=time_limit)
    deadline = None if time_limit is None else time.monotonic() + time_limit

    def go_on() -> bool:
        if cancel is not None and cancel.is_set():
            raise SearchCancelledError
        return deadline is None or time.monotonic() < deadline

    return go_on
