"""Stored reviews, and the figures and drills drawn from them.

Rows are kept for both sides. Whose they are is looked up in the seats at each read, since a
player may claim an imported match long after its review. A damaged row is passed over, and its
match goes back among those to review.
"""

from __future__ import annotations

import json
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

import sqlalchemy as sa

from videau.coach import stored
from videau.coach.decisions import Grade
from videau.coach.drills import NEW_A_DAY, WORTH_A_DRILL, exercise, is_solved, key_of
from videau.coach.progress import Performance, Reviewed, by_theme, unaided
from videau.coach.review import GameReview, Totals
from videau.coach.themes import Theme, theme
from videau.formats import Situation, parse_id
from videau.records import Mode, StoredMatch
from videau.rules import Action, Game, Side, action_from_json, action_to_json
from videau.store import findings
from videau.store.database import ConflictError
from videau.store.findings import intact, unparsed
from videau.store.matches import Store
from videau.store.schema import (
    actions,
    drills,
    matches,
    mistakes,
    performances,
    reviewed,
    reviews,
    seats,
)

_DAY = timedelta(hours=20)  # so that the same hour tomorrow counts as another day


@dataclass(frozen=True, slots=True)
class Drill:
    """`action` is what the player did in the game, or meant to if the tutor `stopped` them.

    A new drill has no `card` and no `due`; one from an undated match has no `played`.
    """

    key: str
    situation: Situation
    action: Action
    stopped: bool
    played: datetime | None
    card: dict[str, Any] | None
    due: datetime | None


class Agenda(NamedTuple):
    """How many drills wait now, the key of the first, and when the next one after them is due.

    `held` counts the new ones that the daily ration keeps for later.
    """

    waiting: int
    first: str | None
    later: datetime | None
    held: int = 0


def own_side(table: sa.Table, visitor: str) -> sa.Join:
    """The rows of the visitor's own side. With both seats theirs, nobody knows which that is."""
    mine, other = seats.alias(), seats.alias()
    return table.join(
        mine,
        (mine.c.match_id == table.c.match_id)
        & (mine.c.side == table.c.side)
        & (mine.c.owner == visitor),
    ).join(
        other,
        (other.c.match_id == table.c.match_id)
        & (other.c.side == 1 - table.c.side)
        & other.c.owner.is_distinct_from(visitor),
    )


