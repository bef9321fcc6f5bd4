import math
from typing import Annotated

from fastapi import APIRouter, Form, Response
from fastapi.responses import RedirectResponse

from videau.app.allowance import Effort
from videau.app.progress import Breakdown
from videau.app.season import PAGE_SIZE
from videau.pages.progress.breakdown import BREAKDOWNS, breakdown_view
from videau.pages.progress.view import progress_view
from videau.pages.shared.agenda import agenda_view
from videau.pages.shared.context import Language, Ordinal, Render, TheApp, ThisAllowance, Visitor
from videau.pages.shared.quotas import costs

router = APIRouter()


@router.get("/progress", dependencies=costs(Effort.GLANCE))
async def progress_page(
    render: Render,
    app: TheApp,
    visitor: Visitor,
    allowance: ThisAllowance,
    _: Language,
    by: Breakdown | None = None,
    page: Ordinal = 1,
) -> Response:
    report, pending = await app.progress.of(visitor, allowance, by, page)
    table = report.breakdown
    if table and not table.rows and page > 1:
        return RedirectResponse(f"/progress?by={table.by}", 303)
    return render(
        "progress/progress.html",
        report=report,
        pending=pending,
        agenda=agenda_view(_, report.agenda),
        is_season=bool(by) or report.collection.is_a_season,
        breakdown=breakdown_view(_, report, visitor),
        breakdowns=BREAKDOWNS,
        page=page,
        pages=math.ceil(table.total / PAGE_SIZE) if table else 0,
        **progress_view(_, report),
    )


@router.post("/progress/claim", dependencies=costs(Effort.GLANCE))
async def claim_name(name: Annotated[str, Form()], app: TheApp, visitor: Visitor) -> Response:
    await app.library.claim(visitor, [name], [])
    return RedirectResponse("/progress", 303)
