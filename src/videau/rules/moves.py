"""Single moves and the ways to chain them: R5 to R11 on bare tuples of checkers."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from videau.rules.errors import Reason

OFF = 0
BAR = 25
HOME = 6
CHECKERS = 15

Checkers: TypeAlias = tuple[int, ...]
Dice: TypeAlias = tuple[int, ...]


class Move(NamedTuple):
    """One checker moved by one die. Points are the mover's: 25 is the bar and 0 is off."""

    start: int
    end: int
    die: int
    hit: bool = False

    def __str__(self) -> str:
        return f"{point_name(self.start)}/{point_name(self.end)}{'*' * self.hit}"


def point_name(point: int) -> str:
    return "bar" if point == BAR else "off" if point == OFF else str(point)


# By die, start and hit. Looking a move up is several times quicker than making one.
_MOVES = [
    [[Move(start, max(start - die, OFF), die, hit) for hit in (False, True)] for start in range(26)]
    for die in range(7)
]


class Board(NamedTuple):
    """A position under way, unchecked and cheap to build."""

    mover: Checkers
    opponent: Checkers

    def is_closed(self, point: int) -> bool:
        return point != OFF and self.opponent[25 - point] >= 2

    def obstacle(self, start: int, die: int) -> Reason | None:
        """What stops the checker on `start` from moving by `die`, R8 aside."""
        mover = self.mover
        if mover[BAR] and start != BAR:
            return Reason.ENTER_FIRST
        if start > die:
            return Reason.POINT_CLOSED if self.opponent[25 - start + die] >= 2 else None
        if any(mover[HOME + 1 :]):
            return Reason.COME_HOME_AGAIN if mover[OFF] else Reason.NOT_ALL_HOME
        if start < die and any(mover[start + 1 : HOME + 1]):
            return Reason.HIGHER_CHECKER
        return None

    def move(self, start: int, die: int) -> Move:
        return _MOVES[die][start][start > die and self.opponent[25 - start + die] == 1]

    def moves(self, die: int, highest: int = BAR) -> Iterator[Move]:
        """Each move that one die allows from `highest` downwards, R8 aside."""
        mover = self.mover
        for start in range(highest, BAR - 1 if mover[BAR] else OFF, -1):
            if mover[start] and self.obstacle(start, die) is None:
                yield self.move(start, die)

    def after(self, move: Move) -> Board:
        mover = list(self.mover)
        mover[move.start] -= 1
        mover[move.end] += 1
        if not move.hit:
            return Board(tuple(mover), self.opponent)
        opponent = list(self.opponent)
        opponent[25 - move.end] = 0
        opponent[BAR] += 1
        return Board(tuple(mover), tuple(opponent))

    def playable(self, dice: Dice) -> int:
        """How many of the dice the best order plays. Bearing off the last checker uses them all."""
        if not dice or self.mover[OFF] == CHECKERS:
            return len(dice)
        best = 0
        for die in dict.fromkeys(dice):
            for move in self.moves(die):
                best = max(best, 1 + self.after(move).playable(without(dice, die)))
                # With a double, no move ever takes a die away from another checker.
                if best == len(dice) or dice[0] == dice[-1]:
                    return best
        return best

    def waste(self, move: Move, dice: Dice) -> Reason | None:
        """How a move that is legal alone breaks R8, given the dice still to play."""
        if dice[0] == dice[-1] or self.after(move).playable(without(dice, move.die)):
            return None
        if self.playable(dice) == 2:
            return Reason.STRANDS_DIE
        if move.die < max(dice) and self.playable((max(dice),)):
            return Reason.HIGHER_DIE
        return None

    def steps(self, dice: Dice, highest: int = BAR) -> Iterator[Move]:
        """Each move that may come next in a legal play."""
        for die in dict.fromkeys(dice):
            for move in self.moves(die, highest):
                if self.waste(move, dice) is None:
                    yield move

    def plays(self, dice: Dice, made: tuple[Move, ...] = ()) -> Iterator[tuple[Board, Moves]]:
        """Every way to finish the turn; several may reach the same board."""
        # The moves of a double commute, so trying the rearmost first loses no position.
        highest = made[-1].start if made and dice and made[-1].die == dice[0] else BAR
        moved = False
        for move in self.steps(dice, highest):
            moved = True
            yield from self.after(move).plays(without(dice, move.die), (*made, move))
        if not moved and self.is_done(dice):
            yield self, made

    def is_done(self, dice: Dice) -> bool:
        """Whether the turn ends here: no die is left, or none can be played."""
        return not any(True for die in set(dice) for _ in self.moves(die))

    def route_to(self, goal: Board, dice: Dice) -> Moves | None:
        """The moves of a legal play that ends on `goal`, if there is one."""
        if self == goal and self.is_done(dice):
            return ()
        # spare[p]: how many more checkers must still get past point p.
        spare = [0] * (BAR + 2)
        for point in range(BAR, OFF, -1):
            spare[point] = spare[point + 1] + self.mover[point] - goal.mover[point]
        for die in dict.fromkeys(dice):
            for move in self.moves(die):
                if min(spare[move.end + 1 : move.start + 1]) > 0 and not self.waste(move, dice):
                    rest = self.after(move).route_to(goal, without(dice, die))
                    if rest is not None:
                        return (move, *rest)
        return None


Moves: TypeAlias = tuple[Move, ...]


def without(dice: Dice, die: int) -> Dice:
    index = dice.index(die)
    return dice[:index] + dice[index + 1 :]
