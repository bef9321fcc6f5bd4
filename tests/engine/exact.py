"""An exact solver for bear-offs in which both sides have a checker off, by the rules alone.

Values are chances to win the match, or else points, for the side on roll. Only the match equity
table is shared with the engine.
"""

from dataclasses import replace
from functools import cache, cached_property
from itertools import combinations_with_replacement

from support import sparse

from videau.engine.search.match_equities import shipped_equities
from videau.rules import Owner

ROLLS = [
    ((a, b), (1 if a == b else 2) / 36) for a, b in combinations_with_replacement(range(1, 7), 2)
]


def home(slots):
    return tuple(slots[1:7])


@cache
def reached(mine):
    """For each roll, its chance and the home boards that it can leave."""
    position = sparse(dict(enumerate(mine, 1)))
    return [
        (share, [home(play.result.mover) for play in position.plays(roll)]) for roll, share in ROLLS
    ]


class Solver:
    """One game, at one state of the cube, for one side. Values run from -x to +x."""

    def __init__(self, stakes):
        self.stakes, self.known, self.settled = stakes, {}, {}
        self.won = self._worth(stakes.cube, 0)
        self.lost = self._worth(0, stakes.cube)
        self.may_double = stakes.may_double and not stakes.cube_is_dead

    @cached_property
    def other(self):
        return solver(self.stakes.flipped())

    @cached_property
    def doubled(self):
        return solver(replace(self.stakes, cube=2 * self.stakes.cube, owner=Owner.OPPONENT))

    def _worth(self, won, lost):
        if self.stakes.away is None:
            return won - lost
        return 2 * shipped_equities().after_game(*self.stakes.away, won, lost) - 1

    def equity(self, value):
        return (2 * value - self.won - self.lost) / (self.won - self.lost)

    def no_double(self, mine, theirs):
        if (mine, theirs) not in self.known:
            self.known[mine, theirs] = sum(
                share * max(-self.other.best(theirs, after) for after in afters)
                for share, afters in reached(mine)
            )
        return self.known[mine, theirs]

    def take(self, mine, theirs):
        return self.doubled.no_double(mine, theirs)

    def best(self, mine, theirs):
        if not any(theirs):
            return self.lost
        if (mine, theirs) not in self.settled:
            doubled = min(self.take(mine, theirs), self.won) if self.may_double else self.lost
            self.settled[mine, theirs] = max(self.no_double(mine, theirs), doubled)
        return self.settled[mine, theirs]


solver = cache(Solver)
