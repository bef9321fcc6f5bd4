"""Runs matches: who holds the seats, whose turn it is, and the dice. Private to the app."""

from videau.table.advisor import Advisor, CubeAdvice, PlayAdvice
from videau.table.errors import Refusal, TableError
from videau.table.judge import Choice
from videau.table.seats import against_computer, held_sides, may_roll
from videau.table.table import Table, Watcher
from videau.table.tables import Tables

__all__ = [
    "Advisor",
    "Choice",
    "CubeAdvice",
    "PlayAdvice",
    "Refusal",
    "Table",
    "TableError",
    "Tables",
    "Watcher",
    "against_computer",
    "held_sides",
    "may_roll",
]
