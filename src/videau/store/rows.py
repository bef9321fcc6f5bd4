"""A match to and from its rows, inside a transaction that the caller has opened."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from functools import partial
from itertools import chain, repeat
from typing import Any

import sqlalchemy as sa

from videau.locale import N_
from videau.records import Change, DiceSource, Mode, StoredMatch
from videau.rules import Action, Match, Rules, Side, VideauError, action_from_json, action_to_json
from videau.store import cells, keys
from videau.store.database import ConflictError, Row, StoreError, aware
from videau.store.schema import (
    FORMAT,
    actions,
    contributions,
    hints,
    matches,
    reseeds,
    seats,
    seeds,
)

# Only lists and searches need these cells, so a bad one does not cost the match.
_UNREAD = {"at", "updated", "score", "finished", "fingerprint", "opening"}
_UNREAD |= {"alias", "dated", "event", "words", "lead", "player"}


def _select(table: sa.Table) -> sa.Select[Any]:
    return sa.select(*(column for column in table.c if column.name not in _UNREAD))


_SELECT = {
    table: _select(table).filter_by(match_id=sa.bindparam("match")).order_by(*table.primary_key)
    for table in (seats, actions, seeds, reseeds, contributions, hints)
}
_SELECT[actions] = _SELECT[actions].where(actions.c.number > sa.bindparam("known"))
_SELECT[matches] = _select(matches).filter_by(id=sa.bindparam("match"))
_ADVANCE = (
    matches.update()
    .filter_by(id=sa.bindparam("match"), revision=sa.bindparam("was"))
    .values(fingerprint=None, opening=None)
)


class DamagedError(StoreError):
    """One match cannot be read, while the database can."""

    def __init__(self, match_id: str, cause: object) -> None:
        super().__init__(
            N_("Match {id} is damaged and cannot be read. Your other matches are safe. ({cause})"),
            id=match_id,
            cause=cause,
        )
        self.match_id = match_id


def insert(
    connection: sa.Connection,
    record: StoredMatch,
    fingerprint: str | None = None,
    opening: str | None = None,
    *,
    updated: datetime | None = None,
    times: Sequence[datetime] = (),
) -> None:
    """`times` are those of its first actions. The others are dated from the match's start."""
    fixed = {
        "id": record.id,
        "format": FORMAT,
        "owner": record.owner,
        "rules": record.match.rules.to_json(),
        "mode": record.mode.value,
        "dice": record.dice.value,
        "marks": [asdict(mark) for mark in record.marks],
        "created": record.created,
        "fingerprint": fingerprint,
        "opening": opening,
        **particulars(record),
    }
    connection.execute(matches.insert(), fixed | _moving(record, updated or record.created))
    _add(connection, [(record, None, record.match.actions)], chain(times, repeat(record.created)))


def advance(connection: sa.Connection, changes: Sequence[Change]) -> None:
    """Raises `ConflictError` unless every match is still stored as it was before its change."""
    now = datetime.now(UTC)
    # In one order for all servers, so that two of them never wait for each other.
    records = sorted((change.after for change in changes), key=lambda record: record.id)
    latest = [_moving(r, now) | {"match": r.id, "was": r.revision - 1} for r in records]
    if connection.execute(_ADVANCE, latest).rowcount != len(changes):
        raise ConflictError
    if reseated := [after.id for before, after, _ in changes if before.seats != after.seats]:
        connection.execute(seats.delete().where(seats.c.match_id.in_(reseated)))
    added = [(after, before, [action] if action else []) for before, after, action in changes]
    _add(connection, added, repeat(now))


def reseat(connection: sa.Connection, before: StoredMatch, after: StoredMatch) -> None:
    for side, (seat, old) in enumerate(zip(after.seats, before.seats, strict=True)):
        if seat != old:
            place = seats.update().filter_by(match_id=after.id, side=side)
            player = keys.player(seat.name, seat.level)
            connection.execute(place.values(name=seat.name, player=player, owner=seat.owner))


def particulars(record: StoredMatch) -> Row:
    """The cells of `matches` that follow from its names and details."""
    original = cells.past_forms(record)
    return keys.occasion(record.details) | {
        "details": dict(record.details),
        "dated": keys.dated(record),
        "original": original,
        "alias": record.as_file().fingerprint if original else None,
    }


