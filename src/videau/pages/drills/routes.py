from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response

from videau.app.allowance import Effort
from videau.app.drills import Drill
from videau.coach.drills import is_solved
from videau.coach.settled import method
from videau.coach.themes import THEME_NAMES
from videau.pages.drills import view
from videau.pages.drills.view import AnswerView, ClueView
from videau.pages.shared.agenda import agenda_view
from videau.pages.shared.context import Language, Render, TheApp, ThisAllowance, Visitor
from videau.pages.shared.errors import RefusalView
from videau.pages.shared.moves import ActionRequest, Attempt, why_refused
from videau.pages.shared.quotas import costs
from videau.pages.shared.search_link import ThisSearch
from videau.pages.shared.verdicts import decision, verdict_view
from videau.records import Theme

router = APIRouter()


class DrillAnswer(ActionRequest):
    clued: bool = False
    chosen: bool = False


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
        view=view.drill_view(_, drill),
        length=drill.game.rules.length,
        stage=agenda.waiting and _("{count} to go", count=agenda.waiting),
        origin=view.origin(_, drill),
        following=f"/drills?theme={theme}" if theme else "/drills",
        kind=theme and _(THEME_NAMES[theme]),
        back=("/progress", _("Progress")),
    )


@router.get("/drills/set", dependencies=costs(Effort.GLANCE))
async def set_page(
    render: Render,
    app: TheApp,
    visitor: Visitor,
    allowance: ThisAllowance,
    _: Language,
    search: ThisSearch,
    at: Annotated[int, Query(ge=1, le=10**6)] = 1,
    solved: Annotated[int, Query(ge=0, le=10**6)] = 0,
) -> Response:
    """`solved` counts the drills before number `at` that were solved at the first try."""
    (drill, at, size), pending = await app.drills.in_set(visitor, allowance, search.criteria, at)
    if drill is None:
        done = min(at - 1, size)
        figures = {"done": done, "solved": min(solved, done), "pending": pending}
        return render("drills/set_end.html", search=search, **figures)
    stage = _("{number} of {count}", number=at, count=size)
    return render(
        "drills/drill.html",
        view=view.drill_view(_, drill, stage),
        length=drill.game.rules.length,
        stage=stage,
        origin=view.origin(_, drill),
        following=search.to("/drills/set", at=at + 1, solved=solved),
        following_solved=search.to("/drills/set", at=at + 1, solved=solved + 1),
        kind=search.title(_),
        back=(search.to(), _("These positions")),
    )


@router.post("/api/drills/{key}/clue", dependencies=costs(Effort.GLANCE))
async def clue(drill: ThisDrill, app: TheApp, visitor: Visitor, _: Language) -> ClueView:
    verdict, _look = await app.drills.verdict(visitor, drill, drill.action)
    said = await app.replies.explain(visitor, _, drill.game, verdict, yours=True)
    return {"clue": said.clue if said else _("Try the other ways to play this roll.")}


@router.post("/api/drills/{key}/why")
async def why(attempt: Attempt, drill: ThisDrill, _: Language) -> RefusalView:
    return why_refused(_, drill.game, attempt)


@router.post("/api/drills/{key}/answer", dependencies=costs(Effort.GLANCE))
async def answer(
    given: DrillAnswer, drill: ThisDrill, app: TheApp, visitor: Visitor, _: Language
) -> AnswerView:
    verdict, look, due = await app.drills.answer(
        visitor, drill, decision(given, drill.game), clued=given.clued, chosen=given.chosen
    )
    said = await app.replies.explain(visitor, _, drill.game, verdict, yours=True)
    shown = verdict_view(_, drill.game, verdict, yours=True, said=said)
    if look:
        shown["method"] = method(_, look)
    return {
        "solved": is_solved(verdict.loss),
        "title": view.outcome_title(_, verdict.loss),
        "verdict": shown,
        "note": view.history_line(_, drill, due),
        "remark": "\n".join(it.text for it in await app.drills.notes(visitor, drill) if it.text),
    }
