"""What a page with a board sends, and why the rules refuse a move that was tried on it."""

from typing import Annotated

from pydantic import BaseModel, Field

from videau import rules
from videau.app.table import Choice, Refusal, TableError
from videau.app.table.choices import ActionVerb, choice_of
from videau.app.table.typed import typed_roll
from videau.locale import N_, Translator
from videau.pages.shared.errors import RefusalView, refusal_view
from videau.rules import Game, IllegalActionError, Reason, Roll, Side, VideauError, Win

Place = Annotated[int, Field(ge=0, le=25)]
Die = Annotated[int, Field(ge=1, le=6)]


class Hop(BaseModel):
    start: Place = Field(alias="from")
    to: Place


class DieMove(Hop):
    die: Die


class WithMoves(BaseModel):
    moves: list[Hop] = Field(default=[], max_length=4)

    @property
    def hops(self) -> list[tuple[int, int]]:
        return [(move.start, move.to) for move in self.moves]


class Versioned(BaseModel):
    """`version` is that of the view on the sender's screen."""

    version: int


class ActionRequest(Versioned, WithMoves):
    verb: ActionVerb
    dice: tuple[Die, Die] | None = None
    text: str | None = None
    value: Win = Win.SINGLE
    sure: bool = False

    def roll(self) -> Roll | None:
        if self.text is not None:
            return typed_roll(self.text)
        return None if self.dice is None else Roll.of(self.dice)

    def choice(self, game: Game, side: Side) -> Choice:
        if self.verb == "play":
            return rules.MakePlay(self.hops if self.text is None else game.parse_play(self.text))
        return choice_of(self.verb, side, self.value)


class Tried(BaseModel):
    """A move that the board did not find among its steps, after `moves`: a drag or a tap."""

    moves: list[DieMove] = Field(max_length=4)
    start: Place = Field(alias="from")
    to: Place | None = None
    die: int = 0


class Attempt(Tried, Versioned):
    pass


def why_refused(_: Translator, game: Game, attempt: Tried) -> RefusalView:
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
