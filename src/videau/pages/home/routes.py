"""The pages: the first screen, a new match, a match and its dice."""

from __future__ import annotations

from typing import Annotated

from fastapi import APIRouter, Form, Request
from fastapi.responses import RedirectResponse, Response

from videau.app import work
from videau.app.names import LEVEL_NAMES, setup_name
from videau.engine import LEVELS
from videau.pages.invitation.routes import invitation_page
from videau.pages.match.view import match_view
from videau.pages.new.form import DELAYS, LONGEST_MATCH, MINUTES, MatchForm, Opponent, usual_setups
from videau.pages.shared.context import (
    AllTables,
    Language,
    Render,
    ThisTable,
    Visitor,
)
from videau.pages.shared.listing import listed
from videau.pages.shared.quotas import NEW_TABLE
from videau.pages.shared.scenes import FIRST_SCREEN
from videau.pages.shared.words import commands
from videau.records import NAME_LIMIT, DiceSource

router = APIRouter()


async def _usual(tables: AllTables, visitor: str) -> dict[Opponent, MatchForm]:
    return await work.blocking(usual_setups, tables.store, visitor)


@router.get("/")
async def home(render: Render, tables: AllTables, visitor: Visitor, _: Language) -> Response:
    unfinished = await work.blocking(tables.store.summaries, visitor, unfinished=True, limit=3)
    usual = await _usual(tables, visitor)

    def named(setup: MatchForm) -> str:
        name = setup_name(_, setup.rules(), setup.seats(visitor))
        return "\u00a0· ".join([name, *[_("Real dice")] * setup.real_dice])

    return render(
        "home/home.html",
        scene=FIRST_SCREEN,
        setups=usual,
        terms={opponent: named(setup) for opponent, setup in usual.items()},
        unfinished=[listed(_, summary) for summary in unfinished],
    )


@router.get("/new")
async def new_match(
    render: Render, tables: AllTables, visitor: Visitor, opponent: Opponent | None = None
) -> Response:
    usual = await _usual(tables, visitor)
    opponent = opponent or next(iter(usual))
    return render(
        "new/new.html",
        setup=usual[opponent],
        setups={key: setup.model_dump(mode="json") for key, setup in usual.items()},
        opponent=opponent,
        levels=LEVELS,
        names=LEVEL_NAMES,
        limits={"length": LONGEST_MATCH, "name": NAME_LIMIT, "minutes": MINUTES, "delays": DELAYS},
    )


@router.post("/matches", dependencies=NEW_TABLE)
async def start_match(
    setup: Annotated[MatchForm, Form()], tables: AllTables, visitor: Visitor
) -> Response:
    terms = setup.rules(), setup.seats(visitor), setup.dice(), setup.clock()
    return RedirectResponse(f"/matches/{(await tables.create(visitor, *terms)).id}", 303)


@router.post("/matches/{match_id}/rematch", dependencies=NEW_TABLE)
async def rematch(table: ThisTable, tables: AllTables, visitor: Visitor) -> Response:
    return RedirectResponse(f"/matches/{await tables.rematch(table, visitor)}", 303)


@router.get("/matches/{match_id}")
async def match_page(
    request: Request,
    render: Render,
    table: ThisTable,
    tables: AllTables,
    visitor: Visitor,
    _: Language,
) -> Response:
    record = table.record
    if record.dice is DiceSource.IMPORTED:
        return RedirectResponse(f"/matches/{record.id}/replay", 303)
    if record.free_side is not None:
        name = (await _usual(tables, visitor))["link"].name
        return invitation_page(request, render, _, record, visitor, name)
    return render(
        "match/match.html",
        match_id=record.id,
        length=record.match.rules.length,
        by_link=record.by_link,
        clocked=record.clock is not None,
        view=match_view(_, record, visitor),
        commands=commands(_),
    )
