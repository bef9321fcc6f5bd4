from fastapi import APIRouter

from videau.app.allowance import Effort
from videau.pages.replies.view import RepliesView, replies_view
from videau.pages.shared.context import Language, TheApp, Visitor
from videau.pages.shared.quotas import costs
from videau.pages.shared.reasons import ReasonsQuestion, ReasonsView, reasons_view

router = APIRouter()


@router.post("/api/reasons", dependencies=costs(Effort.GLANCE))
async def reasons(
    asked: ReasonsQuestion, app: TheApp, visitor: Visitor, _: Language
) -> ReasonsView | None:
    game, verdict = asked.read()
    said = await app.replies.explain(visitor, _, game, verdict, yours=asked.yours)
    return reasons_view(_, game, verdict, said, yours=asked.yours) if said else None


@router.post("/api/replies", dependencies=costs(Effort.GLANCE))
async def replies(
    asked: ReasonsQuestion, app: TheApp, visitor: Visitor, _: Language
) -> RepliesView:
    game, verdict = asked.read()
    found = await app.replies.outcomes(visitor, game, verdict)
    return replies_view(_, game, verdict, found, yours=asked.yours)
