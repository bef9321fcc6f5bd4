"""The list of drafts with the set-up of a new one, and the screen on which a match is typed."""

import re
from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Form, Path, Response
from fastapi.responses import JSONResponse, RedirectResponse
from pydantic import BaseModel
from typing_extensions import TypedDict

from videau.app import work
from videau.app.allowance import Effort
from videau.app.names import players_line, rules_name
from videau.app.root import App
from videau.app.transcripts import OvertakenError
from videau.app.transcripts.draft import Draft, DraftSpot, TranscriptSetup
from videau.app.transcripts.editing import Cursor, RecordableError, Typing
from videau.app.transcripts.replay import ReplayedDraft
from videau.engine.limits import MAX_AWAY
from videau.locale import Translator
from videau.pages.shared.context import Language, Render, TheApp, ThisAllowance, Visitor
from videau.pages.shared.errors import RefusalView, refusal_view
from videau.pages.shared.listing import occasion
from videau.pages.shared.moves import Tried, why_refused
from videau.pages.shared.quotas import costs
from videau.pages.transcribe.view import TranscriptView, transcript_view
from videau.records import NAME_LIMIT
from videau.rules import Game, IllegalActionError, Reason, VideauError

router = APIRouter()

DraftId = Annotated[str, Path(pattern=r"^\w{1,32}$")]


class SetupChange(TranscriptSetup, frozen=True):
    revision: int


class Visiting(BaseModel):
    """With no spot, where typing goes on."""

    at: DraftSpot | None = None


class TriedAt(Tried):
    at: DraftSpot


class Finishing(BaseModel):
    revision: int


class FinishedView(TypedDict):
    address: str


def _setup_page(render: Render, setup: TranscriptSetup, **values: object) -> Response:
    # A file's date may be in any words, which a date field would wipe out.
    is_a_day = re.fullmatch(r"(\d{4}-\d\d-\d\d)?", setup.date)
    limits = {"name": NAME_LIMIT, "length": MAX_AWAY}
    return render("transcribe/setup.html", setup=setup, is_a_day=is_a_day, limits=limits, **values)


def _listed(_: Translator, draft: Draft) -> dict[str, str]:
    setup = draft.setup
    kind = [_("Correction")] * bool(draft.corrects)
    details = *kind, rules_name(_, setup.rules), *occasion(_, dict(setup))
    return {
        "id": draft.id,
        "players": players_line(_, setup.seats(draft.owner)),
        "details": "\u00a0· ".join(details),
        "score": "",
    }


@router.get("/transcribe")
async def drafts_page(render: Render, app: TheApp, visitor: Visitor, _: Language) -> Response:
    drafts = [_listed(_, draft) for draft in await app.transcripts.drafts(visitor)]
    usual = await app.transcripts.usual_setup(visitor, datetime.now().astimezone().date())
    return _setup_page(render, usual, drafts=drafts, draft=None)


@router.post("/transcribe")
async def start(
    setup: Annotated[TranscriptSetup, Form()],
    app: TheApp,
    visitor: Visitor,
    allowance: ThisAllowance,
) -> Response:
    draft_id = await app.transcripts.start(visitor, setup, allowance)
    return RedirectResponse(f"/transcribe/{draft_id}", 303)


@router.post("/matches/{match_id}/correct")
async def correct(
    match_id: str, app: TheApp, visitor: Visitor, allowance: ThisAllowance
) -> Response:
    draft_id = await app.transcripts.reopen(visitor, match_id, allowance)
    return RedirectResponse(f"/transcribe/{draft_id}", 303)


@router.get("/transcribe/{draft_id}/setup")
async def setup_page(draft_id: DraftId, render: Render, app: TheApp, visitor: Visitor) -> Response:
    draft = (await app.transcripts.get(visitor, draft_id)).draft
    return _setup_page(render, draft.setup, drafts=[], draft=draft)


@router.post("/transcribe/{draft_id}/setup", dependencies=costs(Effort.REVIEW))
async def set_up(
    draft_id: DraftId, change: Annotated[SetupChange, Form()], app: TheApp, visitor: Visitor
) -> Response:
    """Another score or other rules have every game replayed."""
    setup = TranscriptSetup(**change.model_dump(exclude={"revision"}))
    await app.transcripts.set_up(visitor, draft_id, change.revision, setup)
    return RedirectResponse(f"/transcribe/{draft_id}", 303)


@router.post("/transcribe/{draft_id}/delete")
async def delete(draft_id: DraftId, app: TheApp, visitor: Visitor) -> Response:
    await app.transcripts.delete(visitor, draft_id)
    return RedirectResponse("/transcribe", 303)


async def _view(
    app: App, _: Translator, whole: ReplayedDraft, at: DraftSpot, *, choosing: bool = False
) -> TranscriptView:
    ranked = await app.transcripts.ranked(Cursor(whole, at))
    return await work.blocking(transcript_view, _, whole, at, ranked, choosing=choosing)


@router.get("/transcribe/{draft_id}")
async def typing_page(
    draft_id: DraftId, render: Render, app: TheApp, visitor: Visitor, _: Language
) -> Response:
    whole = await app.transcripts.get(visitor, draft_id)
    view = await _view(app, _, whole, whole.end)
    return render("transcribe/transcribe.html", view=view, draft=whole.draft)


@router.post("/api/transcripts/{draft_id}/show")
async def show(
    draft_id: DraftId, visiting: Visiting, app: TheApp, visitor: Visitor, _: Language
) -> TranscriptView:
    whole = await app.transcripts.get(visitor, draft_id)
    return await _view(app, _, whole, whole.nearest(visiting.at or whole.end))


def _refused(_: Translator, error: VideauError) -> Response:
    """With a code of its own, for a refusal that the script acts on."""
    code, status = ("stale", 409) if isinstance(error, OvertakenError) else ("recordable", 422)
    return JSONResponse(refusal_view(_, error) | {"code": code}, status)


@router.post("/api/transcripts/{draft_id}/type", response_model=TranscriptView)
async def type_in(
    draft_id: DraftId,
    typing: Typing,
    app: TheApp,
    visitor: Visitor,
    allowance: ThisAllowance,
    _: Language,
) -> TranscriptView | Response:
    try:
        whole = await app.transcripts.type_in(visitor, draft_id, typing, allowance)
    except (OvertakenError, RecordableError) as error:
        return _refused(_, error)
    steps = whole.draft.steps
    return await _view(app, _, whole, whole.nearest(steps.spot), choosing=steps.choosing)


@router.post("/api/transcripts/{draft_id}/why")
async def why(
    draft_id: DraftId, tried: TriedAt, app: TheApp, visitor: Visitor, _: Language
) -> RefusalView:
    whole = await app.transcripts.get(visitor, draft_id)
    if (asked := Cursor(whole, whole.nearest(tried.at)).question) is None:
        raise IllegalActionError(Reason.ROLL_FIRST)
    return why_refused(_, Game.from_position(asked[0], dice=asked[1]), tried)


@router.post("/api/transcripts/{draft_id}/finish", response_model=FinishedView)
async def finish(
    draft_id: DraftId,
    finishing: Finishing,
    app: TheApp,
    visitor: Visitor,
    allowance: ThisAllowance,
    _: Language,
) -> FinishedView | Response:
    try:
        match_id = await app.transcripts.finish(visitor, draft_id, finishing.revision, allowance)
    except OvertakenError as error:
        return _refused(_, error)
    return {"address": f"/matches/{match_id}/review"}
