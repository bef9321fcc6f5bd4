import re
from urllib.parse import quote

from fastapi import APIRouter, Request, Response

from videau.app import work
from videau.app.allowance import Effort
from videau.app.decks import DECK_LIMIT
from videau.app.search import REACH
from videau.pages.search import view
from videau.pages.search.deck import deck_file
from videau.pages.shared.context import Language, Ordinal, Render, TheApp, ThisAllowance, Visitor
from videau.pages.shared.quotas import costs, unless_abandoned
from videau.pages.shared.search_link import ThisSearch

router = APIRouter()


@router.get("/search", dependencies=costs(Effort.GLANCE))
async def search_page(
    render: Render,
    app: TheApp,
    visitor: Visitor,
    allowance: ThisAllowance,
    _: Language,
    search: ThisSearch,
    page: Ordinal = 1,
) -> Response:
    found, pending = await app.search.find(visitor, allowance, search.criteria, page)
    return render(
        "search/search.html",
        search=search,
        found=found,
        pending=pending,
        shortcuts=view.shortcuts(_, search),
        applied=view.applied(_, search, found),
        menus=view.menus(_, search, found),
        boards=await work.blocking(view.boards, _, found),
        losses={name: view.typed_loss(_, search, name) for name in ("loss", "under")},
        pattern=view.pattern_view(_, search),
        reach=REACH,
        deck_limit=DECK_LIMIT,
    )


@router.get("/search/export", dependencies=costs(Effort.GLANCE))
async def export_deck(
    request: Request,
    app: TheApp,
    visitor: Visitor,
    allowance: ThisAllowance,
    _: Language,
    search: ThisSearch,
) -> Response:
    cards = await unless_abandoned(request, app.decks.cards(visitor, allowance, _, search.criteria))
    title = search.title(_)
    name = "-".join(["videau", *re.findall(r"\w+", title.lower())])[:60]
    return Response(
        await work.blocking(deck_file, _, title, cards),
        media_type="application/octet-stream",
        headers={"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}.apkg"},
    )