def _moving(record: StoredMatch, now: datetime) -> Row:
    return {
        "updated": now,
        "version": record.version,
        "revision": record.revision,
        "score": list(record.match.score),
        "lead": record.match.score[0] - record.match.score[1],
        "finished": record.finished and not record.incomplete,
        "clock": record.clock and record.clock._asdict(),
        "rematch": record.rematch,
    }


def _add(
    connection: sa.Connection,
    news: Sequence[tuple[StoredMatch, StoredMatch | None, Sequence[Action]]],
    times: Iterator[datetime],
) -> None:
    rows = defaultdict(list)
    for record, before, latest in news:
        for number, action in enumerate(latest, record.version - len(latest) + 1):
            row = {"number": number, "body": action_to_json(action), "at": next(times)}
            rows[actions].append(row | {"match_id": record.id})
        for table, row in new_rows(record, before):
            rows[table].append(row | {"match_id": record.id})
    for table, each in rows.items():
        connection.execute(table.insert(), each)


def new_rows(record: StoredMatch, old: StoredMatch | None = None) -> Iterator[tuple[sa.Table, Row]]:
    if old is None or old.seats != record.seats:
        for side, seat in enumerate(record.seats):
            yield (
                seats,
                {"side": side, "player": keys.player(seat.name, seat.level), **asdict(seat)},
            )
    for game in record.seeds.keys() - (old.seeds if old else ()):
        yield seeds, {"game": game, "secret": record.seeds[game]}
    for game, roll in record.reseeds.keys() - (old.reseeds if old else ()):
        yield reseeds, {"game": game, "roll": roll, "secret": record.reseeds[game, roll]}
    for game, side in record.contributions.keys() - (old.contributions if old else ()):
        part = record.contributions[game, side]
        yield contributions, {"game": game, "side": int(side), "part": part}
    for version in record.hints.difference(old.hints if old else ()):
        yield hints, {"version": version}


def load(
    connection: sa.Connection, match_id: str, known: StoredMatch | None = None
) -> StoredMatch | None:
    """`known` is an earlier state of the match, whose actions need not be replayed again."""
    try:
        return _load(connection, match_id, known)
    except cells.GARBLED as error:
        cause = error if isinstance(error, VideauError) else type(error).__name__
        raise DamagedError(match_id, cause) from error


def _load(
    connection: sa.Connection, match_id: str, known: StoredMatch | None
) -> StoredMatch | None:
    wanted = {"match": match_id, "known": known.version if known else 0}

    def rows(table: sa.Table) -> Sequence[sa.Row[Any]]:
        return connection.execute(_SELECT[table], wanted).all()

    row = next(iter(rows(matches)), None)
    if row is None:
        return None
    if row.format > FORMAT:
        raise VideauError(N_("It comes from a newer Videau."))
    if known and known.revision == row.revision:
        return known
    seated = {seat.side: cells.seat(seat) for seat in rows(seats)}
    start = known.match if known else Match.new(Rules.from_json(row.rules))
    played = {action.number: action_from_json(action.body) for action in rows(actions)}
    version = len(played) + (known.version if known else 0)
    if row.version != version or next(reversed(played), version) != version:
        raise VideauError(N_("An action is missing."))
    whole, secret = partial(cells.of, int), partial(cells.of, bytes)
    return StoredMatch(
        id=row.id,
        owner=row.owner,
        seats=(seated[0], seated[1]),
        mode=Mode(row.mode),
        dice=DiceSource(row.dice),
        match=start.apply_all(played.values()),
        version=version,
        revision=whole(row.revision),
        seeds={whole(seed.game): secret(seed.secret) for seed in rows(seeds)},
        reseeds={(whole(r.game), whole(r.roll)): secret(r.secret) for r in rows(reseeds)},
        contributions={(whole(c.game), Side(c.side)): secret(c.part) for c in rows(contributions)},
        hints=frozenset(whole(hint.version) for hint in rows(hints)),
        clock=cells.clock(row.clock),
        rematch=row.rematch and cells.of(str, row.rematch),
        details=cells.details(row.details),
        original=cells.original(row.original),
        superseded=cells.superseded(row.original),
        marks=cells.marks(row.marks),
        created=aware(row.created),
    )
