import math
from datetime import date
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Query, Request
from fastapi.responses import RedirectResponse, Response, StreamingResponse
from pydantic import BaseModel

from videau.app import work
from videau.app.allowance import Effort
from videau.app.transfers import upload_limits
from videau.formats import Format
from videau.formats.limits import MAX_ARCHIVE_BYTES
from videau.pages.games.view import ExportView, ImportView, ReportLine, report_lines
from videau.pages.shared.context import Language, Render, TheApp, ThisAllowance, Visitor
from videau.pages.shared.listing import listed
from videau.pages.shared.quotas import costs

router = APIRouter()

PAGE_SIZE = 25
PageNumber = Annotated[int, Query(ge=1, le=10**6)]
Ticket = Annotated[str, Query(max_length=40)]
"""Chosen by a page, to ask about the download that it started."""


class Claim(BaseModel):
    names: list[str]
    others: list[str] = []


def _list_at(page: int) -> Response:
    return RedirectResponse(f"/matches?page={page}" if page > 1 else "/matches", 303)


@router.get("/matches")
async def match_list(
    render: Render,
    app: TheApp,
    visitor: Visitor,
    allowance: ThisAllowance,
    _: Language,
    page: PageNumber = 1,
) -> Response:
    found = await app.library.matches(visitor, PAGE_SIZE + 1, skip=(page - 1) * PAGE_SIZE)
    if not found and page > 1:  # Its last match has just been deleted.
        return _list_at(math.ceil(await app.library.count(visitor) / PAGE_SIZE))
    return render(
        "games/games.html",
        matches=[listed(_, summary) for summary in found[:PAGE_SIZE]],
        page=page,
        more=len(found) > PAGE_SIZE,
        limits=upload_limits(allowance),
    )


@router.post("/matches/{match_id}/delete")
async def delete(match_id: str, app: TheApp, visitor: Visitor, page: PageNumber = 1) -> Response:
    await app.library.delete(visitor, match_id)
    return _list_at(page)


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
