"""A visitor's notes and their tags. Every function blocks."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import sqlalchemy as sa

from videau.formats import parse_id
from videau.formats.annotations import clean_comment
from videau.store import cells
from videau.store.findings import Values, intact, moment, unparsed
from videau.store.listing import is_held_by
from videau.store.matches import Store
from videau.store.note import Note, clean_tags, folded, tag_key
from videau.store.schema import matches
from videau.store.schema_notes import notes, tags

_AT_ONCE = 500
_MOST_WORDS = 20
_LATEST_FIRST = notes.c.updated.desc(), notes.c.source, notes.c.game, notes.c.action, notes.c.id


def _shown(visitor: str) -> sa.ColumnElement[bool]:
    return (notes.c.owner == visitor) & ~notes.c.removed


def _has_tag(tag: str) -> sa.ColumnElement[bool]:
    return sa.exists().where(tags.c.note == notes.c.id, tags.c.tag == tag_key(tag))


def _matching(visitor: str, text: str, tag: str) -> list[sa.ColumnElement[bool]]:
    words = folded(clean_comment(text)).split()[:_MOST_WORDS]
    wanted = [_shown(visitor), *(notes.c.words.contains(word, autoescape=True) for word in words)]
    return [*wanted, _has_tag(tag)] if tag else wanted


def noted_keys(visitor: str, *, tag: str = "", text: str = "") -> sa.Select[Any]:
    """For another query: the `drill_key` of each position with that tag and those words."""
    return sa.select(notes.c.key).where(notes.c.key.is_not(None), *_matching(visitor, text, tag))


def tagged(store: Store, visitor: str, tag: str) -> list[Note]:
    """The notes on positions with that tag, latest first. Two may share a position."""
    with store.transaction(snapshot=True) as connection:
        return [note for note in _read(connection, _shown(visitor), _has_tag(tag)) if note.xgid]


def on_positions(store: Store, visitor: str, keys: Collection[str]) -> list[Note]:
    with store.transaction(snapshot=True) as connection:
        return [note for note in with_keys(connection, visitor, keys) if not note.removed]


def on_match(store: Store, visitor: str, match_id: str) -> list[Note]:
    with store.transaction(snapshot=True) as connection:
        return [note for note in from_match(connection, visitor, match_id) if not note.removed]


def tag_counts(store: Store, visitor: str) -> dict[str, int]:
    """How many notes have each tag, the most used first."""
    used = sa.func.count()
    query = sa.select(sa.func.min(tags.c.label), used).join_from(tags, notes).where(_shown(visitor))
    rows = store.read(query.group_by(tags.c.tag).order_by(used.desc(), tags.c.tag))
    return {label: count for label, count in rows if isinstance(label, str)}


def search(
    store: Store, visitor: str, text: str, tag: str, *, limit: int, skip: int = 0
) -> tuple[list[Note], int]:
    """Some of the notes that hold every word of `text`, latest first, and how many there are."""
    wanted = _matching(visitor, text, tag)
    page = sa.select(notes.c.id).where(*wanted).order_by(*_LATEST_FIRST).limit(limit).offset(skip)
    with store.transaction(snapshot=True) as connection:
        total = connection.execute(sa.select(sa.func.count()).where(*wanted)).scalar_one()
        return _read(connection, notes.c.id.in_(connection.scalars(page).all())), total


def held_matches(connection: sa.Connection, visitor: str, ids: Collection[str | None]) -> set[str]:
    query = sa.select(matches.c.id).where(is_held_by(visitor))
    named = [each for each in ids if each]
    return {
        each
        for some in _parts(named)
        for each in connection.scalars(query.where(matches.c.id.in_(some)))
    }


@contextmanager
def editing(store: Store) -> Iterator[sa.Connection]:
    with store.transaction() as connection:
        # A write comes first: SQLite would not wait for its turn in a transaction that has read.
        connection.execute(notes.delete().where(sa.false()))
        yield connection


def count(connection: sa.Connection, visitor: str) -> int:
    query = sa.select(sa.func.count()).where(notes.c.owner == visitor)
    return connection.execute(query).scalar_one()


def get(connection: sa.Connection, visitor: str, note_id: str) -> Note | None:
    """No other transaction can change it until this one ends."""
    named = notes.c.owner == visitor, notes.c.id == note_id
    connection.execute(sa.select(notes.c.id).where(*named).with_for_update())
    return next(iter(_read(connection, *named)), None)


def with_keys(connection: sa.Connection, visitor: str, keys: Collection[str]) -> list[Note]:
    own = notes.c.owner == visitor
    return [note for some in _parts(keys) for note in _read(connection, own, notes.c.key.in_(some))]


def from_match(connection: sa.Connection, visitor: str, match_id: str) -> list[Note]:
    return _read(connection, notes.c.owner == visitor, notes.c.source == match_id)


def write(connection: sa.Connection, visitor: str, note: Note) -> None:
    """In the place of the visitor's note with that id."""
    delete(connection, visitor, note.id)
    plain = ("id", "key", "xgid", "rules", "source", "game", "action", "text", "removed", "updated")
    row = {name: getattr(note, name) for name in plain} | {
        "owner": visitor,
        "goes_with": note.source if note.from_file else None,
        "words": folded(" ".join((note.text, *note.tags))),
        "earlier": " ".join(note.earlier),
    }
    connection.execute(notes.insert(), row)
    if rows := [{"note": note.id, "tag": tag_key(label), "label": label} for label in note.tags]:
        connection.execute(tags.insert(), rows)


