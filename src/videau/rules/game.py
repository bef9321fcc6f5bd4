"""One game, as a fold over actions."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, NoReturn

from videau.rules import actions as act
from videau.rules.acting import Acting
from videau.rules.actions import Action
from videau.rules.dice import Roll, RollLike
from videau.rules.errors import IllegalActionError, Reason
from videau.rules.moves import CHECKERS, OFF
from videau.rules.position import Play, Position
from videau.rules.side import Side
from videau.rules.stakes import Owner, Rules, Stakes, Win


class Phase(StrEnum):
    """What a game waits for."""

    OPENING = "opening"  # the opening roll, one die each
    ROLL = "roll"  # a roll or a double
    MOVE = "move"  # a play
    DOUBLED = "doubled"  # a take, a pass or a beaver
    RESIGNING = "resigning"  # the answer to a resignation
    OVER = "over"


class Ending(StrEnum):
    """How a game ended."""

    BORNE_OFF = "borne_off"
    PASSED = "passed"
    RESIGNED = "resigned"
    TIMED_OUT = "timed_out"
    SET = "set"


@dataclass(frozen=True, slots=True)
class Result:
    """`points` counts the cube. `win` is what was paid: single wherever gammons do not count."""

    winner: Side
    points: int
    win: Win
    ending: Ending


@dataclass(frozen=True, slots=True)
class Event:
    """An action with the side that took it, the game just before, and a play's notation."""

    side: Side
    action: Action
    before: Game = field(repr=False)
    play: Play | None = None


# What is said to an action that comes at the wrong moment, by the phase that it meets.
_WAITING_FOR = {
    Phase.OPENING: Reason.ROLL_FIRST,
    Phase.ROLL: Reason.ROLL_FIRST,
    Phase.MOVE: Reason.ALREADY_ROLLED,
    Phase.DOUBLED: Reason.ANSWER_DOUBLE,
    Phase.RESIGNING: Reason.ANSWER_RESIGNATION,
    Phase.OVER: Reason.GAME_OVER,
}
_NO_DOUBLING = _WAITING_FOR | {
    Phase.OPENING: Reason.OPENING_DOUBLE,
    Phase.MOVE: Reason.DOUBLE_AFTER_ROLL,
}


