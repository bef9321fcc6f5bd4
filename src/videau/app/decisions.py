"""The decisions that a review leaves to be practised."""

from videau.coach.decisions import Grade
from videau.coach.drills import WORTH_A_DRILL, exercise, is_solved
from videau.coach.review import GameReview
from videau.coach.themes import theme
from videau.records import StoredMatch, drill_key
from videau.rules import Action, Game, action_to_json
from videau.store import practice
from videau.store.database import Row
from videau.store.reviews import Writing


def decision_writing(record: StoredMatch, place: Row, review: GameReview) -> Writing:
    history = record.match.games[place["game"] - 1].history
    errors = [
        mistake_row(history[step.number].before, history[step.number].action, loss)
        for step in review.steps
        if step.verdict.counted and not is_solved(loss := step.verdict.loss)
    ]
    # A drill outlasts a new engine if it is still an error.
    added = [row for row in errors if Grade.of(row["loss"]) >= WORTH_A_DRILL]
    return lambda connection: practice.replace(connection, record, place, added, renewed=errors)


def mistake_row(game: Game, action: Action, loss: float) -> Row:
    xgid, rules = exercise(game).xgid, game.rules.kind.value
    return {
        "side": game.actor,
        "key": drill_key(xgid, rules),
        "xgid": xgid,
        "rules": rules,
        "action": action_to_json(action),
        "loss": loss,
        "theme": theme(game).value,
    }
