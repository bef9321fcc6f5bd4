from typing import Annotated

from fastapi import APIRouter, Form
from fastapi.responses import RedirectResponse, Response
from pydantic import TypeAdapter
from typing_extensions import TypedDict

from videau.app.names import LEVEL_NAMES
from videau.app.setups import DELAYS, LONGEST_MATCH, MINUTES, MatchSetup, Opponent
from videau.engine import LEVELS
from videau.pages.shared.context import Render, TheApp, ThisAllowance, Visitor
from videau.records import NAME_LIMIT

router = APIRouter()


class UsualSetups(TypedDict):
    setups: dict[Opponent, MatchSetup]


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
        levels=LEVELS,
        names=LEVEL_NAMES,
        limits={"length": LONGEST_MATCH, "name": NAME_LIMIT, "minutes": MINUTES, "delays": DELAYS},
    )


@router.post("/matches")
async def start_match(
    setup: Annotated[MatchSetup, Form()], app: TheApp, visitor: Visitor, allowance: ThisAllowance
) -> Response:
    return RedirectResponse(f"/matches/{await app.lobby.start(visitor, setup, allowance)}", 303)
