"""Positions, and the plays that lead from one to the next."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from videau.rules.dice import Roll, RollLike
from videau.rules.display import Drawable
from videau.rules.errors import N_, IllegalPlayError, InvalidValueError, Reason, excerpt
from videau.rules.moves import BAR, CHECKERS, HOME, OFF, Board, Move, without
from videau.rules.notation import Hop, Written, read_notation, write_hops, write_notation
from videau.rules.referee import Route, judge_die, judge_move, judge_play

_START = {24: 2, 13: 5, 8: 3, 6: 5}
_NACKGAMMON = {24: 2, 23: 2, 13: 4, 8: 3, 6: 4}
_NO_SUCH_POINT = N_("There is no point {point}: points go from 1 to 24, the bar is 25, off is 0.")


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Position(Drawable):
    """The thirty checkers, seen by the side on roll.

    `mover` and `opponent` hold 26 counts, each from its own side: index 0 is off, 1 to 24 are
    the points and 25 is the bar. The mover's point n is the opponent's 25 - n (R2).
    """

    mover: tuple[int, ...]
    opponent: tuple[int, ...]

    def __init__(self, mover: Iterable[int], opponent: Iterable[int]) -> None:
        ours, theirs = _checked_side(mover), _checked_side(opponent)
        for point in range(1, BAR):
            if ours[point] and theirs[25 - point]:
                raise InvalidValueError(
                    N_("Both sides have checkers on point {point}."), point=point
                )
        if ours[OFF] == theirs[OFF] == CHECKERS:
            raise InvalidValueError(N_("The board is empty."))
        object.__setattr__(self, "mover", ours)
        object.__setattr__(self, "opponent", theirs)

    @classmethod
    def start(cls, *, nackgammon: bool = False) -> Position:
        """The position in which a game opens (R3). Nackgammon's has four back checkers a side."""
        return _NACKGAMMON_POSITION if nackgammon else _STARTING_POSITION

    @classmethod
    def from_points(cls, mover: Mapping[int, int], opponent: Mapping[int, int]) -> Position:
        """Build from `{point: checkers}`, each from its own side. The rest are borne off."""
        return cls(_spread(mover), _spread(opponent))

    @classmethod
    def from_board(cls, text: str) -> Position:
        """Read the 26 characters of an XGID, where capitals move from 24 to 1."""
        if len(text) != 26 or not set(text) <= set("-ABCDEFGHIJKLMNOabcdefghijklmno"):
            raise InvalidValueError(
                N_("“{text}” is not a board: it takes 26 characters among -, A to O and a to o."),
                text=excerpt(text),
            )
        if text[0].isupper() or text[BAR].islower():
            raise InvalidValueError(N_("A checker is on the other side's bar."))
        return cls.from_points(
            {point: ord(char) - 64 for point, char in enumerate(text) if char.isupper()},
            {25 - point: ord(char) - 96 for point, char in enumerate(text) if char.islower()},
        )

    @property
    def board(self) -> str:
        """The 26 characters of an XGID, with the side on roll in capitals."""
        chars = ["-"] * 26
        for point in range(1, BAR + 1):
            if self.mover[point]:
                chars[point] = chr(64 + self.mover[point])
            if self.opponent[point]:
                chars[25 - point] = chr(96 + self.opponent[point])
        return "".join(chars)

    def flipped(self) -> Position:
        """The same checkers, seen by the other side."""
        return _trusted(Board(self.opponent, self.mover))

    @property
    def pip_counts(self) -> tuple[int, int]:
        """The pips that the mover, then the opponent, needs to bear everything off."""
        return _pips(self.mover), _pips(self.opponent)

    @property
    def is_over(self) -> bool:
        """Whether a side has borne off all its checkers (R1)."""
        return CHECKERS in (self.mover[OFF], self.opponent[OFF])

    @property
    def is_race(self) -> bool:
        """Whether the sides have passed each other, so that nothing can be hit any more."""
        return _rearmost(self.mover) + _rearmost(self.opponent) <= 25 or self.is_over

    @property
    def all_home(self) -> bool:
        """Whether the mover may bear off (R10)."""
        return _rearmost(self.mover) <= HOME

    def plays(self, roll: RollLike) -> tuple[Play, ...]:
        """One play for each position that the roll can reach; none when it is blocked."""
        return self.begin(roll).completions()

    def parse_play(self, text: str, roll: RollLike) -> Play:
        """Read a play as people type it. For a blocked roll, the empty text is the play.

        Raises `NotationError`, `AmbiguousPlayError`, or `IllegalPlayError` with the broken rule.
        """
        return judge_written(self, read_notation(text), Roll.of(roll))

    def play_moves(self, moves: Iterable[Sequence[int]], roll: RollLike) -> Play:
        """As `parse_play`, from `(start, end)` pairs in any order."""
        return judge_written(self, Written(checked_hops(moves)), Roll.of(roll))

    def play_to(self, result: Position, roll: RollLike) -> Play:
        """The legal play that reaches `result`, which is still seen by the side that moves."""
        dice = tuple(sorted(Roll.of(roll).steps, reverse=True))
        moves = _bare(self).route_to(_bare(result), dice)
        if moves is None:
            raise IllegalPlayError(Reason.NO_SUCH_PLAY).quoting(f"to {result.board}", Roll.of(roll))
        return Play(moves, result)

    def begin(self, roll: RollLike) -> PartialPlay:
        """Start a play that is made one move at a time."""
        return PartialPlay(self, Roll.of(roll), (), self)

    def __repr__(self) -> str:
        if self == _STARTING_POSITION:
            return "Position.start()"
        return f"Position.from_board({self.board!r})"


