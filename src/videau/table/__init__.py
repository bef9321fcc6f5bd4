"""Runs matches: who holds the seats, whose turn it is, and the dice. Private to the app."""

from videau.table.advisor import Advisor, CubeAdvice, PlayAdvice
from videau.table.table import (
    Choice,
    Refusal,
    Table,
    TableError,
    against_computer,
    held_sides,
    may_roll,
)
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
    "against_computer",
    "held_sides",
    "may_roll",
]
