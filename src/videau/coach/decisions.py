"""Judging one action: what it cost against the best, and whether it was a decision at all."""

from __future__ import annotations

import threading
from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum
from typing import NamedTuple

from videau.coach.cube import explain_cube
from videau.coach.explain import explain_play
from videau.coach.explanation import Explanation
from videau.engine import Chances, CubeDecision, Engine
from videau.engine.limits import MAX_DEPTH
from videau.locale import Translator
from videau.rules import (
    Action,
    Beaver,
    Double,
    Game,
    MakePlay,
    Pass,
    Phase,
    Position,
    Roll,
    RollDice,
    Stakes,
    Take,
)

DEPTH = 2
KEPT_PLAYS = 5
THRESHOLDS = (0.02, 0.04, 0.08)  # the losses at which each mark starts
GROSS = THRESHOLDS[-1] * 2  # from this loss on, the tutor speaks of a much better play
ALL_EQUAL = 0.001
_CLOSE_DOUBLE = 0.2
_SAME = 2e-6  # but for rounding
_FAR_FROM_DOUBLE = 0.3  # no deeper search brings a double this bad at depth 0 near to right


class Grade(IntEnum):
    """How bad a loss is. A blunder starts where players say it does."""

    FINE = 0
    DOUBTFUL = 1
    ERROR = 2
    BLUNDER = 3

    @classmethod
    def of(cls, loss: float) -> Grade:
        return cls(sum(loss >= threshold for threshold in THRESHOLDS))


class CubeAction(StrEnum):
    NO_DOUBLE = "no_double"
    DOUBLE = "double"
    TAKE = "take"
    PASS = "pass"
    BEAVER = "beaver"


ACTION_FOR: dict[CubeAction, Action] = {
    CubeAction.NO_DOUBLE: RollDice((2, 1)),  # Any roll stands for it.
    CubeAction.DOUBLE: Double(),
    CubeAction.TAKE: Take(),
    CubeAction.PASS: Pass(),
    CubeAction.BEAVER: Beaver(),
}
CUBE_ACTIONS = {type(action): choice for choice, action in ACTION_FOR.items()}


class Option(NamedTuple):
    """A play, with its place among all the legal ones, counting from 1."""

    result: Position
    equity: float
    chances: Chances
    depth: int
    rank: int


@dataclass(frozen=True, slots=True)
class PlayVerdict:
    """The best plays in order, then the one made if it is not among them."""

    options: tuple[Option, ...]
    chosen: int
    counted: bool

    @property
    def loss(self) -> float:
        return round(self.options[0].equity - self.options[self.chosen].equity, 6)

    @property
    def win(self) -> float:
        """The chance of the side on roll, once it has acted."""
        return self.options[self.chosen].chances.win

    @property
    def depth(self) -> int:
        return self.options[0].depth

    @property
    def compared(self) -> tuple[Option, Option]:
        """The best play, and the one made or else the runner-up."""
        return self.options[0], self.options[self.chosen or 1]


@dataclass(frozen=True, slots=True)
class CubeVerdict:
    cube: CubeDecision
    action: CubeAction
    depth: int

    @property
    def answers(self) -> bool:
        return self.action not in (CubeAction.NO_DOUBLE, CubeAction.DOUBLE)

    @property
    def equities(self) -> dict[CubeAction, float]:
        """Each choice's worth to the side that had it."""
        cube = self.cube
        replies = {CubeAction.TAKE: -cube.take, CubeAction.PASS: -cube.pass_}
        if cube.beaver or self.action is CubeAction.BEAVER:
            replies[CubeAction.BEAVER] = -2 * cube.take
        if self.answers:
            return replies
        return {CubeAction.NO_DOUBLE: cube.no_double, CubeAction.DOUBLE: -max(replies.values())}

    @property
    def loss(self) -> float:
        return round(max(self.equities.values()) - self.equities[self.action], 6)

    @property
    def counted(self) -> bool:
        """As eXtreme Gammon counts: any double or answer, but no obvious wait."""
        if self.action is not CubeAction.NO_DOUBLE:
            return True
        gain = self.equities[CubeAction.DOUBLE] - self.cube.no_double
        return abs(gain) > _SAME and gain >= -_CLOSE_DOUBLE

    @property
    def win(self) -> float:
        return self.cube.chances.win


Verdict = PlayVerdict | CubeVerdict


