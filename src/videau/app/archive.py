"""The files of an archive, to and from what is stored. docs/formats.md describes them.

An archive is anyone's to edit. So it names no owner, key or rematch, and all that it says is
checked: whoever imports it gets one more match of their own, and nothing else.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from itertools import chain
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import AfterValidator, AwareDatetime, BaseModel, Field, ValidationError

from videau import formats
from videau.app import annotations
from videau.app.annotations import Annotations
from videau.app.archived_notes import read_note, write_note
from videau.app.table import against_computer, dice
from videau.formats import Format, FormatError
from videau.formats.record import clean_text
from videau.locale import N_
from videau.records import (
    DETAILS,
    LEVELS,
    LOCAL,
    NOBODY,
    PLAYED_ELSEWHERE,
    Clock,
    DiceSource,
    Mode,
    Seat,
    StoredMatch,
)
from videau.rules import Side
from videau.rules.errors import excerpt
from videau.store import cells
from videau.store.cells import intact
from videau.store.file_rollouts import KeptRollout
from videau.store.history import Past
from videau.store.note import Note

VERSION = 1
PROGRESS_FILE = "progress/progress.json"

_PROGRESS_START = re.compile(r'\s*\{\s*"lessons"\s*:')
_SHELF_START = re.compile(r'\s*\{\s*"shelf"\s*:')
_SHELF_BYTES = 1 << 20
_FRESH_SEEDS = 1000
GARBLED = N_("This file of an archive is damaged, at “{field}”.")


def _in_utc(moment: datetime) -> datetime:
    if not 1970 < moment.year < 9000:
        raise ValueError(moment)
    return moment.astimezone(UTC)


Moment = Annotated[AwareDatetime, AfterValidator(_in_utc)]
Number = Annotated[int, Field(ge=0, le=10**6)]
Seconds = Annotated[float, Field(ge=-1e9, le=1e9)]
Secret = Annotated[str, Field(pattern="^([0-9a-f]{2}){1,64}$")]
Model = TypeVar("Model", bound=BaseModel)


class _KeptSeat(BaseModel):
    name: Annotated[str, AfterValidator(clean_text)]
    yours: bool
    level: Annotated[int, Field(ge=LEVELS[0], le=LEVELS[-1])] | None


class _KeptClock(BaseModel):
    bank: Annotated[float, Field(gt=0, le=1e6)]
    delay: Annotated[float, Field(ge=0, le=1e6)]
    left: tuple[Seconds, Seconds]


class _Kept(BaseModel):
    """What a match file leaves out. `times` are those of the actions, in seconds from `created`."""

    version: int
    id: Annotated[str, Field(pattern="^[0-9a-f]{20}$")]
    dice: DiceSource
    seats: tuple[_KeptSeat, _KeptSeat]
    closed: bool
    from_file: bool
    created: Moment
    updated: Moment
    times: list[Seconds]
    seeds: list[tuple[Number, Secret]]
    fresh_seeds: Annotated[list[tuple[Number, Number, Secret]], Field(max_length=_FRESH_SEEDS)]
    parts: list[tuple[Number, Side, Secret]]
    hints: list[Number]
    clock: _KeptClock | None
    games: list[Any]
    mistakes: list[Any]
    stated_mode: Mode | None = Field(None, alias="mode")
    original: dict[str, Any] | None = None
    notes: list[Any] | None = None
    rollouts: list[Any] = []

    @property
    def mode(self) -> Mode:
        """The one that it states, if its dice and its seats allow that."""
        if self.dice is DiceSource.JOINT:
            allowed = [Mode.LINK]
        elif self.dice is DiceSource.IMPORTED:
            allowed = [Mode.IMPORTED, Mode.TRANSCRIBED]
        elif any(seat.level for seat in self.seats):
            allowed = [Mode.COMPUTER, Mode.POSITION]
        else:
            allowed = [Mode.ONE_SCREEN]
        return next((mode for mode in allowed if mode is self.stated_mode), allowed[0])


class ArchiveShelf(StrEnum):
    """What an archive holds in lists of its own, apart from any match."""

    NOTES = "notes"
    LOOKS = "looks"
    TRANSCRIPTS = "transcripts"


class _ShelfFile(BaseModel):
    shelf: ArchiveShelf
    version: int
    items: list[Any]


class RestoredMatch(NamedTuple):
    """`notes` take the place of the file's comments. An earlier archive has none.

    `rollouts` are those that the file has no place for.
    """

    record: StoredMatch
    past: Past
    notes: list[Note] | None
    rollouts: list[KeptRollout]


class _Solved(BaseModel):
    exercise: Annotated[str, Field(pattern=r"^[ -~]{1,96}$")]
    at: Moment


class _ProgressFile(BaseModel):
    lessons: list[_Solved]
    drills: list[Any]


class Progress(NamedTuple):
    """When each exercise was solved, and the drills' cards as `store.findings` gives them."""

    lessons: Mapping[str, datetime]
    drills: list[Any]


