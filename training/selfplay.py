"""Self-play that labels positions with exact one-roll targets.

A position's target is the mean, over the 21 rolls, of the net's chances after its best reply.
Positions come in pairs. Most pairs are the best play of a roll and a close rival, because what
decides a move is the difference between such siblings.

One roll is too short a view of slow positions, such as prime against prime. So a target also takes
in a fading share of the net's errors later in its game. That is TD(λ) with the luck removed.
A rival gets the same correction as its sibling, which leaves their difference exact.
"""

import threading
from dataclasses import dataclass

import numba
import numpy as np

from training.cube import CUBE_TARGET, all_terms, set_cube_target
from training.starts import set_up
from videau.engine.kernel.cube import flip, static_value
from videau.engine.kernel.evaluate import evaluate, is_bearoff
from videau.engine.kernel.families import family_of, is_containment, is_race
from videau.engine.kernel.layout import (
    BOARD,
    CENTRED,
    CHANCES,
    MAX_PLAYS,
    ODDS,
    ORDINARY,
    ROLLS,
    VALUE,
    WORKSPACE,
    Array,
    Record,
    allocate,
)
from videau.engine.kernel.moves import generate, roll_number
from videau.engine.kernel.search import find_replies, mean_outcome
from videau.engine.kernel.vector import load, shuffle, store
from videau.engine.search.terms import terms_for
from videau.rules import Stakes

RIVAL_TEMPERATURE = 0.035  # a rival that loses this much more is e times less likely
# A rival this far behind is kept half the time. Far ones have large errors, yet decide no play.
FAR_BEHIND = 0.1
EXPLORATION = 0.06  # how often a game goes on from the rival
SLOPPY_GAMES, SLOPPY_NOISE = 0.15, 0.1  # games in which one side misjudges every play
RACE_SHARE = 0.4  # races are easy, so fewer of them are labelled
LISTED_SHARE = 0.25  # decisions whose plays are kept for the pruner
LONGEST_GAME = 400
PATIENCE = 20  # turns outside the family that is learned, after which a game is given up
SLOWER = 4  # a containment game needs a view this many times as long, unbroken by exploration


@dataclass
class Lessons:
    """`pairs[n]` has `targets[n]` and `cube_targets[n]`.

    The pruner's plays for one roll share a number in `lists`.
    """

    pairs: Array
    targets: Array
    rivals: Array
    plays: Array
    chances: Array
    lists: Array
    cube_targets: Array
    games: int


@numba.njit
def _choose(equities: Array, temperature: float, barred: int) -> int:
    """A play drawn with odds of exp(equity / temperature), by Gumbel's trick."""
    choice, highest = -1, -np.inf
    for play in range(len(equities)):
        drawn = equities[play] - temperature * np.log(-np.log(np.random.random() + 1e-300))
        if play != barred and drawn > highest:
            choice, highest = play, drawn
    return choice


@numba.njit
def _look_further(
    targets: Array, rivals: Array, trail: Array, guesses: Array, fades: Array
) -> None:
    """Each row of `trail` is a pair and a member; the row before gets `fades` of its error."""
    later = np.zeros(CHANCES, np.float32)
    for step in range(len(trail) - 1, -1, -1):
        pair, member = trail[step]
        targets[pair, member] += later
        if rivals[pair]:
            targets[pair, 1] += later
        win, gammon, backgammon, gammoned, backgammoned = targets[pair, member] - guesses[step]
        later[:] = -win, gammoned, backgammoned, gammon, backgammon
        later *= fades[step]


