"""A whole game judged: every decision, the luck of every roll, and what made the result."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from videau.coach import worth
from videau.coach.decisions import DEPTH, CubeVerdict, Grade, Verdict, judge
from videau.engine import Engine
from videau.rules import Ending, Game, Phase, RollDice, SetDouble, SetPosition, Side


class ReviewStep(NamedTuple):
    """A judged action. `number` indexes `game.history`; `cost` is its loss as a `worth`."""

    number: int
    side: Side
    verdict: Verdict
    cost: float


class Luck(NamedTuple):
    number: int
    side: Side
    equity: float


class Split(NamedTuple):
    """White's result as a `worth`, in three parts that add up to it.

    `skill` is what Black's errors cost less what White's did. `other` is what came from a
    resignation, a time-out or a set position. `luck` is the rest: all that the dice did.
    """

    luck: float
    skill: float
    other: float

    def seen_by(self, side: Side) -> Split:
        return self if side is Side.WHITE else Split(*(-part for part in self))


@dataclass(frozen=True, slots=True)
class GameReview:
    """`split` is None for a game that was never finished.

    The doubts of a `provisional` one are still to be settled.
    """

    steps: tuple[ReviewStep, ...]
    rolls: tuple[Luck, ...]
    split: Split | None
    provisional: bool = False

    def worst(self, side: Side | None = None) -> list[ReviewStep]:
        """The three mistakes that cost most, the cube and the score counted."""
        marked = [step for step in self.steps if Grade.of(step.verdict.loss)]
        own = [step for step in marked if side in (None, step.side)]
        return sorted(own, key=lambda step: -step.cost)[:3]

    def revised(self, game: Game, verdicts: Mapping[int, Verdict]) -> GameReview:
        """With other verdicts on those actions. The result stays: what skill gains, luck loses."""
        history, split = game.history, self.split
        steps = tuple(
            _step(history[step.number].before, step.number, step.side, verdicts[step.number])
            if step.number in verdicts
            else step
            for step in self.steps
        )
        if split is not None:
            gain = _skill(steps) - _skill(self.steps)
            split = Split(round(split.luck - gain, 6), round(split.skill + gain, 6), split.other)
        return replace(self, steps=steps, split=split)


def _step(before: Game, number: int, side: Side, verdict: Verdict) -> ReviewStep:
    return ReviewStep(number, side, verdict, round(verdict.loss * worth.unit(before.stakes), 6))


def _skill(steps: Iterable[ReviewStep]) -> float:
    return sum(-step.cost if step.side is Side.WHITE else step.cost for step in steps)


def rating(loss: float, decisions: int) -> float | None:
    """PR: 500 times the mean loss. None without a decision."""
    return 500 * loss / decisions if decisions else None


@dataclass(frozen=True, slots=True)
class Totals:
    """One side's figures. Losses and luck are sums of normalised equity."""

    checker_decisions: int
    checker_loss: float
    cube_decisions: int
    cube_loss: float
    luck: float
    grades: tuple[int, ...]

    @classmethod
    def of(cls, reviews: Iterable[GameReview], side: Side) -> Totals:
        reviews = list(reviews)
        own = [step.verdict for review in reviews for step in review.steps if step.side is side]
        counted = [verdict for verdict in own if verdict.counted]
        cube = [verdict.loss for verdict in counted if isinstance(verdict, CubeVerdict)]
        plays = [verdict.loss for verdict in counted if not isinstance(verdict, CubeVerdict)]
        luck = sum(roll.equity for review in reviews for roll in review.rolls if roll.side is side)
        grades = tuple(sum(Grade.of(each.loss) is grade for each in counted) for grade in Grade)
        return cls(len(plays), sum(plays), len(cube), sum(cube), luck, grades)

    @property
    def decisions(self) -> int:
        return self.checker_decisions + self.cube_decisions

    @property
    def pr(self) -> float | None:
        return rating(self.checker_loss + self.cube_loss, self.decisions)

    @property
    def checker_pr(self) -> float | None:
        return rating(self.checker_loss, self.checker_decisions)

    @property
    def cube_pr(self) -> float | None:
        return rating(self.cube_loss, self.cube_decisions)


def review_game(
    engine: Engine,
    game: Game,
    depth: int = DEPTH,
    cancel: threading.Event | None = None,
    progress: Callable[[float], object] = lambda share: None,
) -> GameReview:
    """By the search alone. What was taken back is left out, with its dice."""
    history, steps, rolls, other = game.history, [], [], 0.0
    afters = [*(event.before for event in history[1:]), game]
    for number, (event, after) in enumerate(zip(history, afters, strict=False)):
        progress(number / len(history))
        before = event.before
        verdict = judge(engine, before, event.action, depth, cancel)
        if verdict is not None and (verdict.counted or not isinstance(verdict, CubeVerdict)):
            steps.append(_step(before, number, event.side, verdict))
        if isinstance(event.action, RollDice) and after.phase is Phase.MOVE:
            opening = before.phase is Phase.OPENING
            luck = engine.luck(after.position, event.action.dice, after.stakes, opening=opening)
            rolls.append(Luck(number, after.turn, luck))
        cut_short = after.result and after.result.ending not in (Ending.BORNE_OFF, Ending.PASSED)
        if isinstance(event.action, SetPosition | SetDouble) or cut_short:
            other += _standing(engine, after, depth) - _standing(engine, before, depth)
    split = None
    if game.result is not None:
        result = _standing(engine, game, depth) - _standing(engine, history[0].before, depth)
        skill = _skill(steps)
        split = Split(*(round(part, 6) for part in (result - skill - other, skill, other)))
    return GameReview(tuple(steps), tuple(rolls), split)


def _standing(engine: Engine, game: Game, depth: int) -> float:
    """What the game is worth to White at this moment, if both sides play well from here."""
    position, stakes = game.position, game.stakes
    if game.phase is Phase.RESIGNING:
        return _standing(engine, game.history[-1].before, depth)
    if game.result is not None:
        sign = 1 if game.result.winner is game.turn else -1
        value = worth.after_game(stakes, sign * game.result.points)
    elif game.phase is Phase.OPENING:
        value = worth.before_game(stakes)
    elif game.phase is Phase.DOUBLED and (cube := engine.cube(position, stakes, depth=depth)):
        value = worth.of_equity(stakes, min(cube.take, cube.pass_))
    elif game.dice is None:
        value = worth.of_equity(stakes, engine.evaluate(position, stakes, depth=depth).equity)
    elif ranked := engine.rank(game, depth=depth, top=1):
        value = worth.of_equity(stakes, ranked[0].equity)
    else:
        reply = engine.evaluate(position.flipped(), stakes.flipped(), depth=depth)
        value = worth.of_equity(stakes, -reply.equity)
    if game.turn is Side.WHITE:
        return value
    return 1 - value if game.rules.length else -value