def write_match(record: StoredMatch, past: Past, said: Annotations, visitor: str) -> str:
    """A match file in Videau's JSON, with one more key."""
    # The owner can read the database anyway, and the computer is nobody to cheat.
    open_handed = visitor == LOCAL and against_computer(record)

    def told(game: int) -> bool:
        return open_handed or dice.is_revealed(record, game)

    kept = {
        "version": VERSION,
        "id": record.id,
        "mode": record.mode,
        "dice": record.dice,
        "seats": [
            {"name": seat.name, "yours": seat.owner == visitor, "level": seat.level}
            for seat in record.seats
        ],
        "closed": record.abandoned,
        "from_file": bool(record.details),
        "created": record.created.isoformat(),
        "updated": past.updated.isoformat(),
        "times": [(at - record.created).total_seconds() for at in past.times],
        "seeds": [(game, seed.hex()) for game, seed in record.seeds.items() if told(game)],
        "fresh_seeds": [(*at, seed.hex()) for at, seed in record.reseeds.items() if told(at[0])],
        "parts": [(*at, part.hex()) for at, part in record.contributions.items() if told(at[0])],
        "hints": sorted(record.hints),
        "clock": record.clock
        and {name: getattr(record.clock, name) for name in _KeptClock.model_fields},
        "original": cells.past_forms(record),
        "notes": list(map(write_note, said.notes)),
        "rollouts": annotations.write_strays(said),
        **past.found,
    }
    file = json.loads(formats.write_match(annotations.as_file(record, said), Format.JSON))
    return json.dumps(file | {"kept": kept}, ensure_ascii=False) + "\n"


def read_match(data: bytes, file: formats.Record, visitor: str) -> RestoredMatch | None:
    """The match as the visitor had it, if `data`, which gave `file`, says more than a match file.

    Its game in play gets fresh dice. Raises `FormatError`.
    """
    fields = _fields(data).get("kept")
    if fields is None:
        return None
    kept, match = _checked(_Kept, fields), file.match
    original = None if kept.mode is Mode.LINK else intact(cells.original, kept.original)
    superseded = intact(cells.superseded, kept.original) if kept.mode in PLAYED_ELSEWHERE else None
    actions = len(match.actions)
    record = StoredMatch(
        id=kept.id,
        owner=NOBODY if kept.mode is Mode.LINK else visitor,
        seats=(Seat(), Seat()),
        mode=kept.mode,
        dice=kept.dice,
        match=match,
        version=actions,
        hints=frozenset(version for version in kept.hints if version <= actions),
        clock=Clock(**dict(kept.clock)) if kept.clock else None,
        details=details_of(file) if kept.from_file else {},
        original=original or {},
        superseded=superseded or (),
        marks=file.marks,
        created=kept.created,
    )
    record = replace(record, seats=_seats(kept, visitor, ended=kept.closed or record.finished))
    if not (actions or record.by_link):
        raise FormatError(GARBLED, field="actions")
    times = [kept.created + timedelta(seconds=seconds) for seconds in kept.times[:actions]]
    found = {"games": kept.games[: 2 * len(match.games)], "mistakes": kept.mistakes[: 2 * actions]}
    notes = None if kept.notes is None else read_notes(kept.notes)
    past = Past(kept.updated, times, found)
    rollouts = annotations.read_strays(kept.rollouts)
    return RestoredMatch(dice.restored(_with_secrets(record, kept)), past, notes, rollouts)


def read_notes(items: Iterable[Any]) -> list[Note]:
    """Those that are not damaged."""
    return [note for item in items if (note := intact(read_note, item))]


