"""The visitor's stored matches: the list, replays and deletion."""

from __future__ import annotations

import math
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query
from fastapi.responses import RedirectResponse, Response

from videau.app import work
from videau.app.allowance import Effort
from videau.app.names import stakes_name
from videau.app.table import in_contest, may_review, own_side
from videau.formats import Format, export_warnings
from videau.pages.games.files import upload_limits
from videau.pages.replay.view import frames
from videau.pages.shared.context import (
    AllTables,
    Language,
    Render,
    ThisTable,
    ThisVisit,
    Visitor,
)
from videau.pages.shared.listing import listed
from videau.pages.shared.quotas import costs
from videau.records import DiceSource
from videau.rules import Side

router = APIRouter()

PAGE_SIZE = 25
Ordinal = Annotated[int, Query(ge=1, le=10**6)]


def _list_at(page: int) -> str:
    return f"/matches?page={page}" if page > 1 else "/matches"


@router.get("/matches")
async def match_list(
    render: Render,
    tables: AllTables,
    visit: ThisVisit,
    visitor: Visitor,
    _: Language,
    page: Ordinal = 1,
) -> Response:
    found = await work.blocking(
        tables.store.summaries, visitor, limit=PAGE_SIZE + 1, offset=(page - 1) * PAGE_SIZE
    )
    if not found and page > 1:  # Its last match has just been deleted.
        count = await work.blocking(tables.store.count, visitor)
        return RedirectResponse(_list_at(math.ceil(count / PAGE_SIZE)), 303)
    matches = [listed(_, summary) for summary in found[:PAGE_SIZE]]
    return render(
        "games/games.html",
        matches=matches,
        page=page,
        more=len(found) > PAGE_SIZE,
        limits=upload_limits(visit.allowance),
        guest=not visit.account.is_owner,
    )


@router.get("/matches/{match_id}/replay", dependencies=costs(Effort.GLANCE))
async def replay_page(
    render: Render, table: ThisTable, visitor: Visitor, _: Language, game: Ordinal = 1
) -> Response:
    record = table.record
    games = record.match.games or (record.match.game,)
    if game > len(games):
        raise HTTPException(404)
    shown, bottom = games[game - 1], own_side(record, visitor) or Side.WHITE
    return render(
        "replay/replay.html",
        match_id=record.id,
        frames=await work.blocking(frames, _, record, game - 1, bottom),
        stakes=stakes_name(_, record, shown),
        losses={to: export_warnings(record.match, to, _) for to in Format},
        length=record.match.rules.length,
        game=game,
        games=len(games),
        playable=record.dice is not DiceSource.IMPORTED,
        reviewed=may_review(record, visitor),
        unaided=in_contest(record),
        incomplete=record.incomplete,
    )


@router.post("/matches/{match_id}/delete")
async def delete(match_id: str, tables: AllTables, visitor: Visitor, page: Ordinal = 1) -> Response:
    await tables.delete(match_id, visitor)
    return RedirectResponse(_list_at(page), 303)
