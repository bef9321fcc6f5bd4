"""The deep level: short rollouts in place of a search's last word.

Every line has the same dice, so a position is worth the same alone as among a roll's plays.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from videau.engine.jobs.rollouts import Line, Trials, lines_of, roll_out
from videau.engine.jobs.runner import Runner
from videau.engine.limits import DEEP, MAX_DEEP_PLAYS
from videau.engine.results import Candidate, CubeDecision, Evaluation, Rollout
from videau.rules import Play, Position, Stakes

TRIALS = 648  # The gap between two plays then has half the error of depth 2's.
WINDOW = 0.04  # Depth 2 is hardly ever wrong about a gap by this much.
_SEED = 2**62  # so that no usual rollout has these dice, and any can check them


class _OutOfTimeError(Exception):
    pass


class DeepSearch:
    """Each method gives None if `go_on` says that time is up."""

    def __init__(self, runner: Runner, cubeless: bool, go_on: Callable[[], bool]) -> None:
        self._runner, self._cubeless, self._go_on = runner, cubeless, go_on

    def rank(
        self, position: Position, stakes: Stakes, searched: Sequence[Candidate]
    ) -> tuple[Candidate, ...] | None:
        """A play that is not rolled out keeps its gap to the search's best."""
        first = searched[0]
        close = [each for each in searched[:MAX_DEEP_PLAYS] if first.equity - each.equity <= WINDOW]
        plays = [each.play for each in close]
        found = self._roll_out(*lines_of(position, plays, stakes, self._cubeless), plays, stakes)
        if found is None:
            return None
        estimates = {each.play: each for each in found.estimates}
        rolled = [
            replace(each, equity=it.equity, depth=DEEP, _chances=it.chances)
            for each, it in zip(close, map(estimates.__getitem__, plays), strict=True)
        ]
        shift, rest = rolled[0].equity - first.equity, []
        for each in searched[len(close) :]:
            cashed = each.equity == -1  # which no deeper look moves
            equity = min(-1, rolled[0].equity) if cashed else round(each.equity + shift, 6)
            rest.append(replace(each, equity=float(equity)))
        # The sort is stable: ties stay as the search settled them.
        return tuple(sorted(rolled + rest, key=lambda each: -each.equity))

    def cube(self, position: Position, stakes: Stakes) -> CubeDecision | None:
        found = self._roll_out(*lines_of(position, None, stakes, False), None, stakes)
        return found.cube if found else None

    def evaluate(self, position: Position, stakes: Stakes) -> Evaluation | None:
        found = self._roll_out((Line(position),), stakes, None, stakes)
        return Evaluation(found.estimates[0].equity, found.estimates[0].chances) if found else None

    def _roll_out(
        self, lines: Sequence[Line], seen: Stakes, plays: Sequence[Play] | None, stakes: Stakes
    ) -> Rollout | None:
        runner, cubeless = self._runner, self._cubeless
        solved = tuple(line.solved(runner.searcher, seen, cubeless) for line in lines)
        # A trial looks one roll past its last turn.
        job = Trials(solved, seen, cubeless, 0, DEEP - 1, _SEED)

        def report(done: int) -> None:
            if not self._go_on() and done < TRIALS:
                raise _OutOfTimeError

        try:
            return roll_out(partial(runner.run, job, report=report), plays, stakes, TRIALS, None)
        except _OutOfTimeError:
            return None
