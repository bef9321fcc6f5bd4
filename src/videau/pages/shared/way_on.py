"""How a player gets from a page about a match to their next game."""

from typing import NotRequired

from typing_extensions import TypedDict

from videau.app.names import rematch_label
from videau.app.table import held_sides
from videau.locale import Translator
from videau.records import StoredMatch


class WayOn(TypedDict):
    label: str
    post: NotRequired[str]
    href: NotRequired[str]


def way_on(_: Translator, record: StoredMatch, visitor: str) -> WayOn | None:
    if not held_sides(record, visitor) or record.abandoned:
        return None
    if record.match.is_over:
        return {"label": rematch_label(_, record), "post": f"/matches/{record.id}/rematch"}
    between = _("Next game") if record.rules.length else _("Rematch")
    label = between if record.match.game.is_over else _("Back to the game")
    return {"label": label, "href": f"/matches/{record.id}"}
