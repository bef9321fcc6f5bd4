"""How a request gives a situation: by its link, or by the form beside the analysis board."""

from __future__ import annotations

from dataclasses import replace
from typing import Annotated

from fastapi import Depends, Request
from pydantic import BaseModel, Field

from videau.formats import Situation
from videau.pages.shared.analysis_link import read_query
from videau.pages.shared.scenes import Colour, colour
from videau.rules import Kind, Owner, Position, Roll, Rules, Side, Stakes
from videau.rules.stakes import crawford_possible

LONGEST_MATCH = 64
DEFAULT_LENGTH = 5
DOUBLED = "D"
NO_CUBE = "none"

Counts = Annotated[list[Annotated[int, Field(ge=0, le=15)]], Field(min_length=26, max_length=26)]
Points = Annotated[int, Field(ge=0, le=32767)]


async def _shown(request: Request) -> Situation:
    return read_query(request.url.query)


Shown = Annotated[Situation, Depends(_shown)]


class PositionForm(BaseModel):
    """`cube` is a value, then its owner if it has one: `1`, `2 white`; or `none`.

    As in an XGID, `dice` is `D` while a double is on offer.
    """

    white: Counts
    black: Counts
    turn: Colour
    dice: str = Field(pattern=r"^([1-6]{2}|D)?$")
    cube: str = Field(pattern=r"^([0-9]{1,5}( white| black)?|none)$")
    kind: Kind
    length: Points
    white_score: Points
    black_score: Points
    crawford: bool
    jacoby: bool
    beavers: bool

    @classmethod
    def of(cls, situation: Situation) -> PositionForm:
        stakes, roll = situation.stakes, situation.dice
        position = situation.position
        position = position if situation.turn is Side.WHITE else position.flipped()
        return cls(
            white=list(position.mover),
            black=list(position.opponent),
            turn=colour(situation.turn),
            dice=f"{roll.high}{roll.low}" if roll else DOUBLED * situation.doubled,
            cube=cube_field(stakes.cube, situation.cube_owner) if stakes.rules.cube else NO_CUBE,
            kind=stakes.rules.kind,
            length=stakes.rules.length or DEFAULT_LENGTH,
            white_score=situation.score[0] if stakes.rules.length else 0,
            black_score=situation.score[1] if stakes.rules.length else 0,
            crawford=stakes.crawford,
            jacoby=stakes.rules.jacoby,
            beavers=stakes.rules.beavers,
        )

    def situation(self) -> Situation:
        """Fields that the rule set or the score makes meaningless are dropped, not refused."""
        rules, score = Rules.classic(), (0, 0)
        if self.kind is Kind.MONEY:
            rules = Rules.money(self.jacoby, self.beavers)
        elif self.kind is Kind.MATCH:
            rules, score = Rules.match(self.length), (self.white_score, self.black_score)
        rules = replace(rules, cube=self.cube != NO_CUBE)
        crawford = self.crawford and crawford_possible(rules, score)
        value, _space, holder = ("1" if crawford or not rules.cube else self.cube).partition(" ")
        owner = {"white": Owner.MOVER, "black": Owner.OPPONENT}.get(holder, Owner.CENTRED)
        position = Position(self.white, self.black)
        stakes = Stakes(rules, int(value), owner, score, crawford)
        turn = Side.WHITE if self.turn == "white" else Side.BLACK
        if turn is Side.BLACK:
            position, stakes = position.flipped(), stakes.flipped()
        dice = Roll.of(self.dice) if self.dice.isdigit() else None
        doubled = self.dice == DOUBLED and stakes.may_double and not position.is_over
        return Situation(position, stakes, turn, dice, doubled)


def cube_field(value: int, owner: Side | None) -> str:
    return f"{value} {colour(owner)}" if owner is not None else str(value)
