"""The decisions that a review leaves to be searched and practised."""

import sqlalchemy as sa

from videau.coach.decisions import CubeVerdict, Grade, Verdict
from videau.coach.drills import WORTH_A_DRILL, exercise, is_solved
from videau.coach.review import GameReview
from videau.coach.themes import theme
from videau.records import StoredMatch, drill_key
from videau.rules import Action, Game, Side, action_to_json
from videau.store import decisions, patterns, practice
from videau.store.database import Row
from videau.store.reviews import Writing

_FARTHEST = 2**31 - 1  # A match may be longer than an integer column can say.


def decision_writing(record: StoredMatch, place: Row, review: GameReview) -> Writing:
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
    # A drill outlasts a new engine if it is still an error.
    added = [row for row in errors if Grade.of(row["loss"]) >= WORTH_A_DRILL]

    def write(connection: sa.Connection) -> None:
        decisions.replace(connection, place, rows)
        practice.replace(connection, record, place, added, renewed=errors)

    return write


def decision_row(game: Game, verdict: Verdict) -> Row:
    asked = exercise(game)
    away = [game.rules.length and game.rules.length - points for points in asked.score]
    position = asked.position if asked.turn is Side.WHITE else asked.position.flipped()
    made, best = _made_and_best(game, verdict)
    return {
        **_posed(game),
        **patterns.planes(position),
        "loss": verdict.loss,
        "away": min(away[Side.WHITE], _FARTHEST),
        "their_away": min(away[Side.BLACK], _FARTHEST),
        "crawford": game.crawford,
        "turned": game.cube.bit_length() - 1,
        "holder": {Side.WHITE: 1, Side.BLACK: -1, None: 0}[asked.cube_owner],
        "dice": 10 * game.dice.high + game.dice.low if game.dice else 0,
        "made": made,
        "best": None if best == made else best,
    }


def mistake_row(game: Game, action: Action, loss: float) -> Row:
    return _posed(game) | {"action": action_to_json(action), "loss": loss}


def _posed(game: Game) -> Row:
    xgid, rules = exercise(game).xgid, game.rules.kind.value
    return {
        "side": game.actor,
        "key": drill_key(xgid, rules),
        "xgid": xgid,
        "rules": rules,
        "theme": theme(game).value,
    }


def _made_and_best(game: Game, verdict: Verdict) -> tuple[str, str]:
    if isinstance(verdict, CubeVerdict):
        equities = verdict.equities
        return verdict.action.value, max(equities, key=equities.__getitem__).value
    made, best = (verdict.options[place].result for place in (verdict.chosen, 0))
    written = {each: str(game.position.play_to(each, game.dice or ())) for each in {made, best}}
    return written[made], written[best]
