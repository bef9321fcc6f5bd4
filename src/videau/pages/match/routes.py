from fastapi import APIRouter, Request
from fastapi.responses import RedirectResponse, Response
from pydantic import Field
from typing_extensions import TypedDict

from videau.app.allowance import Effort
from videau.app.narrator import Narrator
from videau.app.table import Refusal, Table, TableError, own_side
from videau.app.table.dice import CONTRIBUTION_BYTES
from videau.app.vocabulary import commands
from videau.formats import Situation
from videau.pages.match.hint import HintView, behind, hint_view
from videau.pages.match.view import MatchView, match_view
from videau.pages.shared.analysis_link import link
from videau.pages.shared.context import (
    Language,
    Render,
    TheApp,
    ThisAllowance,
    ThisTable,
    Visitor,
)
from videau.pages.shared.errors import RefusalView
from videau.pages.shared.links import SecretLinkView, secret_link
from videau.pages.shared.moves import ActionRequest, Attempt, Versioned, why_refused
from videau.pages.shared.quotas import costs
from videau.records import StoredMatch

router = APIRouter()


class Contribution(Versioned):
    """`hash` is the server's commitment as the browser saw it before drawing its `part`."""

    hash: str = Field(max_length=64)
    part: str = Field(pattern=f"^[0-9a-f]{{{2 * CONTRIBUTION_BYTES}}}$")


class WarmUp(TypedDict):
    done: bool
    progress: float


class PositionInWords(TypedDict):
    text: str


class PositionToSave(TypedDict):
    link: str
    match: str
    game: int
    action: int


def page(render: Render, table: ThisTable, visitor: Visitor, _: Language) -> Response:
    record = table.record
    if record.imported:
        return RedirectResponse(f"/matches/{record.id}/replay", 303)
    return render(
        "match/match.html",
        match_id=record.id,
        length=record.rules.length,
        by_link=record.by_link,
        from_position=record.from_position,
        clocked=record.clock is not None,
        view=match_view(_, record, visitor),
        commands=commands(_),
    )


async def perform(table: Table, visitor: str, request: ActionRequest) -> StoredMatch:
    if request.verb in ("roll", "correct"):
        throw = table.roll if request.verb == "roll" else table.correct_roll
        return await throw(visitor, request.version, request.roll(), request.sure)
    return await table.choose(visitor, request.version, request.choice)


@router.post("/api/matches/{match_id}/actions")
async def act(request: ActionRequest, table: ThisTable, visitor: Visitor, _: Language) -> MatchView:
    """For a page whose socket is down."""
    return match_view(_, await perform(table, visitor, request), visitor)


@router.post("/api/matches/{match_id}/ready")
async def ready(given: Contribution, table: ThisTable, visitor: Visitor, _: Language) -> MatchView:
    await table.at(given.version)
    record = await table.get_ready(visitor, given.hash, bytes.fromhex(given.part))
    return match_view(_, record, visitor)


@router.post("/api/matches/{match_id}/why")
async def why(attempt: Attempt, table: ThisTable, _: Language) -> RefusalView:
    return why_refused(_, (await table.at(attempt.version)).match.game, attempt)


@router.post("/api/matches/{match_id}/position")
async def position(
    request: Versioned, table: ThisTable, visitor: Visitor, _: Language
) -> PositionInWords:
    record = await table.at(request.version)
    narrator = Narrator(_, record.seats, own_side(record, visitor))
    return {"text": narrator.position(record.match.game)}


@router.post("/api/matches/{match_id}/spot")
async def position_to_save(request: Versioned, table: ThisTable) -> PositionToSave:
    record = await table.at(request.version)
    if record.by_link:  # A saved position is one tap from the engine.
        raise TableError(Refusal.UNAIDED)
    game = record.match.game
    number = max(1, len(record.match.games))
    at = link(Situation.of(game))
    return {"link": at, "match": record.id, "game": number, "action": len(game.history)}


@router.post("/api/matches/{match_id}/hint", dependencies=costs(Effort.GLANCE))
async def hint(
    request: Versioned, table: ThisTable, app: TheApp, visitor: Visitor, _: Language
) -> HintView:
    game = (await table.at(request.version)).match.game
    advice = await table.hint(visitor, request.version)
    verdict = behind(game, advice)
    said = await app.replies.explain(visitor, _, game, verdict, yours=True) if verdict else None
    return hint_view(_, game, advice, said)


@router.post("/api/matches/{match_id}/key")
async def private_link(
    request: Request, table: ThisTable, app: TheApp, visitor: Visitor
) -> SecretLinkView:
    path = f"/matches/{table.record.id}/seat#{await app.lobby.new_seat_key(table, visitor)}"
    return secret_link(request, "match/private_link.html", path)


@router.post("/matches/{match_id}/rematch")
async def rematch(
    table: ThisTable, app: TheApp, visitor: Visitor, allowance: ThisAllowance
) -> Response:
    return RedirectResponse(f"/matches/{await app.lobby.rematch(table, visitor, allowance)}", 303)


@router.get("/api/engine")
async def engine_state(app: TheApp) -> WarmUp:
    return {"done": app.tables.advisor.done, "progress": app.tables.advisor.progress}
