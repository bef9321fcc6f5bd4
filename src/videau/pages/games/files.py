"""The routes that import and export match files and archives."""

from __future__ import annotations

import asyncio
from contextlib import ExitStack
from datetime import date
from tempfile import SpooledTemporaryFile
from typing import Annotated, BinaryIO, cast
from urllib.parse import quote

from fastapi import APIRouter, Query, Request
from fastapi.responses import Response, StreamingResponse
from pydantic import BaseModel

from videau import formats
from videau.app.allowance import Allowance, Effort
from videau.app.exporting import Export
from videau.app.importing import Import, Outcome, Status
from videau.app.names import players_line
from videau.app.work import blocking
from videau.formats import Format
from videau.formats.limits import MAX_ARCHIVE_BYTES, MAX_FILE_BYTES, MEGABYTE, TOO_LARGE, check_size
from videau.formats.zips import is_zip
from videau.locale import N_, Translator
from videau.pages.games.transfers import AllTransfers, Exporting, Importing, remember
from videau.pages.shared.context import (
    AllTables,
    Language,
    ThisAllowance,
    ThisTable,
    Visitor,
)
from videau.pages.shared.quotas import costs
from videau.pages.shared.scenes import Json
from videau.rules import VideauError
from videau.store import StoreError, claims

router = APIRouter()

_UPLOAD_SECONDS = 900
_SILENCE_SECONDS = 30
_HELD_IN_MEMORY = 4 * MEGABYTE
_NAMES_OFFERED = 200
_GLIMPSE = 0.4  # seconds between two reports of progress

Ticket = Annotated[str, Query(max_length=40)]
"""Chosen by a page, to ask about the download that it started."""


class Claim(BaseModel):
    names: list[str]
    others: list[str] = []


def upload_limits(allowance: Allowance) -> tuple[int, int]:
    """The bytes of one match file, and of a zip."""
    if (quotas := allowance.quotas) is None:
        return MAX_FILE_BYTES, MAX_ARCHIVE_BYTES
    return quotas.upload_bytes, quotas.archive_bytes


