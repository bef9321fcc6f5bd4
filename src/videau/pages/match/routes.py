"""The routes that the match page calls while a game is played."""

from __future__ import annotations

from fastapi import APIRouter

from videau.app import work
from videau.app.allowance import Effort
from videau.app.narrator import Narrator
from videau.app.table import Refusal, Table, TableError, held_sides, own_side
from videau.pages.match.hint import hint_view
from videau.pages.match.real_dice import correct_roll, enter_roll
from videau.pages.match.view import match_view
from videau.pages.shared.context import AllTables, Language, ThisTable, Visitor
from videau.pages.shared.errors import RefusalView
from videau.pages.shared.moves import ActionRequest, Attempt, Versioned, why_refused
from videau.pages.shared.quotas import costs
from videau.pages.shared.scenes import Json
from videau.records import StoredMatch

router = APIRouter(prefix="/api")


@router.get("/engine")
async def engine_state(tables: AllTables) -> Json:
    return {"done": tables.advisor.done, "progress": tables.advisor.progress}


async def perform(table: Table, visitor: str, request: ActionRequest) -> StoredMatch:
    if not (held := held_sides(table.record, visitor)):
        await table.refresh()  # The seat may just have been taken on another server.
        if not (held := held_sides(table.record, visitor)):
            raise TableError(Refusal.NOT_SEATED)
    if request.verb in ("roll", "correct"):
        throw = enter_roll if request.verb == "roll" else correct_roll
        return await throw(table, visitor, request.version, request.roll(), request.sure)
    game = (await table.at(request.version)).match.game
    side = held[0] if len(held) == 1 else game.actor or game.turn
    if request.verb == "play" and game.actor not in (side, None):
        raise TableError(Refusal.NOT_YOUR_TURN)
    return await table.act(visitor, request.version, request.choice(game, side))


@router.post("/matches/{match_id}/actions")
async def act(request: ActionRequest, table: ThisTable, visitor: Visitor, _: Language) -> Json:
    """For a page whose socket is down."""
    return match_view(_, await perform(table, visitor, request), visitor)


@router.post("/matches/{match_id}/why")
async def why(attempt: Attempt, table: ThisTable, _: Language) -> RefusalView:
    return why_refused(_, (await table.at(attempt.version)).match.game, attempt)


@router.post("/matches/{match_id}/position")
async def position(request: Versioned, table: ThisTable, visitor: Visitor, _: Language) -> Json:
    """The checkers in words."""
    record = await table.at(request.version)
    narrator = Narrator(_, record.seats, own_side(record, visitor))
    return {"text": narrator.position(record.match.game)}


@router.post("/matches/{match_id}/hint", dependencies=costs(Effort.GLANCE))
async def hint(request: Versioned, table: ThisTable, visitor: Visitor, _: Language) -> Json:
    game = (await table.at(request.version)).match.game
    advice = await table.hint(visitor, request.version)
    return await work.blocking(hint_view, _, game, advice)
