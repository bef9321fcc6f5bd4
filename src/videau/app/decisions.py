"""The decisions that a review leaves to be searched and practised."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from videau.coach.decisions import CubeAction, CubeVerdict, Grade, Verdict
from videau.coach.drills import WORTH_A_DRILL, as_solved, exercise, is_solved
from videau.coach.review import GameReview
from videau.coach.themes import theme
from videau.formats import Situation
from videau.records import StoredMatch, drill_key, stored_situation
from videau.rules import Action, Game, Play, Side, action_to_json
from videau.store import decisions, patterns, practice
from videau.store.cells import intact, moment
from videau.store.database import Row
from videau.store.reviews import Writing


class Decided(NamedTuple):
    """A stored decision. `asked` has White to make it, whichever `side` did."""

    match_id: str
    game: int
    action: int
    side: Side
    own: bool
    played: datetime | None
    key: str
    asked: Game
    made: Play | CubeAction
    best: Play | CubeAction
    loss: float


def decided(row: Row) -> Decided:
    """Raises if the row is damaged."""
    asked = stored_situation(row["xgid"], row["rules"]).game()
    made, best = (
        asked.position.parse_play(text, asked.dice) if asked.dice else CubeAction(text)
        for text in (row["made"], row["best"] or row["made"])
    )
    place = row["match_id"], row["game"], row["action"]
    whose = Side(row["side"]), bool(row["own"]), intact(moment, row["played"])
    return Decided(*place, *whose, row["key"], asked, made, best, row["loss"])


def decision_writing(
    record: StoredMatch, place: Row, review: GameReview, looked: Collection[int] = ()
) -> Writing:
    """`looked` has the numbers of the actions that a deeper look or a rollout has judged."""
    history = record.match.games[place["game"] - 1].history
    counted = [(history[step.number], step) for step in review.steps if step.verdict.counted]
    rows = [
        decision_row(event.before, step.verdict) | {"action": step.number}
        for event, step in counted
    ]
    errors = [
        mistake_row(event.before, event.action, loss)
        for event, step in counted
        if not is_solved(loss := step.verdict.loss)
    ]
    # A drill outlasts a new engine if it is still an error, and even else once it is practised.
    added = [row for row in errors if Grade.of(row["loss"]) >= WORTH_A_DRILL]
    cleared = [
        _posed(game := history[step.number].before, exercise(game))["key"]
        for step in review.steps
        if step.number in looked and is_solved(step.verdict.loss)
    ]

    def write(connection: sa.Connection) -> None:
        decisions.replace(connection, place, rows)
        practice.replace(connection, record, place, added, renewed=errors, cleared=cleared)

    return write


def decision_row(game: Game, verdict: Verdict) -> Row:
    asked = exercise(game)
    away = [game.rules.length and game.rules.length - points for points in asked.score]
    position = asked.position if asked.turn is Side.WHITE else asked.position.flipped()
    return {
        **_posed(game, asked),
        **patterns.planes(position),
        "loss": verdict.loss,
        "away": away[Side.WHITE],
        "their_away": away[Side.BLACK],
        "crawford": game.crawford,
        "turned": game.cube.bit_length() - 1,
        "holder": {Side.WHITE: 1, Side.BLACK: -1, None: 0}[asked.cube_owner],
        "dice": 10 * game.dice.high + game.dice.low if game.dice else 0,
        "made": _choice(game, verdict),
        "best": _choice(game, as_solved(verdict)) if verdict.loss else None,
    }


def mistake_row(game: Game, action: Action, loss: float) -> Row:
    return _posed(game, exercise(game)) | {"action": action_to_json(action), "loss": loss}


def _posed(game: Game, asked: Situation) -> Row:
    xgid, rules = asked.xgid, game.rules.kind.value
    return {
        "side": game.actor,
        "key": drill_key(xgid, rules),
        "xgid": xgid,
        "rules": rules,
        "theme": theme(game).value,
    }


def _choice(game: Game, verdict: Verdict) -> str:
    if isinstance(verdict, CubeVerdict):
        return verdict.action.value
    return str(game.position.play_to(verdict.options[verdict.chosen].result, game.dice or ()))
