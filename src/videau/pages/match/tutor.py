"""The tutor: asked before an action is sent, it answers only if that would be a blunder."""

from fastapi import APIRouter
from typing_extensions import TypedDict

from videau.app.allowance import Effort
from videau.coach.decisions import GROSS, CubeVerdict
from videau.pages.shared.context import Language, TheApp, ThisTable, Visitor
from videau.pages.shared.moves import ActionRequest
from videau.pages.shared.quotas import costs
from videau.pages.shared.verdicts import VerdictView, decision, verdict_view

router = APIRouter()


class ObjectionView(TypedDict):
    title: str
    verdict: VerdictView


@router.post("/api/matches/{match_id}/tutor", dependencies=costs(Effort.GLANCE))
async def ask_tutor(
    request: ActionRequest, table: ThisTable, app: TheApp, visitor: Visitor, _: Language
) -> ObjectionView | None:
    game = (await table.at(request.version)).match.game
    verdict = await app.drills.ask_tutor(visitor, table, request.version, decision(request, game))
    if verdict is None:
        return None
    if isinstance(verdict, CubeVerdict):
        title = _("Think again about the cube.")
    elif verdict.loss >= GROSS:
        title = _("There is a much better play.")
    else:
        title = _("There is a better play.")
    said = await app.replies.explain(visitor, _, game, verdict, yours=True)
    return {"title": title, "verdict": verdict_view(_, game, verdict, yours=True, said=said)}