def _with_secrets(record: StoredMatch, kept: _Kept) -> StoredMatch:
    """Only those of rolls that have been made: an archive must not choose the dice to come."""
    made = {number: len(dice.rolls(game)) for number, game in enumerate(record.match.games, 1)}
    trusted = against_computer(record)
    past = {number for number in made if trusted or dice.is_revealed(record, number)}
    fresh = (each for each in kept.fresh_seeds if each[0] in past and each[1] <= made[each[0]])
    return replace(
        record,
        seeds={game: bytes.fromhex(seed) for game, seed in kept.seeds if game in past},
        reseeds={(game, roll): bytes.fromhex(seed) for game, roll, seed in fresh},
        contributions={
            (game, side): bytes.fromhex(part) for game, side, part in kept.parts if game in past
        },
    )


def _seats(kept: _Kept, visitor: str, *, ended: bool) -> tuple[Seat, Seat]:
    """By link, the opponent's seat is closed in a match that has ended, and free in any other."""
    own = sum(seat.yours for seat in kept.seats)
    computers = sum(seat.level is not None for seat in kept.seats)
    by_link = kept.mode is Mode.LINK
    plays_itself = computers == 2 and kept.mode not in PLAYED_ELSEWHERE
    if plays_itself or (by_link and (own, computers) != (1, 0)):
        raise FormatError(GARBLED, field="seats")

    def owner(seat: _KeptSeat) -> str | None:
        if by_link and not seat.yours:
            return NOBODY if ended else None
        if kept.mode in PLAYED_ELSEWHERE:
            return visitor if seat.yours else None
        return visitor if seat.level is None else None

    white, black = (Seat(seat.name, owner(seat), seat.level) for seat in kept.seats)
    return white, black


def details_of(file: formats.Record) -> dict[str, str]:
    return {name: getattr(file, name) for name in DETAILS}


def write_progress(progress: Progress, unreadable: list[str]) -> str:
    lessons = [{"exercise": name, "at": at.isoformat()} for name, at in progress.lessons.items()]
    fields = {"lessons": lessons, "drills": progress.drills, "unreadable": unreadable}
    return json.dumps(fields) + "\n"


def read_progress(data: bytes) -> Progress | None:
    """None for any other kind of file. Raises `FormatError`."""
    if not _PROGRESS_START.match(_text(data[:200])):
        return None
    read = _checked(_ProgressFile, _fields(data))
    return Progress({lesson.exercise: lesson.at for lesson in read.lessons}, read.drills)


def write_shelf(shelf: ArchiveShelf, items: Iterable[Any]) -> Iterator[tuple[str, str]]:
    """Files with their names, each small enough for a guest to import."""
    texts, size, number = [], 0, 0
    for item in chain(items, [None]):
        if item is not None:
            texts.append(json.dumps(item, ensure_ascii=False))
            size += len(texts[-1].encode(errors="replace"))
        if texts and (item is None or size >= _SHELF_BYTES):
            number += 1
            text = f'{{"shelf": "{shelf}", "version": {VERSION}, "items": [{", ".join(texts)}]}}\n'
            yield f"progress/{shelf}-{number}.json", text
            texts, size = [], 0


def read_shelf(data: bytes) -> tuple[ArchiveShelf, list[Any]] | None:
    """None for any other kind of file. Raises `FormatError`."""
    if not _SHELF_START.match(_text(data[:200])):
        return None
    read = _checked(_ShelfFile, _fields(data))
    return read.shelf, read.items


def is_json(data: bytes) -> bool:
    return _text(data[:200]).lstrip().startswith("{")


def _text(data: bytes) -> str:
    return data.decode(json.detect_encoding(data), "replace")


def _fields(data: bytes) -> dict[str, Any]:
    if not is_json(data):
        return {}
    try:
        return dict(json.loads(_text(data)))
    except (ValueError, RecursionError):
        return {}


def _checked(model: type[Model], fields: object) -> Model:
    version = fields.get("version") if isinstance(fields, dict) else None
    if isinstance(version, int) and version > VERSION:
        raise FormatError(N_("This file comes from a newer Videau: update to read it."))
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        field = ".".join(map(str, error.errors()[0]["loc"])) or "kept"
        raise FormatError(GARBLED, field=excerpt(field)) from None
