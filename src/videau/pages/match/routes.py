"""The routes that the match page calls while a game is played."""

from __future__ import annotations

from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from videau import rules
from videau.app import work
from videau.app.narrator import Narrator
from videau.app.table import Choice, Refusal, Table, TableError, held_sides
from videau.app.table.typed import typed_roll
from videau.locale import N_, Translator
from videau.pages.match.hint import hint_view
from videau.pages.match.real_dice import correct_roll, enter_roll
from videau.pages.match.view import match_view, own_side
from videau.pages.shared.context import AllTables, Language, ThisTable, Visitor
from videau.pages.shared.errors import refusal_view
from videau.pages.shared.quotas import Cost, costs
from videau.pages.shared.scenes import Json
from videau.records import StoredMatch
from videau.rules import Game, IllegalActionError, Reason, Roll, Side, VideauError, Win

router = APIRouter(prefix="/api")

Place = Annotated[int, Field(ge=0, le=25)]
Die = Annotated[int, Field(ge=1, le=6)]

_PLAIN: dict[str, Choice] = {
    "double": rules.Double(),
    "take": rules.Take(),
    "pass": rules.Pass(),
    "beaver": rules.Beaver(),
    "accept": rules.AcceptResignation(),
    "decline": rules.DeclineResignation(),
}


class Hop(BaseModel):
    start: Place = Field(alias="from")
    to: Place


class DieMove(Hop):
    die: Die


class Versioned(BaseModel):
    """`version` is that of the view on the sender's screen."""

    version: int


class ActionRequest(Versioned):
    verb: Literal[
        "roll",
        "play",
        "double",
        "take",
        "pass",
        "beaver",
        "resign",
        "accept",
        "decline",
        "take_back",
        "correct",
    ]
    dice: tuple[Die, Die] | None = None
    moves: list[Hop] = Field(default=[], max_length=4)
    text: str | None = None
    value: Win = Win.SINGLE
    sure: bool = False

    def roll(self) -> Roll | None:
        if self.text is not None:
            return typed_roll(self.text)
        return None if self.dice is None else Roll.of(self.dice)

    def choice(self, game: Game, side: Side) -> Choice:
        if self.verb == "play" and self.text is not None:
            return rules.MakePlay(game.parse_play(self.text))
        if self.verb == "play":
            return rules.MakePlay((move.start, move.to) for move in self.moves)
        if self.verb == "resign":
            return rules.Resign(side, self.value)
        if self.verb == "correct":
            return rules.TakeBackRoll()
        return rules.TakeBack(side) if self.verb == "take_back" else _PLAIN[self.verb]


class Tried(BaseModel):
    """A move that the board did not find among its steps, after `moves`: a drag or a tap."""

    moves: list[DieMove] = Field(max_length=4)
    start: Place = Field(alias="from")
    to: Place | None = None
    die: int = 0


class Attempt(Tried, Versioned):
    pass


@router.get("/engine")
async def engine_state(tables: AllTables) -> Json:
    return {"done": tables.advisor.done, "progress": tables.advisor.progress}


async def perform(table: Table, visitor: str, request: ActionRequest) -> StoredMatch:
    if not (held := held_sides(table.record, visitor)):
        await table.refresh()  # The seat may just have been taken on another server.
        if not (held := held_sides(table.record, visitor)):
            raise TableError(Refusal.NOT_SEATED)
    if request.verb in ("roll", "correct"):
        throw = enter_roll if request.verb == "roll" else correct_roll
        return await throw(table, visitor, request.version, request.roll(), request.sure)
    game = (await table.at(request.version)).match.game
    side = held[0] if len(held) == 1 else game.actor or game.turn
    if request.verb == "play" and game.actor not in (side, None):
        raise TableError(Refusal.NOT_YOUR_TURN)
    return await table.act(visitor, request.version, request.choice(game, side))


@router.post("/matches/{match_id}/actions")
async def act(request: ActionRequest, table: ThisTable, visitor: Visitor, _: Language) -> Json:
    """For a page whose socket is down."""
    return match_view(_, await perform(table, visitor, request), visitor)


@router.post("/matches/{match_id}/why")
async def why(attempt: Attempt, table: ThisTable, _: Language) -> Json:
    return why_refused(_, (await table.at(attempt.version)).match.game, attempt)


def why_refused(_: Translator, game: Game, attempt: Tried) -> Json:
    """Names the rule that a move breaks."""
    if game.dice is None:
        raise IllegalActionError(Reason.ROLL_FIRST)
    partial = game.position.begin(game.dice)
    for step in attempt.moves:
        partial = partial.step(step.start, step.die)
    try:
        if attempt.start == rules.OFF:
            raise VideauError(N_("Checkers that are borne off stay off."))
        if attempt.to is None:
            partial.step(attempt.start, attempt.die)
        else:
            partial.move(attempt.start, attempt.to)
    except VideauError as error:
        return refusal_view(_, error)
    raise TableError(Refusal.STALE)


@router.post("/matches/{match_id}/position")
async def position(request: Versioned, table: ThisTable, visitor: Visitor, _: Language) -> Json:
    """The checkers in words."""
    record = await table.at(request.version)
    narrator = Narrator(_, record.seats, own_side(record, visitor))
    return {"text": narrator.position(record.match.game)}


@router.post("/matches/{match_id}/hint", dependencies=costs(Cost.GLANCE))
async def hint(request: Versioned, table: ThisTable, visitor: Visitor, _: Language) -> Json:
    game = (await table.at(request.version)).match.game
    advice = await table.hint(visitor, request.version)
    return await work.blocking(hint_view, _, game, advice)
