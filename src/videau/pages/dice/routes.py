"""The page on which the dice of a match are checked."""

from __future__ import annotations

from fastapi import APIRouter
from fastapi.responses import Response

from videau.app import work
from videau.app.allowance import Effort
from videau.app.names import player_name
from videau.app.table import dice, may_review
from videau.pages.dice.fairness import fairness_view
from videau.pages.shared.context import Language, Render, ThisTable, Visitor
from videau.pages.shared.quotas import costs
from videau.pages.shared.scenes import Json
from videau.records import StoredMatch
from videau.rules import Side

router = APIRouter()


def _games(record: StoredMatch) -> list[Json]:
    """Those that can be checked come first, and among them the latest."""
    rolls = {number: dice.rolls(game) for number, game in enumerate(record.match.games, 1)}

    def game(number: int) -> Json:
        revealed = dice.is_revealed(record, number)
        added = [record.parts.get((number, side), b"") for side in Side]

        def shown(seed: bytes, first_roll: int, *, fresh: bool) -> Json:
            sealed = {"hash": dice.commitment(seed), "secret": seed.hex() if revealed else None}
            return sealed | {"from": first_roll, "fresh": fresh}

        own = [shown(record.seeds[number], 1, fresh=False)] if number in record.seeds else []
        later = dice.fresh_seeds(record, number)
        return {
            "game": number,
            "revealed": revealed,
            "seeds": own + [shown(seed, roll, fresh=True) for roll, seed in later.items()],
            "parts": [part.hex() for part in added] if revealed and all(added) else [],
            "rolls": rolls.get(number, []),
        }

    numbers = {*record.seeds, *(number for number, _roll in record.reseeds)}
    return sorted(map(game, numbers), key=lambda each: (not each["revealed"], -each["game"]))


@router.get("/matches/{match_id}/dice", dependencies=costs(Effort.GLANCE))
async def check_dice(render: Render, table: ThisTable, visitor: Visitor, _: Language) -> Response:
    record = table.record
    return render(
        "dice/dice.html",
        match_id=record.id,
        by_link=record.by_link,
        names=[player_name(_, record.seats, side) for side in Side],
        games=_games(record),
        fairness=await work.blocking(fairness_view, _, record),
        reviewed=may_review(record, visitor),
    )
