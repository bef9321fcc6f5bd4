"""Matches that are being typed in: a row for each, and one for each game. Every function blocks."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

import sqlalchemy as sa

from videau.store.cells import unparsed
from videau.store.database import ConflictError, Row, put
from videau.store.matches import Store
from videau.store.schema import transcript_games, transcripts


def heads(store: Store, visitor: str, **which: str) -> list[Row]:
    """The visitor's drafts without their games, the latest first. Dates are text."""
    query = unparsed(transcripts).select_from(transcripts).filter_by(owner=visitor, **which)
    return store.rows(query.order_by(transcripts.c.updated.desc()))


def revision(store: Store, visitor: str, draft_id: str) -> int | None:
    query = sa.select(transcripts.c.revision).filter_by(id=draft_id, owner=visitor)
    found: int | None = store.cell(query)
    return found


def load(store: Store, visitor: str, draft_id: str) -> tuple[Row, list[str]] | None:
    """A draft's own row, and the lines of each of its games."""
    head = unparsed(transcripts).select_from(transcripts).filter_by(id=draft_id, owner=visitor)
    games = sa.select(transcript_games.c.lines).filter_by(transcript=draft_id)
    with store.transaction(snapshot=True) as connection:
        row = connection.execute(head).first()
        lines = connection.scalars(games.order_by(transcript_games.c.number))
        return None if row is None else (row._asdict(), list(lines))


def add(store: Store, head: Row, games: Sequence[str], replacing: str | None = None) -> None:
    """Raises `ConflictError` if the match that it corrects is gone, or has a draft already."""
    rows = [{"transcript": head["id"], "number": n, "lines": text} for n, text in enumerate(games)]
    with store.transaction() as connection:
        connection.execute(transcripts.delete().filter_by(id=replacing))
        connection.execute(transcripts.insert(), head | {"updated": datetime.now(UTC)})
        connection.execute(transcript_games.insert(), rows)


def advance(store: Store, head: Row, changed: Mapping[int, str], games: int) -> None:
    """Store the next revision, which has that many games. Raises `ConflictError` if it is taken."""
    before = transcripts.update().filter_by(id=head["id"], revision=head["revision"] - 1)
    moving = {name: head[name] for name in ("revision", "setup", "steps")}
    spare = transcript_games.delete().filter_by(transcript=head["id"])
    with store.transaction() as connection:
        if not connection.execute(before.values(**moving, updated=datetime.now(UTC))).rowcount:
            raise ConflictError
        connection.execute(spare.where(transcript_games.c.number >= games))
        for number, text in changed.items():
            row = {"transcript": head["id"], "number": number, "lines": text}
            put(connection, transcript_games, row)


def detach(connection: sa.Connection, match_id: str) -> None:
    """Before another copy takes that match's place: what was typed stays, as a draft of its own."""
    own = {"corrects": None, "revision": transcripts.c.revision + 1}
    connection.execute(transcripts.update().filter_by(corrects=match_id).values(own))


def deleting(visitor: str, draft_id: str, **which: int) -> sa.Delete:
    return transcripts.delete().filter_by(id=draft_id, owner=visitor, **which)
