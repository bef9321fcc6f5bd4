"""The rollouts that came with imported files, inside a transaction that the caller has opened."""

import json
from collections.abc import Collection, Iterable
from dataclasses import asdict
from typing import Any, NamedTuple

import sqlalchemy as sa

from videau.formats import Situation
from videau.formats.annotations import FileRollout
from videau.records import stored_situation
from videau.store.cells import intact, unparsed
from videau.store.database import batches, put
from videau.store.listing import is_held_by
from videau.store.schema import file_rollouts, matches


class KeptRollout(NamedTuple):
    """`key` is the `drill_key` of its `situation`. One that no game holds any more has game 0."""

    key: str
    situation: Situation
    rollout: FileRollout

    def to_json(self) -> dict[str, Any]:
        position = {"xgid": self.situation.xgid, "rules": self.situation.stakes.rules.kind}
        return asdict(self.rollout) | position


def from_json(body: Any) -> tuple[Situation, FileRollout]:
    """What `to_json` gave. Raises one of `GARBLED`."""
    return stored_situation(body["xgid"], body["rules"]), FileRollout.from_json(body)


def of_match(connection: sa.Connection, match_id: str) -> list[KeptRollout]:
    return _read(connection, file_rollouts.c.match_id == match_id)


def at(connection: sa.Connection, visitor: str, keys: Collection[str]) -> dict[str, KeptRollout]:
    """Of each position, the longest in any of the visitor's matches."""
    held = sa.exists().where(matches.c.id == file_rollouts.c.match_id, is_held_by(visitor))
    found = (_read(connection, file_rollouts.c.key.in_(some), held) for some in batches(keys))
    every = sorted((each for some in found for each in some), key=lambda one: one.rollout.trials)
    return {each.key: each for each in every}


def add(connection: sa.Connection, match_id: str, found: Iterable[KeptRollout]) -> None:
    """Of two at one decision, the longer stays."""
    held = {(k.rollout.game, k.key): k.rollout.trials for k in of_match(connection, match_id)}
    for kept in found:
        key, _situation, rollout = kept
        if rollout.trials > held.get((rollout.game, key), 0):
            held[rollout.game, key] = rollout.trials
            row = {"match_id": match_id, "game": rollout.game, "key": key, "body": kept.to_json()}
            put(connection, file_rollouts, row)


def _read(connection: sa.Connection, *wanted: sa.ColumnElement[bool]) -> list[KeptRollout]:
    rows = connection.execute(unparsed(file_rollouts).where(*wanted))
    found = filter(None, (intact(_kept, row) for row in rows))
    return sorted(found, key=lambda each: (each.rollout.game, each.rollout.action))


def _kept(row: sa.Row[tuple[object, ...]]) -> KeptRollout:
    return KeptRollout(row.key, *from_json(json.loads(row.body)))
