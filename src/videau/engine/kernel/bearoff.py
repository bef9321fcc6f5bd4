"""Bear-off tables: building them, and reading them.

The one-sided table gives the rolls that any home position needs. The two-sided one gives exact
values, with the cube too, when each side has six checkers or fewer.
"""

from math import comb

import numpy as np

from videau.engine.kernel.jit import entry, inline, inner
from videau.engine.kernel.layout import (
    BOARD,
    HOME_POSITIONS,
    MAX_ROLLS,
    OFF,
    ROLLS,
    SHORT_POSITIONS,
    SOLVED_PIPS,
    SOLVED_POSITIONS,
    SOURCE,
    Array,
    Record,
)
from videau.engine.kernel.moves import CHANCE, generate
from videau.engine.kernel.vector import Vector, filled, load, reverse, store, total

# A position's number counts those before it. They are sorted by the checkers on points 1 to 6,
# then on 2 to 6, and so on: short positions come first, and every move leads to a lower number.
_BEFORE = np.array([[comb(n + k, k + 1) for n in range(16)] for k in range(6)], np.int32)
_HALF = MAX_ROLLS // 2


def home_boards() -> Array:
    """Every home position of the side on roll, in the order of their numbers."""
    tails = np.arange(16)[:, None]  # checkers on a point or above it
    for _ in range(5):
        choices = tails[:, -1] + 1
        below = np.arange(choices.sum()) - np.repeat(np.cumsum(choices) - choices, choices)
        tails = np.column_stack([np.repeat(tails, choices, axis=0), below])
    boards = np.zeros((HOME_POSITIONS, BOARD), np.int8)
    boards[:, :7] = -np.diff(tails, axis=1, prepend=15, append=0)
    return boards


@inline
def home_number(board: Vector) -> int:
    number = checkers = 0
    for step in range(6):
        checkers += board[6 - step]
        number += _BEFORE[step, np.uint64(checkers)]
    return number


@inline
def _later(table: Array, number: int, roll: int, source: int) -> None:
    """Add one roll's share to a row of `table`: what `source` needs, one roll later."""
    for rolls in range(1, table.shape[1]):
        table[number, rolls] += CHANCE[roll] * table[source, rolls - 1]


@inline
def _one_sided(model: Record, work: Record, homes: Array, means: Array) -> None:
    for number in range(1, HOME_POSITIONS):
        none_off, pips = homes[number, OFF] == 0, 0
        for point in range(1, 7):
            pips += point * homes[number, point]
        for roll in range(ROLLS):
            fastest = soonest = number
            for play in range(generate(load(homes, number, BOARD), roll, work.boards, 0)):
                after = home_number(reverse(load(work.boards, play, BOARD)))
                if fastest == number or means[after, 0] < means[fastest, 0]:
                    fastest = after
                if soonest == number or means[after, 1] < means[soonest, 1]:
                    soonest = after
            _later(model.finish, number, roll, fastest)
            _later(model.first_off, number, roll, soonest)
            if SHORT_POSITIONS <= number < SOLVED_POSITIONS and pips <= SOLVED_PIPS:
                model.short_plays[number, roll, 0], model.short_plays[number, roll, 1] = 1, fastest
        model.finish[number, 0] = 1
        model.first_off[number, 0] = none_off
        means[number, 0] = total(load(model.finish, number, MAX_ROLLS))
        means[number, 1] = total(load(model.first_off, number, _HALF))


