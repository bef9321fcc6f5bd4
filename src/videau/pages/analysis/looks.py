"""The routes of deeper looks and rollouts, for the analysis board and the review alike."""

from math import ceil
from typing import Annotated, Literal

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from videau.app import work
from videau.app.allowance import Effort
from videau.app.root import App
from videau.coach import settled
from videau.coach.deeper import DEEPER, TRIALS, TURNS
from videau.coach.looks import MOST_PLAYS, MOST_TRIALS, ROLLOUT_DEPTHS, Look, LookMethod
from videau.formats import Situation
from videau.formats.captions import stakes_line, turn_line
from videau.locale import Translator
from videau.pages.analysis.form import Shown
from videau.pages.analysis.looks_view import LegalPlays, LooksView, legal_plays, looks_view
from videau.pages.shared.analysis_link import link
from videau.pages.shared.context import Language, Ordinal, Render, TheApp, ThisAllowance, Visitor
from videau.pages.shared.quotas import costs, unless_abandoned
from videau.pages.shared.scenes import scene
from videau.rules import Position, Side

router = APIRouter()

_GLIMPSE = 0.6  # seconds for which an answer waits for the work to end
_A_PAGE = 12


class LookRequest(BaseModel):
    """`plays` are the boards that they leave. The rest is for a rollout."""

    rollout: bool
    plays: list[Annotated[str, Field(max_length=26)]] = Field(default=[], max_length=MOST_PLAYS)
    trials: int = Field(default=TRIALS, ge=1, le=MOST_TRIALS)
    depth: int = Field(default=0, ge=0, le=ROLLOUT_DEPTHS[-1])
    turns: int | None = Field(default=TURNS, ge=1, le=100)


class LookOrder(BaseModel):
    verb: Literal["stop", "discard"]
    name: str = Field(pattern=r"^[\w-]{1,48}$")


async def _view(_: Translator, app: App, visitor: str, shown: Situation, wait: float) -> LooksView:
    states = await app.looks.at(visitor, shown.game(), wait)
    return await work.blocking(looks_view, _, shown, states)


@router.post("/api/analysis/plays", dependencies=costs(Effort.GLANCE))
async def plays(
    request: Request, shown: Shown, app: TheApp, visitor: Visitor, _: Language
) -> LegalPlays:
    found = await unless_abandoned(request, app.looks.plays(visitor, shown.game()))
    return await work.blocking(legal_plays, _, found)


@router.post("/api/analysis/looks")
async def kept(
    shown: Shown, app: TheApp, visitor: Visitor, _: Language, follow: bool = False
) -> LooksView:
    return await _view(_, app, visitor, shown, _GLIMPSE * follow)


@router.post("/api/analysis/look")
async def begin(
    asked: LookRequest,
    shown: Shown,
    app: TheApp,
    visitor: Visitor,
    allowance: ThisAllowance,
    _: Language,
) -> LooksView:
    method = LookMethod(True, asked.depth, asked.turns) if asked.rollout else DEEPER
    results = [Position.from_board(board) for board in asked.plays]
    await app.looks.begin(visitor, allowance, shown.game(), method, results, asked.trials)
    return await _view(_, app, visitor, shown, 0)


@router.post("/api/analysis/end")
async def end(
    order: LookOrder,
    shown: Shown,
    app: TheApp,
    visitor: Visitor,
    allowance: ThisAllowance,
    _: Language,
) -> LooksView:
    if order.verb == "stop":
        await app.looks.stop(visitor, shown.game(), order.name)
    else:
        await app.looks.discard(visitor, allowance, shown.game(), order.name)
    return await _view(_, app, visitor, shown, 0)


@router.get("/analysis/kept", dependencies=costs(Effort.GLANCE))
async def kept_page(
    render: Render,
    app: TheApp,
    visitor: Visitor,
    _: Language,
    page: Ordinal = 1,
) -> Response:
    looks, count = await app.looks.latest(visitor, _A_PAGE, (page - 1) * _A_PAGE)

    def card(look: Look) -> dict[str, object]:
        situation = look.situation
        standings, sentences = settled.conclusion(_, look, situation)
        if situation.dice and standings and not sentences:
            sentences = [_("Best: {action}.", action=standings[0].name)]
        return {
            "link": link(situation),
            "scene": scene(situation.game(), Side.WHITE),
            "method": settled.method(_, look),
            "sentences": sentences,
            "caption": f"{turn_line(_, situation)} {stakes_line(_, situation)}",
        }

    cards = await work.blocking(lambda: [card(look) for look in looks])
    return render("analysis/kept.html", cards=cards, page=page, pages=ceil(count / _A_PAGE))
