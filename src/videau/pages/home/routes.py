from fastapi import APIRouter, Response

from videau.app.names import setup_name
from videau.app.setups import MatchSetup
from videau.pages.home.view import step_view
from videau.pages.shared.context import Language, Render, TheApp, Visitor
from videau.pages.shared.listing import listed
from videau.pages.shared.scenes import FIRST_SCREEN

router = APIRouter()


@router.get("/")
async def home(render: Render, app: TheApp, visitor: Visitor, _: Language) -> Response:
    usual = await app.lobby.usual_setups(visitor)

    def named(setup: MatchSetup) -> str:
        name = setup_name(_, setup.rules(), setup.seats(visitor))
        return "\u00a0· ".join([name, *[_("Real dice")] * setup.real_dice])

    return render(
        "home/home.html",
        scene=FIRST_SCREEN,
        step=step_view(_, await app.path.next_step(visitor, usual["computer"].level)),
        setups=usual,
        terms={opponent: named(setup) for opponent, setup in usual.items()},
        unfinished=[listed(_, summary) for summary in await app.lobby.unfinished(visitor)],
    )