@inline
def _two_sided(model: Record, work: Record, homes: Array, plays: Array, answers: Array) -> None:
    """Rows hold the roller's equity: cubeless, then centred, owned and not owned, if it rolls.

    `answers[a, b]` is the same for side a once it has moved, and b has had its chance to double.
    """
    for number in range(1, SHORT_POSITIONS):
        for roll in range(ROLLS):
            count = generate(load(homes, number, BOARD), roll, work.boards, 0)
            plays[number, roll, 0] = count
            for play in range(count):
                plays[number, roll, play + 1] = home_number(reverse(load(work.boards, play, BOARD)))
        store(answers, (number, 0), filled(np.float32(1), 4))
    for both in range(2, 2 * SHORT_POSITIONS - 1):
        for mine in range(max(1, both - SHORT_POSITIONS + 1), min(both, SHORT_POSITIONS)):
            theirs = both - mine
            mean = filled(np.float32(0), 4)
            for roll in range(ROLLS):
                best = filled(np.float32(-1), 4)
                for play in range(plays[mine, roll, 0]):
                    best = max(best, load(answers, (theirs, plays[mine, roll, play + 1]), 4))
                mean += best * CHANCE[roll]
            store(model.two_sided, mine * SHORT_POSITIONS + theirs, mean)
            doubled = min(2 * mean[3], 1)
            answers[mine, theirs, 0] = -mean[0]
            answers[mine, theirs, 1] = -max(mean[1], doubled)
            answers[mine, theirs, 2] = -mean[3]
            answers[mine, theirs, 3] = -max(mean[2], doubled)


@inline
def _keep_best_plays(model: Record, number: int, roll: int, plays: Array, answers: Array) -> None:
    """List the few plays of a roll that are the best against some position, with some cube."""
    kept = model.short_plays[number, roll]
    for step in range(SHORT_POSITIONS - 1):
        # The even race comes first: the play that is best there is the best almost everywhere.
        theirs = 1 + (number - 1 + step) % (SHORT_POSITIONS - 1)
        for cube in range(4):
            known, best = np.float32(-2), plays[1]
            for play in range(1, kept[0] + 1):
                known = max(known, answers[theirs, kept[play], cube])
            for play in range(2, plays[0] + 1):
                if answers[theirs, plays[play], cube] > answers[theirs, best, cube]:
                    best = plays[play]
            if answers[theirs, best, cube] > known + 1e-6:
                kept[0] += 1
                kept[kept[0]] = best


@entry
def fill_tables(
    model: Record, work: Record, homes: Array, means: Array, plays: Array, answers: Array
) -> None:
    _one_sided(model, work, homes, means)
    _two_sided(model, work, homes, plays, answers)
    for number in range(1, SHORT_POSITIONS):
        for roll in range(ROLLS):
            _keep_best_plays(model, number, roll, plays[number, roll], answers)


def build_tables(model: Record, work: Record) -> None:
    """Fill the model's tables, which must be zero."""
    means = np.zeros((HOME_POSITIONS, 2), np.float32)
    plays = np.zeros((SHORT_POSITIONS, ROLLS, 128), np.int16)
    answers = np.zeros((SHORT_POSITIONS, SHORT_POSITIONS, 4), np.float32)
    fill_tables(model, work, home_boards(), means, plays, answers)


@inner
def look_up(model: Record, board: Vector, odds: Array, row: int) -> None:
    """Write the chances of a board with both sides at home into `odds[row]`, which is zero."""
    mine, theirs = home_number(board), home_number(reverse(board))
    if mine < SHORT_POSITIONS and theirs < SHORT_POSITIONS:
        odds[row, SOURCE] = mine * SHORT_POSITIONS + theirs
        odds[row, 0] = min(max(0.5 + model.two_sided[mine * SHORT_POSITIONS + theirs, 0] / 2, 0), 1)
        return
    win = loss = gammon = gammoned = 0.0
    for rolls in range(MAX_ROLLS - 1):
        my_last = model.finish[mine, rolls] - model.finish[mine, rolls + 1]
        their_last = model.finish[theirs, rolls] - model.finish[theirs, rolls + 1]
        win += my_last * model.finish[theirs, rolls]
        loss += their_last * model.finish[mine, rolls + 1]
        if rolls < _HALF - 1:
            gammon += my_last * model.first_off[theirs, rolls]
            gammoned += their_last * model.first_off[mine, rolls + 1]
    odds[row, 0] = min(max(win / (win + loss), 0), 1)
    odds[row, 1] = min(max(gammon / max(win, 1e-30), 0), 1)
    odds[row, 3] = min(max(gammoned / max(loss, 1e-30), 0), 1)
