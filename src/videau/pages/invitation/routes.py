"""Playing by link: the invitation, taking a seat, moving it, and adding to the dice.

Seats change hands only on a POST, so a link preview, which merely fetches, takes nothing.
"""

from __future__ import annotations

from typing import Annotated

from fastapi import APIRouter, Form, Request
from fastapi.responses import RedirectResponse, Response
from pydantic import BaseModel, Field

from videau.app.accounts import new_token
from videau.app.names import isolated, terms_name
from videau.app.table import held_sides, judge, seats
from videau.app.table.dice import PART_BYTES
from videau.formats.record import clean_text
from videau.locale import N_, Translator
from videau.pages.match.view import match_view
from videau.pages.shared.context import (
    Language,
    Page,
    Render,
    ThisTable,
    ThisVisit,
    Visit,
    Visitor,
    visit_of,
)
from videau.pages.shared.links import shared_link
from videau.pages.shared.moves import Versioned
from videau.pages.shared.quotas import NEW_TABLE
from videau.pages.shared.scenes import FIRST_SCREEN, Json
from videau.records import NAME_LIMIT, StoredMatch
from videau.rules import VideauError

router = APIRouter()


class Acceptance(BaseModel):
    name: str = Field(default="", max_length=NAME_LIMIT)


class Key(BaseModel):
    key: str = Field(default="", max_length=200)


class Readiness(Versioned):
    """`hash` is the server's commitment as the browser saw it before drawing its `part`."""

    hash: str = Field(max_length=64)
    part: str = Field(pattern=f"^[0-9a-f]{{{2 * PART_BYTES}}}$")


def invitation_page(
    request: Request, render: Page, _: Translator, record: StoredMatch, visitor: str, name: str
) -> Response:
    """The match's page while a seat is free. `name` is the one that the visitor last gave."""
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
        link=shared_link(request, visit_of(request), path) if inviting else None,
        name=name,
        limit=NAME_LIMIT,
        scene=FIRST_SCREEN,
    )


def _check_cookies(visit: Visit) -> None:
    """The page before has set one. A seat given to a browser that keeps none would be lost."""
    if not visit.known:
        raise VideauError(N_("Videau needs a cookie to keep your seat. Allow it, then try again."))


@router.post("/matches/{match_id}/accept", dependencies=NEW_TABLE)
async def accept(
    given: Annotated[Acceptance, Form()], table: ThisTable, visit: ThisVisit
) -> Response:
    if table.record.abandoned and table.record.free_side is not None:  # Its page says so.
        return RedirectResponse(f"/matches/{table.record.id}", 303)
    _check_cookies(visit)
    name = clean_text(given.name)
    record = await table.amend(lambda latest: seats.joined(latest, visit.account.visitor, name))
    return RedirectResponse(f"/matches/{record.id}", 303)


@router.post("/api/matches/{match_id}/key")
async def private_link(
    request: Request, render: Render, table: ThisTable, visitor: Visitor, visit: ThisVisit
) -> Json:
    """The key follows a `#`, so browsers never send it to a server's log or to a preview."""
    token = new_token()
    record = await table.amend(lambda latest: seats.keyed(latest, visitor, token))
    link = shared_link(request, visit, f"/matches/{record.id}/seat#{token}")
    return {"html": bytes(render("shared/templates/private_link.html", link=link).body).decode()}


@router.get("/matches/{match_id}/seat")
async def seat_page(render: Render, table: ThisTable) -> Response:
    return render("invitation/seat.html", match_id=table.record.id)


@router.post("/matches/{match_id}/seat", dependencies=NEW_TABLE)
async def move_seat(given: Annotated[Key, Form()], table: ThisTable, visit: ThisVisit) -> Response:
    _check_cookies(visit)
    token = given.key.strip()
    record = await table.amend(lambda latest: seats.moved(latest, visit.account.visitor, token))
    return RedirectResponse(f"/matches/{record.id}", 303)


@router.post("/api/matches/{match_id}/ready")
async def ready(given: Readiness, table: ThisTable, visitor: Visitor, _: Language) -> Json:
    await table.at(given.version)
    part = bytes.fromhex(given.part)
    record = await table.amend(lambda latest: judge.readied(latest, visitor, given.hash, part))
    return match_view(_, record, visitor)
