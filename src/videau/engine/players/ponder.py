"""How the top level thinks: it plays close choices out, and stops once one of them stands clear.

Short trials come first. They weed out most rivals, and give a slow machine something in time.
"""

from collections.abc import Callable, Sequence

from videau.engine.jobs.deep import TRIALS, contenders
from videau.engine.jobs.inquiry import CUBE_ERROR, SHORT, SURE, Inquiry
from videau.engine.jobs.runner import Runner
from videau.engine.limits import DEEP
from videau.engine.results import Candidate, CubeDecision, Evaluation
from videau.rules import Position, Stakes

_STAGES = ((SHORT, 216), (DEEP, TRIALS))  # depth, and the most trials
_STEP = 36
_NO_MATTER = 0.0005  # an error that is not worth more trials


def best_play(
    runner: Runner,
    ranked: Sequence[Candidate],
    stakes: Stakes,
    cubeless: bool,
    go_on: Callable[[], bool],
) -> Candidate:
    plays = list(ranked[: contenders([each.equity for each in ranked])])
    figures = [Evaluation(each.equity, each.chances) for each in plays]
    for depth, most in _STAGES:
        results = [each.result for each in plays]
        inquiry = Inquiry.into_plays(runner, results, stakes, figures, depth, cubeless)
        while len(plays) > 1 and inquiry.trials < most and inquiry.extend(_STEP, go_on):
            found = inquiry.figures()
            best, *others = sorted(range(len(plays)), key=lambda line: -found[line].equity)
            left = [best] + [
                line
                for line in others
                if _is_open(found[best].equity - found[line].equity, inquiry.error(best, line))
            ]
            inquiry.keep(left)
            plays, figures = [plays[line] for line in left], [found[line] for line in left]
    return plays[0]


def cube_decision(
    runner: Runner,
    position: Position,
    stakes: Stakes,
    cube: CubeDecision,
    answers: bool,
    go_on: Callable[[], bool],
) -> CubeDecision:
    """Only one side's question is looked into: the taker's if it `answers`."""
    error = CUBE_ERROR
    for depth, most in _STAGES:
        inquiry = Inquiry.into_cube(runner, position, stakes, cube, depth)
        while inquiry.trials < most and _is_open(_margin(cube, answers), error):
            if not inquiry.extend(_STEP, go_on):
                break
            cube, error = inquiry.cube(), inquiry.cube_error(answers)
    return cube


def _margin(cube: CubeDecision, answers: bool) -> float:
    return abs(cube.take - cube.pass_ if answers else min(cube.take, cube.pass_) - cube.no_double)


def _is_open(gap: float, error: float) -> bool:
    return error > _NO_MATTER and gap < SURE * error
