"""Playing by link: the invitation, taking a seat, and moving it to another device.

Seats change hands only on a POST, so a link preview, which merely fetches, takes nothing.
"""

from typing import Annotated

from fastapi import APIRouter, Form, Request
from fastapi.responses import RedirectResponse, Response
from pydantic import BaseModel, Field

from videau.app.names import isolated, terms_name
from videau.app.table import held_sides
from videau.locale import N_
from videau.pages.shared.context import (
    Language,
    Render,
    TheApp,
    ThisTable,
    ThisVisit,
    Visit,
    Visitor,
)
from videau.pages.shared.links import shared_link
from videau.pages.shared.scenes import FIRST_SCREEN, scene
from videau.records import NAME_LIMIT
from videau.rules import Side, VideauError

router = APIRouter()


class Acceptance(BaseModel):
    name: str = Field(default="", max_length=NAME_LIMIT)


class SeatKey(BaseModel):
    key: str = Field(default="", max_length=200)


async def page(
    request: Request, render: Render, table: ThisTable, app: TheApp, visitor: Visitor, _: Language
) -> Response | None:
    """What a match's address shows while a seat is free."""
    record = table.record
    if record.free_side is None:
        return None
    if record.abandoned:
        return render("invitation/cancelled.html", 410)
    inviting, path = bool(held_sides(record, visitor)), f"/matches/{record.id}"
    return render(
        "invitation/invitation.html",
        match_id=record.id,
        revision=record.revision,
        inviting=inviting,
        host=next((isolated(seat.name) for seat in record.seats if seat.owner), ""),
        terms=terms_name(_, record),
        link=shared_link(request, path) if inviting else None,
        name=(await app.lobby.usual_setups(visitor))["link"].name,
        limit=NAME_LIMIT,
        scene=scene(record.match.game, Side.WHITE) if record.rules.nackgammon else FIRST_SCREEN,
    )


def _check_cookies(visit: Visit) -> None:
    """The page before has set one. A seat given to a browser that keeps none would be lost."""
    if not visit.known:
        raise VideauError(N_("Videau needs a cookie to keep your seat. Allow it, then try again."))


@router.post("/matches/{match_id}/accept")
async def accept(
    given: Annotated[Acceptance, Form()], table: ThisTable, app: TheApp, visit: ThisVisit
) -> Response:
    record = table.record
    if not (record.abandoned and record.free_side is not None):  # A cancelled one's page says so.
        _check_cookies(visit)
        await app.lobby.accept(table, visit.account.visitor, given.name, visit.allowance)
    return RedirectResponse(f"/matches/{record.id}", 303)


@router.get("/matches/{match_id}/seat")
async def seat_page(render: Render, table: ThisTable) -> Response:
    return render("invitation/seat.html", match_id=table.record.id)


@router.post("/matches/{match_id}/seat")
async def move_seat(
    given: Annotated[SeatKey, Form()], table: ThisTable, app: TheApp, visit: ThisVisit
) -> Response:
    _check_cookies(visit)
    await app.lobby.move_seat(table, visit.account.visitor, given.key, visit.allowance)
    return RedirectResponse(f"/matches/{table.record.id}", 303)
