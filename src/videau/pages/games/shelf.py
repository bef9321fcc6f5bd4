"""The list of matches: each side's figures, and what it can be filtered and sorted by."""

from typing import NamedTuple

from videau.app.names import player_name
from videau.app.season import MatchKind, MatchOrder, MatchResult, MatchShelf, SideFigures
from videau.coach.review import rating
from videau.locale import N_, Translator
from videau.pages.games.address import ListAddress
from videau.pages.shared.listing import MatchLine, listed
from videau.records import Summary
from videau.rules import Side

_MENUS: dict[str, dict[str, str]] = {
    "sort": {
        MatchOrder.RECENT: N_("Latest activity"),
        MatchOrder.NEWEST: N_("Date, newest first"),
        MatchOrder.OLDEST: N_("Date, oldest first"),
        MatchOrder.BEST: N_("PR, best first"),
        MatchOrder.WORST: N_("PR, worst first"),
        MatchOrder.LUCKY: N_("Luckiest first"),
        MatchOrder.UNLUCKY: N_("Unluckiest first"),
        MatchOrder.OPPONENT: N_("Opponent, A to Z"),
        MatchOrder.EVENT: N_("Event, A to Z"),
    },
    "kind": {
        MatchKind.COMPUTER: N_("Played against the computer"),
        MatchKind.FRIEND: N_("Played with a friend"),
        MatchKind.IMPORTED: N_("Imported or transcribed"),
        MatchKind.UNCLAIMED: N_("Between other players"),
    },
    "result": {
        MatchResult.WON: N_("Matches won"),
        MatchResult.LOST: N_("Matches lost"),
        MatchResult.UNFINISHED: N_("Unfinished matches"),
    },
}


class SideLine(NamedTuple):
    name: str
    figures: str
    own: bool


class ShelfLine(NamedTuple):
    """The visitor's side comes first. There are no `sides` until the match has been reviewed."""

    match: MatchLine
    sides: list[SideLine]
    helped: bool
    editable: bool


def menus(
    _: Translator, address: ListAddress, opponents: list[str], events: list[str]
) -> dict[str, list[tuple[str, str]]]:
    """Each choice's value and label. What the address names is on offer, however it is spelt."""
    found = {
        name: [(value, _(label)) for value, label in menu.items()] for name, menu in _MENUS.items()
    }
    for name, chosen, known in (
        ("opponent", address.opponent, opponents),
        ("event", address.event, events),
    ):
        texts = known if not chosen or chosen in known else [chosen, *known]
        found[name] = [(text, text) for text in texts]
    return found


def shelf_lines(_: Translator, shelf: MatchShelf, visitor: str) -> list[ShelfLine]:
    return [_line(_, shelf, summary, visitor) for summary in shelf.matches]


def _line(_: Translator, shelf: MatchShelf, summary: Summary, visitor: str) -> ShelfLine:
    held = [side for side in Side if summary.seats[side].owner == visitor]
    order = sorted(Side, key=lambda side: side not in held)
    found = {side: each for side in order if (each := shelf.figures.get((summary.id, side)))}
    sides = [
        SideLine(player_name(_, summary.seats, side), text, held == [side])
        for side, figures in found.items()
        if (text := _figures(_, figures))
    ]
    helped = any(figures.helped for figures in found.values())
    return ShelfLine(listed(_, summary), sides, helped, not (summary.by_link or summary.damaged))


def _figures(_: Translator, figures: SideFigures) -> str:
    parts = []
    if (pr := rating(figures.loss, figures.decisions)) is not None:
        parts.append(f"PR\u00a0{_.number(pr, 1)}")
    if figures.luck is not None and (parts or figures.luck):  # A lone position has neither.
        parts.append(f"{_('Luck')}\u00a0{_.number(figures.luck, 2, signed=True)}")
    return "\u00a0· ".join(parts)