@dataclass(frozen=True, slots=True, eq=False, repr=False, kw_only=True)
class Game(Acting):
    """A game at one moment. Start one with `Game.new` or `Game.from_position`.

    `position` is seen by `turn`, who stays on turn while their double is answered. `score` is
    White's and Black's before the game. Games are equal when their starts and actions are.
    """

    rules: Rules
    score: tuple[int, int]
    crawford: bool
    position: Position
    turn: Side = Side.WHITE
    phase: Phase = Phase.OPENING
    dice: Roll | None = None
    cube: int = 1
    cube_owner: Side | None = None
    resignation: act.Resign | None = None
    result: Result | None = None
    # Each game links to the one before, so that an action costs the same however long the game.
    # `_last` follows every action; `_standing` skips what was taken back.
    _last: Event | None = None
    _standing: Event | None = None

    @classmethod
    def new(
        cls, rules: Rules | None = None, *, score: tuple[int, int] = (0, 0), crawford: bool = False
    ) -> Game:
        """A game before its opening roll, under classic rules unless told otherwise."""
        stakes = Stakes(rules or Rules.classic(), score=score, crawford=crawford)
        start = Position.start(nackgammon=stakes.rules.nackgammon)
        return cls(rules=stakes.rules, score=stakes.score, crawford=crawford, position=start)

    @classmethod
    def from_position(
        cls,
        position: Position,
        stakes: Stakes | None = None,
        *,
        turn: Side = Side.WHITE,
        dice: RollLike | None = None,
    ) -> Game:
        """A game taken up where `turn` is on roll. The stakes default to money play."""
        stakes = stakes or Stakes()
        score = stakes.score if turn == Side.WHITE else (stakes.score[1], stakes.score[0])
        owner = {Owner.MOVER: turn, Owner.OPPONENT: Side(turn).other}.get(stakes.owner)
        roll = None if dice is None else Roll.of(dice)
        game = cls.new(stakes.rules, score=score, crawford=stakes.crawford)
        return game.apply(act.SetPosition(position, turn, roll, stakes.cube, owner))

    @property
    def stakes(self) -> Stakes:
        """Rules, cube and score, seen by `turn`."""
        owner = Owner.MOVER if self.cube_owner is self.turn else Owner.OPPONENT
        return Stakes(
            self.rules,
            self.cube,
            Owner.CENTRED if self.cube_owner is None else owner,
            (self.score[self.turn], self.score[self.turn.other]),
            self.crawford,
        )

    @property
    def actor(self) -> Side | None:
        """The side that must act now: White for the opening roll, nobody once the game is over."""
        if self.phase is Phase.OVER:
            return None
        if self.resignation is not None:
            return self.resignation.side.other
        return self.turn.other if self.phase is Phase.DOUBLED else self.turn

    @property
    def is_over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def may_double(self) -> bool:
        """Whether `double()` is allowed at this very moment."""
        return self.phase is Phase.ROLL and self.stakes.may_double

    @property
    def is_blocked(self) -> bool:
        """Whether the dice are rolled and no checker can move, so that only `play()` is left."""
        return self.phase is Phase.MOVE and self.position.begin(self._dice_to_play()).is_complete

    @property
    def actions(self) -> tuple[Action, ...]:
        """Every action so far, take-backs and what they undid included."""
        found = []
        event = self._last
        while event is not None:
            found.append(event.action)
            event = event.before._last
        return tuple(reversed(found))

    @property
    def history(self) -> tuple[Event, ...]:
        """What stands of the game once take-backs are applied, oldest first."""
        found = []
        event = self._standing
        while event is not None:
            found.append(event)
            event = event.before._standing
        return tuple(reversed(found))

    @property
    def last_event(self) -> Event | None:
        """The latest action with its side and play, without the cost of `history`."""
        return self._last

    def position_for(self, side: Side) -> Position:
        """The checkers as that side sees them, whoever is on roll."""
        return self.position if side == self.turn else self.position.flipped()

    def plays(self) -> tuple[Play, ...]:
        """The legal plays; none when the roll is blocked or it is not time to move."""
        return self.position.plays(self.dice) if self.dice and self.phase is Phase.MOVE else ()

    def parse_play(self, text: str) -> Play:
        """Read a play of the dice on the board; see `Position.parse_play`."""
        return self.position.parse_play(text, self._dice_to_play())

    def apply(self, action: Action) -> Game:
        """The game after one more action. Raises a `RuleError` if it is not allowed."""
        if self.phase is Phase.OVER:
            self._refuse(Reason.GAME_OVER)
        match action:
            case act.RollDice():
                return self._roll(action)
            case act.MakePlay():
                return self._play(action)
            case act.Double():
                return self._double(action)
            case act.Take() | act.Pass() | act.Beaver():
                return self._answer_double(action)
            case act.Resign():
                return self._resign(action)
            case act.AcceptResignation() | act.DeclineResignation():
                return self._answer_resignation(action)
            case act.TakeBack():
                return self._take_back(action)
            case act.TakeBackRoll():
                return self._take_back_roll(action)
            case act.TimeOut():
                return self._time_out(action)
            case act.SetPosition():
                return self._set_position(action)
            case act.SetResult(winner, points):
                win = next((win for win in Win if win * self.cube == points), Win.SINGLE)
                return self._then(action, winner)._won(Result(winner, points, win, Ending.SET))
            case act.SetScore():
                self._refuse(Reason.NEEDS_MATCH)
        raise TypeError(f"not an action: {action!r}")

    def _current(self) -> Game:
        return self

    def _refuse(self, reason: Reason) -> NoReturn:
        raise IllegalActionError(reason, limit=self.rules.cube_limit)

    def _then(self, action: Action, side: Side, play: Play | None = None, **changes: Any) -> Game:
        event = Event(side, action, self, play)
        return replace(self, _last=event, _standing=event, **changes)

    def _won(self, result: Result) -> Game:
        return replace(self, phase=Phase.OVER, result=result, resignation=None)

    def _won_by(self, winner: Side, win: Win, ending: Ending) -> Game:
        paid = win if self.stakes.gammons_count else Win.SINGLE
        return self._won(Result(winner, paid * self.cube, paid, ending))

    def _dice_to_play(self) -> Roll:
        if self.dice is None or self.phase is not Phase.MOVE:
            self._refuse(_WAITING_FOR[self.phase])
        return self.dice

    def _roll(self, action: act.RollDice) -> Game:
        dice, turn = action.dice, self.turn
        if self.phase is Phase.OPENING:
            if dice.is_double:
                return self._then(action, turn)
            turn = Side.WHITE if dice[0] > dice[1] else Side.BLACK
        elif self.phase is not Phase.ROLL:
            self._refuse(_WAITING_FOR[self.phase])
        return self._then(action, turn, turn=turn, phase=Phase.MOVE, dice=dice)

    def _play(self, action: act.MakePlay) -> Game:
        play = self.position.play_moves(action.moves, self._dice_to_play())
        if play.result.is_over:
            return self._then(action, self.turn, play, position=play.result)._borne_off()
        position, turn = play.result.flipped(), self.turn.other
        return self._then(
            action, self.turn, play, position=position, turn=turn, phase=Phase.ROLL, dice=None
        )

    def _borne_off(self) -> Game:
        winner = self.turn if self.position.mover[OFF] == CHECKERS else self.turn.other
        loser = self.position_for(winner).opponent
        win = Win.SINGLE if loser[OFF] else Win.BACKGAMMON if any(loser[19:]) else Win.GAMMON
        return self._won_by(winner, win, Ending.BORNE_OFF)

    def _double(self, action: act.Double) -> Game:
        if self.phase is not Phase.ROLL:
            self._refuse(_NO_DOUBLING[self.phase])
        if reason := self.stakes.double_refusal:
            self._refuse(reason)
        return self._then(action, self.turn, phase=Phase.DOUBLED)

    def _answer_double(self, action: act.Take | act.Pass | act.Beaver) -> Game:
        if self.phase is not Phase.DOUBLED:
            self._refuse(Reason.ANSWER_RESIGNATION if self.resignation else Reason.NO_DOUBLE)
        taker = self.turn.other
        if isinstance(action, act.Pass):
            return self._then(action, taker)._won_by(self.turn, Win.SINGLE, Ending.PASSED)
        if isinstance(action, act.Beaver) and not self.rules.beavers:
            self._refuse(Reason.NO_BEAVERS)
        cube = self.cube * (4 if isinstance(action, act.Beaver) else 2)
        return self._then(action, taker, phase=Phase.ROLL, cube=cube, cube_owner=taker)

    def _resign(self, action: act.Resign) -> Game:
        if self.resignation is not None:
            self._refuse(Reason.ANSWER_RESIGNATION)
        if action.value is not Win.SINGLE and not self.stakes.gammons_count:
            self._refuse(Reason.SINGLE_ONLY)
        return self._then(action, action.side, phase=Phase.RESIGNING, resignation=action)

    def _answer_resignation(self, action: act.AcceptResignation | act.DeclineResignation) -> Game:
        if self.resignation is None or self._standing is None:
            self._refuse(Reason.NO_RESIGNATION)
        side = self.resignation.side.other
        if isinstance(action, act.AcceptResignation):
            return self._then(action, side)._won_by(side, self.resignation.value, Ending.RESIGNED)
        return self._then(action, side, phase=self._standing.before.phase, resignation=None)

    def _take_back(self, action: act.TakeBack) -> Game:
        event = self._standing
        while event is not None and not isinstance(event.action, act.SetPosition | act.SetDouble):
            moved = event.play is not None and event.play.moves
            cubed = isinstance(event.action, act.Double | act.Take | act.Beaver)
            if event.side is action.side and (moved or cubed):
                return replace(event.before, _last=Event(action.side, action, self))
            event = event.before._standing
        raise IllegalActionError(Reason.NOTHING_TO_TAKE_BACK)

    def _take_back_roll(self, action: act.TakeBackRoll) -> Game:
        event = self._standing
        while event is not None and not isinstance(event.action, act.SetPosition):
            if isinstance(event.action, act.RollDice):
                return replace(event.before, _last=Event(event.side, action, self))
            event = event.before._standing
        raise IllegalActionError(Reason.NOTHING_TO_TAKE_BACK)

    def _time_out(self, action: act.TimeOut) -> Game:
        game, winner = self._then(action, action.side), action.side.other
        if not self.rules.length:
            return game._won_by(winner, action.value, Ending.TIMED_OUT)
        needed = self.rules.length - self.score[winner]
        return game._won(Result(winner, needed, Win.SINGLE, Ending.TIMED_OUT))

    def _set_position(self, action: act.SetPosition) -> Game:
        game = self._then(
            action,
            action.turn,
            position=action.position,
            turn=action.turn,
            phase=Phase.ROLL if action.dice is None else Phase.MOVE,
            dice=action.dice,
            cube=action.cube or self.cube,
            cube_owner=action.cube_owner if action.cube else self.cube_owner,
            resignation=None,
        )
        _ = game.stakes  # refuses a cube that the rules or the score forbid
        return game._borne_off() if action.position.is_over else game

    def _identity(self) -> tuple[Any, ...]:
        return self.rules, self.score, self.crawford, self.actions

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[Any, ...]:
        return _replay, self._identity()

    def __repr__(self) -> str:
        if self.result is not None:
            state = f"{self.result.winner} wins {self.result.points}"
        else:
            waits = {
                Phase.OPENING: "before the opening roll",
                Phase.ROLL: f"{self.actor} to roll",
                Phase.MOVE: f"{self.actor} to play {self.dice}",
                Phase.DOUBLED: f"{self.actor} to take or pass",
                Phase.RESIGNING: f"{self.actor} to answer a resignation",
            }
            state = waits[self.phase]
        cube = f", {self.cube_owner} owns the {self.cube}-cube" if self.cube_owner else ""
        return f"<Game {self.rules.kind}, {state}{cube}>"


def _replay(
    rules: Rules, score: tuple[int, int], crawford: bool, actions: tuple[Action, ...]
) -> Game:
    return Game.new(rules, score=score, crawford=crawford).apply_all(actions)