def delete(connection: sa.Connection, visitor: str, note_id: str) -> None:
    connection.execute(notes.delete().filter_by(owner=visitor, id=note_id))


def merge(connection: sa.Connection, visitor: str, arriving: Collection[Note]) -> list[Note]:
    """Join each to a copy that the visitor has, or else add it. Returns them as they are stored."""
    subjects: dict[str | None, list[Note]] = defaultdict(list)
    known = with_keys(connection, visitor, {note.key for note in arriving if note.key})
    if any(note.key is None for note in arriving):
        known += _read(connection, notes.c.owner == visitor, notes.c.key.is_(None))
    for note in known:
        subjects[note.key].append(note)
    held = held_matches(connection, visitor, {note.source for note in (*known, *arriving)})
    stored = []
    for note in arriving:
        others = subjects[note.key]
        for at, other in enumerate(others):
            if both := _one_for_both(other, note, held):
                others[at] = both
                break
        else:
            other, both = note, note
            others.append(note)
        if both is note or both != other:
            write(connection, visitor, both)
        stored.append(both)
    return stored


def follow_correction(
    connection: sa.Connection, match_id: str, moved: Mapping[tuple[int, int], tuple[int, int]]
) -> None:
    """`moved` gives the new game and action of each decision that is still in the match.

    A note on any other stays as a saved position.
    """
    placed = sa.select(notes.c.id, notes.c.game, notes.c.action).where(notes.c.source == match_id)
    for note_id, game, action in connection.execute(placed.where(notes.c.key.is_not(None))).all():
        place = dict(zip(("game", "action"), moved.get((game, action), (None, None)), strict=True))
        connection.execute(notes.update().filter_by(id=note_id).values(place))


def _one_for_both(old: Note, new: Note, held: Collection[str]) -> Note | None:
    """A comment is about its own match. A typed note is about its position, wherever it arises."""
    is_adrift = old.source not in held
    is_local = old.from_file or new.from_file or old.key is None
    if is_local and (old.game != new.game or not (is_adrift or old.source == new.source)):
        return None
    both = old.joined(new)
    if both and is_adrift and new.source in held:
        return replace(both, source=new.source, game=new.game, action=new.action)
    return both


def _read(connection: sa.Connection, *wanted: sa.ColumnElement[bool]) -> list[Note]:
    labels = defaultdict(list)
    their_tags = sa.select(tags.c.note, tags.c.label).join_from(tags, notes).where(*wanted)
    for note_id, label in connection.execute(their_tags):
        if isinstance(label, str):
            labels[note_id].append(label)
    rows = connection.execute(unparsed(notes).where(*wanted).order_by(*_LATEST_FIRST)).mappings()
    found = (intact(_note, {**row, "tags": labels[row["id"]]}) for row in rows)
    return [note for note in found if note]


def _note(row: Values) -> Note:
    """A garbled position, place or date does not cost the text."""

    def cell(name: str, kind: type) -> Any:
        return row[name] if isinstance(row[name], kind) else None

    is_sound = intact(lambda xgid: parse_id(cells.of(str, xgid)).under(row["rules"]), row["xgid"])
    return Note(
        id=cells.of(str, row["id"]),
        text=clean_comment(cells.of(str, row["text"])),
        tags=clean_tags(row["tags"]),
        key=cell("key", str),
        xgid=row["xgid"] if is_sound else None,
        rules=row["rules"] if is_sound else None,
        source=cell("source", str),
        game=cell("game", int),
        action=cell("action", int),
        from_file=row["goes_with"] is not None,
        removed=bool(row["removed"]),
        earlier=tuple((cell("earlier", str) or "").split()),
        updated=intact(moment, row["updated"]) or moment("1971-01-01"),
    )


def _parts(values: Collection[str]) -> Iterator[list[str]]:
    listed = list(values)
    return (listed[at : at + _AT_ONCE] for at in range(0, len(listed), _AT_ONCE))
