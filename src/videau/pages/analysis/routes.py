"""The analysis page, and the routes that it calls. Those take the query of its link."""

from typing import Literal

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from videau.app import work
from videau.app.allowance import Effort
from videau.engine.limits import MAX_DEPTH, TOP_DEPTH
from videau.formats import Situation
from videau.pages.analysis import looks
from videau.pages.analysis.form import LONGEST_MATCH, PositionForm, Shown
from videau.pages.analysis.ranking import AnalysisView, analysis_view
from videau.pages.analysis.view import StudyView, board_view
from videau.pages.shared.analysis_link import PATH, START, read_pasted, read_query
from videau.pages.shared.context import Language, Render, TheApp, Visitor
from videau.pages.shared.errors import RefusalView
from videau.pages.shared.moves import Hop, Tried, WithMoves, why_refused
from videau.pages.shared.quotas import Job, unless_abandoned
from videau.rules import Action, Double, MakePlay, Roll, RollDice, Take, VideauError

router = APIRouter()
router.include_router(looks.router)


class Pasted(BaseModel):
    text: str


class BoardAction(WithMoves):
    verb: Literal["roll", "play", "double", "take"]


class JudgeRequest(BaseModel):
    """`moves` is a play to judge as deeply as the best."""

    depth: int = Field(ge=0, le=MAX_DEPTH)
    moves: list[Hop] | None = Field(default=None, max_length=4)


@router.get(PATH)
async def analysis_page(request: Request, render: Render, _: Language) -> Response:
    """A link that cannot be read opens on the starting position, and says why."""
    try:
        view, trouble = board_view(_, read_query(request.url.query)), ""
    except VideauError as error:
        view, trouble = board_view(_, START), _.explain(error)
    return render(
        "analysis/analysis.html",
        status=422 if trouble else 200,
        view=view | {"setup": view["setup"].model_dump()},
        trouble=trouble,
        start={"white": START.position.mover, "black": START.position.opponent},
        depths=range(MAX_DEPTH + 1),
        usual_depth=TOP_DEPTH,
        longest=LONGEST_MATCH,
    )


@router.post("/api/analysis/paste")
async def paste(pasted: Pasted, _: Language) -> StudyView:
    return board_view(_, read_pasted(pasted.text))


@router.post("/api/analysis/set")
async def set_up(setup: PositionForm, _: Language) -> StudyView:
    return board_view(_, setup.situation())


@router.post("/api/analysis/act")
async def act(step: BoardAction, situation: Shown, _: Language) -> StudyView:
    actions: dict[str, Action] = {
        "roll": RollDice(Roll.random()),
        "play": MakePlay(step.hops),
        "double": Double(),
        "take": Take(),
    }
    return board_view(_, Situation.of(situation.game().apply(actions[step.verb])))


@router.post("/api/analysis/why")
async def why(tried: Tried, situation: Shown, _: Language) -> RefusalView:
    return why_refused(_, situation.game(), tried)


@router.post("/api/analysis/judge")
async def judge(
    request: Request,
    question: JudgeRequest,
    situation: Shown,
    app: TheApp,
    visitor: Visitor,
    charge: Job,
    _: Language,
) -> AnalysisView:
    charge(Effort.DEEP if question.depth > TOP_DEPTH else Effort.GLANCE)
    asked = None
    if question.moves and situation.dice:
        moves = [(move.start, move.to) for move in question.moves]
        asked = situation.position.play_moves(moves, situation.dice).result
    search = app.analysis.search(visitor, situation, question.depth, asked)
    found = await unless_abandoned(request, search)
    return await work.blocking(analysis_view, _, situation, found, asked)
