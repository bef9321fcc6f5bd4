from collections.abc import Sequence

from fastapi import APIRouter, Response
from typing_extensions import TypedDict

from videau.app import work
from videau.app.allowance import Effort
from videau.app.names import player_name
from videau.app.table import dice, may_review
from videau.pages.dice.fairness import fairness_view
from videau.pages.shared.context import Language, Render, ThisTable, Visitor
from videau.pages.shared.quotas import costs
from videau.rules import Side

router = APIRouter()


class SeedView(TypedDict):
    hash: str
    secret: str | None
    firstRoll: int
    fresh: bool


class DiceProofView(TypedDict):
    game: int
    revealed: bool
    seeds: list[SeedView]
    contributions: list[str]
    rolls: Sequence[tuple[int, int]]


def _shown(proof: dice.DiceProof) -> DiceProofView:
    return {
        "game": proof.game,
        "revealed": proof.revealed,
        "seeds": [
            SeedView(hash=hashed, secret=seed.hex() if seed else None, firstRoll=roll, fresh=fresh)
            for hashed, seed, roll, fresh in proof.seeds
        ],
        "contributions": [added.hex() for added in proof.contributions],
        "rolls": proof.rolls,
    }


@router.get("/matches/{match_id}/dice", dependencies=costs(Effort.GLANCE))
async def check_dice(render: Render, table: ThisTable, visitor: Visitor, _: Language) -> Response:
    record = table.record
    return render(
        "dice/dice.html",
        match_id=record.id,
        by_link=record.by_link,
        names=[player_name(_, record.seats, side) for side in Side],
        games=list(map(_shown, dice.proofs(record))),
        fairness=await work.blocking(fairness_view, _, record),
        reviewed=may_review(record, visitor),
    )
