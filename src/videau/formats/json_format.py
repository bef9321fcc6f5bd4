"""Videau's own format: a summary for scripts, and every action, so that nothing is lost."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from videau.formats import limits
from videau.formats.annotations import Comment, FileRollout, comments_of
from videau.formats.errors import FormatError, at_line
from videau.formats.record import Flaw, Mark, Record, clean_text
from videau.formats.transcript import iso_date
from videau.rules import Game, Match, Rules, VideauError, action_from_json, action_to_json
from videau.rules.errors import N_

VERSION = 1
_DETAILS = ("date", "event", "round", "site")
_MAX_ACTIONS = 2 * limits.MAX_ENTRIES


def write_json(record: Record) -> str:
    match = record.match
    data = {
        "format": "videau",
        "version": VERSION,
        "length": match.rules.length,
        "players": record.players,
        "score": match.score,
        "winner": match.winner,
        "complete": not record.is_incomplete,
        "games": [_summary(game) for game in match.games],
        **{name: getattr(record, name) for name in _DETAILS},
        "marks": [asdict(mark) for mark in record.marks],
        "rules": match.rules.to_json(),
        "actions": [action_to_json(action) for action in match.actions],
    }
    if record.comments:
        data["comments"] = [comment._asdict() for comment in record.comments]
    if record.rollouts:
        data["rollouts"] = list(map(asdict, record.rollouts))
    return json.dumps(data, ensure_ascii=False) + "\n"


def _summary(game: Game) -> dict[str, Any]:
    result = game.result
    return {
        "winner": result and result.winner,
        "points": result.points if result else 0,
        "ending": result and result.ending,
        "score": game.score,
        "crawford": game.crawford,
        "cube": game.cube,
    }


def read_json(text: str) -> Record:
    limits.check_size(len(text), limits.MAX_TEXT_BYTES)
    limits.check(text.count(","), limits.MAX_PROPERTIES, limits.TOO_MANY_ITEMS)
    try:
        return _record(json.loads(text, strict=False))
    except json.JSONDecodeError as error:
        raise _not_ours(error.lineno) from None
    except RecursionError:
        raise FormatError(limits.TOO_DEEP, limit=limits.MAX_NESTING) from None
    except VideauError:
        raise
    except (AttributeError, KeyError, TypeError, ValueError, OverflowError):
        raise _not_ours(None) from None


def _not_ours(line: int | None) -> FormatError:
    return at_line(line, FormatError(N_("This JSON is not a match saved by Videau.")))


def _record(data: Any) -> Record:
    if data["format"] != "videau":
        raise _not_ours(None)
    if data["version"] > VERSION:
        raise FormatError(N_("This file comes from a newer Videau: update to read it."))
    limits.check(len(data["actions"]), _MAX_ACTIONS, limits.TOO_MANY_ENTRIES)
    match = Match.new(Rules.from_json(data["rules"]))
    for number, action in enumerate(data["actions"], 1):
        try:
            match = match.apply(action_from_json(action))
        except VideauError as error:
            raise FormatError(N_("Action {number}: {cause}"), number=number, cause=error) from None
        limits.check_cube(match.game.cube)
        limits.check_points(max(match.rules.length, *match.score))
    games = len(match.games)
    limits.check(games, limits.MAX_GAMES, limits.TOO_MANY_GAMES)
    marks = tuple(_mark(mark, games, len(data["actions"])) for mark in data.get("marks", ()))
    white, black = map(clean_text, data["players"])
    details = {name: clean_text(data.get(name, "")) for name in _DETAILS}
    details["date"] = iso_date(details["date"])
    return Record(
        match,
        (white or "White", black or "Black"),
        marks,
        comments=tuple(each for one in data.get("comments", ()) for each in _comments(one)),
        rollouts=tuple(map(FileRollout.from_json, data.get("rollouts", ()))),
        **details,
    )


def _comments(data: Any) -> Iterator[Comment]:
    place = data.get("game"), data.get("action")
    if any(at is not None and not (type(at) is int and 0 <= at <= _MAX_ACTIONS) for at in place):
        raise _not_ours(None)
    return comments_of(data["text"], *place)


def _mark(data: Any, games: int, actions: int) -> Mark:
    game, action, line = data["game"], data["action"], data.get("line")
    if {type(game), type(action), type(line or 0)} != {int}:
        raise _not_ours(None)
    if not (0 <= game <= games and 0 <= action <= actions):
        raise _not_ours(None)
    return Mark(Flaw(data["flaw"]), game, action, line or None, clean_text(data.get("text", "")))
