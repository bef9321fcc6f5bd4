"""“Is it rigged?”: each side's dice against expectation, on the dice page."""

from typing import NamedTuple

from fastapi import APIRouter, Request, Response

from videau.app.allowance import Effort
from videau.app.names import player_name
from videau.app.reviews import reviewable
from videau.coach.fairness import Count, dice_figures, rarity
from videau.locale import Translator
from videau.pages.shared.context import Language, Render, TheApp, ThisTable, Visitor
from videau.pages.shared.quotas import costs, unless_abandoned
from videau.records import StoredMatch
from videau.rules import Side

router = APIRouter()


class FairnessView(NamedTuple):
    """Each row has, for each side, what was seen and what was expected."""

    verdict: str
    names: list[str]
    rows: dict[str, list[tuple[str, str]]]
    faces: list[tuple[int, ...]]


def fairness_view(_: Translator, record: StoredMatch) -> FairnessView | None:
    sides = [dice_figures(record.match.games, side) for side in Side]
    if not any(side.pips.tries for side in sides):
        return None

    def cell(count: Count, out_of: bool = True) -> tuple[str, str]:
        seen = _("{seen} in {tries}", seen=count.seen, tries=count.tries) if out_of else count.seen
        expected = _("{number} expected", number=_.number(count.expected, int(out_of)))
        return str(seen), expected

    if (one_in := rarity(sides)) is None:
        verdict = _("Nothing here is out of the ordinary for fair dice.")
    else:
        verdict = _(
            "One of these figures is unusual: fair dice stray this far in about one match in "
            "{count}. If you play many, you will see some.",
            count=one_in,
        )
    return FairnessView(
        verdict=verdict,
        names=[player_name(_, record.seats, side) for side in Side],
        rows={
            _("Doubles rolled"): [cell(side.doubles) for side in sides],
            _("Entries from the bar"): [cell(side.entries) for side in sides],
            _("Pips rolled"): [cell(side.pips, out_of=False) for side in sides],
        },
        faces=[side.faces for side in sides],
    )


@router.get("/matches/{match_id}/dice/luck", dependencies=costs(Effort.DEEP))
async def total_luck(
    request: Request, render: Render, table: ThisTable, app: TheApp, visitor: Visitor, _: Language
) -> Response:
    """A part of the dice page, asked for once that shows: it needs every game reviewed."""
    record = table.record
    totals = await unless_abandoned(request, app.reviews.totals(visitor, record))
    sides = [(player_name(_, record.seats, side), totals[side].luck) for side in Side]
    return render("dice/luck.html", sides=sides if reviewable(record) else [])
