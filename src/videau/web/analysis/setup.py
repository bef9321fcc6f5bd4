"""The form beside the analysis board, to and from a situation."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from videau.formats import Situation
from videau.rules import Kind, Owner, Position, Roll, Rules, Side, Stakes
from videau.rules.stakes import crawford_possible
from videau.web.scenes import colour

LONGEST_MATCH = 64
DEFAULT_LENGTH = 5

Counts = Annotated[list[Annotated[int, Field(ge=0, le=15)]], Field(min_length=26, max_length=26)]
Points = Annotated[int, Field(ge=0, le=32767)]


class Setup(BaseModel):
    """`cube` is a value, then its owner if it has one: `1`, `2 white`."""

    white: Counts
    black: Counts
    turn: Literal["white", "black"]
    dice: str = Field(pattern=r"^([1-6]{2})?$")
    cube: str = Field(pattern=r"^[0-9]{1,5}( white| black)?$")
    kind: Kind
    length: Points
    white_score: Points
    black_score: Points
    crawford: bool
    jacoby: bool
    beavers: bool

    @classmethod
    def of(cls, situation: Situation) -> Setup:
        stakes, roll = situation.stakes, situation.dice
        position = situation.position
        position = position if situation.turn is Side.WHITE else position.flipped()
        return cls(
            white=list(position.mover),
            black=list(position.opponent),
            turn="white" if situation.turn is Side.WHITE else "black",
            dice=f"{roll.high}{roll.low}" if roll else "",
            cube=cube_field(stakes.cube, situation.cube_owner),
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
        crawford = self.crawford and crawford_possible(rules, score)
        value, _space, holder = ("1" if crawford else self.cube).partition(" ")
        owner = {"white": Owner.MOVER, "black": Owner.OPPONENT}.get(holder, Owner.CENTRED)
        position = Position(self.white, self.black)
        stakes = Stakes(rules, int(value), owner, score, crawford)
        dice = Roll.of(self.dice) if self.dice else None
        if self.turn == "white":
            return Situation(position, stakes, Side.WHITE, dice)
        return Situation(position.flipped(), stakes.flipped(), Side.BLACK, dice)


def cube_field(value: int, owner: Side | None) -> str:
    return f"{value} {colour(owner)}" if owner is not None else str(value)
