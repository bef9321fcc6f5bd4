"""The figures that a review leaves for each side."""

from videau.coach.progress import by_theme
from videau.coach.review import GameReview, Totals
from videau.records import StoredMatch
from videau.rules import Side
from videau.store import performances
from videau.store.database import Row
from videau.store.reviews import Writing


def performance_writing(record: StoredMatch, place: Row, review: GameReview) -> Writing:
    number, figures = place["game"], []
    game, helped = record.match.games[number - 1], record.helped_in(number)
    for side in Side:
        totals, themes = Totals.of([review], side), by_theme(game, review, side)
        loss = totals.checker_loss + totals.cube_loss
        row = {"side": side, "decisions": totals.decisions, "loss": loss, "themes": themes}
        cube = {"cube_decisions": totals.cube_decisions, "cube_loss": totals.cube_loss}
        figures.append(row | cube | {"luck": totals.luck, "helped": helped})
    return lambda connection: performances.replace(connection, place, figures)
