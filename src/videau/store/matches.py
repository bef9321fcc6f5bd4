"""Reading and writing matches. Every method blocks, and makes its changes in one transaction."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from videau.formats import Flaw, Mark
from videau.locale import N_
from videau.rules import Action, Match, Rules, VideauError, action_from_json, action_to_json
from videau.store.database import StoreError, open_sqlite
from videau.store.records import DiceSource, Record, Seat, Summary
from videau.store.schema import FORMAT, actions, hints, matches, seats, seeds


class ConflictError(Exception):
    """Someone else stored that action, or that match, first."""


class Store:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    @classmethod
    def open(cls, folder: Path) -> Store:
        return cls(open_sqlite(folder))

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _transaction(self) -> Iterator[sa.Connection]:
        try:
            with self._engine.begin() as connection:
                yield connection
        except sa.exc.IntegrityError:
            raise ConflictError from None
        except sa.exc.DBAPIError as error:
            raise StoreError(
                N_("The database failed ({cause}), so nothing was changed."), cause=error.orig
            ) from error

    def add(self, record: Record, fingerprint: str | None = None) -> None:
        """Raises `ConflictError` if its id, or for its owner that fingerprint, is taken."""
        with self._transaction() as connection:
            connection.execute(
                matches.insert().values(
                    id=record.id,
                    format=FORMAT,
                    owner=record.owner,
                    rules=record.match.rules.to_json(),
                    dice=record.dice.value,
                    details=dict(record.details),
                    marks=[asdict(mark) for mark in record.marks],
                    created=record.created,
                    fingerprint=fingerprint,
                    **_digest(record, record.created),
                )
            )
            seated = [
                {"side": side, "name": seat.name, "owner": seat.owner, "level": seat.level}
                for side, seat in enumerate(record.seats)
            ]
            _insert(connection, seats, record, seated)
            _insert_actions(connection, record, record.match.actions, record.created)
            _insert_seeds(connection, record, record.seeds)
            _insert(connection, hints, record, [{"version": each} for each in record.hints])

    def append(self, record: Record, action: Action, new_seeds: Mapping[int, bytes]) -> None:
        """Store the action that led to `record`. Raises `ConflictError` if another came first."""
        now = datetime.now(UTC)
        with self._transaction() as connection:
            _insert_actions(connection, record, [action], now)
            _insert_seeds(connection, record, new_seeds)
            update = matches.update().where(matches.c.id == record.id)
            connection.execute(update.values(fingerprint=None, **_digest(record, now)))

    def note_hint(self, record: Record) -> None:
        with suppress(ConflictError), self._transaction() as connection:
            _insert(connection, hints, record, [{"version": record.version}])

    def load(self, match_id: str) -> Record | None:
        with self._transaction() as connection:
            try:
                return _load(connection, match_id)
            except (ValueError, TypeError, AttributeError) as error:
                cause = error if isinstance(error, VideauError) else type(error).__name__
                raise StoreError(N_("This match cannot be read: {cause}"), cause=cause) from error

    def summaries(
        self, visitor: str, *, unfinished: bool = False, limit: int | None = None, offset: int = 0
    ) -> list[Summary]:
        """The visitor's matches in which something has happened, latest first."""
        white, black = seats.alias(), seats.alias()
        seated = sa.select(seats.c.match_id).where(seats.c.owner == visitor)
        query = (
            sa.select(matches, *(each.c[name] for each in (white, black) for name in _SEAT))
            .join(white, (white.c.match_id == matches.c.id) & (white.c.side == 0))
            .join(black, (black.c.match_id == matches.c.id) & (black.c.side == 1))
            .where((matches.c.owner == visitor) | matches.c.id.in_(seated), matches.c.version > 0)
            .order_by(matches.c.updated.desc(), matches.c.id)
            .limit(limit)
            .offset(offset)
        )
        if unfinished:
            query = query.where(~matches.c.finished)
        with self._transaction() as connection:
            return [
                Summary(
                    id=row.id,
                    rules=Rules.from_json(row.rules),
                    seats=(Seat(*row[-6:-3]), Seat(*row[-3:])),
                    dice=DiceSource(row.dice),
                    details=row.details,
                    score=(row.score[0], row.score[1]),
                    finished=row.finished,
                    updated=_aware(row.updated),
                )
                for row in connection.execute(query)
            ]

    def without_fingerprint(self, owner: str) -> list[str]:
        query = sa.select(matches.c.id).where(
            matches.c.owner == owner, matches.c.fingerprint.is_(None), matches.c.version > 0
        )
        with self._transaction() as connection:
            return list(connection.scalars(query))

    def set_fingerprint(self, record: Record, fingerprint: str) -> None:
        """Does nothing if the match has moved on. Raises `ConflictError` if another has it."""
        unchanged = (matches.c.id == record.id) & (matches.c.version == record.version)
        with self._transaction() as connection:
            connection.execute(matches.update().where(unchanged).values(fingerprint=fingerprint))

    def own_names(self, visitor: str) -> set[str]:
        """The names, case-folded, that the visitor has claimed in imported matches."""
        query = sa.select(seats.c.name).distinct().where(_imported_by(visitor))
        with self._transaction() as connection:
            names = connection.scalars(query.where(seats.c.owner == visitor))
            return {name.casefold() for name in names}

    def claim(self, visitor: str, names: Iterable[str]) -> None:
        """Seat the visitor under these names, in each imported match that has no seat of theirs."""
        wanted = {name.casefold() for name in names}
        with self._transaction() as connection:
            found = connection.execute(seats.select().where(_imported_by(visitor))).all()
        seated = {seat.match_id for seat in found if seat.owner is not None}
        sides = {seat.match_id: seat.side for seat in found if seat.name.casefold() in wanted}
        with self._transaction() as connection:
            for match_id in sides.keys() - seated:
                seat = (seats.c.match_id == match_id) & (seats.c.side == sides[match_id])
                connection.execute(seats.update().where(seat).values(owner=visitor))

    def delete(self, match_id: str) -> None:
        with self._transaction() as connection:
            connection.execute(matches.delete().where(matches.c.id == match_id))


