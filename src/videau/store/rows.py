"""A match to and from its rows, inside a transaction that the caller has opened."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from videau.formats import Flaw, Mark
from videau.locale import N_
from videau.rules import Action, Match, Rules, Side, action_from_json, action_to_json
from videau.store.batches import Row, add_actions, move_on
from videau.store.database import ConflictError, StoreError, aware
from videau.store.records import Change, Clock, DiceSource, Record, Seat
from videau.store.schema import FORMAT, actions, hints, matches, parts, reseeds, seats, seeds

_SELECT = {
    table: table.select().filter_by(match_id=sa.bindparam("match")).order_by(*table.primary_key)
    for table in (seats, actions, seeds, reseeds, parts, hints)
}
_SELECT[actions] = _SELECT[actions].where(actions.c.number > sa.bindparam("known"))
_SELECT[matches] = matches.select().filter_by(id=sa.bindparam("match"))


def insert(connection: sa.Connection, record: Record, fingerprint: str | None = None) -> None:
    fixed = {
        "id": record.id,
        "format": FORMAT,
        "owner": record.owner,
        "rules": record.match.rules.to_json(),
        "dice": record.dice.value,
        "details": dict(record.details),
        "marks": [asdict(mark) for mark in record.marks],
        "created": record.created,
    }
    moving = _moving(record, record.created) | {"fingerprint": fingerprint}
    connection.execute(matches.insert(), fixed | moving)
    _add(connection, [(record, None, record.match.actions)], record.created)


def advance(connection: sa.Connection, changes: Sequence[Change]) -> None:
    """Raises `ConflictError` unless every match is still stored as it was before its change."""
    now = datetime.now(UTC)
    # In one order for all servers, so that two of them never wait for each other.
    records = sorted((change.after for change in changes), key=lambda record: record.id)
    if move_on(connection, [_moving(r, now) | {"id": r.id} for r in records]) != len(changes):
        raise ConflictError
    if reseated := [after.id for before, after, _ in changes if before.seats != after.seats]:
        connection.execute(seats.delete().where(seats.c.match_id.in_(reseated)))
    added = [(after, before, [action] if action else []) for before, after, action in changes]
    _add(connection, added, now)


def _moving(record: Record, now: datetime) -> Row:
    return {
        "updated": now,
        "version": record.version,
        "revision": record.revision,
        "score": list(record.match.score),
        "finished": record.finished,
        "clock": record.clock and record.clock._asdict(),
        "rematch": record.rematch,
    }


def _add(
    connection: sa.Connection,
    news: Sequence[tuple[Record, Record | None, Sequence[Action]]],
    now: datetime,
) -> None:
    rows = defaultdict(list)
    for record, before, latest in news:
        for number, action in enumerate(latest, record.version - len(latest) + 1):
            row = {"number": number, "body": action_to_json(action), "at": now}
            rows[actions].append(row | {"match_id": record.id})
        for table, row in _new_rows(record, before):
            rows[table].append(row | {"match_id": record.id})
    add_actions(connection, rows.pop(actions, []))
    for table, each in rows.items():
        connection.execute(table.insert(), each)


def _new_rows(record: Record, before: Record | None) -> Iterator[tuple[sa.Table, Row]]:
    if before is None or before.seats != record.seats:
        for side, seat in enumerate(record.seats):
            yield seats, {"side": side, **asdict(seat)}
    for game in record.seeds.keys() - (before.seeds if before else ()):
        yield seeds, {"game": game, "secret": record.seeds[game]}
    for game, roll in record.reseeds.keys() - (before.reseeds if before else ()):
        yield reseeds, {"game": game, "roll": roll, "secret": record.reseeds[game, roll]}
    for game, side in record.parts.keys() - (before.parts if before else ()):
        yield parts, {"game": game, "side": int(side), "part": record.parts[game, side]}
    for version in record.hints - (before.hints if before else frozenset()):
        yield hints, {"version": version}


def load(connection: sa.Connection, match_id: str, known: Record | None = None) -> Record | None:
    """`known` is an earlier state of the match, whose actions need not be replayed again."""
    wanted = {"match": match_id, "known": known.version if known else 0}

    def rows(table: sa.Table) -> Sequence[sa.Row[Any]]:
        return connection.execute(_SELECT[table], wanted).all()

    row = next(iter(rows(matches)), None)
    if row is None:
        return None
    if row.format > FORMAT:
        raise StoreError(N_("It comes from a newer Videau."))
    if known and known.revision == row.revision:
        return known
    white, black = (Seat(seat.name, seat.owner, seat.level, seat.key) for seat in rows(seats))
    start = known.match if known else Match.new(Rules.from_json(row.rules))
    played = [action_from_json(action.body) for action in rows(actions)]
    return Record(
        id=row.id,
        owner=row.owner,
        seats=(white, black),
        dice=DiceSource(row.dice),
        match=start.apply_all(played),
        version=len(played) + (known.version if known else 0),
        revision=row.revision,
        seeds={seed.game: seed.secret for seed in rows(seeds)},
        reseeds={(each.game, each.roll): each.secret for each in rows(reseeds)},
        parts={(part.game, Side(part.side)): part.part for part in rows(parts)},
        hints=frozenset(hint.version for hint in rows(hints)),
        clock=row.clock and Clock(**row.clock | {"left": tuple(row.clock["left"])}),
        rematch=row.rematch,
        details=row.details,
        marks=tuple(Mark(**mark | {"flaw": Flaw(mark["flaw"])}) for mark in row.marks),
        created=aware(row.created),
    )
