"""Runs matches: who holds the seats, whose turn it is, and the dice. Private to the app."""

from videau.table.advisor import Advisor, CubeAdvice, PlayAdvice
from videau.table.table import Refusal, Table, TableError
from videau.table.tables import Tables

__all__ = ["Advisor", "CubeAdvice", "PlayAdvice", "Refusal", "Table", "TableError", "Tables"]
