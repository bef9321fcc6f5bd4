"""The terms that `terms.js` looks for in a text."""

from typing_extensions import TypedDict

from videau.coach.lessons import glossary
from videau.locale import Translator


class TermView(TypedDict):
    """`written` is a regular expression."""

    id: str
    name: str
    means: str
    written: str


def term_views(_: Translator) -> list[TermView]:
    return [
        {"id": term.id, "name": term.name(_), "means": term.means(_), "written": term.written(_)}
        for term in glossary()
        if term.written(_)
    ]
