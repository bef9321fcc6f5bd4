from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response

from videau.app.allowance import Effort
from videau.app.drills import BRIEF, Drill
from videau.app.search import REACH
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
    asked: Annotated[str, Query(pattern="^[0-9a-f]*$", max_length=BRIEF * REACH)] = "",
    solved: Annotated[int, Query(ge=0, le=10**6)] = 0,
) -> Response:
    """`solved` counts those of the drills already `asked` that were solved at the first try."""
    past = [asked[at : at + BRIEF] for at in range(0, len(asked), BRIEF)]
    (drill, left), pending = await app.drills.in_set(visitor, allowance, search.criteria, past)
    done = len(past)
    if drill is None:
        figures = {"done": done, "solved": min(solved, done), "pending": pending}
        return render("drills/set_end.html", search=search, **figures)
    stage = _("{number} of {count}", number=done + 1, count=done + left)
    asked += drill.key[:BRIEF]
    return render(
        "drills/drill.html",
        view=view.drill_view(_, drill, stage),
        length=drill.game.rules.length,
        stage=stage,
        origin=view.origin(_, drill),
        following=search.to("/drills/set", asked=asked, solved=solved),
        following_solved=search.to("/drills/set", asked=asked, solved=solved + 1),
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
