"""Which matches are a visitor's, and their lines in a list."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time

import sqlalchemy as sa

from videau.records import OFFERED, PLAYED_ELSEWHERE, DiceSource, Mode, Seat, StoredMatch, Summary
from videau.rules import Rules
from videau.store import cells, keys, rows
from videau.store.database import aware, batches
from videau.store.schema import matches, seats

_offered = seats.alias()
is_listed = (matches.c.version > 0) | (
    (matches.c.mode == Mode.LINK.value)
    & ~sa.exists().where(_offered.c.match_id == matches.c.id, _offered.c.key == OFFERED)
)
"""Matches in which something has happened, invitations, and rematches once they are accepted."""

is_imported = matches.c.mode.in_(sorted(mode.value for mode in PLAYED_ELSEWHERE))
is_cut_short = is_imported & ~matches.c.finished
is_in_play = ~is_imported & ~matches.c.finished

played = sa.func.coalesce(matches.c.dated, sa.case((~is_imported, matches.c.updated)))
"""The day that a match was given, or else its latest action. Null for an undated file."""

_SHOWN = ("id", "rules", "mode", "dice", "details", "score", "finished", "updated", "version")


def belongs_to(visitor: str) -> sa.ColumnElement[bool]:
    owned = matches.alias()
    ids = sa.union_all(
        sa.select(owned.c.id).where(owned.c.owner == visitor),
        sa.select(seats.c.match_id).where(seats.c.owner == visitor),
    )
    return matches.c.id.in_(ids)


def is_held_by(visitor: str) -> sa.ColumnElement[bool]:
    """As `belongs_to`, for a query that finds a few matches by other means."""
    seat = seats.alias()
    seated = sa.select(seat.c.owner).where(seat.c.match_id == matches.c.id)
    return (matches.c.owner == visitor) | sa.literal(visitor).in_(seated)


def held(connection: sa.Connection, visitor: str, ids: Iterable[str | None]) -> set[str]:
    """Those of these matches that are the visitor's."""
    query = sa.select(matches.c.id).where(is_held_by(visitor))
    return {
        each
        for some in batches(filter(None, ids))
        for each in connection.scalars(query.where(matches.c.id.in_(some)))
    }


def is_played_between(first: date | None, last: date | None) -> sa.ColumnElement[bool]:
    """Both days count, on this machine's clock. Either may be left open."""
    bounds = []
    if first:
        bounds.append(played >= _moment(first, time.min))
    if last:
        bounds.append(played <= _moment(last, time.max))
    return sa.and_(sa.true(), *bounds)


def _moment(day: date, hour: time) -> datetime:
    told = min(max(day, date(1971, 1, 1)), date(2999, 1, 1))  # Some systems have no zone beyond.
    return datetime.combine(told, hour).astimezone(UTC)


def is_at(event: str) -> sa.ColumnElement[bool]:
    """However the event's name is spelt."""
    return matches.c.event == keys.folded(event)


def lines(connection: sa.Connection, ids: list[str]) -> list[Summary]:
    """In that order. A bad cell costs its own match's line at most."""
    with suppress(*cells.GARBLED):
        found = _read(connection, ids)
        return [found[match_id] for match_id in ids]
    if len(ids) > 1:
        return [line for match_id in ids for line in lines(connection, [match_id])]
    with suppress(rows.DamagedError):
        if record := rows.load(connection, ids[0]):
            return [_summary_of(record)]
    return [_damaged(ids[0])]


def _read(connection: sa.Connection, ids: list[str]) -> dict[str, Summary]:
    seated = connection.execute(seats.select().where(seats.c.match_id.in_(ids))).all()
    by_place = {(seat.match_id, seat.side): cells.seat(seat) for seat in seated}
    query = sa.select(*(matches.c[name] for name in _SHOWN)).where(matches.c.id.in_(ids))
    return {
        row.id: Summary(
            id=row.id,
            rules=Rules.from_json(row.rules),
            seats=(by_place[row.id, 0], by_place[row.id, 1]),
            mode=Mode(row.mode),
            dice=DiceSource(row.dice),
            details=cells.details(row.details),
            score=cells.score(row.score),
            finished=row.finished or row.mode in PLAYED_ELSEWHERE,
            updated=aware(row.updated),
            version=cells.of(int, row.version),
            incomplete=row.mode in PLAYED_ELSEWHERE and not row.finished,
        )
        for row in connection.execute(query).all()
    }


def _summary_of(record: StoredMatch) -> Summary:
    same = ("id", "rules", "seats", "mode", "dice", "details", "finished", "version", "incomplete")
    fields = {name: getattr(record, name) for name in same}
    return Summary(score=record.match.score, updated=record.created, **fields)


def _damaged(match_id: str) -> Summary:
    """A line that claims nothing but the id."""
    return Summary(
        id=match_id,
        rules=Rules.classic(),
        seats=(Seat(), Seat()),
        mode=Mode.IMPORTED,
        dice=DiceSource.IMPORTED,
        details={},
        score=(0, 0),
        finished=True,
        updated=datetime.now(UTC),
        damaged=True,
    )
