"""A visitor's notes and their tags: typed ones first, then the latest. Every function blocks."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

import sqlalchemy as sa

from videau.formats.annotations import clean_comment
from videau.records import stored_situation
from videau.store import cells, listing
from videau.store.cells import intact, moment, unparsed
from videau.store.database import batches
from videau.store.findings import Values
from videau.store.keys import plain
from videau.store.matches import Store
from videau.store.note import Note, clean_tags, tag_key
from videau.store.schema import notes, tags

Connection = sa.Connection

_MOST_WORDS = 20
_MOST_COMPARED = 500
_ORDER = (
    notes.c.goes_with.is_not(None),
    notes.c.updated.desc(),
    *(each.nulls_first() for each in (notes.c.source, notes.c.game, notes.c.action)),
    notes.c.id,
)


def _shown(visitor: str) -> sa.ColumnElement[bool]:
    return (notes.c.owner == visitor) & ~notes.c.removed


def _has_tag(tag: str) -> sa.ColumnElement[bool]:
    return sa.exists().where(tags.c.note == notes.c.id, tags.c.tag == tag_key(tag))


def _matching(visitor: str, text: str, tag: str) -> list[sa.ColumnElement[bool]]:
    words = plain(clean_comment(text)).split()[:_MOST_WORDS]
    wanted = [_shown(visitor), *(notes.c.words.contains(word, autoescape=True) for word in words)]
    return [*wanted, _has_tag(tag)] if tag else wanted


def noted_keys(visitor: str, *, tag: str = "", text: str = "") -> sa.Select[Any]:
    """For another query: the `drill_key` of each position with that tag and those words."""
    return sa.select(notes.c.key).where(notes.c.key.is_not(None), *_matching(visitor, text, tag))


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
    """Some of the notes that hold every word of `text`, and how many there are."""
    wanted = _matching(visitor, text, tag)
    page = sa.select(notes.c.id).where(*wanted).order_by(*_ORDER).limit(limit).offset(skip)
    with store.transaction(snapshot=True) as connection:
        total = connection.execute(sa.select(sa.func.count()).where(*wanted)).scalar_one()
        return _read(connection, notes.c.id.in_(connection.scalars(page).all())), total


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
    return [
        note for some in batches(keys) for note in _read(connection, own, notes.c.key.in_(some))
    ]


def from_match(connection: sa.Connection, visitor: str, match_id: str) -> list[Note]:
    return _read(connection, notes.c.owner == visitor, notes.c.source == match_id)


def take_out(connection: sa.Connection, match_id: str) -> dict[str, list[Note]]:
    """Delete the notes that were made in a match, and return them by owner."""
    made_in = notes.c.source == match_id
    owners = set(connection.scalars(sa.select(notes.c.owner).where(made_in).with_for_update()))
    taken = {owner: from_match(connection, owner, match_id) for owner in owners}
    connection.execute(notes.delete().where(made_in))
    return taken


def every(store: Store, visitor: str, but: Collection[str | None]) -> Iterator[Note]:
    """The visitor's notes, a few at a time, but for those made in these matches."""
    listed = store.read(sa.select(notes.c.id, notes.c.source).where(_shown(visitor)))
    for some in batches([note_id for note_id, source in listed if source not in but]):
        with store.transaction(snapshot=True) as connection:
            found = _read(connection, notes.c.id.in_(some))
        yield from found


def forget(connection: sa.Connection, visitor: str) -> None:
    connection.execute(notes.delete().filter_by(owner=visitor))


def hand_over(connection: sa.Connection, guest: str, heir: str) -> None:
    """For when the guest's matches have become the heir's."""
    theirs = _read(connection, notes.c.owner == guest)
    forget(connection, guest)
    merge(connection, heir, theirs)


def write(connection: sa.Connection, visitor: str, note: Note) -> None:
    """In the place of the visitor's note with that id."""
    delete(connection, visitor, note.id)
    copied = ("id", "key", "xgid", "rules", "source", "game", "action", "text", "updated")
    row = {name: getattr(note, name) for name in copied} | {
        "owner": visitor,
        "imported": note.imported,
        "removed": note.removed,
        "goes_with": note.source if note.from_file else None,
        "words": plain(" ".join((note.text, *note.tags))),
        "earlier": " ".join(note.earlier),
    }
    connection.execute(notes.insert(), row)
    if rows := [{"note": note.id, "tag": tag_key(label), "label": label} for label in note.tags]:
        connection.execute(tags.insert(), rows)


def delete(connection: sa.Connection, visitor: str, note_id: str) -> None:
    connection.execute(notes.delete().filter_by(owner=visitor, id=note_id))


def merge(connection: sa.Connection, visitor: str, arriving: Collection[Note]) -> list[Note]:
    """Join each to a copy that the visitor has, or else add it. Returns them as they are stored."""
    known = with_keys(connection, visitor, {note.key for note in arriving if note.key})
    if any(note.key is None for note in arriving):
        near = notes.c.source.in_({note.source for note in arriving}) | notes.c.goes_with.is_(None)
        known += _read(connection, notes.c.owner == visitor, notes.c.key.is_(None), near)
    held = listing.held(connection, visitor, {note.source for note in (*known, *arriving)})
    subjects: dict[str | int | None, list[Note]] = defaultdict(list)
    for note in known:
        subjects[note.key or note.game].append(note)
    stored = []
    for note in arriving:
        others = subjects[note.key or note.game]
        for at, other in islice(enumerate(others), _MOST_COMPARED):
            if both := _one_for_both(other, note, held):
                others[at] = both
                break
        else:
            other, both = None, note
            others.append(note)
        if both != other:
            write(connection, visitor, both)
        stored.append(both)
    return stored


def _one_for_both(old: Note, new: Note, held: Collection[str]) -> Note | None:
    """A comment is about its own game. A typed note is about its position, wherever it arises."""
    is_local = old.from_file or new.from_file or old.key is None
    is_placed = old.source in held and new.source in held
    if is_local and is_placed and (old.source, old.game) != (new.source, new.game):
        return None
    if (old.from_file or new.from_file) and not (old.imported and new.imported):
        return None
    both = old.joined(new)
    if both and old.source not in held and new.source in held:
        return replace(both, source=new.source, game=new.game, action=new.action)
    return both


def _read(connection: sa.Connection, *wanted: sa.ColumnElement[bool]) -> list[Note]:
    labels = defaultdict(list)
    their_tags = sa.select(tags.c.note, tags.c.label).join_from(tags, notes).where(*wanted)
    for note_id, label in connection.execute(their_tags):
        if isinstance(label, str):
            labels[note_id].append(label)
    rows = connection.execute(unparsed(notes).where(*wanted).order_by(*_ORDER)).mappings()
    found = (intact(_note, {**row, "tags": labels[row["id"]]}) for row in rows)
    return [note for note in found if note]


def _note(row: Values) -> Note:
    """A garbled position, place or date does not cost the text."""

    def cell(name: str, kind: type) -> Any:
        return row[name] if isinstance(row[name], kind) else None

    is_sound = intact(lambda xgid: stored_situation(cells.of(str, xgid), row["rules"]), row["xgid"])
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
        imported=bool(row["imported"]),
        from_file=row["goes_with"] is not None,
        removed=bool(row["removed"]),
        earlier=tuple((cell("earlier", str) or "").split()),
        updated=intact(moment, row["updated"]) or moment("1971-01-01"),
    )
