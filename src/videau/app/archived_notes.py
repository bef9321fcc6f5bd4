"""Notes as an archive holds them. Only the text must be sound: another field costs itself."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from videau.app.spots import NoteSpot
from videau.formats.annotations import LONGEST_COMMENT, clean_comment
from videau.records import stored_situation
from videau.store.cells import intact, moment
from videau.store.note import LONGEST_TAG, MOST_TAGS, VERSIONS_KEPT, Note, clean_tags

_Count = Annotated[int, Field(ge=0, le=10**6)] | None
_Version = Annotated[str, Field(pattern="^[0-9a-f]{12}$")]


class _ArchivedNote(BaseModel):
    text: str = Field(max_length=LONGEST_COMMENT)
    tags: list[Annotated[str, Field(max_length=LONGEST_TAG)]] = Field([], max_length=MOST_TAGS)
    xgid: str | None = None
    rules: str | None = None
    game: _Count = None
    action: _Count = None
    imported: bool = False
    from_file: bool = False
    removed: bool = False
    earlier: list[_Version] = Field([], max_length=VERSIONS_KEPT + 1)
    updated: str = ""


def write_note(note: Note) -> dict[str, Any]:
    fields = {name: getattr(note, name) for name in _ArchivedNote.model_fields}
    return fields | {"updated": note.updated.isoformat()}


def read_note(item: Any) -> Note:
    """Raises one of `GARBLED` for an item that has no text."""
    try:
        read = _ArchivedNote.model_validate(item)
    except ValidationError as error:
        garbled = {fault["loc"][0] for fault in error.errors()}
        read = _ArchivedNote.model_validate({k: v for k, v in item.items() if k not in garbled})
    subject = intact(
        lambda xgid: NoteSpot(stored_situation(xgid, read.rules or "")).note(), read.xgid
    )
    return replace(
        subject or Note(),
        text=clean_comment(read.text),
        tags=clean_tags(read.tags),
        game=read.game,
        action=read.action if subject else None,
        imported=read.imported,
        from_file=read.from_file or read.removed,
        removed=read.removed,
        earlier=tuple(read.earlier),
        updated=intact(moment, read.updated) or Note().updated,
    )
