"""Runs matches: who holds the seats, whose turn it is, and the dice. Private to the app."""

from videau.app.table.advisor import Advisor, CubeAdvice, PlayAdvice
from videau.app.table.choices import Choices, may_hint
from videau.app.table.errors import Refusal, TableError
from videau.app.table.judge import Choice
from videau.app.table.seats import (
    against_computer,
    held_sides,
    in_contest,
    may_review,
    own_side,
    review_waits,
)
from videau.app.table.table import Table, Watcher
from videau.app.table.tables import Tables

__all__ = [
    "Advisor",
    "Choice",
    "Choices",
    "CubeAdvice",
    "PlayAdvice",
    "Refusal",
    "Table",
    "TableError",
    "Tables",
    "Watcher",
    "against_computer",
    "held_sides",
    "in_contest",
    "may_hint",
    "may_review",
    "own_side",
    "review_waits",
]
