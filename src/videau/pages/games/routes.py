import math
from datetime import date
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Query, Request
from fastapi.responses import RedirectResponse, Response, StreamingResponse
from pydantic import BaseModel

from videau.app import work
from videau.app.allowance import Effort
from videau.app.season import PAGE_SIZE
from videau.app.transfers import upload_limits
from videau.formats import Format
from videau.formats.limits import MAX_ARCHIVE_BYTES
from videau.pages.games import editing
from videau.pages.games.address import ThisList
from videau.pages.games.shelf import menus, shelf_lines
from videau.pages.games.view import ExportView, ImportView, ReportLine, report_lines
from videau.pages.shared.context import Language, Render, TheApp, ThisAllowance, Visitor
from videau.pages.shared.quotas import costs
from videau.records import NAME_LIMIT

router = APIRouter()
router.include_router(editing.router)

Ticket = Annotated[str, Query(max_length=40)]
"""Chosen by a page, to ask about the download that it started."""


class Claim(BaseModel):
    names: list[str]
    others: list[str] = []


@router.get("/matches")
async def match_list(
    render: Render,
    app: TheApp,
    visitor: Visitor,
    allowance: ThisAllowance,
    _: Language,
    address: ThisList,
) -> Response:
    query, asked = address.query(computer=_("The computer")), address.is_asking
    shelf = await app.season.shelf(visitor, allowance, query, address.page, asked=asked)
    pages = max(math.ceil(shelf.fitting / PAGE_SIZE), 1)
    if address.page > pages:  # Its last match has just been deleted.
        return RedirectResponse(f"/matches{address.search(pages)}", 303)
    searchable = asked or shelf.collection.is_large
    return render(
        "games/games.html",
        shelf=shelf,
        lines=shelf_lines(_, shelf, visitor),
        address=address,
        pages=pages,
        pending=shelf.pending,
        is_season=asked or shelf.collection.is_a_season,
        menus=menus(_, address, *await app.season.choices(visitor)) if searchable else None,
        limit=NAME_LIMIT,
        limits=upload_limits(allowance),
    )


@router.post("/matches/{match_id}/delete")
async def delete(match_id: str, app: TheApp, visitor: Visitor, address: ThisList) -> Response:
    await app.library.delete(visitor, match_id)
    return RedirectResponse(f"/matches{address.search()}", 303)


@router.post("/api/import", max_body_size=MAX_ARCHIVE_BYTES)
async def import_matches(
    request: Request,
    name: str,
    app: TheApp,
    visitor: Visitor,
    allowance: ThisAllowance,
    _: Language,
    background: bool = False,
) -> list[ReportLine]:
    """The body is one file. The answer has a line for it, or for each match of a zip.

    In the `background` it has none, and the import goes on for as long as a page follows it.
    """
    length = request.headers.get("content-length", "")
    size = int(length) if length.isdecimal() else 0
    upload = await app.transfers.upload(
        visitor, name, request.stream(), allowance, stated_size=size, background=background
    )
    upload.task.add_done_callback(lambda _: app.reviews.backlog.start(visitor, allowance))
    if background:
        return []
    while not await upload.follow():
        upload.cancelled |= await request.is_disconnected()
    return await work.blocking(report_lines, _, upload)


@router.post("/api/import/progress")
async def import_progress(
    app: TheApp, visitor: Visitor, _: Language, report: bool = False, stop: bool = False
) -> ImportView | None:
    """Follows the import in the background. Its `report` is given once, when it has ended."""
    if (upload := await app.transfers.follow(visitor, stop=stop, forget=report)) is None:
        return None
    view = ImportView(
        done=upload.progress.done, total=upload.progress.total, ended=upload.task.done()
    )
    if view["ended"] and report:
        view["lines"] = await work.blocking(report_lines, _, upload)
    return view


@router.post("/api/import/names", dependencies=costs(Effort.GLANCE))
async def imported_names(app: TheApp, visitor: Visitor) -> list[tuple[str, bool]]:
    return await app.library.imported_names(visitor)


@router.post("/api/import/claim", dependencies=costs(Effort.GLANCE))
async def claim_names(claim: Claim, app: TheApp, visitor: Visitor) -> None:
    await app.library.claim(visitor, claim.names, claim.others)


def _attachment(name: str) -> dict[str, str]:
    return {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}


@router.get("/matches/{match_id}/export", dependencies=costs(Effort.GLANCE))
async def export_match(match_id: str, app: TheApp, visitor: Visitor, to: Format) -> Response:
    name, content = await app.library.match_file(visitor, match_id, to)
    return Response(content, media_type="application/octet-stream", headers=_attachment(name))


@router.get("/export", dependencies=costs(Effort.EXPORT))
async def export_everything(
    app: TheApp,
    visitor: Visitor,
    allowance: ThisAllowance,
    to: Format = Format.JSON,
    ticket: Ticket = "",
) -> Response:
    chunks = await app.transfers.download(visitor, to, allowance, ticket)
    name = f"videau-{date.today() if to is Format.JSON else to}.zip"
    return StreamingResponse(chunks, media_type="application/zip", headers=_attachment(name))


@router.post("/api/export/progress")
async def export_progress(app: TheApp, visitor: Visitor, ticket: Ticket) -> ExportView | None:
    if (download := await app.transfers.follow_download(visitor, ticket)) is None:
        return None
    made = download.progress
    return {
        "done": made.done,
        "total": made.total,
        "matches": made.matches,
        "unreadable": made.unreadable,
        "ended": download.ended,
        "whole": download.whole,
    }
