from itertools import islice
from math import ceil
from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel, Field

from videau.app import work
from videau.app.allowance import Effort
from videau.app.notebook import PAGE_SIZE, tag_key
from videau.app.spots import NoteSpot
from videau.pages.notebook.view import (
    PATH,
    GameNotes,
    NoteView,
    SpotNotes,
    address,
    cards,
    game_notes,
    note_view,
    spot_notes,
    way_to,
)
from videau.pages.shared.analysis_link import read_pasted
from videau.pages.shared.context import (
    Language,
    Ordinal,
    Render,
    TheApp,
    ThisAllowance,
    ThisTable,
    Visitor,
)
from videau.pages.shared.quotas import costs

router = APIRouter()

_TAGS_OFFERED = 100

Name = Annotated[str, Field(pattern=r"^[0-9A-Za-z_]{1,32}$")]
Count = Annotated[int, Field(ge=0, le=10**6)]


class SpotForm(BaseModel):
    """`link` is the position's on the analysis board. The rest says where it arose."""

    link: str | None = None
    match: Name | None = None
    game: Count | None = None
    action: Count | None = None

    def spot(self) -> NoteSpot | None:
        if self.link is None:
            return None
        return NoteSpot(read_pasted(self.link), self.match, self.game, self.action)


class NoteForm(SpotForm):
    """With an `id`, it is an edit of that `version`. Commas part the tags."""

    id: Name | None = None
    version: str = ""
    text: str
    tags: str


class NotedPosition(BaseModel):
    link: str


class PastedNote(BaseModel):
    text: str


@router.get(PATH)
async def notebook_page(
    render: Render,
    app: TheApp,
    visitor: Visitor,
    _: Language,
    q: Annotated[str, Query(max_length=200)] = "",
    tag: Annotated[str, Query(max_length=200)] = "",
    page: Ordinal = 1,
) -> Response:
    found = await app.notebook.search(visitor, q, tag, page)
    if page > (pages := max(ceil(found.total / PAGE_SIZE), 1)):
        return RedirectResponse(address(q, tag, pages), 303)
    counts = await app.notebook.tags(visitor)
    chosen = next((label for label in counts if tag_key(label) == tag_key(tag)), tag)
    offered = {*islice(counts, _TAGS_OFFERED), chosen}
    return render(
        "notebook/notebook.html",
        cards=await work.blocking(cards, _, found),
        total=found.total,
        tags={label: counts[label] for label in sorted(offered & {*counts}, key=tag_key)},
        text=q,
        tag=chosen,
        page=page,
        pages=pages,
        address=address,
    )


@router.get(PATH + "/{note_id}", dependencies=costs(Effort.GLANCE))
async def open_in_game(note_id: Name, app: TheApp, visitor: Visitor) -> Response:
    return RedirectResponse(way_to(*await app.notebook.origin(visitor, note_id), visitor), 303)


@router.post("/api/notes/at")
async def notes_at(asked: NotedPosition, app: TheApp, visitor: Visitor, _: Language) -> SpotNotes:
    return spot_notes(_, await app.notebook.at(visitor, read_pasted(asked.link)))


@router.post("/api/matches/{match_id}/notes/{game}")
async def notes_in_game(
    game: int, table: ThisTable, app: TheApp, visitor: Visitor, _: Language
) -> GameNotes:
    found = await app.notebook.in_game(visitor, table.record, game)
    return await work.blocking(game_notes, _, found)


@router.post("/api/notes/tags")
async def tags(app: TheApp, visitor: Visitor) -> list[str]:
    return list(islice(await app.notebook.tags(visitor), _TAGS_OFFERED))


@router.post("/api/notes/save")
async def save(
    form: NoteForm, app: TheApp, visitor: Visitor, allowance: ThisAllowance, _: Language
) -> NoteView:
    editing = (form.id, form.version) if form.id else None
    labels = form.tags.split(",")
    saving = app.notebook.save(visitor, allowance, form.spot(), form.text, labels, editing=editing)
    return note_view(_, await saving)


@router.post("/api/notes/pasted")
async def keep_pasted(
    pasted: PastedNote, app: TheApp, visitor: Visitor, allowance: ThisAllowance
) -> bool:
    """Whether anything came with the ID."""
    situation = read_pasted(pasted.text)
    return await app.notebook.keep_pasted(visitor, allowance, situation, pasted.text) is not None


@router.post("/api/notes/{note_id}/remove")
async def remove(note_id: Name, app: TheApp, visitor: Visitor) -> None:
    await app.notebook.remove(visitor, note_id)
