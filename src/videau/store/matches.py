"""Reading and writing matches. Every method blocks, and makes its changes in one transaction."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path

import sqlalchemy as sa

from videau.locale import N_
from videau.rules import Rules, VideauError
from videau.store import rows
from videau.store.database import StoreError, aware, transaction
from videau.store.postgres import Channel, open_postgres
from videau.store.records import Change, DiceSource, Record, Seat, Summary
from videau.store.schema import matches, seats
from videau.store.sqlite import open_sqlite

_IDS_IN_A_MESSAGE = 200

is_listed = (matches.c.version > 0) | (matches.c.dice == DiceSource.JOINT.value)
"""Matches in which something has happened, and invitations."""


def belongs_to(visitor: str) -> sa.ColumnElement[bool]:
    owned = matches.alias()
    ids = sa.union_all(
        sa.select(owned.c.id).where(owned.c.owner == visitor),
        sa.select(seats.c.match_id).where(seats.c.owner == visitor),
    )
    return matches.c.id.in_(ids)


class Store:
    """`channel` leads to the other servers of the database, where there can be any."""

    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self.channel = Channel(engine) if engine.name == "postgresql" else None

    @classmethod
    def open(cls, where: Path | str) -> Store:
        """SQLite in a folder, or PostgreSQL at a URL."""
        return cls(open_sqlite(where) if isinstance(where, Path) else open_postgres(where))

    def close(self) -> None:
        if self.channel is not None:
            self.channel.close()
        self._engine.dispose()

    def transaction(self, *, snapshot: bool = False) -> AbstractContextManager[sa.Connection]:
        return transaction(self._engine, snapshot=snapshot)

    def announce(self, connection: sa.Connection, changed: list[str]) -> None:
        """Tell the other servers of these matches, if and when the transaction commits."""
        if self.channel is not None:
            for start in range(0, len(changed), _IDS_IN_A_MESSAGE):
                some = changed[start : start + _IDS_IN_A_MESSAGE]
                self.channel.send_on_commit(connection, {"changed": some})

    def check(self) -> None:
        """Raises `StoreError` if the database does not answer."""
        with self.transaction() as connection:
            connection.execute(sa.select(matches.c.id).limit(1))

    def add(self, record: Record, fingerprint: str | None = None) -> None:
        """Raises `ConflictError` if its id, or for its owner that fingerprint, is taken."""
        with self.transaction() as connection:
            rows.insert(connection, record, fingerprint)

    def save(self, changes: Sequence[Change]) -> None:
        """Store all, or none: `ConflictError` means that another change to one came first."""
        with self.transaction() as connection:
            rows.advance(connection, changes)
            self.announce(connection, [change.after.id for change in changes])

    def load(self, match_id: str, known: Record | None = None) -> Record | None:
        """Given an earlier state of the match, it reads only what has happened since."""
        with self.transaction(snapshot=True) as connection:
            try:
                return rows.load(connection, match_id, known)
            except (ValueError, TypeError, AttributeError) as error:
                cause = error if isinstance(error, VideauError) else type(error).__name__
                raise StoreError(N_("This match cannot be read: {cause}"), cause=cause) from error

    def summaries(
        self, visitor: str, *, unfinished: bool = False, limit: int | None = None, offset: int = 0
    ) -> list[Summary]:
        """The visitor's matches, latest first."""
        white, black = seats.alias(), seats.alias()
        query = (
            sa.select(matches, *(each.c[name] for each in (white, black) for name in _SEAT))
            .join(white, (white.c.match_id == matches.c.id) & (white.c.side == 0))
            .join(black, (black.c.match_id == matches.c.id) & (black.c.side == 1))
            .where(belongs_to(visitor), is_listed)
            .order_by(matches.c.updated.desc(), matches.c.id)
            .limit(limit)
            .offset(offset)
        )
        if unfinished:
            query = query.where(~matches.c.finished)
        with self.transaction() as connection:
            return [
                Summary(
                    id=row.id,
                    rules=Rules.from_json(row.rules),
                    seats=(Seat(*row[-6:-3]), Seat(*row[-3:])),
                    dice=DiceSource(row.dice),
                    details=row.details,
                    score=(row.score[0], row.score[1]),
                    finished=row.finished,
                    updated=aware(row.updated),
                )
                for row in connection.execute(query)
            ]

    def without_fingerprint(self, visitor: str) -> list[str]:
        query = sa.select(matches.c.id).where(
            belongs_to(visitor), matches.c.fingerprint.is_(None), matches.c.version > 0
        )
        with self.transaction() as connection:
            return list(connection.scalars(query))

    def fingerprints(self, visitor: str) -> set[str]:
        with self.transaction() as connection:
            query = sa.select(matches.c.fingerprint).where(belongs_to(visitor))
            return set(filter(None, connection.scalars(query)))

    def set_fingerprint(self, record: Record, fingerprint: str) -> None:
        """Does nothing if the match has moved on. Raises `ConflictError` if another has it."""
        unchanged = (matches.c.id == record.id) & (matches.c.version == record.version)
        with self.transaction() as connection:
            connection.execute(matches.update().where(unchanged).values(fingerprint=fingerprint))

    def imported_names(self, visitor: str) -> dict[str, bool]:
        """Whether each imported player is the visitor: their names first, then the commonest."""
        own, count = sa.func.count(seats.c.owner), sa.func.count()
        query = (
            sa.select(seats.c.name, own > 0)
            .where(_imported_by(visitor), seats.c.name != "")
            .group_by(seats.c.name)
            .order_by(own.desc(), count.desc(), seats.c.name)
        )
        with self.transaction() as connection:
            return {name: bool(is_own) for name, is_own in connection.execute(query)}

    def claim(self, visitor: str, names: Iterable[str], others: Iterable[str] = ()) -> None:
        """Seat the visitor under `names`, in each imported match that has no seat of theirs.

        First they leave the seats that they hold under the `others`.
        """
        wanted = {name.casefold() for name in names}
        disowned = {name.casefold() for name in others} - wanted
        with self.transaction() as connection:
            found = connection.execute(seats.select().where(_imported_by(visitor))).all()
        held = [seat for seat in found if seat.owner is not None]
        left = [seat for seat in held if seat.name.casefold() in disowned]
        seated = {seat.match_id for seat in held if seat.name.casefold() not in disowned}
        named = {seat.match_id: seat for seat in found if seat.name.casefold() in wanted}
        taken = [seat for match_id, seat in named.items() if match_id not in seated]
        with self.transaction() as connection:
            for changed, owner in ((left, None), (taken, visitor)):
                for seat in changed:
                    place = seats.update().filter_by(match_id=seat.match_id, side=seat.side)
                    connection.execute(place.values(owner=owner))

    def delete(self, match_id: str) -> None:
        with self.transaction() as connection:
            connection.execute(matches.delete().where(matches.c.id == match_id))
            self.announce(connection, [match_id])


_SEAT = ("name", "owner", "level")


def _imported_by(visitor: str) -> sa.ColumnElement[bool]:
    imported = (matches.c.owner == visitor) & (matches.c.dice == DiceSource.IMPORTED.value)
    return seats.c.match_id.in_(sa.select(matches.c.id).where(imported))