@numba.njit(nogil=True)
def _play(
    model: Record,
    work: Record,
    terms: Record,
    family: int,
    keep: int,
    window: float,
    fade: float,
    seed: int,
    pairs: Array,
    targets: Array,
    rivals: Array,
    plays: Array,
    chances: Array,
    lists: Array,
    cube_terms: Array,
    cube_targets: Array,
) -> tuple[int, int]:
    np.random.seed(seed)
    board = np.zeros(BOARD, np.int8)
    values = np.empty((MAX_PLAYS, VALUE), np.float32)
    trail = np.empty((2 * len(pairs), 2), np.int64)
    fades = np.empty(2 * len(pairs), np.float32)
    guesses = np.empty((2 * len(pairs), CHANCES), np.float32)
    filled = listed = games = turn = steps = outside = 0
    on_trail = False  # whether `board` is the last position of the trail
    sloppy = lone = -1
    while filled < len(pairs):
        if turn == 0:
            set_up(board, family)
            games, outside = games + 1, 0
            sloppy = np.random.randint(2) if np.random.random() < SLOPPY_GAMES else -1
        roll = roll_number(np.random.randint(1, 7), np.random.randint(1, 7))
        count = generate(load(board, 0, BOARD), roll, work.boards, 0)
        evaluate(model, work, count)
        for play in range(count):
            store(values, play, flip(static_value(model, terms, load(work.odds, play, ODDS))))
        equities = values[:count, CENTRED]
        best = np.argmax(equities)
        rival = _choose(equities, RIVAL_TEMPERATURE, best)

        if (
            count > 1
            and family_of(load(board, 0, BOARD)) == family
            and np.random.random() < LISTED_SHARE
        ):
            for play in range(count):
                close = equities[play] > equities[best] - 0.05
                if (close or np.random.random() < 24 / count) and listed < len(plays):
                    store(plays, listed, load(work.boards, play, BOARD))
                    for output in range(CHANCES):
                        chances[listed, output] = values[play, output]
                    lists[listed] = games * LONGEST_GAME + turn
                    listed += 1

        first = load(work.boards, best, BOARD)
        chosen, slower = best, SLOWER if is_containment(first) else 1
        if turn % 2 == sloppy:
            chosen = _choose(equities, SLOPPY_NOISE, -1)
        elif rival >= 0 and np.random.random() < EXPLORATION / slower:
            chosen = rival
        store(board, 0, load(work.boards, chosen, BOARD))
        outside = 0 if family_of(first) == family else outside + 1
        over = is_bearoff(load(board, 0, BOARD)) or (outside and is_race(first))
        turn = 0 if over or outside > PATIENCE else (turn + 1) % LONGEST_GAME

        if outside or is_bearoff(first) or (is_race(first) and np.random.random() > RACE_SHARE):
            on_trail = False
            continue
        trail[steps] = filled, 0
        fades[steps] = on_trail * fade ** (1 / slower)
        store(guesses, steps, shuffle(flip(load(values, best, VALUE)), (0, 1, 2, 3, 4)))
        on_trail = chosen == best and turn > 0
        behind = (equities[best] - equities[rival]) / FAR_BEHIND
        if np.random.random() * (1 + behind**2) > 1:
            rival = -1
        if rival >= 0 and not is_bearoff(load(work.boards, rival, BOARD)):
            store(pairs, (filled, 0), first)
            store(pairs, (filled, 1), load(work.boards, rival, BOARD))
            rivals[filled] = True
            filled += 1
        elif lone < 0:  # it waits for another position without a rival; till then it stands twice
            store(pairs, (filled, 0), first)
            store(pairs, (filled, 1), first)
            lone = filled
            filled += 1
        else:
            store(pairs, (lone, 1), first)
            trail[steps] = lone, 1
            lone = -1
        steps += 1

    for pair in range(len(pairs)):
        which = np.random.randint(len(cube_terms))
        for member in range(2):
            position = load(pairs, (pair, member), BOARD)
            find_replies(model, work, terms, terms, CENTRED, position, 0, ROLLS, keep, window)
            value = mean_outcome(work)
            for output in range(CHANCES):
                targets[pair, member, output] = value[output]
            ahead = targets[pair, member]
            set_cube_target(model, work, cube_terms, which, ahead, cube_targets[pair, member])
    _look_further(targets, rivals, trail[:steps], guesses, fades)
    return games, listed


class SelfPlay:
    """Cubeless money games between a model and itself. Threads may share it.

    Only positions of one family are labelled.
    """

    def __init__(
        self, model: Record, keep: int, window: float, fade: float = 0, family: int = ORDINARY
    ) -> None:
        self._model, self._method = model, (family, keep, float(window), float(fade))
        self._own = threading.local()
        self._terms = terms_for(Stakes(), cubeless=True)[0]

    def lessons(self, count: int, seed: int) -> Lessons:
        pairs = np.zeros((count, 2, BOARD), np.int8)
        targets = np.zeros((count, 2, CHANCES), np.float32)
        cube_targets = np.zeros((count, 2, CUBE_TARGET), np.float32)
        rivals = np.zeros(count, bool)
        plays = np.zeros((8 * count, BOARD), np.int8)
        chances = np.zeros((8 * count, CHANCES), np.float32)
        lists = np.zeros(8 * count, np.int64)
        if not hasattr(self._own, "work"):
            self._own.work = allocate(WORKSPACE)
        state = self._model, self._own.work, self._terms, *self._method, seed
        filled = pairs, targets, rivals, plays, chances, lists
        games, listed = _play(*state, *filled, all_terms(), cube_targets)
        for_pruner = plays[:listed], chances[:listed], lists[:listed]
        return Lessons(pairs, targets, rivals, *for_pruner, cube_targets, games)
