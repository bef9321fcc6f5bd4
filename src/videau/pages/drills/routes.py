from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response

from videau.app.allowance import Effort
from videau.app.drills import Drill
from videau.coach.themes import THEME_NAMES
from videau.pages.drills.view import AnswerView, ClueView, answer_view, drill_view
from videau.pages.shared.agenda import agenda_view, day
from videau.pages.shared.context import Language, Render, TheApp, ThisAllowance, Visitor
from videau.pages.shared.errors import RefusalView
from videau.pages.shared.moves import ActionRequest, Attempt, why_refused
from videau.pages.shared.quotas import costs
from videau.pages.shared.verdicts import decision
from videau.records import Theme

router = APIRouter()


class DrillAnswer(ActionRequest):
    clued: bool = False


async def _drill(key: str, app: TheApp, visitor: Visitor) -> Drill:
    return await app.drills.get(visitor, key)


ThisDrill = Annotated[Drill, Depends(_drill)]


@router.get("/drills", dependencies=costs(Effort.GLANCE))
async def drills_page(
    render: Render,
    app: TheApp,
    visitor: Visitor,
    allowance: ThisAllowance,
    _: Language,
    theme: Theme | None = None,
    key: Annotated[str | None, Query(pattern="^[0-9a-f]{32}$")] = None,
) -> Response:
    drill, agenda, pending = await app.drills.next(visitor, allowance, theme, key)
    if drill is None:
        told = agenda_view(_, agenda)
        return render("drills/no_drills.html", agenda=told, pending=pending, narrowed=bool(theme))
    return render(
        "drills/drill.html",
        match_id="",
        length=drill.game.rules.length,
        view=drill_view(_, drill),
        waiting=agenda.waiting,
        following=f"/drills?theme={theme}" if theme else "/drills",
        kind=theme and _(THEME_NAMES[theme]),
        played=drill.played and day(_, drill.played),
    )


@router.post("/api/drills/{key}/clue", dependencies=costs(Effort.GLANCE))
async def clue(drill: ThisDrill, app: TheApp, visitor: Visitor, _: Language) -> ClueView:
    verdict = await app.drills.verdict(drill, drill.action)
    said = await app.replies.explain(visitor, _, drill.game, verdict, yours=True)
    return {"clue": said.clue if said else _("Try the other ways to play this roll.")}


@router.post("/api/drills/{key}/why")
async def why(attempt: Attempt, drill: ThisDrill, _: Language) -> RefusalView:
    return why_refused(_, drill.game, attempt)


@router.post("/api/drills/{key}/answer", dependencies=costs(Effort.GLANCE))
async def answer(
    given: DrillAnswer, drill: ThisDrill, app: TheApp, visitor: Visitor, _: Language
) -> AnswerView:
    action = decision(given, drill.game)
    verdict, due = await app.drills.answer(visitor, drill, action, clued=given.clued)
    said = await app.replies.explain(visitor, _, drill.game, verdict, yours=True)
    return answer_view(_, drill, verdict, await app.drills.verdict(drill, drill.action), due, said)