def judge(
    engine: Engine,
    game: Game,
    action: Action,
    depth: int = DEPTH,
    cancel: threading.Event | None = None,
) -> Verdict | None:
    """None for an action that is neither a play nor a cube action. Rolling is "no double"."""
    position, stakes = game.position, game.stakes
    if isinstance(action, MakePlay) and game.dice is not None:
        result = position.play_moves(action.moves, game.dice).result
        return judge_play(engine, position, game.dice, stakes, result, depth, cancel)
    choice = CUBE_ACTIONS.get(type(action))
    if choice is None or game.phase not in (Phase.ROLL, Phase.DOUBLED):
        return None
    if choice is CubeAction.NO_DOUBLE:
        glance = None if stakes.cube_is_dead else engine.cube(position, stakes, depth=0)
        if glance is None:
            return None
        if glance.no_double - glance.take > _FAR_FROM_DOUBLE:
            return CubeVerdict(glance, choice, 0)
    cube = engine.cube(position, stakes, depth=depth, cancel=cancel)
    return None if cube is None else CubeVerdict(cube, choice, depth)


def judge_play(
    engine: Engine,
    position: Position,
    roll: Roll,
    stakes: Stakes,
    result: Position,
    depth: int = DEPTH,
    cancel: threading.Event | None = None,
) -> PlayVerdict:
    ranked = engine.rank(position, roll, stakes, depth=0)
    if not ranked:
        return PlayVerdict((weigh(engine, result, stakes, 0, 1, cancel),), 0, False)
    if len(ranked) > 1 and depth:
        ranked = engine.rank(position, roll, stakes, depth=depth, top=KEPT_PLAYS, cancel=cancel)
    made = next(place for place, candidate in enumerate(ranked) if candidate.result == result)
    options = [
        Option(each.result, each.equity, each.chances, each.depth, place + 1)
        for place, each in enumerate(ranked)
        if place < KEPT_PLAYS or place == made
    ]
    chosen = min(made, KEPT_PLAYS)
    if options[chosen].depth < options[0].depth and not result.is_over:
        # The search left this play behind, and a loss compares like with like.
        options[chosen] = weigh(engine, result, stakes, options[0].depth, made + 1, cancel)
    verdict = in_order(options, result)
    return replace(verdict, counted=ranked[0].equity - ranked[-1].equity > ALL_EQUAL)


def weigh(
    engine: Engine,
    result: Position,
    stakes: Stakes,
    depth: int,
    rank: int,
    cancel: threading.Event | None,
) -> Option:
    """One play on its own, by the position that it leaves to the opponent."""
    reply = engine.evaluate(result.flipped(), stakes.flipped(), depth=depth, cancel=cancel)
    return Option(result, -reply.equity, reply.chances.flipped(), depth, rank)


def in_order(options: list[Option], result: Position) -> PlayVerdict:
    """The verdict on the play that reaches `result`, once some equities have been revised."""
    ranks = sorted(option.rank for option in options)
    by_equity = sorted(options, key=lambda option: -option.equity)
    ordered = tuple(each._replace(rank=rank) for each, rank in zip(by_equity, ranks, strict=True))
    return PlayVerdict(ordered, [option.result for option in ordered].index(result), True)


def is_played_out(verdict: Verdict) -> bool:
    """Whether short rollouts took it deeper than any search goes."""
    return verdict.depth > MAX_DEPTH


def is_clear(verdict: Verdict) -> bool:
    """Whether there is a reason to give. Between close plays, none would be the reason."""
    if isinstance(verdict, CubeVerdict):
        return True
    if len(verdict.options) < 2:
        return False
    best, other = verdict.compared
    return best.equity - other.equity >= THRESHOLDS[0]


def explain(
    _: Translator, engine: Engine, game: Game, verdict: Verdict, *, yours: bool
) -> Explanation | None:
    """Why the best was best: against the choice made, or else against the runner-up."""
    position, stakes = game.position, game.stakes
    if isinstance(verdict, CubeVerdict):
        return explain_cube(
            _,
            engine,
            position,
            verdict.cube,
            stakes,
            taker=verdict.answers,
            yours=yours,
            turn=game.turn,
        )
    if game.dice is None or not is_clear(verdict):
        return None
    best, other = verdict.compared
    made, side = verdict.chosen > 0, game.turn
    return explain_play(
        _, engine, position, game.dice, best, other, stakes, yours=yours, made=made, side=side
    )
