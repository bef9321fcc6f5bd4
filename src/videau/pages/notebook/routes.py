from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from videau.app.spots import Spot
from videau.pages.notebook.view import (
    GameNotes,
    NoteView,
    SpotNotes,
    game_notes,
    note_view,
    spot_notes,
)
from videau.pages.shared.analysis_link import read_pasted
from videau.pages.shared.context import Language, TheApp, ThisAllowance, ThisTable, Visitor

router = APIRouter()

Name = Annotated[str, Field(pattern=r"^[0-9A-Za-z_]{1,32}$")]
Count = Annotated[int, Field(ge=0, le=10**6)]


class NoteSpot(BaseModel):
    """`link` is the position's on the analysis board. The rest says where it arose."""

    link: str | None = None
    match: Name | None = None
    game: Count | None = None
    action: Count | None = None

    def spot(self) -> Spot | None:
        if self.link is None:
            return None
        return Spot(read_pasted(self.link), self.match, self.game, self.action)


class NoteForm(NoteSpot):
    """With an `id`, it is an edit of that `version`. Commas part the tags."""

    id: Name | None = None
    version: str = ""
    text: str
    tags: str


class NotedPosition(BaseModel):
    link: str


@router.post("/api/notes/at")
async def notes_at(asked: NotedPosition, app: TheApp, visitor: Visitor, _: Language) -> SpotNotes:
    return spot_notes(_, await app.notebook.at(visitor, read_pasted(asked.link)))


@router.post("/api/matches/{match_id}/notes/{game}")
async def notes_in_game(
    game: int, table: ThisTable, app: TheApp, visitor: Visitor, _: Language
) -> GameNotes:
    return game_notes(_, await app.notebook.in_game(visitor, table.record, game))


@router.post("/api/notes/tags")
async def tags(app: TheApp, visitor: Visitor) -> list[str]:
    return list(await app.notebook.tags(visitor))


@router.post("/api/notes/save")
async def save(
    form: NoteForm, app: TheApp, visitor: Visitor, allowance: ThisAllowance, _: Language
) -> NoteView:
    editing = (form.id, form.version) if form.id else None
    labels = form.tags.split(",")
    saving = app.notebook.save(visitor, allowance, form.spot(), form.text, labels, editing=editing)
    return note_view(_, await saving)


@router.post("/api/notes/{note_id}/remove")
async def remove(note_id: Name, app: TheApp, visitor: Visitor) -> None:
    await app.notebook.remove(visitor, note_id)
