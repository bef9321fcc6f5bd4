"""What reviews leave behind: each game's figures, the mistakes, and the cards that schedule them.

Every row is checked as it is read, from the database or from an archive, so that a damaged one
costs that row alone. Rows go out as plain JSON values.
"""

import json
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from videau.records import Theme, drill_key, stored_situation
from videau.rules import (
    Beaver,
    Double,
    MakePlay,
    Pass,
    RollDice,
    Side,
    Take,
    action_from_json,
    action_to_json,
)
from videau.store.cells import intact, moment, unparsed
from videau.store.database import Row, put
from videau.store.schema import drills, mistakes, performances, reviewed, reviews

Values = Mapping[Any, Any]

_THEMES = frozenset(Theme)


def performance(row: Values) -> Row:
    """Its themes add up to its totals, which shows a changed digit."""
    themes = _decoded(row["themes"])
    decisions, loss = sum(n for n, _ in themes.values()), sum(x for _, x in themes.values())
    _require(_THEMES.issuperset(themes) and all(n > 0 for n, _ in themes.values()))
    _require(decisions == row["decisions"] and abs(loss - row["loss"]) < 1e-4)
    totals = {"decisions": _whole(decisions), "loss": _loss(row["loss"]), "themes": themes}
    return _place(row) | totals | _cube_and_luck(row) | {"helped": bool(row["helped"])}


def _cube_and_luck(row: Values) -> Row:
    """An older review's figures have none of these."""
    if row.get("luck") is None:
        return dict.fromkeys(("cube_decisions", "cube_loss", "luck"))
    decisions, loss = _whole(row["cube_decisions"]), _loss(row["cube_loss"])
    _require(
        decisions <= row["decisions"] and loss <= row["loss"] + 1e-4 and abs(row["luck"]) < 1e6
    )
    return {"cube_decisions": decisions, "cube_loss": loss, "luck": row["luck"]}


def mistake(row: Values) -> Row:
    """Its key is a hash of its position, and its action must be one that could be made there."""
    _require(row["key"] == drill_key(row["xgid"], row["rules"]))
    action = action_from_json(_decoded(row["action"]))
    _require(isinstance(action, MakePlay | RollDice | Double | Take | Pass | Beaver))
    stored_situation(row["xgid"], row["rules"]).game().apply(action)
    return _place(row) | {
        **{name: row[name] for name in ("key", "xgid", "rules")},
        "action": action_to_json(action),
        "loss": _loss(row["loss"]),
        "theme": Theme(row["theme"]).value,
        "stopped": bool(row.get("stopped")),
    }


def card(row: Values) -> Row:
    """Keeps what can be read. The card repeats the day that it is due, and the earlier counts."""
    kept = intact(lambda text: dict(_decoded(text)), row["card"]) or {}
    dues = filter(None, (intact(moment, text) for text in (row["due"], kept.get("due"))))
    started = intact(moment, row["started"]) or moment("1971-01-01")
    times = {"started": started, "due": min(dues, default=started)}
    return {"key": row["key"], "card": kept, "chosen": bool(row.get("chosen")), **times}


def review_again(connection: sa.Connection, match_id: str) -> None:
    """Drop the match's damaged rows, and the reviews that will bring them back."""
    for table in (reviews, reviewed):
        connection.execute(table.delete().filter_by(match_id=match_id))
    for table, read in ((performances, performance), (mistakes, mistake)):
        sound = [row | {"match_id": match_id} for row in _rows(connection, table, read, match_id)]
        connection.execute(table.delete().filter_by(match_id=match_id))
        if sound:
            connection.execute(table.insert(), sound)


def of_match(connection: sa.Connection, match_id: str) -> dict[str, list[Row]]:
    """Both sides' figures and mistakes. No review can find the tutor's stops again."""
    return {
        "games": list(map(_plain, _rows(connection, performances, performance, match_id))),
        "mistakes": list(map(_plain, _rows(connection, mistakes, mistake, match_id))),
    }


def restore(connection: sa.Connection, match_id: str, found: Mapping[str, Iterable[Any]]) -> None:
    """Add what the match lacks of `found`, which `of_match` gave."""
    for name, table, read, key in (
        ("games", performances, performance, "game"),
        ("mistakes", mistakes, mistake, "key"),
    ):
        rows = {(row["side"], row[key]): row for row in _sound(read, found.get(name, ()))}
        query = sa.select(table.c.side, table.c[key]).filter_by(match_id=match_id)
        held = set(map(tuple, connection.execute(query)))
        if new := [row | {"match_id": match_id} for at, row in rows.items() if at not in held]:
            connection.execute(table.insert(), new)


def cards(connection: sa.Connection, visitor: str) -> list[Row]:
    """The schedule of each position that the visitor has practised."""
    query = unparsed(drills).where(drills.c.owner == visitor).order_by(drills.c.key)
    return list(map(_plain, _sound(_keyed_card, connection.execute(query).mappings())))


def restore_cards(connection: sa.Connection, visitor: str, rows: Iterable[Any]) -> int:
    """Returns how many were new. Of two cards for one position, the one answered last stays."""
    held = {row["key"]: row for row in cards(connection, visitor)}
    known = len(held)
    for row in _sound(_keyed_card, rows):
        if row["key"] not in held or _answered(row) > _answered(held[row["key"]]):
            put(connection, drills, row | {"owner": visitor})
            held[row["key"]] = row
    return len(held) - known


def _keyed_card(row: Values) -> Row:
    _require(re.fullmatch("[0-9a-f]{32}", row["key"]))
    return card(row)


def _answered(row: Row) -> float:
    last = intact(moment, row["card"].get("last_review"))
    return last.timestamp() if last else 0


def _rows(
    connection: sa.Connection, table: sa.Table, read: Callable[[Values], Row], match_id: str
) -> Iterator[Row]:
    query = unparsed(table).where(table.c.match_id == match_id).order_by(*table.primary_key)
    return _sound(read, connection.execute(query).mappings().all())


def _sound(read: Callable[[Values], Row], rows: Iterable[Any]) -> Iterator[Row]:
    return filter(None, (intact(read, row) for row in rows))


def _plain(row: Row) -> Row:
    return {name: it.isoformat() if isinstance(it, datetime) else it for name, it in row.items()}


def _place(row: Values) -> Row:
    played = None if row["played"] is None else moment(row["played"])
    return {"side": Side(row["side"]).value, "game": _whole(row["game"]), "played": played}


def _decoded(value: object) -> Any:
    return json.loads(value) if isinstance(value, str) else value


def _whole(number: int) -> int:
    _require(isinstance(number, int) and 0 <= number < 2**31)
    return number


def _loss(number: float) -> float:
    _require(math.isfinite(number) and 0 <= number < 1e6)
    return number


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("a damaged row")
