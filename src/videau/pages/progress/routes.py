from fastapi import APIRouter, Response

from videau.app.allowance import Effort
from videau.pages.progress.view import PendingView, progress_view
from videau.pages.shared.agenda import agenda_view
from videau.pages.shared.context import Language, Render, TheApp, ThisAllowance, Visitor
from videau.pages.shared.quotas import costs

router = APIRouter()


@router.get("/progress", dependencies=costs(Effort.GLANCE))
async def progress_page(
    render: Render, app: TheApp, visitor: Visitor, allowance: ThisAllowance, _: Language
) -> Response:
    games, agenda, pending = await app.progress.of(visitor, allowance)
    view, told = progress_view(_, games), agenda_view(_, agenda)
    return render("progress/progress.html", pending=pending, agenda=told, **view)


@router.post("/api/progress")
async def reviews_left(app: TheApp, visitor: Visitor, allowance: ThisAllowance) -> PendingView:
    return {"pending": await app.reviews.catch_up(visitor, allowance)}
