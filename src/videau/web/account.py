"""What stands in for an account: the owner's key, and a visitor's hold on their own data."""

from __future__ import annotations

import asyncio
import json

from fastapi import APIRouter, Request
from fastapi.responses import RedirectResponse, Response

from videau.store import LOCAL, visitors
from videau.table import Refusal, TableError
from videau.web.context import AllTables, Render, ThisCaller, ThisSite, Visitor
from videau.web.files import download
from videau.web.identity import cookie_header, is_owner_key, owner_cookie
from videau.web.invites import Key
from videau.web.quotas import Cost, costs

router = APIRouter()


@router.get("/owner")
async def owner_page(render: Render) -> Response:
    return render("owner.html")


@router.post("/owner", openapi_extra=Key.described())
async def become_owner(
    request: Request, tables: AllTables, caller: ThisCaller, site: ThisSite
) -> Response:
    """What this browser did as a guest is the owner's from now on."""
    if not is_owner_key(site, (await Key.sent_in(request)).key.strip()):
        raise TableError(Refusal.WRONG_KEY)
    if caller.known and not caller.is_owner:
        await tables.hand_over(caller.visitor, LOCAL)
    cookie = cookie_header(request, site, owner_cookie(site), site.owner_key)
    return RedirectResponse("/", 303, {"Set-Cookie": cookie})


@router.get("/export/progress", dependencies=costs(Cost.DEEP))
async def export_progress(tables: AllTables, visitor: Visitor) -> Response:
    def write() -> bytes:
        return json.dumps(visitors.progress(tables.store, visitor), indent=1).encode()

    return download("videau-progress.json", await asyncio.to_thread(write), "application/json")


@router.post("/forget", dependencies=costs(Cost.GLANCE))
async def forget(tables: AllTables, visitor: Visitor) -> Response:
    await tables.forget(visitor)
    return RedirectResponse("/matches", 303)
