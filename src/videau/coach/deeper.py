"""A second opinion on a verdict, by a rollout short enough to wait for."""

import threading
from collections.abc import Sequence
from dataclasses import replace

from videau.coach.decisions import CubeVerdict, Option, Verdict, in_order
from videau.engine import Engine, Rollout
from videau.locale import Translator
from videau.rules import Game, Play, Position, Roll, Stakes

TRIALS = 1296
TURNS = 10
_PLAYS = 3


def method(_: Translator, error: float) -> str:
    return _(
        "Rolled out {trials} times for {turns} turns. Standard error: {error} at most.",
        trials=TRIALS,
        turns=TURNS,
        error=_.number(error),
    )


def short_rollout(
    engine: Engine,
    position: Position,
    roll: Roll | None,
    stakes: Stakes,
    cancel: threading.Event | None,
    plays: int | Sequence[Play] = _PLAYS,
) -> tuple[Rollout, float]:
    """The rollout that `method` describes, and its largest standard error."""
    found = engine.rollout(
        position, roll, stakes, plays=plays, trials=TRIALS, truncate=TURNS, cancel=cancel
    )
    return found, max(estimate.error for estimate in found.estimates)


def options_of(found: Rollout) -> list[Option]:
    """The plays of a rollout, best first."""
    return [
        Option(each.play.result, each.equity, each.chances, 0, rank)
        for rank, each in enumerate(found.estimates, 1)
        if each.play is not None
    ]


def rolled_out(
    engine: Engine, game: Game, verdict: Verdict, cancel: threading.Event | None = None
) -> tuple[Verdict, float]:
    """The cube actions, or the best plays and the one made; and the largest standard error."""
    position, roll, stakes = game.position, game.dice, game.stakes
    if isinstance(verdict, CubeVerdict) or roll is None:
        found, error = short_rollout(engine, position, None, stakes, cancel)
        if isinstance(verdict, CubeVerdict) and found.cube is not None:
            verdict = replace(verdict, cube=found.cube)
    else:
        made = verdict.options[verdict.chosen]
        ranks = {option.result: option.rank for option in (*verdict.options[:_PLAYS], made)}
        plays = [position.play_to(result, roll) for result in ranks]
        found, error = short_rollout(engine, position, roll, stakes, cancel, plays)
        options = [each._replace(rank=ranks[each.result]) for each in options_of(found)]
        verdict = in_order(options, made.result)
    return verdict, error
