"""The rolls behind a verdict: the replies to two plays, or the rolls of the side with the cube."""

from dataclasses import replace
from typing import NamedTuple

from videau.coach.decisions import CubeVerdict, Verdict
from videau.coach.reasons.case import passes_after
from videau.coach.reasons.probe import Probe, Throw
from videau.engine import Engine
from videau.rules import Game, Owner, Play, Roll


class Outcome(NamedTuple):
    """A roll and its best play. `equity` is that of the side whose decision is being judged.

    `passes` counts the replies, of 36, after which the roller's double would be passed.
    """

    roll: Roll
    play: Play
    equity: float
    passes: int = 0


def outcomes(engine: Engine, game: Game, verdict: Verdict) -> list[list[Outcome]]:
    """The 21 rolls after the best play and after its rival; or, once, those of the doubler."""
    probe = Probe(engine, game.stakes)
    if not isinstance(verdict, CubeVerdict):
        plays = (probe.replies(option.result) for option in verdict.compared)
        return [[_outcome(each, -1) for each in replies] for replies in plays]
    if verdict.answers:
        taken = Probe(engine, replace(game.stakes, cube=2 * game.cube, owner=Owner.OPPONENT))
        return [[_outcome(each, -2) for each in taken.throws(game.position)]]
    return [[_outcome(each, 1, passes_after(probe, each)) for each in probe.throws(game.position)]]


def _outcome(throw: Throw, scale: int, passes: int = 0) -> Outcome:
    play = throw.before.play_to(throw.after, throw.roll)
    return Outcome(throw.roll, play, scale * throw.equity, passes)
