from fastapi import APIRouter, HTTPException, Response

from videau.app import work
from videau.app.allowance import Effort
from videau.app.names import stakes_name
from videau.app.table import in_contest, may_review, own_side
from videau.formats import Format, export_warnings
from videau.pages.replay.view import frames
from videau.pages.shared.context import Language, Ordinal, Render, TheApp, ThisTable, Visitor
from videau.pages.shared.quotas import costs
from videau.rules import Side

router = APIRouter()


@router.get("/matches/{match_id}/replay", dependencies=costs(Effort.GLANCE))
async def replay_page(
    render: Render,
    table: ThisTable,
    app: TheApp,
    visitor: Visitor,
    _: Language,
    game: Ordinal = 1,
) -> Response:
    record = table.record
    games = record.match.games or (record.match.game,)
    if game > len(games):
        raise HTTPException(404)
    shown, bottom = games[game - 1], own_side(record, visitor) or Side.WHITE
    file = await app.notebook.as_file(visitor, record)
    return render(
        "replay/replay.html",
        match_id=record.id,
        frames=await work.blocking(frames, _, record, game - 1, bottom),
        stakes=stakes_name(_, record, shown),
        losses=await work.blocking(lambda: {to: export_warnings(file, to, _) for to in Format}),
        length=record.match.rules.length,
        game=game,
        games=len(games),
        playable=not record.imported,
        reviewed=may_review(record, visitor),
        unaided=in_contest(record),
        incomplete=record.incomplete,
    )
