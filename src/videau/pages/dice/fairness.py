"""“Is it rigged?”: each side's dice against expectation, on the dice page."""

from __future__ import annotations

from fastapi import APIRouter
from fastapi.responses import Response

from videau.app.allowance import Effort
from videau.app.names import player_name
from videau.coach.fairness import Count, dice_figures
from videau.coach.review import Totals
from videau.locale import Translator
from videau.pages.review.reviewer import TheReviewer, UnderReview
from videau.pages.shared.context import Language, Render
from videau.pages.shared.quotas import costs
from videau.pages.shared.scenes import Json
from videau.records import StoredMatch
from videau.rules import Side

router = APIRouter()

_CHANCE_ALONE = 0.05


def fairness_view(_: Translator, record: StoredMatch) -> Json | None:
    sides = [dice_figures(record.match.games, side) for side in Side]
    if not any(side.pips.tries for side in sides):
        return None

    def cell(count: Count, out_of: bool = True) -> Json:
        seen = _("{seen} in {tries}", seen=count.seen, tries=count.tries) if out_of else count.seen
        expected = _("{number} expected", number=_.number(count.expected, int(out_of)))
        return {"seen": seen, "expected": expected}

    counts = [count for side in sides for count in (side.doubles, side.entries, side.pips)]
    # The oddest of several figures is often odd: this bounds how often by chance alone.
    odds = min(count.odds for count in counts) * sum(count.tries > 0 for count in counts)
    if odds >= _CHANCE_ALONE:
        verdict = _("Nothing here is out of the ordinary for fair dice.")
    else:
        verdict = _(
            "One of these figures is unusual: fair dice stray this far in about one match in "
            "{count}. If you play many, you will see some.",
            count=round(1 / max(odds, 1e-6)),
        )
    return {
        "verdict": verdict,
        "names": [player_name(_, record.seats, side) for side in Side],
        "rows": {
            _("Doubles rolled"): [cell(side.doubles) for side in sides],
            _("Entries from the bar"): [cell(side.entries) for side in sides],
            _("Pips rolled"): [cell(side.pips, out_of=False) for side in sides],
        },
        "faces": [side.faces for side in sides],
    }


@router.get("/matches/{match_id}/dice/luck", dependencies=costs(Effort.DEEP))
async def total_luck(
    render: Render, record: UnderReview, reviewer: TheReviewer, _: Language
) -> Response:
    """A part of the dice page, asked for once that shows: it needs every game reviewed."""
    reviews = await reviewer.match(record)
    luck = {side: Totals.of(reviews, side).luck for side in Side} if reviews else {}
    sides = [(player_name(_, record.seats, side), total) for side, total in luck.items()]
    return render("dice/luck.html", sides=sides)