async def _receive(request: Request, file: BinaryIO, limits: tuple[int, int]) -> None:
    """Refused on its stated length, or as soon as too much has come."""
    length = request.headers.get("content-length", "")
    stated, start, size = int(length) if length.isdecimal() else 0, b"", 0
    now = asyncio.get_running_loop().time
    deadline = now() + _UPLOAD_SECONDS
    try:
        async with asyncio.timeout(_SILENCE_SECONDS) as timer:
            async for chunk in request.stream():
                start, size = (start + chunk[:4])[:4], size + len(chunk)
                limit = limits[len(start) < 4 or is_zip(start)]
                check_size(max(stated, size), limit, TOO_LARGE)
                await blocking(file.write, chunk)
                timer.reschedule(min(now() + _SILENCE_SECONDS, deadline))
        await blocking(file.seek, 0)
    except TimeoutError:
        slow = N_("The upload paused for {pause} s, or passed the limit of {limit} minutes.")
        raise VideauError(slow, pause=_SILENCE_SECONDS, limit=_UPLOAD_SECONDS // 60) from None
    except OSError as error:
        no_room = N_("The server cannot hold this file ({cause}), so nothing was imported.")
        raise StoreError(no_room, cause=error.strerror) from None


@router.post("/api/import", max_body_size=MAX_ARCHIVE_BYTES)
async def import_matches(
    request: Request,
    name: str,
    tables: AllTables,
    transfers: AllTransfers,
    visitor: Visitor,
    allowance: ThisAllowance,
    _: Language,
    background: bool = False,
) -> list[Json]:
    """The body is one file. The answer has a line for it, or for each match of a zip.

    In the `background` it has none, and the import goes on for as long as a page follows it.
    """
    work = Import(tables.store, visitor, allowance.quotas)
    job = Importing(name, work)
    with ExitStack() as held:
        held.enter_context(allowance.upload())
        allowance.spend(Effort.GLANCE)
        file = cast(BinaryIO, held.enter_context(SpooledTemporaryFile(_HELD_IN_MEMORY)))
        await _receive(request, file, upload_limits(allowance))
        transfers.start(allowance, job, file, held.pop_all())
    if background:
        remember(transfers.imports, visitor, job)
        return []
    while not await job.follow(_GLIMPSE):
        job.cancelled |= await request.is_disconnected()
    return await blocking(_report, _, job)


@router.post("/api/import/progress")
async def import_progress(
    transfers: AllTransfers, visitor: Visitor, _: Language, report: bool = False, stop: bool = False
) -> Json:
    """Follows the import in the background. Its `report` is given once, when it has ended."""
    if (job := transfers.imports.get(visitor)) is None:
        return {}
    job.cancelled |= stop
    ended, work = await job.follow(_GLIMPSE), job.work
    view: Json = {"done": work.done, "total": work.total, "ended": ended}
    if ended and report:
        if transfers.imports.get(visitor) is job:
            del transfers.imports[visitor]
        view["lines"] = await blocking(_report, _, job)
    return view


def _report(_: Translator, job: Importing) -> list[Json]:
    job.task.result()
    lines, work = [_line(_, outcome) for outcome in job.outcomes], job.work
    note: Json = {"file": work.name, "status": "note", "strangers": []}
    if work.drills or work.lessons:
        text = _(
            "Drills: {drills}. Exercises solved: {lessons}.",
            drills=work.drills,
            lessons=work.lessons,
        )
        lines.append(note | {"text": text})
    if job.cancelled and work.done < work.total:
        text = _("Stopped before the end. What was imported is kept: import it again for the rest.")
        lines.append(note | {"text": text})
    return lines


def _line(_: Translator, outcome: Outcome) -> Json:
    """`strangers` are the players of a new match in which neither is known to be the visitor."""
    line: Json = {"file": outcome.name, "strangers": []}
    if outcome.error is not None:
        return line | {"status": "refused", "text": _.explain(outcome.error)}
    if (match := outcome.match) is None:
        return line | {"status": "known", "text": _("Already in your games.")}
    if not any(seat.owner for seat in match.seats):
        line["strangers"] = [seat.name for seat in match.seats]
    parts = [players_line(_, match.seats)]
    if match.incomplete:
        parts.append(_("incomplete"))
    if outcome.status is Status.REPLACED:
        parts.append(_("replaces a less complete copy"))
    if count := match.flaws:
        parts.append(
            _.ngettext(
                "{count} flaw marked in the replay", "{count} flaws marked in the replay", count
            )
        )
    return line | {"status": "added", "text": " · ".join(parts), "id": match.id}


@router.post("/api/import/names", dependencies=costs(Effort.GLANCE))
async def imported_names(tables: AllTables, visitor: Visitor) -> list[tuple[str, bool]]:
    """The players that the visitor may claim, and whether they have."""
    names = await blocking(claims.imported_names, tables.store, visitor)
    return list(names.items())[:_NAMES_OFFERED]


@router.post("/api/import/claim", dependencies=costs(Effort.GLANCE))
async def claim_names(claim: Claim, tables: AllTables, visitor: Visitor) -> Json:
    """Says which players of the imported matches are the visitor, and which are not."""
    await blocking(claims.claim, tables.store, visitor, claim.names, claim.others)
    return {}


def _attachment(name: str) -> dict[str, str]:
    return {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}


def download(name: str, content: bytes, media_type: str) -> Response:
    return Response(content, media_type=media_type, headers=_attachment(name))


@router.get("/matches/{match_id}/export", dependencies=costs(Effort.GLANCE))
async def export_match(table: ThisTable, to: Format) -> Response:
    file = table.record.as_file()
    text = await blocking(formats.write_match, file, to)
    content = text.encode(errors="replace")
    return download(formats.file_name(file, to), content, "application/octet-stream")


@router.get("/export", dependencies=costs(Effort.EXPORT))
async def export_everything(
    tables: AllTables,
    transfers: AllTransfers,
    visitor: Visitor,
    allowance: ThisAllowance,
    to: Format = Format.JSON,
    ticket: Ticket = "",
) -> Response:
    await blocking(tables.store.check)  # Later, a failure can only break the download.
    job = Exporting(ticket, Export(tables.store, visitor, to))
    remember(transfers.exports, visitor, job)
    name = f"videau-{date.today() if to is Format.JSON else to}.zip"
    chunks = transfers.chunks(allowance, job)
    return StreamingResponse(chunks, media_type="application/zip", headers=_attachment(name))


@router.post("/api/export/progress")
async def export_progress(transfers: AllTransfers, visitor: Visitor, ticket: Ticket) -> Json:
    await asyncio.sleep(_GLIMPSE)
    job = transfers.exports.get(visitor)
    if job is None or job.ticket != ticket:
        return {}
    counts = {name: getattr(job.work, name) for name in ("done", "total", "matches", "unreadable")}
    return counts | {"ended": job.ended, "whole": job.whole}
