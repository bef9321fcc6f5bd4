"""The words of the game, and what they mean."""

from dataclasses import dataclass
from functools import cache

from videau.coach.lessons.exercises import Words
from videau.coach.lessons.reading import read_table


@dataclass(frozen=True)
class Term:
    """`written` finds the term in a text, and is empty where the word has other senses."""

    id: str
    name: Words
    means: Words
    written: Words
    lesson: str | None


@cache
def glossary() -> tuple[Term, ...]:
    """The rarest first."""
    return tuple(
        Term(
            name,
            Words(**entry["name"]),
            Words(**entry["means"]),
            Words(**{"en": "", "fr": ""} | entry.get("written", {})),
            entry.get("lesson"),
        )
        for name, entry in read_table("glossary").items()
    )
