"""Reading and writing matches. Every method blocks, and makes its changes in one transaction."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from videau.records import NOBODY, Change, StoredMatch, Summary
from videau.store import cells, listing, rows
from videau.store.database import FAILED, ConflictError, Row, StoreError, batches, cause_of
from videau.store.listing import belongs_to, is_listed
from videau.store.postgres import Channel, open_postgres
from videau.store.schema import hints, matches, metadata, seats
from videau.store.sqlite import open_sqlite

_IDS_IN_A_MESSAGE = 200
_OFFERS_LAST = timedelta(days=30)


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

    @contextmanager
    def transaction(self, *, snapshot: bool = False) -> Iterator[sa.Connection]:
        """With `snapshot`, every read sees the same moment, as it always does in SQLite."""
        try:
            with self._engine.connect() as connection:
                if snapshot and self._engine.name == "postgresql":
                    connection.execution_options(isolation_level="REPEATABLE READ")
                with connection.begin():
                    yield connection
        except sa.exc.IntegrityError:
            raise ConflictError from None
        except (sa.exc.DBAPIError, sa.exc.TimeoutError) as error:
            raise StoreError(FAILED, cause=cause_of(error)) from error

    @contextmanager
    def editing(self) -> Iterator[sa.Connection]:
        """A transaction that reads before it writes."""
        with self.transaction() as connection:
            # SQLite waits for its turn to write only in a transaction that has read nothing yet.
            connection.execute(hints.delete().where(sa.false()))
            yield connection

    def read(self, query: sa.Executable, **parameters: object) -> Sequence[Any]:
        with self.transaction() as connection:
            return connection.execute(query, parameters).all()

    def rows(self, query: sa.Executable) -> list[Row]:
        """As `read`, with each cell under its column's name."""
        with self.transaction() as connection:
            found = connection.execute(query)
            names = found.keys()
            return [dict(zip(names, row, strict=True)) for row in found]

    def column(self, query: sa.Executable) -> list[Any]:
        return [row[0] for row in self.read(query)]

    def cell(self, query: sa.Executable) -> Any:
        """None if there is no row."""
        return next(iter(self.column(query)), None)

    def write(self, *statements: sa.Executable) -> None:
        with self.transaction() as connection:
            for statement in statements:
                connection.execute(statement)

    def announce(self, connection: sa.Connection, changed: list[str]) -> None:
        """Tell the other servers of these matches, if and when the transaction commits."""
        if self.channel is not None:
            for some in batches(changed, _IDS_IN_A_MESSAGE):
                self.channel.send_on_commit(connection, {"changed": some})

    def check(self) -> None:
        """Raises `StoreError` if the database does not answer."""
        self.read(sa.select(matches.c.id).limit(1))

    def add(self, record: StoredMatch) -> None:
        """Raises `ConflictError` if its id is taken."""
        with self.transaction() as connection:
            rows.insert(connection, record)

    def save(self, changes: Sequence[Change]) -> None:
        """Store all, or none: `ConflictError` means that another change to one came first."""
        with self.transaction() as connection:
            rows.advance(connection, changes)
            self.announce(connection, [change.after.id for change in changes])

    def load(self, match_id: str, known: StoredMatch | None = None) -> StoredMatch | None:
        """Given an earlier state of the match, it reads only what has happened since.

        Raises `DamagedError` if its rows make no sense.
        """
        with self.transaction(snapshot=True) as connection:
            record = rows.load(connection, match_id, known)
        if record is None and match_id == cells.LOST_ID:
            raise rows.DamagedError(match_id, "id")
        return record

    def summaries(
        self,
        visitor: str,
        *,
        unfinished: bool = False,
        played: bool = False,
        limit: int | None = None,
    ) -> list[Summary]:
        """The visitor's matches, latest first. `played` leaves out those that were imported."""
        query = (
            sa.select(matches.c.id)
            .where(belongs_to(visitor), is_listed)
            .order_by(matches.c.updated.desc(), matches.c.id)
            .limit(limit)
        )
        if unfinished:
            query = query.where(listing.is_in_play)
        if played:
            query = query.where(~listing.is_imported)
        with self.transaction(snapshot=True) as connection:
            ids = list(map(cells.match_id, connection.scalars(query)))
            return [line for some in batches(ids) for line in listing.lines(connection, some)]

    def ids(self, *conditions: sa.ColumnElement[bool]) -> list[str]:
        """The oldest first."""
        query = sa.select(matches.c.id).where(*conditions).order_by(matches.c.created, matches.c.id)
        return self.column(query)

    def count(self, visitor: str) -> int:
        """How many `summaries` there are."""
        return int(self.cell(sa.select(sa.func.count()).where(belongs_to(visitor), is_listed)))

    def is_held(self, match_id: str, visitor: str) -> bool:
        """Whether the match is the visitor's, be it readable or not."""
        return bool(self.read(sa.select(matches.c.id).where(_named(match_id), belongs_to(visitor))))

    def delete(self, match_id: str) -> None:
        with self.transaction() as connection:
            connection.execute(matches.delete().where(matches.c.id == match_id))
            self.announce(connection, [match_id])

    def delete_damaged(self, match_id: str, visitor: str) -> None:
        """Needs no reading. In a match by link, an opponent keeps their seat."""
        held = sa.select(seats.c.match_id).where(seats.c.owner.not_in((visitor, NOBODY)))
        alone = (matches.c.owner == visitor) | matches.c.id.not_in(held)
        leaving = seats.update().filter_by(match_id=match_id, owner=visitor)
        with self.transaction() as connection:
            connection.execute(matches.delete().where(_named(match_id), belongs_to(visitor), alone))
            connection.execute(leaving.values(owner=NOBODY, name="", player="", key=None))
            for table in metadata.sorted_tables:  # Rows that a garbled id had cut adrift.
                if "match_id" in table.c:
                    adrift = ~sa.exists().where(matches.c.id == table.c.match_id)
                    connection.execute(table.delete().where(adrift))
            self.announce(connection, [match_id])

    def drop_stale_offers(self) -> None:
        """Cancelled invitations and unanswered rematches are in no list, so nobody deletes them."""
        held = sa.exists().where(seats.c.match_id == matches.c.id, seats.c.owner != NOBODY)
        old = matches.c.updated < datetime.now(UTC) - _OFFERS_LAST
        stale = matches.delete().where(matches.c.owner == NOBODY, old, matches.c.version == 0)
        self.write(stale.where(~held | ~is_listed))


def _named(match_id: str) -> sa.ColumnElement[bool]:
    if match_id == cells.LOST_ID:  # Its seats still bear the id that it had.
        return ~sa.exists().where(seats.c.match_id == matches.c.id)
    return matches.c.id == match_id
