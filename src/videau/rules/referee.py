"""Turns what a player asks for into moves, or says which rule stands in the way."""

from collections.abc import Iterator
from typing import NamedTuple

from videau.rules.errors import N_, AmbiguousPlayError, IllegalPlayError, Reason
from videau.rules.moves import BAR, HOME, OFF, Board, Dice, Moves, without
from videau.rules.notation import Hop, Written, write_notation

# Among refusals met equally far into a play, these say least about what went wrong.
_VAGUE = (Reason.NO_CHECKER, Reason.BAR_EMPTY, Reason.WRONG_DISTANCE)


class Route(NamedTuple):
    moves: Moves
    board: Board
    dice_left: Dice


class _Search:
    """Tries the hops in every order, and keeps the refusal met furthest into the play."""

    def __init__(self) -> None:
        self._rank = (-1, False)
        self._reason = Reason.NO_SUCH_PLAY
        self._values: dict[str, int] = {}

    def refuse(self, progress: int, reason: Reason, **values: int) -> None:
        rank = (progress, reason not in _VAGUE)
        if rank > self._rank:
            self._rank, self._reason, self._values = rank, reason, values

    def error(self) -> IllegalPlayError:
        return IllegalPlayError(self._reason, **self._values)

    def routes(self, route: Route, hops: tuple[Hop, ...]) -> Iterator[Route]:
        """Every sequence of legal steps that covers the hops exactly."""
        if not hops:
            yield route
            return
        made, board, dice = route
        for hop in dict.fromkeys(hops):
            start, end = hop
            index = hops.index(hop)
            others = hops[:index] + hops[index + 1 :]
            for die in self._first_dice(route, hop):
                if reason := board.obstacle(start, die):
                    if reason is Reason.POINT_CLOSED:
                        reason = Reason.POINT_CLOSED if start - die == end else Reason.PATH_CLOSED
                    self.refuse(2 * len(made), reason, point=max(start - die, OFF), die=die)
                    continue
                move = board.move(start, die)
                left = without(dice, die)
                if reason := board.waste(move, dice):
                    # A second hop says what the other die was meant for: let it fail by itself.
                    if move.end == end and not others:
                        self.refuse(2 * len(made) + 1, reason, die=left[0])
                        continue
                    self.refuse(2 * len(made), reason, die=left[0])
                rest = others if move.end == end else ((move.end, end), *others)
                yield from self.routes(Route((*made, move), board.after(move), left), rest)

    def _first_dice(self, route: Route, hop: Hop) -> list[int]:
        """The dice with which a hop could begin, judging by its two ends."""
        made, board, dice = route
        start, end = hop
        if end >= start:
            reason = Reason.WRONG_DIRECTION
        elif not board.mover[start]:
            reason = Reason.BAR_EMPTY if start == BAR else Reason.NO_CHECKER
        elif not dice:
            reason = Reason.NO_DIE_LEFT
        elif board.mover[BAR] and start != BAR:
            reason = Reason.ENTER_FIRST
        elif fitting := [die for die in dict.fromkeys(dice) if _fits(hop, die, dice)]:
            if not board.is_closed(end):
                return fitting
            self.refuse(2 * len(made), Reason.POINT_CLOSED, point=end)
            return []
        elif end == OFF and any(board.mover[HOME + 1 :]):
            reason = Reason.COME_HOME_AGAIN if board.mover[OFF] else Reason.NOT_ALL_HOME
        else:
            reason = Reason.WRONG_DISTANCE
        self.refuse(2 * len(made), reason, point=start)
        return []


def _fits(hop: Hop, die: int, dice: Dice) -> bool:
    start, end = hop
    if end == OFF:
        return sum(dice) >= start
    rest = without(dice, die)
    return any(start - end == die + sum(rest[:count]) for count in range(len(rest) + 1))


def judge_move(board: Board, dice: Dice, hop: Hop) -> Route:
    """One checker's trip in the middle of a turn: fewest dice, then fewest hits on the way."""
    search = _Search()
    routes = list(search.routes(Route((), board, dice), (hop,)))
    if not routes:
        raise search.error()
    return min(routes, key=lambda route: (len(route.moves), _hits(route.moves[:-1])))


def judge_die(board: Board, dice: Dice, start: int, die: int) -> Route:
    """One checker moved by a chosen die in the middle of a turn."""
    if not board.mover[start]:
        raise IllegalPlayError(Reason.BAR_EMPTY if start == BAR else Reason.NO_CHECKER, point=start)
    if die not in dice:
        raise IllegalPlayError(Reason.WRONG_DISTANCE if dice else Reason.NO_DIE_LEFT)
    move, left = board.move(start, die), without(dice, die)
    if reason := board.obstacle(start, die):
        raise IllegalPlayError(reason, point=move.end, die=die)
    if reason := board.waste(move, dice):
        raise IllegalPlayError(reason, die=left[0])
    return Route((move,), board.after(move), left)


def judge_play(board: Board, dice: Dice, written: Written) -> Route:
    """A whole turn. A hit in passing is made only when it is written or cannot be avoided."""
    if len(written.hops) > len(dice):
        raise IllegalPlayError(Reason.NO_DIE_LEFT)
    search = _Search()
    found: dict[Board, Route] = {}
    for route in search.routes(Route((), board, dice), written.hops):
        unplayed = next(route.board.steps(route.dice_left), None)
        if unplayed is not None:
            search.refuse(2 * len(dice) + 1, Reason.DIE_UNPLAYED, die=unplayed.die)
        elif len(written.hops) == len(dice):
            return route  # One die a hop: every order ends on the same board.
        else:
            found.setdefault(route.board, route)
    if not found:
        raise search.error()

    # Some write 24/13* for a hit on the way, so a star on an empty point asks for one.
    ends = {end for _, end in written.hops}
    wanted = sum(board.opponent[25 - point] != 1 for point in written.stars)

    def misfit(route: Route) -> int:
        return abs(_hits(tuple(move for move in route.moves if move.end not in ends)) - wanted)

    best, *others = sorted(found.values(), key=misfit)
    if others and misfit(others[0]) == misfit(best):
        raise AmbiguousPlayError(
            N_("That could be {first} or {second}: say where the checker touches down."),
            first=write_notation(best.moves),
            second=write_notation(others[0].moves),
        )
    return best


def _hits(moves: Moves) -> int:
    return sum(move.hit for move in moves)
