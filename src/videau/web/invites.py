"""Playing by link: the invitation, taking a seat, moving it, and adding to the dice.

Seats change hands only on a POST, so a link preview, which merely fetches, takes nothing.
"""

from __future__ import annotations

import segno
from fastapi import APIRouter, Request
from fastapi.responses import RedirectResponse, Response
from markupsafe import Markup
from pydantic import Field

from videau.formats.record import clean_text
from videau.locale import N_, Translator
from videau.rules import VideauError
from videau.store import NAME_LIMIT, Record
from videau.table import held_sides, judge, seats
from videau.table.dice import PART_BYTES
from videau.web.context import Language, Page, Render, ThisCaller, ThisSite, ThisTable, Visitor
from videau.web.forms import Form
from videau.web.identity import new_token
from videau.web.limits import Caller
from videau.web.names import isolated, terms_name
from videau.web.play import Versioned
from videau.web.quotas import NEW_TABLE
from videau.web.rulebook import FIRST_SCREEN
from videau.web.scenes import Json
from videau.web.site import Site
from videau.web.views import match_view

router = APIRouter()


class Acceptance(Form):
    name: str = Field(default="", max_length=NAME_LIMIT)


class Key(Form):
    key: str = Field(default="", max_length=200)


class Readiness(Versioned):
    """`hash` is the server's commitment as the browser saw it before drawing its `part`."""

    hash: str = Field(max_length=64)
    part: str = Field(pattern=f"^[0-9a-f]{{{2 * PART_BYTES}}}$")


def _shared(request: Request, site: Site, path: str) -> Json:
    """A link as other devices can open it, if they can."""
    url = (site.origin or str(request.base_url).rstrip("/")) + path
    code = segno.make(url, error="m", micro=False).svg_inline(omitsize=True, light="#fff")
    return {"url": url, "code": Markup(code), "reachable": site.origin is not None}


def invitation_page(
    request: Request, render: Page, _: Translator, record: Record, visitor: str, name: str
) -> Response:
    """The match's page while a seat is free. `name` is the one that the visitor last gave."""
    if record.abandoned:
        return render("cancelled.html", 410)
    inviting, path = bool(held_sides(record, visitor)), f"/matches/{record.id}"
    return render(
        "invitation.html",
        match_id=record.id,
        revision=record.revision,
        inviting=inviting,
        host=next((isolated(seat.name) for seat in record.seats if seat.owner), ""),
        terms=terms_name(_, record),
        link=_shared(request, request.app.state.site, path) if inviting else None,
        name=name,
        limit=NAME_LIMIT,
        scene=FIRST_SCREEN,
    )


def _check_cookies(caller: Caller) -> None:
    """The page before has set one. A seat given to a browser that keeps none would be lost."""
    if not caller.known:
        raise VideauError(N_("Videau needs a cookie to keep your seat. Allow it, then try again."))


@router.post(
    "/matches/{match_id}/accept", dependencies=NEW_TABLE, openapi_extra=Acceptance.described()
)
async def accept(request: Request, table: ThisTable, caller: ThisCaller) -> Response:
    if table.record.abandoned and table.record.free_side is not None:  # Its page says so.
        return RedirectResponse(f"/matches/{table.record.id}", 303)
    _check_cookies(caller)
    name = clean_text((await Acceptance.sent_in(request)).name)
    record = await table.amend(lambda latest: seats.joined(latest, caller.visitor, name))
    return RedirectResponse(f"/matches/{record.id}", 303)


@router.post("/api/matches/{match_id}/key")
async def private_link(
    request: Request, render: Render, table: ThisTable, visitor: Visitor, site: ThisSite
) -> Json:
    """The key follows a `#`, so browsers never send it to a server's log or to a preview."""
    token = new_token()
    record = await table.amend(lambda latest: seats.keyed(latest, visitor, token))
    link = _shared(request, site, f"/matches/{record.id}/seat#{token}")
    return {"html": bytes(render("private_link.html", link=link).body).decode()}


@router.get("/matches/{match_id}/seat")
async def seat_page(render: Render, table: ThisTable) -> Response:
    return render("seat.html", match_id=table.record.id)


@router.post("/matches/{match_id}/seat", dependencies=NEW_TABLE, openapi_extra=Key.described())
async def move_seat(request: Request, table: ThisTable, caller: ThisCaller) -> Response:
    _check_cookies(caller)
    token = (await Key.sent_in(request)).key.strip()
    record = await table.amend(lambda latest: seats.moved(latest, caller.visitor, token))
    return RedirectResponse(f"/matches/{record.id}", 303)


@router.post("/api/matches/{match_id}/ready")
async def ready(given: Readiness, table: ThisTable, visitor: Visitor, _: Language) -> Json:
    await table.at(given.version)
    part = bytes.fromhex(given.part)
    record = await table.amend(lambda latest: judge.readied(latest, visitor, given.hash, part))
    return match_view(_, record, visitor)
