"""What to make of a play that is illegal, cut short or partly unreadable."""

from collections.abc import Sequence

from videau.formats.transcript import CubeEntry, Entry, TurnEntry
from videau.rules import BAR, OFF, PartialPlay, Position, Roll, Side, VideauError
from videau.rules.notation import Written
from videau.rules.position import judge_written


def forced(position: Position, written: Written) -> tuple[Position, bool]:
    """Move the checkers as written, whatever the dice, and say whether every hop could be made."""
    made = 0
    mover, opponent = list(position.mover), list(position.opponent)
    for start, end in sorted(written.hops, reverse=True):
        on_board = OFF < end < BAR
        if mover[start] and not (on_board and opponent[25 - end] > 1):
            made += 1
            mover[start] -= 1
            mover[end] += 1
            if on_board and opponent[25 - end]:
                opponent[25 - end] = 0
                opponent[BAR] += 1
    return Position(mover, opponent), made == len(written.hops)


def is_begun(position: Position, dice: Roll, reached: Position) -> bool:
    """Whether `reached` lies on the way to a legal play."""
    plays: list[PartialPlay] = [position.begin(dice)]
    while plays:
        if any(play.position == reached for play in plays):
            return True
        further = (play.step(move.start, move.die) for play in plays for move in play.steps())
        plays = list({(play.position, play.dice_left): play for play in further}.values())
    return False


def likeliest(position: Position, dice: Roll, read: Written, later: Sequence[Entry]) -> Position:
    """Where a lost play led: to the board on which the turns after it stay legal for longest.

    `read` is what is left of the play, and decides between boards that do equally well.
    """
    partly = forced(position, read)[0]

    def merit(result: Position) -> tuple[int, int]:
        gap = sum(abs(a - b) for a, b in zip(result.mover, partly.mover, strict=True))
        return _legal_turns(result.flipped(), later), -gap

    return max((play.result for play in position.plays(dice)), key=merit, default=position)


def _legal_turns(position: Position, entries: Sequence[Entry]) -> int:
    count = 0
    last: Side | None = None
    for turn in entries:
        if isinstance(turn, CubeEntry):
            continue
        if not (isinstance(turn, TurnEntry) and turn.dice and isinstance(turn.play, Written)):
            break
        if turn.side is last:
            position = position.flipped()
        try:
            position = judge_written(position, turn.play, turn.dice).result.flipped()
        except VideauError:
            break
        count, last = count + 1, turn.side
    return count
