"""What each command of the typist does to a draft, and where it leaves them."""

import re
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel, Field

from videau.app.transcripts.draft import (
    MOST_GAMES,
    MOST_LINES,
    STEPS_KEPT,
    Die,
    DraftSpot,
    DraftSteps,
    Splice,
    TypedLine,
)
from videau.app.transcripts.replay import Misfit, ReplayedDraft, replayed, signature
from videau.formats import limits, repair
from videau.locale import N_
from videau.rules import (
    Beaver,
    Game,
    IllegalActionError,
    IllegalPlayError,
    Phase,
    Position,
    Reason,
    Roll,
    Side,
    VideauError,
)
from videau.rules.notation import MAX_LENGTH, read_notation, write_hops
from videau.rules.position import has_several_plays, is_closed_out

TypingVerb = Literal[
    "roll",
    "play",
    "no_roll",
    "double",
    "take",
    "pass",
    "beaver",
    "resign",
    "board",
    "accept",
    "delete",
    "swap",
    "drop_game",
    "undo",
    "redo",
]

TIE = N_("A tie does not open a game: type the roll that followed it.")
_NOT_NOW = N_("That is not possible at the moment.")
_LONG_GAME = N_("The game has more than the limit of {limit} turns.")
# `31 8/5 6/5` or `3-1: 8/5 6/5`. Without its colon, `3-1` is a move.
_DICE_FIRST = re.compile(
    r"\s*([1-6])(?:-(?=[1-6]\s*:))?([1-6])(?:\s*:|\s+(?!\s|[/>*-]+\s*\w)|\s*$)(.*)"
)
_MOST_HOPS = 8
# Other programs lose their way in a game that skips a turn, and against a closed board any roll is
# worth the same.
_UNROLLED = Roll(2, 1)


class Typing(BaseModel):
    """A command, given at a spot of the `revision` on the typist's screen.

    A roll or an answer to a double takes the place of one that is there, unless it is to `insert`;
    anything else goes before the line. A play that breaks the rules is recorded only `anyway`.
    `checkers` are White's and Black's. With the same `token`, a command can be sent again safely.
    """

    verb: TypingVerb
    at: DraftSpot
    revision: int
    token: str = Field(default="", pattern=r"^[\w.-]{0,40}$")
    insert: bool = False
    dice: tuple[Die, Die] | None = None
    text: str = Field(default="", max_length=MAX_LENGTH)
    anyway: bool = False
    checkers: tuple[list[int], list[int]] | None = None
    side: Side = Side.WHITE
    value: int = Field(default=1, ge=0, le=3)

    @property
    def is_a_roll(self) -> bool:
        """Whether it gives dice and no play."""
        found = _DICE_FIRST.fullmatch(self.text) if self.verb == "play" else None
        return self.verb == "roll" or (found is not None and not found[3].strip())


class RecordableError(VideauError):
    """A play that breaks a rule, and that may be recorded all the same."""

    def __init__(self, cause: IllegalPlayError) -> None:
        super().__init__(cause.template, **cause.values)


def edited(before: ReplayedDraft, typing: Typing) -> ReplayedDraft:
    """The next revision. Raises `VideauError` for a command that makes no sense there."""
    draft, at = before.draft, before.nearest(typing.at)
    undo, redo = draft.steps.undo, draft.steps.redo
    if typing.verb in ("undo", "redo"):
        if not (steps := undo if typing.verb == "undo" else redo):
            raise VideauError(_NOT_NOW)
        splice, spot = steps[-1]
    else:
        splice, spot = Cursor(before, at, insert=typing.insert).splice(typing), None
    games, undoing = splice.made_in(draft.games)
    limits.check(len(games), MOST_GAMES, limits.TOO_MANY_GAMES)
    limits.check(max(map(len, games)), MOST_LINES, _LONG_GAME)
    if typing.verb == "undo":
        undo, redo = undo[:-1], (*redo, (undoing, at))
    else:
        undo, redo = (*undo, (undoing, at))[-STEPS_KEPT:], redo[:-1] * (typing.verb == "redo")
    after = replayed(replace(draft, games=games, revision=draft.revision + 1), before)
    last = DraftSpot(splice.at.game, splice.at.line + len(splice.lines) - 1)
    choosing = typing.is_a_roll and Cursor(after, last).has_choice
    if spot is None:
        moves_on = splice.lines and typing.verb != "swap"
        spot = last if choosing else _following(after, last) if moves_on else splice.at
    spot = after.nearest(spot)
    kept = DraftSteps(undo=undo, redo=redo, token=typing.token, spot=spot, choosing=choosing)
    return after._replace(draft=replace(after.draft, steps=kept))


