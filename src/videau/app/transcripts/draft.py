"""A match as it was typed: its set-up, and each game's lines, to which no rule is applied."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import AfterValidator, BaseModel, Field, model_validator

from videau.engine.limits import MAX_AWAY
from videau.formats.limits import MAX_CUBE, MAX_POINTS
from videau.formats.record import clean_text
from videau.records import DETAILS, NAME_LIMIT, Seat, StoredMatch, Summary, new_id
from videau.rules import Game, Kind, Position, Rules, Side
from videau.rules.notation import read_notation
from videau.rules.stakes import check_cube, crawford_possible

MOST_GAMES = 500
MOST_LINES = 1000
"""In one game."""
STEPS_KEPT = 100

Die = Annotated[int, Field(ge=1, le=6)]
_Text = Annotated[str, Field(max_length=NAME_LIMIT), AfterValidator(clean_text)]
_Score = Annotated[int, Field(ge=0, le=MAX_POINTS)]
_Count = Annotated[int, Field(ge=0)]


class TranscriptSetup(BaseModel, frozen=True):
    """The scores are those at which the first game begins. `bottom` and `home` turn the board."""

    white: _Text = ""
    black: _Text = ""
    me: Literal["white", "black", "neither"] = "white"
    kind: Kind = Kind.MATCH
    length: int = Field(default=7, ge=1, le=MAX_AWAY)
    jacoby: bool = False
    beavers: bool = False
    nackgammon: bool = False
    no_cube: bool = False
    white_score: _Score = 0
    black_score: _Score = 0
    after_crawford: bool = False
    date: _Text = ""
    event: _Text = ""
    round: _Text = ""
    site: _Text = ""
    bottom: Literal["white", "black"] = "white"
    home: Literal["right", "left"] = "right"

    @property
    def rules(self) -> Rules:
        money = self.kind is Kind.MONEY
        return Rules(
            self.kind,
            self.length * (self.kind is Kind.MATCH),
            self.jacoby and money,
            self.beavers and money,
            cube=not self.no_cube,
            nackgammon=self.nackgammon,
        )

    def first_game(self) -> Game:
        """Raises `InvalidValueError` if the score has already won the match."""
        rules, score = self.rules, (self.white_score, self.black_score)
        crawford = crawford_possible(rules, score) and min(score) < max(score)
        return Game.new(rules, score=score, crawford=crawford and not self.after_crawford)

    def seats(self, visitor: str) -> tuple[Seat, Seat]:
        return (
            Seat(self.white, visitor if self.me == "white" else None),
            Seat(self.black, visitor if self.me == "black" else None),
        )


class TypedLine(BaseModel, frozen=True):
    """One thing that a side did.

    A turn has its `play` in notation, or the `board` that it left, or neither while it is being
    chosen. A board is seen by White. A double in answer to a double is a beaver, and one more is
    a raccoon. `value` is what a resignation gives: a `Win`, or 0 for the whole match. `accepted`
    names the position in which the typist vouched for a line that the rules do not allow.
    """

    kind: Literal["turn", "double", "take", "pass", "resign", "board"]
    side: Side
    dice: tuple[Die, Die] | None = None
    play: str | None = None
    board: str | None = None
    cube: tuple[Annotated[int, Field(le=MAX_CUBE)], Side | None] | None = None
    value: int = Field(default=1, ge=0, le=3)
    accepted: str = Field(default="", max_length=64)

    @model_validator(mode="after")
    def _is_readable(self) -> Self:
        if (self.kind == "turn") != bool(self.dice) or (self.kind == "board" and not self.board):
            raise ValueError(self.kind)
        if self.play:
            read_notation(self.play)
        if self.board is not None:
            Position.from_board(self.board)
        if self.cube:
            check_cube(self.cube[0])
        return self

    @property
    def is_unplayed(self) -> bool:
        return self.kind == "turn" and self.play is None and self.board is None

    def but(self, **changes: Any) -> TypedLine:
        return TypedLine(**dict(self) | changes)


Lines = Annotated[tuple[TypedLine, ...], Field(max_length=MOST_LINES)]
Games = tuple[Lines, ...]


class DraftSpot(NamedTuple):
    """A line of a game, both counted from 0. The place after a game's last line is one too."""

    game: _Count
    line: _Count


class Splice(BaseModel, frozen=True):
    """Puts `lines` in the place of the `removed` ones. With `new_game`, they make a game there."""

    at: DraftSpot
    lines: Lines = ()
    removed: _Count = 0
    new_game: bool = False

    def made_in(self, games: Games) -> tuple[Games, Splice]:
        """The games afterwards, and what undoes it. A game goes with its last line."""
        (number, first), last = self.at, self.at.line + self.removed
        later = games[number + (not self.new_game) :]
        old = () if self.new_game or number >= len(games) else games[number]
        new = (*old[:first], *self.lines, *old[last:])
        gone = not new and bool(number or later)
        undoing = Splice(at=self.at, lines=old[first:last], removed=len(self.lines), new_game=gone)
        return (*games[:number], *[new] * (not gone), *later), undoing


class DraftSteps(BaseModel, frozen=True):
    """The splices that undo and redo, each with the spot to return to.

    `token` names the request that made this revision. That left the typist at `spot`, `choosing`
    a play if it gave new dice to the turn there.
    """

    undo: tuple[tuple[Splice, DraftSpot], ...] = ()
    redo: tuple[tuple[Splice, DraftSpot], ...] = ()
    token: str = ""
    spot: DraftSpot = DraftSpot(0, 0)
    choosing: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Draft:
    """It has one game at least. `corrects` is the stored match whose place it will take.

    `seen` has the particulars of that match as they were when the draft last looked.
    """

    id: str = field(default_factory=new_id)
    owner: str
    setup: TranscriptSetup
    games: Games = ((),)
    steps: DraftSteps = field(default_factory=DraftSteps)
    revision: int = 0
    corrects: str | None = None
    seen: Mapping[str, str] = field(default_factory=dict)
    created: datetime = field(default_factory=lambda: datetime.now(UTC))

    def following(self, match: StoredMatch | Summary) -> Draft:
        """With the names, details and side that its match has been given since it last looked."""
        white, black = match.seats
        me = "white" if white.owner else "black" if black.owner else "neither"
        now = {name: match.details.get(name, "") for name in DETAILS}
        now |= {"white": white.name, "black": black.name, "me": me}
        edits = {name: text for name, text in now.items() if text != self.seen.get(name)}
        return replace(self, setup=self.setup.model_copy(update=edits), seen=now)
