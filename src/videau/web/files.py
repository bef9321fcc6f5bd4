"""The routes that import and export match files."""

from __future__ import annotations

import asyncio
from urllib.parse import quote

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import Response
from pydantic import BaseModel

from videau import formats
from videau.formats import Format
from videau.formats.limits import MAX_FILE_BYTES, TOO_LARGE, check_size
from videau.locale import Translator
from videau.web.context import AllTables, Language, ThisCaller, ThisSite, ThisTable, Visitor
from videau.web.exchange import Outcome, all_files, as_file, import_file
from videau.web.limits import Caller
from videau.web.names import players_line
from videau.web.quotas import Cost, costs
from videau.web.scenes import Json
from videau.web.site import Site

router = APIRouter()

_UPLOAD_SECONDS = 120
_NAMES_OFFERED = 200


class Claim(BaseModel):
    names: list[str]
    others: list[str] = []


def upload_limit(caller: Caller, site: Site) -> int:
    return MAX_FILE_BYTES if caller.is_owner else site.limits.upload_bytes


async def _upload(request: Request, limit: int) -> bytes:
    """Refused on its stated length, or as soon as too much has come."""
    stated, data = request.headers.get("content-length", ""), bytearray()
    check_size(int(stated) if stated.isdecimal() else 0, limit, TOO_LARGE)
    try:
        async with asyncio.timeout(_UPLOAD_SECONDS):
            async for chunk in request.stream():
                data += chunk
                check_size(len(data), limit, TOO_LARGE)
    except TimeoutError:
        raise HTTPException(408) from None
    return bytes(data)


@router.post("/api/import", max_body_size=MAX_FILE_BYTES, dependencies=costs(Cost.GLANCE))
async def import_matches(
    request: Request, name: str, tables: AllTables, caller: ThisCaller, site: ThisSite, _: Language
) -> list[Json]:
    """The body is one file. The answer has a line for it, or for each file of an archive."""
    data = await _upload(request, upload_limit(caller, site))
    limits = None if caller.is_owner else site.limits
    with request.app.state.meters.uploads.hold(caller):
        store, visitor = tables.store, caller.visitor
        outcomes = await asyncio.to_thread(import_file, store, visitor, name, data, limits)
    return [_reported(_, outcome) for outcome in outcomes]


def _reported(_: Translator, outcome: Outcome) -> Json:
    """`strangers` are the players of a new match in which neither is known to be the visitor."""
    line: Json = {"file": outcome.name, "strangers": []}
    if outcome.error is not None:
        return line | {"status": "refused", "text": _.explain(outcome.error)}
    if (record := outcome.added) is None:
        return line | {"status": "known", "text": _("Already in your games.")}
    if not any(seat.owner for seat in record.seats):
        line["strangers"] = [seat.name for seat in record.seats]
    parts = [players_line(_, record.seats)]
    if count := len(record.marks):
        parts.append(
            _.ngettext(
                "{count} flaw marked in the replay", "{count} flaws marked in the replay", count
            )
        )
    return line | {"status": "added", "text": " · ".join(parts), "id": record.id}


@router.post("/api/import/names", dependencies=costs(Cost.GLANCE))
async def imported_names(tables: AllTables, visitor: Visitor) -> list[tuple[str, bool]]:
    """The players that the visitor may claim, and whether they have."""
    names = await asyncio.to_thread(tables.store.imported_names, visitor)
    return list(names.items())[:_NAMES_OFFERED]


@router.post("/api/import/claim", dependencies=costs(Cost.GLANCE))
async def claim_names(claim: Claim, tables: AllTables, visitor: Visitor) -> Json:
    """Says which players of the imported matches are the visitor, and which are not."""
    await asyncio.to_thread(tables.store.claim, visitor, claim.names, claim.others)
    return {}


def download(name: str, content: bytes, media_type: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name)}"
    return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})


@router.get("/matches/{match_id}/export", dependencies=costs(Cost.GLANCE))
async def export_match(table: ThisTable, to: Format) -> Response:
    file = as_file(table.record)
    text = await asyncio.to_thread(formats.write_match, file, to)
    return download(formats.file_name(file, to), text.encode(), "application/octet-stream")


@router.get("/export", dependencies=costs(Cost.EXPORT))
async def export_everything(tables: AllTables, visitor: Visitor, to: Format) -> Response:
    archive = await asyncio.to_thread(formats.write_archive, all_files(tables.store, visitor), to)
    return download(f"videau-{to}.zip", archive, "application/zip")
