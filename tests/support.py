"""Positions and matches for tests."""

import random

from hypothesis import strategies as st

from videau.rules import (
    AcceptResignation,
    Beaver,
    Double,
    MakePlay,
    Match,
    Pass,
    Phase,
    Position,
    Resign,
    Roll,
    RollDice,
    Take,
    Win,
)


def sparse(mover, opponent=None):
    """Only the checkers that matter, each side on its own points; the rest are off."""
    return Position.from_points(mover, opponent or {1: 1})


def rolls():
    return st.builds(Roll, st.integers(1, 6), st.integers(1, 6))


@st.composite
def positions(draw):
    """Unfinished positions, from crowded home boards to checkers strewn everywhere."""
    sides = [[0] * 26, [0] * 26]
    for side, other in (sides, sides[::-1]):
        rearmost = draw(st.sampled_from([6, 9, 25, 25]))
        free = [point for point in range(1, rearmost + 1) if point == 25 or not other[25 - point]]
        stacks = st.tuples(st.sampled_from(free or [25]), st.integers(1, 3))
        for point, count in draw(st.lists(stacks, min_size=1, max_size=10)):
            side[point] += min(count, 15 - sum(side))
        side[0] = 15 - sum(side)
    return Position(*sides)


def random_action(game, chance):
    """A legal action, with more cube play and resignations than people would make."""
    if game.phase is Phase.MOVE:
        if chance.random() < 0.003:
            return Resign(game.turn)
        return MakePlay(chance.choice(game.plays() or [()]))
    if game.phase is Phase.DOUBLED:
        return chance.choice([Take(), Take(), Pass(), Beaver() if game.rules.beavers else Take()])
    if game.phase is Phase.RESIGNING:
        return AcceptResignation()
    if game.may_double and not game.stakes.cube_is_dead and chance.random() < 0.03:
        return Double()
    if game.phase is Phase.ROLL and chance.random() < 0.003:
        return Resign(game.turn, chance.choice(list(Win)) if game.stakes.gammons_count else 1)
    return RollDice(Roll.random(chance))


def random_match(rules, seed, games=3):
    """A whole match, or that many games of a session."""
    chance, match = random.Random(seed), Match.new(rules)
    while match.next_game and (rules.length or games):
        match = match.apply(random_action(match.next_game, chance))
        games -= match.game.is_over
    return match
