"""Finding a visitor's matches by their fingerprint and their opening. Every function blocks."""

import hashlib
from contextlib import suppress
from itertools import combinations, islice

import sqlalchemy as sa

from videau.records import NOBODY, StoredMatch, name_key
from videau.rules import RollDice
from videau.store import findings, rows
from videau.store.database import ConflictError
from videau.store.history import Past
from videau.store.listing import belongs_to, is_cut_short, is_held_by, is_imported
from videau.store.matches import Store
from videau.store.schema import file_rollouts, matches, notes, transcripts

_NAME_DIGITS = 8
_LONGEST_OPENING = 64
_LETTERS = dict(zip(combinations(range(1, 7), 2), "abcdefghijklmno", strict=True))
_TELLING_ROLLS = 3  # Fewer are shared by too many matches to be worth reading them all.
_MOST_COMPARED = 16


def _opening(record: StoredMatch) -> str:
    """The names, then a letter for each of the first rolls: a shorter copy has a prefix of it.

    Doubles are left out, since files drop the ties of an opening roll, and so are the names
    of a match by link, which change as seats do. It is stored.
    """
    names = [] if record.by_link else sorted(map(name_key, record.unedited.as_file().players))
    digits = hashlib.sha256(ascii(names).encode()).hexdigest()[:_NAME_DIGITS]
    rolls = (each.dice for each in record.match.actions if isinstance(each, RollDice))
    letters = (_LETTERS[dice.low, dice.high] for dice in rolls if dice.low != dice.high)
    return digits + "".join(islice(letters, _LONGEST_OPENING - _NAME_DIGITS))


def _span(beginning: str) -> tuple[str, str]:
    """The first and the last of the openings that begin so."""
    return beginning, beginning.ljust(_LONGEST_OPENING, max(_LETTERS.values()))


def lookalikes(
    store: Store, visitor: str, record: StoredMatch, fingerprint: str, *, traced: bool
) -> list[str]:
    """The visitor's indexed matches that may be the same one."""
    opening, born_with = _opening(record), matches.c.created == record.created
    # Two matches that were both played here are one only if they began together.
    comparable = is_imported if traced else sa.true()
    beginnings = [opening[:end] for end in range(_NAME_DIGITS, len(opening))]
    shorter = matches.c.opening.in_(beginnings)
    longer = matches.c.opening.between(*_span(opening))
    conditions = [
        matches.c.fingerprint == fingerprint,
        matches.c.alias == fingerprint,
        shorter & is_cut_short,
        matches.c.opening.in_(beginnings[_TELLING_ROLLS:]) & comparable,
    ]
    if record.imported:  # A correction may have changed the first rolls.
        by_them = matches.c.opening.between(*_span(opening[:_NAME_DIGITS]))
        conditions.append(by_them & sa.cast(matches.c.original, sa.Text).contains('"superseded":'))
    else:
        conditions += [shorter & born_with, longer & born_with]
    if len(beginnings) >= _TELLING_ROLLS or record.incomplete:
        conditions.append(longer & comparable)
    own = sa.select(matches.c.id).where(matches.c.owner.in_((visitor, NOBODY)), is_held_by(visitor))
    queries = (own.where(each).limit(_MOST_COMPARED).subquery().select() for each in conditions)
    return store.column(sa.union(*queries))


def unindexed(store: Store, visitor: str, *, unprinted: bool = False) -> list[str]:
    """A match played here changes with each action, so it is indexed only when that is needed."""
    blank = [matches.c.opening, *[matches.c.fingerprint] * unprinted]
    return store.ids(belongs_to(visitor), *(column.is_(None) for column in blank))


def index(store: Store, record: StoredMatch, fingerprint: str) -> None:
    unchanged = matches.update().filter_by(id=record.id, revision=record.revision)
    finished = record.finished and not record.incomplete
    indexed = unchanged.values(
        opening=_opening(record), finished=finished, **rows.particulars(record)
    )
    for printed in (fingerprint, None):  # Two short games may share one.
        with suppress(ConflictError):
            store.write(indexed.values(fingerprint=printed))
            return


def add(
    connection: sa.Connection, record: StoredMatch, fingerprint: str | None, past: Past | None
) -> None:
    """Its transaction fails with `ConflictError` if its id or its fingerprint is taken."""
    updated, times, found = past or (None, (), {})
    rows.insert(connection, record, fingerprint, _opening(record), updated=updated, times=times)
    if found:
        findings.restore(connection, record.id, found)


_theirs = matches.alias()


def _is_printed_by(heir: str) -> sa.Exists:
    return sa.exists().where(
        _theirs.c.owner == heir, _theirs.c.fingerprint == matches.c.fingerprint
    )


def drop_twins(store: Store, guest: str, heir: str) -> None:
    """Delete the guest's imported matches of which `heir` has the whole, and that add nothing."""
    twin = _is_printed_by(heir).where(_theirs.c.version >= matches.c.version, _theirs.c.finished)
    is_plain = (
        matches.c.original.is_(None),
        ~sa.exists().where(notes.c.source == matches.c.id),
        ~sa.exists().where(transcripts.c.corrects == matches.c.id),
        ~sa.exists().where(file_rollouts.c.match_id == matches.c.id),
    )
    store.write(matches.delete().where(matches.c.owner == guest, is_imported, twin, *is_plain))


def clear_shared(store: Store, guest: str, heir: str) -> None:
    """One owner cannot have a fingerprint twice."""
    colliding = matches.update().where(matches.c.owner == guest, _is_printed_by(heir))
    store.write(colliding.values(fingerprint=None))


def delete(store: Store, connection: sa.Connection, record: StoredMatch) -> None:
    """Raises `ConflictError` if it has changed."""
    unchanged = matches.delete().filter_by(id=record.id, revision=record.revision)
    if not connection.execute(unchanged).rowcount:
        raise ConflictError
    store.announce(connection, [record.id])