def _following(after: ReplayedDraft, last: DraftSpot) -> DraftSpot:
    """After a line: the answer to a double, else the next misfit, else where typing had got to."""
    following = after.nearest(DraftSpot(last.game, last.line + 1))
    game = after.games[last.game]
    if game.stood[following.line].phase is Phase.DOUBLED:
        return following
    if misfit := next((spot for spot in after.misfits() if spot >= following), None):
        # A game that is being typed between two others is a misfit until its end.
        return misfit if following.line < len(game.lines) else following
    return after.end if last.game == after.end.game and not after.is_won else following


class Cursor:
    """A spot of a draft: `game` as it stood there, and the `line` that a command would change."""

    def __init__(self, whole: ReplayedDraft, at: DraftSpot, *, insert: bool = False) -> None:
        self._whole, self._at, self._replayed = whole, at, whole.games[at.game]
        self._next = whole.line_at(at)
        self.line = None if insert else self._next
        self.game = self._replayed.stood[at.line]

    @property
    def misfit(self) -> Misfit | None:
        return self._whole.misfits_of(self._at.game).get(self._at.line)

    @property
    def question(self) -> tuple[Position, Roll] | None:
        """The position and the dice of a turn, seen by its player."""
        if self.line is None or self.line.dice is None or self.game.is_over:
            return None
        return self.game.position_for(self.line.side), Roll.of(self.line.dice)

    @property
    def has_choice(self) -> bool:
        return (asked := self.question) is not None and has_several_plays(*asked)

    @property
    def roller(self) -> Side | None:
        """Whose dice would be typed here. For an opening roll, the dice say."""
        if self.line and self.line.dice:
            return self.line.side
        if self.game.phase is Phase.OPENING:
            return self._next.side.other if self._next else None
        if self.game.is_over:
            return None
        return self.game.turn.other if self.game.phase is Phase.MOVE else self.game.turn

    @property
    def answerer(self) -> Side | None:
        """Who has a double to answer, or has just been beavered."""
        event = self.game.last_event
        if event and isinstance(event.action, Beaver):
            return self.game.turn
        return self.game.actor if self.game.phase is Phase.DOUBLED else None

    @property
    def verbs(self) -> list[TypingVerb]:
        """Those that a screen should offer."""
        game, steps, misfit = self.game, self._whole.draft.steps, self.misfit
        offered: dict[TypingVerb, object] = {
            "roll": not (game.is_over and self._replayed.match.is_over),
            "play": self.question,
            "no_roll": game.phase is Phase.ROLL and is_closed_out(game.position) and not self.line,
            "double": game.may_double,
            "take": game.phase is Phase.DOUBLED,
            "pass": game.phase is Phase.DOUBLED,
            "beaver": self.answerer and game.rules.beavers,
            "resign": not game.is_over,
            "board": not game.is_over,
            "accept": self.line and misfit and misfit.may_stand,
            "delete": self.line,
            "swap": self._replayed.lines,
            "drop_game": self._replayed.lines or len(self._whole.games) > 1,
            "undo": steps.undo,
            "redo": steps.redo,
        }
        return [verb for verb, possible in offered.items() if possible]

    def splice(self, typing: Typing) -> Splice:
        match typing.verb:
            case "roll" if typing.dice:
                return self._roll(Roll.of(typing.dice))
            case "play":
                return self._play(typing.text, anyway=typing.anyway)
            case "double":
                self.game.double()
                return self._put(TypedLine(kind="double", side=self.game.turn))
            case "take" | "pass" | "beaver":
                return self._answer(typing.verb)
        if typing.verb not in self.verbs:
            raise VideauError(_NOT_NOW)
        lines, first = self._replayed.lines, DraftSpot(self._at.game, 0)
        match typing.verb:
            case "no_roll":
                return self._roll(_UNROLLED)
            case "resign":
                return self._resign(TypedLine(kind="resign", side=typing.side, value=typing.value))
            case "board" if typing.checkers:
                return self._set(Position(*typing.checkers))
            case "accept" if self.line:
                return self._put(self._vouched(self.line), removed=1)
            case "delete" if self.line:
                answers = self._answers(self._at.line + 1) if self.line.kind == "double" else 0
                return self._put(removed=1 + answers)
            case "swap":
                return Splice(at=first, lines=tuple(map(_swapped, lines)), removed=len(lines))
            case "drop_game":
                return Splice(at=first, removed=len(lines))
        raise VideauError(_NOT_NOW)

    def _put(self, *lines: TypedLine, removed: int = 0) -> Splice:
        return Splice(at=self._at, lines=lines, removed=removed)

    def _is_on(self, *kinds: str) -> bool:
        return self.line is not None and self.line.kind in kinds

    def _vouched(self, line: TypedLine) -> TypedLine:
        return line.but(accepted=signature(self.game))

    def _roll(self, dice: Roll) -> Splice:
        """Its last line is the turn. Rolling on after a double says that it was taken."""
        game, side, opens = self.game, self.roller, self.game.is_over and self._next is None
        if opens:
            if (coming := self._replayed.next_game) is None:
                raise IllegalActionError(Reason.MATCH_OVER)
            game = coming
        elif game.is_over:
            raise IllegalActionError(Reason.GAME_OVER)
        if game.phase is Phase.OPENING and dice.is_double:
            raise VideauError(TIE)
        side = side or game.roll(dice).turn
        turn = TypedLine(kind="turn", side=side, dice=dice)
        if self.line and self.line.dice:
            turn = turn.but(play=self.line.play, board=self.line.board)
        if len(plays := game.position_for(side).plays(dice)) < 2:
            turn = turn.but(play=str(plays[0]) if plays else "", board=None)
        elif turn.play == "":
            turn = turn.but(play=None)
        if opens:
            return Splice(at=DraftSpot(self._at.game + 1, 0), lines=(turn,), new_game=True)
        taken = game.phase is Phase.DOUBLED and not self._answers(self._at.line)
        take = [TypedLine(kind="take", side=game.turn.other)] * taken
        return self._put(*take, turn, removed=self._is_on("turn"))

    def _play(self, text: str, *, anyway: bool) -> Splice:
        if found := _DICE_FIRST.fullmatch(text):
            splice, text = self._roll(Roll(int(found[1]), int(found[2]))), found[3]
            if not text.strip():
                return splice
        elif self.line and self.question:
            splice = self._put(self.line, removed=1)
        else:
            raise VideauError(N_("Type the dice first, as in 31 8/5 6/5."))
        # The dice may have opened a game or implied a take, so the play is judged after them.
        draft, (*first, turn) = self._whole.draft, splice.lines
        rolled = replayed(replace(draft, games=splice.made_in(draft.games)[0]), self._whole)
        before = rolled.games[splice.at.game].stood[splice.at.line + len(first)]
        played = _played(turn, before, text, anyway=anyway)
        return splice.model_copy(update={"lines": (*first, played)})

    def _answers(self, start: int) -> int:
        """How many lines from there on answer a double."""
        lines = self._replayed.lines[start:]
        others = (n for n, line in enumerate(lines) if line.kind not in ("double", "take", "pass"))
        return next(others, len(lines))

    def _answer(self, verb: Literal["take", "pass", "beaver"]) -> Splice:
        if (side := self.answerer) is None:
            raise IllegalActionError(Reason.NO_DOUBLE)
        if verb == "beaver" and not self.game.rules.beavers:
            raise IllegalActionError(Reason.NO_BEAVERS)
        line = TypedLine(kind="double" if verb == "beaver" else verb, side=side)
        return self._put(line, removed=self._answers(self._at.line) if self.line else 0)

    def _resign(self, line: TypedLine) -> Splice:
        if self.line and self.line.is_unplayed:  # With the dice on the board.
            return self._put(self.line, line, removed=1)
        return self._put(line, removed=self._is_on("resign"))

    def _set(self, position: Position) -> Splice:
        """As what a turn's dice left, or else as it was found between two turns."""
        if self.line and self._is_on("turn", "board"):
            line = self.line.but(play=None, board=position.board)
            return self._put(self._vouched(line), removed=1)
        line = TypedLine(kind="board", side=self.roller or Side.WHITE, board=position.board)
        return self._put(self._vouched(line))


def _played(turn: TypedLine, before: Game, text: str, *, anyway: bool) -> TypedLine:
    position, written = before.position_for(turn.side), read_notation(text)
    try:
        play = position.parse_play(text, turn.dice or ())
    except IllegalPlayError as error:
        if len(written.hops) > _MOST_HOPS or not repair.forced(position, written)[1]:
            raise
        if not anyway:
            raise RecordableError(error) from None
        if not written.hops:
            board = before.position_for(Side.WHITE).board
            return turn.but(play=None, board=board, accepted=signature(before))
        return turn.but(play=write_hops(written.hops), board=None, accepted=signature(before))
    return turn.but(play=str(play), board=None, accepted="")


def _swapped(line: TypedLine) -> TypedLine:
    """As the other player's."""
    board = line.board and Position.from_board(line.board).flipped().board
    cube = line.cube and (line.cube[0], line.cube[1] and line.cube[1].other)
    return line.but(side=line.side.other, board=board, cube=cube)
