"""The pages: the first screen, a new match, the rules, a match and its dice."""

from __future__ import annotations

import asyncio
from typing import Literal
from urllib.parse import parse_qsl

from fastapi import APIRouter, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import RedirectResponse, Response
from pydantic import BaseModel, Field, ValidationError

from videau.engine import LEVELS
from videau.formats.record import clean_text
from videau.locale import LANGUAGES
from videau.rules import Kind, Rules, Side
from videau.store import NAME_LIMIT, DiceSource, Record, Seat, Summary
from videau.table import dice
from videau.web.coach.fairness import fairness_view
from videau.web.context import LANGUAGE_COOKIE, AllTables, Language, Render, ThisTable, Visitor
from videau.web.listing import listed
from videau.web.names import LEVEL_NAMES, setup_name
from videau.web.rulebook import FIRST_SCREEN
from videau.web.views import match_view
from videau.web.words import commands

router = APIRouter(include_in_schema=False)

LONGEST_MATCH = 25
_YEAR = 365 * 24 * 3600


class Setup(BaseModel):
    """The fields of the form that starts a match. The defaults suit a newcomer."""

    opponent: Literal["computer", "friend"] = "computer"
    level: int = Field(default=1, ge=min(LEVEL_NAMES), le=max(LEVEL_NAMES))
    kind: Kind = Kind.CLASSIC
    length: int = Field(default=5, ge=1, le=LONGEST_MATCH)
    jacoby: bool = False
    beavers: bool = False
    real_dice: bool = False
    white: str = Field(default="", max_length=NAME_LIMIT)
    black: str = Field(default="", max_length=NAME_LIMIT)

    @classmethod
    def from_form(cls, body: bytes) -> Setup:
        try:
            return cls.model_validate(dict(parse_qsl(body.decode(errors="replace"))))
        except ValidationError as error:
            raise RequestValidationError(error.errors()) from None

    @classmethod
    def like_last(cls, recent: list[Summary]) -> Setup:
        """The level and rules last played against the computer."""
        for summary in recent:
            if level := summary.seats[Side.BLACK].level:
                rules = summary.rules.to_json()
                length = min(summary.rules.length, LONGEST_MATCH) or cls().length
                return cls.model_validate(rules | {"length": length, "level": level})
        return cls()

    def rules(self) -> Rules:
        if self.kind is Kind.MONEY:
            return Rules.money(self.jacoby, self.beavers)
        return Rules.match(self.length) if self.kind is Kind.MATCH else Rules.classic()

    def seats(self, visitor: str) -> tuple[Seat, Seat]:
        if self.opponent == "computer":
            return Seat(owner=visitor), Seat(level=self.level)
        return Seat(clean_text(self.white), visitor), Seat(clean_text(self.black), visitor)


def _go_to(record: Record) -> Response:
    return RedirectResponse(f"/matches/{record.id}", 303)


async def _usual_setup(tables: AllTables, visitor: str) -> Setup:
    return Setup.like_last(await asyncio.to_thread(tables.store.summaries, visitor, limit=50))


@router.get("/")
async def home(render: Render, tables: AllTables, visitor: Visitor, _: Language) -> Response:
    unfinished = await asyncio.to_thread(tables.store.summaries, visitor, unfinished=True, limit=3)
    setup = await _usual_setup(tables, visitor)
    return render(
        "home.html",
        scene=FIRST_SCREEN,
        setup=setup,
        setup_name=setup_name(_, setup.rules(), setup.seats(visitor)),
        unfinished=[listed(_, summary) for summary in unfinished],
    )


@router.get("/new")
async def new_match(render: Render, tables: AllTables, visitor: Visitor) -> Response:
    setup = await _usual_setup(tables, visitor)
    limits = {"length": LONGEST_MATCH, "name": NAME_LIMIT}
    return render("new.html", setup=setup, levels=LEVELS, names=LEVEL_NAMES, limits=limits)


@router.post("/matches")
async def start_match(request: Request, tables: AllTables, visitor: Visitor) -> Response:
    setup = Setup.from_form(await request.body())
    source = DiceSource.REAL if setup.real_dice else DiceSource.SEEDED
    return _go_to(await tables.create(visitor, setup.rules(), setup.seats(visitor), source))


@router.post("/matches/{match_id}/rematch")
async def rematch(table: ThisTable, tables: AllTables, visitor: Visitor) -> Response:
    last = table.record
    source = DiceSource.SEEDED if last.dice is DiceSource.IMPORTED else last.dice
    return _go_to(await tables.create(visitor, last.match.rules, last.seats, source))


@router.get("/matches/{match_id}")
async def match_page(render: Render, table: ThisTable, visitor: Visitor, _: Language) -> Response:
    record = table.record
    if record.dice is DiceSource.IMPORTED:
        return RedirectResponse(f"/matches/{record.id}/replay", 303)
    view = match_view(_, record, visitor)
    return render(
        "match.html",
        match_id=record.id,
        length=record.match.rules.length,
        view=view,
        commands=commands(_),
    )


@router.get("/matches/{match_id}/dice")
async def dice_page(render: Render, table: ThisTable, _: Language) -> Response:
    record = table.record
    revealed = dice.revealed_seeds(record)
    rolls = {number: dice.rolls(game) for number, game in enumerate(record.match.games, 1)}
    seeds = [
        {
            "game": number,
            "hash": dice.commitment(seed),
            "secret": seed.hex() if number in revealed else None,
            "rolls": rolls.get(number, []),
        }
        for number, seed in sorted(record.seeds.items(), reverse=True)
    ]
    fairness = await asyncio.to_thread(fairness_view, _, record)
    return render("dice.html", match_id=record.id, seeds=seeds, fairness=fairness)


@router.get("/language/{language}")
async def switch_language(language: str, back: str = "/") -> Response:
    local = back.startswith("/") and back[1:2] not in ("/", "\\") and back.isprintable()
    response = RedirectResponse(back if local else "/", 303)
    if language in LANGUAGES:
        response.set_cookie(LANGUAGE_COOKIE, language, max_age=_YEAR, httponly=True)
    return response
