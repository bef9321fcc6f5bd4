"""Doing the work of a look: a deeper search, or one block of a rollout."""

import base64
import threading
from collections.abc import Sequence

from videau.coach.decisions import weigh
from videau.coach.looks import Finding, Look, LookMethod
from videau.engine import Engine
from videau.engine.limits import DEEP
from videau.formats import Situation
from videau.rules import Position

DEEPER = LookMethod(rollout=False, depth=DEEP)
"""What "Look deeper" does. `_searched` carries it out, and `settled.method` names it."""

TRIALS = 1296
TURNS = 10


def next_block(
    engine: Engine, look: Look, block: int, cancel: threading.Event | None = None
) -> dict[int, Finding]:
    """What that block finds for each finding that lacks it, by the finding's place."""
    situation, places = look.situation, look.lacking(block)
    boards = [look.findings[place].result for place in places if situation.dice]
    results = [Position.from_board(board) for board in boards]
    if look.method.rollout:
        found = _rolled_out(engine, situation, results, look.method, block, cancel)
    else:
        found = _searched(engine, situation, results, look.method.depth, cancel)
    return dict(zip(places, found, strict=True))


def _searched(
    engine: Engine,
    situation: Situation,
    results: Sequence[Position],
    depth: int,
    cancel: threading.Event | None,
) -> list[Finding]:
    """Each play on its own, so that none is left behind at a lesser depth."""
    position, stakes = situation.position, situation.stakes
    if situation.dice:
        ends = {each.result: each for each in engine.rank(situation, depth=0)}
        weighed = (
            ends[result] if result.is_over else weigh(engine, result, stakes, depth, 0, cancel)
            for result in results
        )
        return [Finding(each.result.board, 1, each.equity, each.chances) for each in weighed]
    if cube := engine.cube(position, stakes, depth=depth, cancel=cancel):
        return [Finding("", 1, equity, cube.chances) for equity in (cube.no_double, cube.take)]
    worth = engine.evaluate(position, stakes, depth=depth, cancel=cancel)
    return [Finding("", 1, worth.equity, worth.chances)]


def _rolled_out(
    engine: Engine,
    situation: Situation,
    results: Sequence[Position],
    method: LookMethod,
    block: int,
    cancel: threading.Event | None,
) -> list[Finding]:
    from videau.engine.jobs.rollouts import trials_of

    plays = [situation.position.play_to(result, situation.dice or ()) for result in results]
    estimates = engine.rollout(
        situation,
        plays=plays,
        trials=method.block,
        depth=method.depth,
        truncate=method.turns,
        seed=block,
        cancel=cancel,
    ).estimates
    found = []
    for each in estimates:
        board = "" if each.play is None else each.play.result.board
        samples = base64.b64encode(trials_of(each).astype("<f4").tobytes()).decode()
        found.append(Finding(board, method.block, each.equity, each.chances, samples))
    boards = [result.board for result in results]
    return sorted(found, key=lambda each: boards.index(each.result)) if boards else found