_SEAT = ("name", "owner", "level")


def _imported_by(visitor: str) -> sa.ColumnElement[bool]:
    imported = (matches.c.owner == visitor) & (matches.c.dice == DiceSource.IMPORTED.value)
    return seats.c.match_id.in_(sa.select(matches.c.id).where(imported))


def _digest(record: Record, now: datetime) -> dict[str, Any]:
    match = record.match
    ended = match.is_over if match.rules.length else match.game.is_over
    return {
        "updated": now,
        "version": record.version,
        "score": list(match.score),
        "finished": ended or record.dice is DiceSource.IMPORTED,
    }


def _insert(
    connection: sa.Connection, table: sa.Table, record: Record, rows: list[dict[str, Any]]
) -> None:
    if rows:
        connection.execute(table.insert(), [{"match_id": record.id, **row} for row in rows])


def _insert_actions(
    connection: sa.Connection, record: Record, latest: Sequence[Action], now: datetime
) -> None:
    numbered = enumerate(latest, record.version - len(latest) + 1)
    rows = [{"number": n, "body": action_to_json(action), "at": now} for n, action in numbered]
    _insert(connection, actions, record, rows)


def _insert_seeds(connection: sa.Connection, record: Record, new: Mapping[int, bytes]) -> None:
    rows = [{"game": game, "secret": secret} for game, secret in new.items()]
    _insert(connection, seeds, record, rows)


def _load(connection: sa.Connection, match_id: str) -> Record | None:
    def rows(table: sa.Table) -> Sequence[sa.Row[Any]]:
        query = table.select().where(table.c.match_id == match_id).order_by(*table.primary_key)
        return connection.execute(query).all()

    row = connection.execute(matches.select().where(matches.c.id == match_id)).first()
    if row is None:
        return None
    if row.format > FORMAT:
        raise StoreError(N_("It comes from a newer Videau."))
    white, black = (Seat(seat.name, seat.owner, seat.level) for seat in rows(seats))
    played = [action_from_json(action.body) for action in rows(actions)]
    return Record(
        id=row.id,
        owner=row.owner,
        seats=(white, black),
        dice=DiceSource(row.dice),
        match=Match.from_actions(Rules.from_json(row.rules), played),
        version=len(played),
        seeds={seed.game: seed.secret for seed in rows(seeds)},
        hints=frozenset(hint.version for hint in rows(hints)),
        details=row.details,
        marks=tuple(Mark(**mark | {"flaw": Flaw(mark["flaw"])}) for mark in row.marks),
        created=_aware(row.created),
    )


def _aware(moment: datetime) -> datetime:
    """SQLite drops the time zone; everything is written in UTC."""
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
