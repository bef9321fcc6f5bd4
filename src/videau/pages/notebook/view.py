"""Notes and stored rollouts, as the scripts receive them."""

from typing_extensions import TypedDict

from videau.app.notebook import Annotated, AnnotatedGame, Note
from videau.app.spots import situation_of
from videau.locale import Translator
from videau.pages.shared.analysis_link import link


class NoteView(TypedDict):
    """`link` opens its position on the analysis board, if it has one."""

    id: str
    version: str
    title: str
    text: str
    tags: list[str]
    link: str | None


class SpotNotes(TypedDict):
    notes: list[NoteView]


class GameNotes(TypedDict):
    """`general` are on the whole game or match. `decisions` are by action."""

    general: list[NoteView]
    decisions: dict[str, SpotNotes]


def note_view(_: Translator, note: Note) -> NoteView:
    if note.key is not None:
        title = _("Comment from the file") if note.from_file else _("Your note")
    else:
        title = _("On game {number}", number=note.game) if note.game else _("On the match")
    situation = situation_of(note)
    return {
        "id": note.id,
        "version": note.version,
        "title": title,
        "text": note.text,
        "tags": list(note.tags),
        "link": situation and link(situation),
    }


def spot_notes(_: Translator, found: Annotated) -> SpotNotes:
    return {"notes": [note_view(_, note) for note in found.notes]}


def game_notes(_: Translator, found: AnnotatedGame) -> GameNotes:
    return {
        "general": [note_view(_, note) for note in found.general],
        "decisions": {str(at): spot_notes(_, each) for at, each in found.decisions.items()},
    }
