"""The routes that the match page calls while a game is played."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from typing import Annotated, Literal

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import BaseModel, Field

from videau import rules
from videau.locale import N_, Translator
from videau.rules import Game, IllegalActionError, Reason, Roll, RuleError, Side, VideauError, Win
from videau.store import Record
from videau.table import Choice, Refusal, TableError
from videau.web.context import AllTables, Language, ThisTable, Visitor
from videau.web.scenes import Json
from videau.web.views import hint_view, match_view, own_side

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


class Step(Hop):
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
    ]
    dice: tuple[Die, Die] | None = None
    moves: list[Hop] = Field(default=[], max_length=4)
    text: str | None = None
    value: Win = Win.SINGLE

    def choice(self, game: Game, side: Side) -> Choice:
        if self.verb == "play" and self.text is not None:
            return rules.MakePlay(game.parse_play(self.text))
        if self.verb == "play":
            return rules.MakePlay((move.start, move.to) for move in self.moves)
        if self.verb == "resign":
            return rules.Resign(side, self.value)
        return rules.TakeBack(side) if self.verb == "take_back" else _PLAIN[self.verb]


class Tried(BaseModel):
    """A move that the board did not find among its steps, after `moves`: a drag or a tap."""

    moves: list[Step] = Field(max_length=4)
    start: Place = Field(alias="from")
    to: Place | None = None
    die: int = 0


class Attempt(Tried, Versioned):
    pass


def refusal_view(_: Translator, error: VideauError) -> Json:
    code, rule = "invalid", None
    if isinstance(error, RuleError):
        code, rule = error.reason.value, error.rule and f"R{error.rule}"
    elif isinstance(error, TableError):
        code = error.refusal.name.lower()
    return {"code": code, "message": _.explain(error), "rule": rule}


@router.get("/engine")
async def engine_state(tables: AllTables) -> Json:
    return {"done": tables.advisor.done, "progress": tables.advisor.progress}


@router.post("/matches/{match_id}/actions")
async def act(request: ActionRequest, table: ThisTable, visitor: Visitor, _: Language) -> Json:
    if request.verb == "roll":
        dice = Roll.of(request.dice) if request.dice else None
        record = await table.roll(visitor, request.version, dice)
    else:
        record = table.at(request.version)
        game = record.match.game
        side = own_side(record, visitor) or game.actor or game.turn
        record = await table.act(visitor, request.version, request.choice(game, side))
    return match_view(_, record, visitor)


@router.post("/matches/{match_id}/why")
async def why(attempt: Attempt, table: ThisTable, _: Language) -> Json:
    return why_refused(_, table.at(attempt.version).match.game, attempt)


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


@router.post("/matches/{match_id}/hint")
async def hint(request: Versioned, table: ThisTable, visitor: Visitor, _: Language) -> Json:
    game = table.at(request.version).match.game
    return hint_view(_, game, await table.hint(visitor, request.version))


@router.websocket("/matches/{match_id}/socket")
async def follow(socket: WebSocket, table: ThisTable, visitor: Visitor, _: Language) -> None:
    """Sends the present view, then one for each action. The page sends nothing back."""

    async def relay(news: asyncio.Queue[Record | VideauError]) -> None:
        with suppress(WebSocketDisconnect):
            while True:
                item = await news.get()
                if isinstance(item, Record):
                    await socket.send_json({"view": match_view(_, item, visitor)})
                else:
                    await socket.send_json({"trouble": _.explain(item)})

    await socket.accept()
    with table.watch() as news:
        relaying = asyncio.create_task(relay(news))
        try:
            await socket.receive()
        finally:
            relaying.cancel()
