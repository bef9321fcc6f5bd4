"""Notes and stored rollouts, as the notebook and the scripts show them."""

from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlencode

from typing_extensions import TypedDict

from videau.app.names import isolated, players_line
from videau.app.notebook import Annotated, AnnotatedGame, KeptRollout, Note, Notes
from videau.app.reviews import reviewable
from videau.app.spots import situation_of
from videau.app.table import may_review
from videau.coach.wording import notation
from videau.formats.annotations import NO_DOUBLE, PASS, TAKE, RolledChoice
from videau.formats.captions import stakes_line, turn_line
from videau.formats.record import is_one_position
from videau.locale import N_, Translator
from videau.pages.shared import scenes
from videau.pages.shared.analysis_link import link
from videau.pages.shared.play_link import play_link
from videau.records import StoredMatch
from videau.rules import Side, VideauError

PATH = "/notebook"

_CUBE_CHOICES = {NO_DOUBLE: N_("No double"), TAKE: N_("Double, take"), PASS: N_("Double, pass")}


class NoteView(TypedDict):
    """`link` opens its position on the analysis board, if it has one.

    It is the visitor's `own` on the position on show, unless it is a file's or is on another.
    """

    id: str
    version: str
    title: str
    text: str
    tags: list[str]
    link: str | None
    own: bool


class RolledChoiceView(TypedDict):
    name: str
    equity: str
    details: str


class FileRolloutView(TypedDict):
    title: str
    rows: list[RolledChoiceView]
    method: str


class SpotNotes(TypedDict):
    notes: list[NoteView]
    rollouts: list[FileRolloutView]


class GameNotes(TypedDict):
    """`general` are on the whole game or match. `decisions` are by action."""

    general: list[NoteView]
    decisions: dict[str, SpotNotes]


class NoteCard(NamedTuple):
    """`origin` names the match in which it was made, while that is kept. `play` is a link."""

    note: NoteView
    scene: scenes.Scene | None
    headline: str
    stakes: str
    origin: str
    play: str = ""


def note_view(_: Translator, note: Note, *, before_roll: bool = False) -> NoteView:
    if note.key is None:
        title = _("On game {number}", number=note.game) if note.game else _("On the match")
    elif before_roll:
        title = _("Before the roll")
    else:
        title = _("Comment from the file") if note.from_file else _("Your note")
    situation = situation_of(note)
    return {
        "id": note.id,
        "version": note.version,
        "title": title,
        "text": note.text,
        "tags": list(note.tags),
        "link": link(situation) if situation else None,
        "own": not (note.from_file or before_roll or situation is None),
    }


def spot_notes(_: Translator, found: Annotated) -> SpotNotes:
    earlier = [note_view(_, note, before_roll=True) for note in found.before_roll]
    return {
        "notes": [note_view(_, note) for note in found.notes] + earlier,
        "rollouts": [_rollout_view(_, kept) for kept in found.rollouts],
    }


def game_notes(_: Translator, found: AnnotatedGame) -> GameNotes:
    return {
        "general": [note_view(_, note) for note in found.general],
        "decisions": {str(at): spot_notes(_, each) for at, each in found.decisions.items()},
    }


def _rollout_view(_: Translator, kept: KeptRollout) -> FileRolloutView:
    rollout = kept.rollout
    if rollout.is_of_cube:
        title = _("Rollout of the cube by {program}", program=rollout.program)
        method = _("The doubler’s equity, with its 95% interval.")
    else:
        title = _("Rollout by {program}", program=rollout.program)
        method = _("Equity, with its 95% interval.")
    if rollout.truncated:
        method += " " + _("Games were cut short at turn {turn}.", turn=rollout.truncated)
    rows = [_choice_view(_, kept, choice) for choice in rollout.choices]
    return {"title": title, "rows": rows, "method": method}


def _choice_view(_: Translator, kept: KeptRollout, choice: RolledChoice) -> RolledChoiceView:
    name, equity, details = choice.choice, _.number(choice.equity, signed=True), []
    if name in _CUBE_CHOICES:
        name = _(_CUBE_CHOICES[name])
    else:
        with suppress(VideauError):
            name = notation(_, kept.situation.game().parse_play(name))
    if choice.trials:
        equity += f"\u00a0±\u00a0{_.number(choice.margin)}"
        trials = _.ngettext("{count} trial", "{count} trials", choice.trials)
        details.append(trials.replace(" ", "\u00a0"))
    if choice.chances:
        win, won, lost = map(_.percent, choice.chances)
        details.append(_("wins {win}", win=win))
        details.append(_("gammons +{won}\u00a0\u2212{lost}", won=won, lost=lost))
    return {"name": name, "equity": equity, "details": "\u00a0· ".join(details)}


def cards(_: Translator, found: Notes) -> list[NoteCard]:
    return [_card(_, note, found) for note in found.found]


def _card(_: Translator, note: Note, found: Notes) -> NoteCard:
    view, origin = note_view(_, note), []
    if match := found.matches.get(note.source or ""):
        origin = [players_line(_, match.seats)]
        if event := match.details.get("event"):
            origin.append(isolated(event))
        if note.key and note.game:
            origin.append(_("game {number}", number=note.game))
    if (situation := situation_of(note)) is None:
        return NoteCard(view, None, view["title"], "", "\u00a0· ".join(origin))
    scene = scenes.scene(situation.game(), Side.WHITE)
    play = "" if situation.position.is_over else play_link(situation)
    return NoteCard(
        view,
        scene,
        turn_line(_, situation),
        stakes_line(_, situation),
        "\u00a0· ".join(origin),
        play,
    )


def address(text: str = "", tag: str = "", page: int = 1) -> str:
    fields = {"q": text, "tag": tag, "page": page if page > 1 else ""}
    query = urlencode({name: value for name, value in fields.items() if value})
    return f"{PATH}?{query}" if query else PATH


def way_to(note: Note, record: StoredMatch | None, visitor: str) -> str:
    """Its decision in the review or else the replay; failing those, the analysis board."""
    situation = situation_of(note)
    if record is None or (situation and is_one_position(record.match)):
        return link(situation) if situation else PATH
    game = min(note.game or 1, max(len(record.match.games), 1))
    is_reviewed = may_review(record, visitor) and game in reviewable(record)
    action = "" if note.action is None else f"&action={note.action}"
    return f"/matches/{record.id}/{'review' if is_reviewed else 'replay'}?game={game}{action}"
