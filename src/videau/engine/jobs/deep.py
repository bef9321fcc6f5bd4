"""The deep level: short rollouts in place of a search's last word."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from videau.engine.jobs.inquiry import Inquiry
from videau.engine.jobs.rollouts import Line
from videau.engine.jobs.runner import Runner
from videau.engine.limits import DEEP, MAX_DEEP_PLAYS
from videau.engine.results import Candidate, CubeDecision, Evaluation
from videau.rules import Position, Stakes

TRIALS = 648  # The gap between two plays then has half the error of depth 2's.
WINDOW = 0.04  # Depth 2 is hardly ever wrong about a gap by this much.


def contenders(equities: Sequence[float]) -> int:
    """How many plays of a ranking are worth playing out."""
    return sum(equities[0] - each <= WINDOW for each in equities[:MAX_DEEP_PLAYS])


def following(equity: float, searched_best: float, rolled_best: float) -> float:
    """A play that is not played out keeps its gap to the search's best."""
    if equity == -1:  # It is cashed, which no deeper look moves.
        return min(-1.0, rolled_best)
    return round(equity + (rolled_best - searched_best), 6)


class DeepSearch:
    """Each method gives None if `go_on` says that time is up."""

    def __init__(self, runner: Runner, cubeless: bool, go_on: Callable[[], bool]) -> None:
        self._runner, self._cubeless, self._go_on = runner, cubeless, go_on

    def rank(
        self, position: Position, stakes: Stakes, searched: Sequence[Candidate]
    ) -> tuple[Candidate, ...] | None:
        close = searched[: contenders([each.equity for each in searched])]
        results = [each.result for each in close]
        inquiry = Inquiry.into_plays(self._runner, results, stakes, cubeless=self._cubeless)
        if not inquiry.extend(TRIALS, self._go_on):
            return None
        rolled = [
            replace(each, equity=found.equity, depth=DEEP, _chances=found.chances)
            for each, found in zip(close, inquiry.figures(), strict=True)
        ]
        rest = [
            replace(each, equity=following(each.equity, close[0].equity, rolled[0].equity))
            for each in searched[len(close) :]
        ]
        # The sort is stable: ties stay as the search settled them.
        return tuple(sorted(rolled + rest, key=lambda each: -each.equity))

    def cube(self, position: Position, stakes: Stakes) -> CubeDecision | None:
        inquiry = Inquiry.into_cube(self._runner, position, stakes)
        return inquiry.cube() if inquiry.extend(TRIALS, self._go_on) else None

    def evaluate(self, position: Position, stakes: Stakes) -> Evaluation | None:
        inquiry = Inquiry(self._runner, [Line(position)], stakes, cubeless=self._cubeless)
        return inquiry.figures()[0] if inquiry.extend(TRIALS, self._go_on) else None