@dataclass(frozen=True, slots=True, repr=False)
class Play:
    """A whole turn: one move for each die played, in a legal order.

    `result` is still seen by the side that moved. Plays that reach the same position are equal.
    """

    moves: tuple[Move, ...] = field(compare=False)
    result: Position

    def __str__(self) -> str:
        return write_notation(self.moves)

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"<Play {str(self) or '(no move)'}>"


@dataclass(frozen=True, slots=True)
class PartialPlay:
    """A turn under way, from `Position.begin`: `moves` have led from `origin` to `position`."""

    origin: Position
    roll: Roll
    moves: tuple[Move, ...]
    position: Position

    @property
    def dice_left(self) -> tuple[int, ...]:
        """The dice not used yet, playable or not, in the order of the roll."""
        dice = self.roll.steps
        for move in self.moves:
            dice = without(dice, move.die)
        return dice

    def steps(self) -> tuple[Move, ...]:
        """Every move that may come next. None of them strands a die."""
        return tuple(_bare(self.position).steps(self.dice_left))

    @property
    def is_complete(self) -> bool:
        return _bare(self.position).is_done(self.dice_left)

    def step(self, start: int, die: int) -> PartialPlay:
        """Move the checker on `start` by one die, or raise `IllegalPlayError`."""
        start, die = operator.index(start), operator.index(die)
        if not OFF < start <= BAR:
            raise InvalidValueError(_NO_SUCH_POINT, point=start)
        return self._after(judge_die(_bare(self.position), self.dice_left, start, die))

    def move(self, start: int, end: int) -> PartialPlay:
        """Carry a checker to `end` with as few dice as it takes, or raise `IllegalPlayError`.

        Between two routes, the one that hits nothing on the way wins, then the first die's.
        """
        (hop,) = checked_hops([(start, end)])
        return self._after(judge_move(_bare(self.position), self.dice_left, hop))

    def _after(self, route: Route) -> PartialPlay:
        return PartialPlay(self.origin, self.roll, self.moves + route.moves, _trusted(route.board))

    def undo(self) -> PartialPlay:
        """The turn without its last move."""
        board = _bare(self.origin)
        for move in self.moves[:-1]:
            board = board.after(move)
        return PartialPlay(self.origin, self.roll, self.moves[:-1], _trusted(board))

    def completions(self) -> tuple[Play, ...]:
        """One play for each position in which this turn can still end; none when it is blocked."""
        found: dict[Board, tuple[Move, ...]] = {}
        if not self.origin.is_over:
            dice = tuple(sorted(self.dice_left, reverse=True))
            for board, moves in _bare(self.position).plays(dice):
                found.setdefault(board, self.moves + moves)
        return tuple(Play(moves, _trusted(board)) for board, moves in found.items() if moves)

    def finish(self) -> Play:
        """The finished play. Raises `IllegalPlayError` while a die can still be played."""
        if steps := self.steps():
            raise IllegalPlayError(Reason.DIE_UNPLAYED, die=steps[0].die)
        return Play(self.moves, self.position)


def has_several_plays(position: Position, roll: Roll) -> bool:
    """It stops at the second, where `plays` would list them all."""
    ends = (end for end, _moves in _bare(position).plays(roll.steps))
    first = next(ends)
    return any(end != first for end in ends)


def is_closed_out(position: Position) -> bool:
    """Whether the side on roll is on the bar against six points."""
    return position.mover[BAR] > 0 and min(position.opponent[1 : HOME + 1]) > 1


def judge_written(position: Position, written: Written, roll: Roll) -> Play:
    try:
        route = judge_play(_bare(position), roll.steps, written)
    except IllegalPlayError as error:
        error.quoting(write_hops(written.hops[:8]), roll)
        raise
    return Play(route.moves, _trusted(route.board))


def checked_hops(moves: Iterable[Sequence[int]]) -> tuple[Hop, ...]:
    hops = tuple((operator.index(move[0]), operator.index(move[1])) for move in moves)
    for hop in hops:
        for point in hop:
            if not OFF <= point <= BAR:
                raise InvalidValueError(_NO_SUCH_POINT, point=point)
    return hops


def _checked_side(counts: Iterable[int]) -> tuple[int, ...]:
    side = tuple(map(operator.index, counts))
    if len(side) != 26 or min(side) < 0:
        raise InvalidValueError(N_("A side takes 26 counts of checkers, none of them negative."))
    if sum(side) != CHECKERS:
        raise InvalidValueError(N_("A side has {count} checkers instead of 15."), count=sum(side))
    return side


def _spread(points: Mapping[int, int]) -> list[int]:
    side = [0] * 26
    for point, count in points.items():
        if not OFF <= point <= BAR:
            raise InvalidValueError(_NO_SUCH_POINT, point=point)
        side[point] = count
    side[OFF] += max(CHECKERS - sum(side), 0)
    return side


def _pips(side: tuple[int, ...]) -> int:
    return sum(map(operator.mul, side, range(26)))


def _rearmost(side: tuple[int, ...]) -> int:
    return max(point for point, count in enumerate(side) if count)


def _bare(position: Position) -> Board:
    return Board(position.mover, position.opponent)


def _trusted(board: Board) -> Position:
    """A position that legal moves made from a checked one needs no second check."""
    position = object.__new__(Position)
    object.__setattr__(position, "mover", board.mover)
    object.__setattr__(position, "opponent", board.opponent)
    return position


_STARTING_POSITION = Position.from_points(_START, _START)
_NACKGAMMON_POSITION = Position.from_points(_NACKGAMMON, _NACKGAMMON)
