"""The tutor: asked before an action is sent, it answers only if that would be a blunder."""

from __future__ import annotations

from fastapi import APIRouter

from videau.app import work
from videau.app.allowance import Effort
from videau.app.table import may_hint
from videau.coach.decisions import CubeVerdict, Grade, judge
from videau.coach.drills import WORTH_A_DRILL
from videau.pages.review.reviewer import TheReviewer
from videau.pages.shared.context import AllTables, Language, ThisTable, Visitor
from videau.pages.shared.moves import ActionRequest
from videau.pages.shared.quotas import costs
from videau.pages.shared.scenes import Json
from videau.pages.shared.verdicts import verdict_view
from videau.rules import Action, RollDice

router = APIRouter()

NO_DOUBLE = RollDice((2, 1))
"""Any roll stands for the choice not to double."""

_FAR_BEHIND = 0.16


@router.post("/api/matches/{match_id}/tutor", dependencies=costs(Effort.GLANCE))
async def vet(
    request: ActionRequest,
    table: ThisTable,
    tables: AllTables,
    reviewer: TheReviewer,
    visitor: Visitor,
    _: Language,
) -> Json:
    """Being stopped is stored as a hint. The tutor is silent wherever a hint cannot be had."""
    record = await table.at(request.version)
    game = record.match.game
    if game.actor is None or not may_hint(record, visitor):
        return {}
    action: Action = NO_DOUBLE if request.verb == "roll" else request.choice(game, game.actor)
    game.apply(action)
    verdict = await work.blocking(judge, await tables.advisor.engine(), game, action)
    if verdict is None or Grade.of(verdict.loss) < WORTH_A_DRILL:
        return {}
    await table.hint(visitor, request.version)
    await work.blocking(reviewer.stored.note_mistake, record, action, verdict.loss)
    view = await work.blocking(verdict_view, _, game, verdict, yours=True)
    if isinstance(verdict, CubeVerdict):
        title = _("Think again about the cube.")
    elif verdict.loss >= _FAR_BEHIND:
        title = _("There is a much better play.")
    else:
        title = _("There is a better play.")
    return {"title": title, "verdict": view}
