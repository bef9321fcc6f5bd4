from typing import Annotated

from fastapi import APIRouter, Form, Request
from fastapi.responses import RedirectResponse, Response
from pydantic import BaseModel, Field, TypeAdapter
from typing_extensions import TypedDict

from videau.app.names import LEVEL_NAMES
from videau.app.narrator import Narrator, numbered_for
from videau.app.origins import set_up
from videau.app.setups import DELAYS, LONGEST_MATCH, MINUTES, MatchSetup, Opponent
from videau.engine import LEVELS
from videau.formats.captions import stakes_line, turn_line
from videau.pages.shared import scenes
from videau.pages.shared.analysis_link import link, read_query
from videau.pages.shared.context import Language, Render, TheApp, ThisAllowance, Visitor
from videau.pages.shared.play_link import play_link
from videau.records import NAME_LIMIT, Seat
from videau.rules import Side

router = APIRouter()


class UsualSetups(TypedDict):
    setups: dict[Opponent, MatchSetup]


class Seating(BaseModel):
    side: scenes.Colour
    level: int = Field(ge=min(LEVEL_NAMES), le=max(LEVEL_NAMES))


_USUAL = TypeAdapter(UsualSetups)


@router.get("/new")
async def new_match(
    render: Render, app: TheApp, visitor: Visitor, opponent: Opponent | None = None
) -> Response:
    usual = await app.lobby.usual_setups(visitor)
    opponent = opponent or next(iter(usual))
    return render(
        "new/new.html",
        setup=usual[opponent],
        usual=_USUAL.dump_python({"setups": usual}, mode="json"),
        opponent=opponent,
        level=usual[opponent].level,
        levels=LEVELS,
        names=LEVEL_NAMES,
        limits={"length": LONGEST_MATCH, "name": NAME_LIMIT, "minutes": MINUTES, "delays": DELAYS},
    )


@router.post("/matches")
async def start_match(
    setup: Annotated[MatchSetup, Form()], app: TheApp, visitor: Visitor, allowance: ThisAllowance
) -> Response:
    return RedirectResponse(f"/matches/{await app.lobby.start(visitor, setup, allowance)}", 303)


@router.get("/play")
async def from_position(
    request: Request, render: Render, app: TheApp, visitor: Visitor, _: Language
) -> Response:
    situation = read_query(request.url.query)
    game = set_up(situation).game
    return render(
        "new/position.html",
        scene=scenes.scene(game, Side.WHITE),
        described=Narrator(_, (Seat(), Seat()), None).position(game),
        turn=turn_line(_, situation),
        stakes=stakes_line(_, situation),
        actor=scenes.colour(numbered_for(game)),
        level=await app.lobby.usual_level(visitor),
        levels=LEVELS,
        names=LEVEL_NAMES,
        action=play_link(situation),
        analysis=link(situation),
    )


@router.post("/play")
async def play_on(
    request: Request,
    seating: Annotated[Seating, Form()],
    app: TheApp,
    visitor: Visitor,
    allowance: ThisAllowance,
) -> Response:
    situation, side = read_query(request.url.query), Side(scenes.COLOURS.index(seating.side))
    match_id = await app.lobby.play_on(visitor, situation, side, seating.level, allowance)
    return RedirectResponse(f"/matches/{match_id}", 303)
