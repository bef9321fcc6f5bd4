"""The deep level's trials, a few at a time, and what they make of a search's figures.

Every line has the same dice, so a position is worth the same alone as among a roll's plays.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from videau.engine.jobs.rollouts import Line, Trials, lines_after, lines_of
from videau.engine.jobs.runner import Runner
from videau.engine.kernel.layout import EQUITY, VERDICT, Array
from videau.engine.limits import DEEP
from videau.engine.results import CubeDecision, Evaluation, cube_decision, tidy_chances
from videau.rules import Position, Stakes

SHORT = 6
"""Trials of this depth find most of what `DEEP` ones do, as surely in a sixth of the time."""

PLAY_ERROR, CUBE_ERROR = 0.008, 0.015  # depth 2's, in the gap between two choices
SURE = 2.5  # A gap of so many errors is beyond doubt.
_SEARCH_IN_TRIALS = {SHORT: 72, DEEP: 144}  # So many have the error of depth 2.
_SEED = 2**62  # so that no usual rollout has these dice, and any can check them


class _OutOfTimeError(Exception):
    pass


class Inquiry:
    """Lines that are played out side by side. Figures are those of the side that decides.

    If the `searched` figures are given, they count as so many trials, and a few more are of use.
    """

    def __init__(
        self,
        runner: Runner,
        lines: Sequence[Line],
        stakes: Stakes,
        searched: Sequence[Evaluation] = (),
        depth: int = DEEP,
        cubeless: bool = False,
        *,
        after_play: bool = False,
    ) -> None:
        solved = tuple(line.solved(runner.searcher, stakes, cubeless) for line in lines)
        # A trial looks one roll past its last turn.
        self._job = Trials(solved, stakes, cubeless, 0, depth - 1, _SEED)
        self._runner, self._searched, self._after_play = runner, searched, after_play
        self._results = np.empty((0, len(lines), VERDICT), np.float32)
        self.depth = depth

    @classmethod
    def into_plays(
        cls,
        runner: Runner,
        results: Sequence[Position],
        stakes: Stakes,
        searched: Sequence[Evaluation] = (),
        depth: int = DEEP,
        cubeless: bool = False,
    ) -> Inquiry:
        return cls(
            runner, *lines_after(results, stakes), searched, depth, cubeless, after_play=True
        )

    @classmethod
    def into_cube(
        cls,
        runner: Runner,
        position: Position,
        stakes: Stakes,
        searched: CubeDecision | None = None,
        depth: int = DEEP,
    ) -> Inquiry:
        """The lines are no double, then a double taken."""
        figures = []
        if searched:
            equities = searched.no_double, searched.take
            figures = [Evaluation(equity, searched.chances) for equity in equities]
        return cls(runner, *lines_of(position, None, stakes, False), figures, depth)

    @property
    def trials(self) -> int:
        return len(self._results)

    @property
    def is_solved(self) -> bool:
        return all(line.exact is not None for line in self._job.lines)

    def extend(self, count: int, go_on: Callable[[], bool]) -> bool:
        """Add so many trials, or none if `go_on` says that time is up."""
        last = self.trials + count

        def report(done: int) -> None:
            if not go_on() and done < last:
                raise _OutOfTimeError

        try:
            more = self._runner.run(self._job, self.trials, last, report)
        except _OutOfTimeError:
            return False
        self._results = np.concatenate([self._results, more])
        return True

    def keep(self, lines: list[int]) -> None:
        """Go on with these alone, which are numbered anew."""
        self._job = replace(self._job, lines=tuple(self._job.lines[line] for line in lines))
        self._searched = [self._searched[line] for line in lines]
        self._results = self._results[:, lines]

    def figures(self) -> list[Evaluation]:
        if not self.trials:
            return list(self._searched)
        found = []
        for line, mean in enumerate(self._results.mean(axis=0, dtype=float).tolist()):
            chances = tidy_chances(mean).flipped() if self._after_play else tidy_chances(mean)
            row = np.array([self._equities(line).mean(), *chances])
            if self._searched:
                old = self._searched[line]
                row += (1 - self._trust) * (np.array([old.equity, *old.chances]) - row)
            found.append(Evaluation(round(float(row[0]), 6), tidy_chances(row[1:].tolist())))
        return found

    def cube(self) -> CubeDecision:
        kept, taken = self.figures()
        return cube_decision(kept.equity, taken.equity, kept.chances, self._job.stakes)

    def error(self, line: int, less: int | None = None) -> float:
        """How far off a line's figure may be, or its gap to another. It needs search and trials."""
        series, searched = self._equities(line), self._searched[line].equity
        if less is not None:
            series, searched = series - self._equities(less), searched - self._searched[less].equity
        usual = series.std() / (self.trials + _SEARCH_IN_TRIALS[self.depth]) ** 0.5
        # Now and then the search is far out, and then it holds the figure back by this much.
        return float(max(usual, (1 - self._trust) * abs(series.mean() - searched)))

    def cube_error(self, answers: bool) -> float:
        """The error in what an answer gains over the other, or else a double over none."""
        if answers:
            return self.error(1)
        return self.error(0, 1) if self.cube().accept else self.error(0)

    @property
    def _trust(self) -> float:
        return self.trials / (self.trials + _SEARCH_IN_TRIALS[self.depth])

    def _equities(self, line: int) -> Array:
        equities: Array = self._results[:, line, EQUITY].astype(float)
        return -equities if self._after_play else equities
