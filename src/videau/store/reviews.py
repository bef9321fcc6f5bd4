"""Stored reviews, and the figures and drills drawn from them.

Rows are kept for both sides. Whose they are is looked up in the seats at each read, since a
player may claim an imported match long after its review.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

import sqlalchemy as sa

from videau.coach import stored
from videau.coach.decisions import Grade
from videau.coach.drills import NEW_A_DAY, WORTH_A_DRILL, exercise, key_of
from videau.coach.progress import RECENT_GAMES, Performance, by_theme
from videau.coach.review import GameReview, Totals
from videau.coach.themes import Theme, theme
from videau.formats import Situation, parse_id
from videau.rules import Action, Game, Side, action_from_json, action_to_json
from videau.store.database import ConflictError, aware
from videau.store.matches import Store
from videau.store.records import DiceSource, Record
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


@dataclass(frozen=True, slots=True)
class Drill:
    """`action` is what the player did in the game. A new drill has no `card` and no `due`."""

    key: str
    situation: Situation
    action: Action
    played: datetime
    card: dict[str, Any] | None
    due: datetime | None


class Agenda(NamedTuple):
    """How many drills wait now, the key of the first, and when the next one after them is due."""

    waiting: int
    first: str | None
    later: datetime | None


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
        query = sa.select(reviews.c.body).filter_by(
            match_id=match_id, game=number, format=stored.FORMAT
        )
        with self._transaction() as connection:
            body = connection.scalar(query)
        return None if body is None else stored.from_json(body)

    def save(self, record: Record, number: int, review: GameReview) -> None:
        """Does nothing if the match has been deleted meanwhile."""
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
        errors = [
            when | _mistake(history[step.number].before, history[step.number].action, loss)
            for step in review.steps
            if Grade.of(loss := step.verdict.loss) >= WORTH_A_DRILL
        ]
        body = place | {"format": stored.FORMAT, "body": stored.to_json(review)}
        with suppress(ConflictError), self._transaction() as connection:
            for table, rows in ((reviews, [body]), (performances, figures), (mistakes, errors)):
                for row in rows:
                    _put(connection, table, row)

    def _played(self, record: Record, last_action: int) -> datetime:
        if record.dice is DiceSource.IMPORTED:
            with suppress(ValueError):
                day = record.details.get("date", "")[:10].replace(".", "-")
                stated = datetime.fromisoformat(day).replace(hour=12, tzinfo=UTC)
                if 1970 < stated.year <= record.created.year:
                    return stated
        query = sa.select(actions.c.at).filter_by(match_id=record.id, number=last_action)
        with self._transaction() as connection:
            return aware(connection.scalar(query) or record.created)

    def note_mistake(self, record: Record, action: Action, loss: float) -> None:
        """An action that the tutor stopped: no review will see it, yet it deserves a drill."""
        place = {"match_id": record.id, "game": len(record.match.games)}
        row = place | {"played": datetime.now(UTC)} | _mistake(record.match.game, action, loss)
        with suppress(ConflictError), self._transaction() as connection:
            connection.execute(mistakes.insert().values(row))

    def mark_reviewed(self, match_id: str, version: int) -> None:
        with suppress(ConflictError), self._transaction() as connection:
            _put(connection, reviewed, {"match_id": match_id, "version": version})

    def pending(self, visitor: str) -> dict[str, int]:
        """The visitor's own matches that have moved on since their review, latest first."""
        query = (
            sa.select(matches.c.id, matches.c.version)
            .join(seats, (seats.c.match_id == matches.c.id) & (seats.c.owner == visitor))
            .outerjoin(reviewed, reviewed.c.match_id == matches.c.id)
            .where(matches.c.version > sa.func.coalesce(reviewed.c.version, 0))
            # A match by link has no review while it lasts, so it must bring no drills either.
            .where(matches.c.finished | (matches.c.dice != DiceSource.JOINT.value))
            .group_by(matches.c.id)
            .having(sa.func.count() == 1)
            .order_by(matches.c.updated.desc())
        )
        with self._transaction() as connection:
            return {row.id: row.version for row in connection.execute(query)}

    def unaided(self, visitor: str) -> list[Performance]:
        """The visitor's games without a hint or a take-back, oldest first."""
        each = performances.c
        query = (
            sa.select(each.played, each.decisions, each.loss)
            .select_from(own_side(performances, visitor))
            .where(~each.helped, each.decisions > 0)
            .order_by(each.played, each.match_id, each.game)
        )
        with self._transaction() as connection:
            return [Performance(aware(at), n, loss) for at, n, loss in connection.execute(query)]

    def recent_themes(self, visitor: str) -> list[Mapping[str, Sequence[float]]]:
        query = sa.select(performances.c.themes).select_from(own_side(performances, visitor))
        latest = query.order_by(performances.c.played.desc()).limit(RECENT_GAMES)
        with self._transaction() as connection:
            return list(connection.scalars(latest))

    def agenda(self, visitor: str, now: datetime, kind: Theme | None = None) -> Agenda:
        """Drills that are due come first; then the day's new ones, latest and costliest first."""
        own = sa.select(mistakes.c.key).select_from(own_side(mistakes, visitor))
        if kind is not None:
            own = own.where(mistakes.c.theme == kind)
        mine = drills.c.owner == visitor
        seen = sa.select(drills.c.key, drills.c.due).where(mine, drills.c.key.in_(own))
        fresh = (
            own.where(mistakes.c.key.not_in(sa.select(drills.c.key).where(mine)))
            .order_by(mistakes.c.played.desc(), mistakes.c.loss.desc())
            .limit(4 * NEW_A_DAY)
        )
        day = timedelta(hours=20)  # so that the same hour tomorrow counts as another day
        today = sa.select(drills.c.started).where(mine, drills.c.started > now - day)
        with self._transaction() as connection:
            known = [(aware(due), key) for key, due in connection.execute(seen)]
            started = list(map(aware, connection.scalars(today)))
            new = list(dict.fromkeys(connection.scalars(fresh)))
        allowed = new[: max(NEW_A_DAY - len(started), 0)]
        waiting = [key for due, key in sorted(known) if due <= now] + allowed
        later = [due for due, _ in known if due > now]
        if started and len(new) > len(allowed):
            later.append(min(started) + day)
        return Agenda(len(waiting), next(iter(waiting), None), min(later, default=None))

    def drill(self, visitor: str, key: str) -> Drill | None:
        started = (drills.c.owner == visitor) & (drills.c.key == key)
        query = (
            sa.select(mistakes, drills.c.card, drills.c.due)
            .select_from(own_side(mistakes, visitor).outerjoin(drills, started))
            .where(mistakes.c.key == key)
            .order_by(mistakes.c.played.desc())
        )
        with self._transaction() as connection:
            row = connection.execute(query.limit(1)).first()
        if row is None:
            return None
        situation, action = parse_id(row.xgid).under(row.rules), action_from_json(row.action)
        return Drill(
            key, situation, action, aware(row.played), row.card, row.due and aware(row.due)
        )

    def schedule(
        self, visitor: str, key: str, card: dict[str, Any], due: datetime, now: datetime
    ) -> None:
        update = drills.update().filter_by(owner=visitor, key=key).values(card=card, due=due)
        with suppress(ConflictError), self._transaction() as connection:
            if not connection.execute(update).rowcount:
                row = {"owner": visitor, "key": key, "card": card, "due": due, "started": now}
                connection.execute(drills.insert().values(row))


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
    }


def _put(connection: sa.Connection, table: sa.Table, row: Mapping[str, Any]) -> None:
    connection.execute(table.delete().where(*(key == row[key.name] for key in table.primary_key)))
    connection.execute(table.insert(), row)
