"""What the engine makes of any position, searched in its visitor's turn."""

from collections.abc import Sequence
from functools import partial
from threading import Event
from typing import NamedTuple

from videau.app.reviews import Reviews
from videau.coach.decisions import Option, weigh
from videau.engine import CubeDecision, Engine, Evaluation
from videau.formats import Situation
from videau.rules import Play, Position

SECONDS = 20


class Analysis(NamedTuple):
    """`judged` are the plays searched as deeply as the best, in order, and `others` the rest.

    With no play to make there is a `cube` decision, or else the position's `worth`.
    """

    judged: Sequence[Option] = ()
    others: Sequence[Play] = ()
    cube: CubeDecision | None = None
    worth: Evaluation | None = None


class Analyst:
    def __init__(self, reviews: Reviews) -> None:
        self._think = reviews.think

    async def search(
        self, visitor: str, situation: Situation, depth: int, asked: Position | None = None
    ) -> Analysis:
        """The play that reaches `asked` is always among those judged."""
        return await self._think(visitor, partial(_search, situation, depth, asked))


def _has_decision(situation: Situation) -> bool:
    return situation.doubled or not situation.stakes.cube_is_dead


def _search(
    situation: Situation, depth: int, asked: Position | None, engine: Engine, cancel: Event
) -> Analysis:
    position, stakes, dice = situation.position, situation.stakes, situation.dice
    evaluate = partial(engine.evaluate, depth=depth, time_limit=SECONDS, cancel=cancel)
    if dice is None:
        cube = engine.cube(position, stakes, depth=depth, time_limit=SECONDS, cancel=cancel)
        if cube and _has_decision(situation):
            return Analysis(cube=cube)
        return Analysis(worth=evaluate(position, stakes))
    ranked = engine.rank(position, dice, stakes, depth=depth, time_limit=SECONDS, cancel=cancel)
    if not ranked:
        reply = evaluate(position.flipped(), stakes.flipped())
        return Analysis(worth=Evaluation(-reply.equity, reply.chances.flipped()))
    reached, judged, others = ranked[0].depth, [], []
    for rank, each in enumerate(ranked, 1):
        if each.depth >= reached or each.result.is_over:
            judged.append(Option(each.result, each.equity, each.chances, reached, rank))
        elif each.result == asked:
            judged.append(weigh(engine, each.result, stakes, reached, rank, cancel))
        else:
            others.append(each.play)
    return Analysis(sorted(judged, key=lambda each: -each.equity), others)