class Reviews:
    """Games are numbered from 1. Every method blocks."""

    def __init__(self, store: Store) -> None:
        self._transaction = store.transaction

    def load(self, match_id: str, number: int) -> GameReview | None:
        """None too for one that is damaged, or was made by an earlier engine."""
        query = sa.select(sa.cast(reviews.c.body, sa.Text)).where(
            reviews.c.match_id == match_id,
            reviews.c.game == number,
            reviews.c.format == stored.FORMAT,
        )
        with self._transaction() as connection:
            body = connection.scalar(query)
        return None if body is None else intact(_review, body)

    def save(self, record: StoredMatch, number: int, review: GameReview) -> None:
        """Takes the place of an earlier review. Does nothing if the match has been deleted."""
        game = record.match.games[number - 1]
        history, helped = game.history, record.helped_in(number)
        place = {"match_id": record.id, "game": number}
        when = place | {"played": self._played(record, record.actions_in_first(number))}
        figures = []
        for side in Side:
            totals, themes = Totals.of([review], side), by_theme(game, review, side)
            loss = totals.checker_loss + totals.cube_loss
            row = {"side": side, "decisions": totals.decisions, "loss": loss, "themes": themes}
            figures.append(when | row | {"helped": helped})
        errors: list[dict[str, Any]] = [
            when | _mistake(history[step.number].before, history[step.number].action, loss)
            for step in review.steps
            if step.verdict.counted and not is_solved(loss := step.verdict.loss)
        ]
        body = stored.to_json(review)
        kept = place | {"format": stored.FORMAT, "body": body | {"sum": _checksum(body)}}
        made = place | {"stopped": False}
        unpractised = mistakes.c.key.not_in(
            sa.select(drills.c.key).where(drills.c.owner.in_([seat.owner for seat in record.seats]))
        )
        with suppress(ConflictError), self._transaction() as connection:
            _put(connection, reviews, kept)
            # A drill outlasts a new engine if it has been practised, or is still an error.
            drilled = set(connection.scalars(sa.select(mistakes.c.key).filter_by(**made)))
            connection.execute(mistakes.delete().filter_by(**made).where(unpractised))
            connection.execute(mistakes.update().filter_by(**made).values(played=when["played"]))
            for row in figures:
                _put(connection, performances, row)
            for error in errors:
                if Grade.of(error["loss"]) >= WORTH_A_DRILL or error["key"] in drilled:
                    _put(connection, mistakes, error)

    def _played(self, record: StoredMatch, last_action: int) -> datetime | None:
        if record.imported:
            return _stated_day(record)
        query = sa.select(sa.cast(actions.c.at, sa.Text)).where(
            actions.c.match_id == record.id, actions.c.number == last_action
        )
        with self._transaction() as connection:
            return intact(findings.moment, connection.scalar(query)) or record.created

    def note_mistake(self, record: StoredMatch, action: Action, loss: float) -> None:
        """An action that the tutor stopped: no review will see it, yet it deserves a drill."""
        place = {"match_id": record.id, "game": len(record.match.games)}
        row = place | {"played": datetime.now(UTC)} | _mistake(record.match.game, action, loss)
        with suppress(ConflictError), self._transaction() as connection:
            connection.execute(mistakes.insert().values(row | {"stopped": True}))

    def mark_reviewed(self, match_id: str, version: int) -> None:
        with suppress(ConflictError), self._transaction() as connection:
            _put(connection, reviewed, {"match_id": match_id, "version": version})

    def pending(self, visitor: str) -> dict[str, int]:
        """The visitor's own matches that have moved on since their review, latest first."""
        query = (
            sa.select(matches.c.id, matches.c.version)
            .join(seats, (seats.c.match_id == matches.c.id) & (seats.c.owner == visitor))
            .outerjoin(reviewed, reviewed.c.match_id == matches.c.id)
            .where(matches.c.version != sa.func.coalesce(reviewed.c.version, 0))
            # A match by link has no review while it lasts, so it must bring no drills either.
            .where(matches.c.finished | (matches.c.mode != Mode.LINK.value))
            .group_by(matches.c.id)
            .having(sa.func.count() == 1)
            .order_by(matches.c.updated.desc())
        )
        with self._transaction() as connection:
            return {row.id: row.version for row in connection.execute(query)}

    def _review_again(self, match_ids: Iterable[str]) -> None:
        for match_id in set(match_ids):
            with suppress(ConflictError), self._transaction() as connection:
                findings.review_again(connection, match_id)

    def games(self, visitor: str) -> list[Reviewed]:
        """The visitor's games: the undated ones, then the others from the oldest."""
        each, games, damaged = performances.c, [], []
        query = unparsed(performances).select_from(own_side(performances, visitor))
        query = query.order_by(each.played.nulls_first(), each.match_id, each.game)
        with self._transaction() as connection:
            rows = connection.execute(query).mappings().all()
        for stored_row in rows:
            if row := intact(findings.performance, stored_row):
                figures = Performance(row["played"], row["decisions"], row["loss"])
                games.append(Reviewed(figures, row["helped"], row["themes"]))
            else:
                damaged.append(stored_row["match_id"])
        self._review_again(damaged)
        return games

    def unaided(self, visitor: str) -> list[Performance]:
        return unaided(self.games(visitor))

    def agenda(self, visitor: str, now: datetime, kind: Theme | None = None) -> Agenda:
        """Drills that are due come first; then the day's new ones, latest and costliest first."""
        own = sa.select(mistakes.c.key).select_from(own_side(mistakes, visitor))
        if kind is not None:
            own = own.where(mistakes.c.theme == kind)
        mine = drills.c.owner == visitor
        asked = own.where(mistakes.c.key == drills.c.key).exists()
        seen = unparsed(drills).add_columns(asked.label("asked")).where(mine)
        fresh = own.where(mistakes.c.key.not_in(sa.select(drills.c.key).where(mine)))
        count = fresh.with_only_columns(sa.func.count(mistakes.c.key.distinct()))
        fresh = fresh.order_by(mistakes.c.played.desc().nulls_last(), mistakes.c.loss.desc())
        with self._transaction() as connection:
            rows = connection.execute(seen).mappings().all()
            first, new = connection.scalar(fresh.limit(1)), connection.execute(count).scalar_one()
        cards = [(findings.card(row), row["asked"]) for row in rows]
        known = [(card["due"], card["key"]) for card, is_asked in cards if is_asked]
        started = [at for card, _ in cards if abs(now - (at := card["started"])) < _DAY]
        allowed = min(new, max(NEW_A_DAY - len(started), 0))
        due = [each for each in known if each[0] <= now]
        later = [at for at, _ in known if at > now]
        if started and new > allowed:
            later.append(min(started) + _DAY)
        key = first if allowed else None
        key = min(due, key=lambda each: each[0])[1] if due else key
        return Agenda(len(due) + allowed, key, min(later, default=None), new - allowed)

    def upcoming(
        self, visitor: str, now: datetime, kind: Theme | None = None
    ) -> tuple[Agenda, Drill | None]:
        """The agenda, and its first drill that is not damaged."""
        own = sa.select(mistakes.c.key, mistakes.c.match_id).select_from(
            own_side(mistakes, visitor)
        )
        tried: set[str | None] = {None}
        while (agenda := self.agenda(visitor, now, kind)).first not in tried:
            if drill := self.drill(visitor, agenda.first or ""):
                return agenda, drill
            tried.add(agenda.first)
            # A key that is no longer text cannot be looked up.
            with self._transaction() as connection:
                holding = [match for key, match in connection.execute(own) if key == agenda.first]
            self._review_again(holding)
        return agenda, None

    def drill(self, visitor: str, key: str) -> Drill | None:
        made = unparsed(mistakes).select_from(own_side(mistakes, visitor))
        made = made.where(mistakes.c.key == key).order_by(mistakes.c.played.desc().nulls_last())
        started = unparsed(drills).where(drills.c.owner == visitor, drills.c.key == key)
        with self._transaction() as connection:
            rows = connection.execute(made).mappings().all()
            schedule = connection.execute(started).mappings().first()
        for stored_row in rows:
            if row := intact(findings.mistake, stored_row):
                situation = parse_id(row["xgid"]).under(row["rules"])
                card = findings.card(schedule) if schedule else {}
                origin = action_from_json(row["action"]), row["stopped"], row["played"]
                return Drill(key, situation, *origin, card.get("card"), card.get("due"))
            self._review_again([stored_row["match_id"]])
        return None

    def schedule(
        self, visitor: str, key: str, card: dict[str, Any], due: datetime, now: datetime
    ) -> None:
        place = {"owner": visitor, "key": key}
        query = sa.select(sa.cast(drills.c.started, sa.Text)).select_from(drills).filter_by(**place)
        with self._transaction() as connection:
            started = intact(findings.moment, connection.scalar(query)) or now
        with suppress(ConflictError), self._transaction() as connection:
            _put(connection, drills, place | {"card": card, "due": due, "started": started})


def _checksum(body: Mapping[str, Any]) -> int:
    return zlib.crc32(json.dumps(body, sort_keys=True).encode())


def _review(text: str) -> GameReview | None:
    body = json.loads(text)
    return stored.from_json(body) if body.pop("sum") == _checksum(body) else None


def _stated_day(record: StoredMatch) -> datetime | None:
    """Noon of the day that an imported file gives, unless that was still to come."""
    day = record.details.get("date", "")[:10].replace(".", "-").replace("/", "-")
    stated = intact(findings.moment, day)
    if stated is None or stated > record.created + timedelta(days=1):
        return None
    return stated.replace(hour=12)


def _mistake(game: Game, action: Action, loss: float) -> dict[str, Any]:
    situation = exercise(game)
    return {
        "side": game.actor,
        "key": key_of(situation),
        "xgid": situation.xgid,
        "rules": game.rules.kind.value,
        "action": action_to_json(action),
        "loss": loss,
        "theme": theme(game).value,
        "stopped": False,
    }


def _put(connection: sa.Connection, table: sa.Table, row: Mapping[str, Any]) -> None:
    connection.execute(table.delete().where(*(key == row[key.name] for key in table.primary_key)))
    connection.execute(table.insert(), row)
