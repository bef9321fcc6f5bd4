"""Why one choice is better than another: the coach's reasons, and the rolls behind them."""

from videau.app.reviews import Reviews
from videau.coach.decisions import Verdict, explain
from videau.coach.explanation import Explanation
from videau.coach.replies import Outcome, outcomes
from videau.locale import Translator
from videau.rules import Game


class Replies:
    def __init__(self, reviewing: Reviews) -> None:
        self._think = reviewing.think

    async def explain(
        self, visitor: str, _: Translator, game: Game, verdict: Verdict, *, yours: bool
    ) -> Explanation | None:
        return await self._think(
            visitor, lambda engine, cancel: explain(_, engine, game, verdict, yours=yours)
        )

    async def outcomes(self, visitor: str, game: Game, verdict: Verdict) -> list[list[Outcome]]:
        return await self._think(visitor, lambda engine, cancel: outcomes(engine, game, verdict))
