"""Playing a position out, with the luck of every roll taken back out of the result."""

import numpy as np

from videau.engine.kernel.cube import if_taken, other_lane, static_value, verdict, with_cube
from videau.engine.kernel.decide import NO_ROLL, decide
from videau.engine.kernel.evaluate import evaluate, is_bearoff
from videau.engine.kernel.jit import entry, inline
from videau.engine.kernel.layout import (
    BOARD,
    DEAD,
    ENDLESS,
    GAME_OVER,
    NOT_OWNED,
    ODDS,
    ROLLS,
    SOURCE,
    VALUE,
    VERDICT,
    Array,
    Record,
)
from videau.engine.kernel.moves import roll_number
from videau.engine.kernel.search import find_replies, mean_outcome
from videau.engine.kernel.vector import Vector, filled, load, shuffle, store

# Any measure of luck averages to zero, so a narrow one adds no bias, and costs less.
LUCK_KEEP, LUCK_WINDOW = 2, 0.03

_OTHER_SIDE = (0, 3, 4, 1, 2, 5)
_SIGNS = np.array([-1, 1, 1, 1, 1, -1], np.float32)
_WIN = np.eye(1, VERDICT, dtype=np.float32)


@inline
def _mix(bits: int) -> int:
    for _ in range(2):
        bits = (bits ^ bits >> 32 & 0xFFFFFFFF) * 0x2545F4914F6CDD1D + 0x5851F42D4C957F2D
    return bits ^ bits >> 32 & 0xFFFFFFFF


@inline
def _roll(seed: int, trial: int, turn: int) -> int:
    """Every 36 trials hold each first roll once, and every 1,296 each first two rolls."""
    if turn < 2:
        dice = (_mix(_mix(seed) + turn) >> 16 & 0xFFFFFFFF) + trial + turn * (trial // 36)
    else:
        dice = _mix(_mix(_mix(seed) + turn) + trial) >> 16 & 0xFFFFFFFF
    return roll_number(dice % 6 + 1, dice // 6 % 6 + 1)


@inline
def _for_first_side(change: Vector, turn: int) -> Vector:
    return shuffle(change, _OTHER_SIDE) * load(_SIGNS, 0, VERDICT) if turn & 1 else change


@inline
def _play_out(
    model: Record,
    work: Record,
    decision: Record,
    effort: Record,
    ladder: Array,
    plan: Record,
    trial: int,
) -> Vector:
    board, level, lane = load(plan.board, 0, BOARD), plan.level, plan.lane
    luck = filled(np.float32(0), VERDICT)
    turn = 0
    while True:
        mine, theirs = ladder[level, turn & 1], ladder[level, 1 - turn & 1]
        may_double = mine.may_double[lane] > 0 and (turn > 0 or plan.may_double > 0)
        if is_bearoff(board):
            store(work.boards, 0, board)
            evaluate(model, work, 1)
            source = work.odds[0, SOURCE]
            if source == GAME_OVER or mine.reach == DEAD or (mine.reach == ENDLESS and source >= 0):
                value = static_value(model, mine, load(work.odds, 0, ODDS))
                end = verdict(value, (with_cube(mine, value) if may_double else value)[lane])
                break
        judged = filled(np.float32(0), VALUE)
        if may_double and effort.depth > 1:
            store(decision.boards, 0, board)
            decide(model, work, decision, effort, mine, theirs, lane, NO_ROLL)
            judged = load(decision.values, 0, VALUE)
        find_replies(model, work, mine, theirs, lane, board, 0, ROLLS, LUCK_KEEP, LUCK_WINDOW)
        mean = mean_outcome(work)
        if turn >= plan.turns:
            end = verdict(mean, (with_cube(mine, mean) if may_double else mean)[lane])
            break

        if effort.depth <= 1:
            judged = mean
        taken, cash, luck_lane = if_taken(mine, judged)[lane], mine.win[0, lane], lane
        if may_double and min(taken, cash) >= judged[lane] and level + 2 < len(ladder):
            if taken > cash:
                end = verdict(mean, cash)
                break
            doubles = 2 if taken < 0 and mine.beaver > 1 else 1
            level, lane, luck_lane = level + doubles, NOT_OWNED, NOT_OWNED + 2 * doubles
            mine, theirs = ladder[level, turn & 1], ladder[level, 1 - turn & 1]

        roll = _roll(plan.seed, trial, turn)
        swing = load(work.outcomes, roll, VALUE) - mean
        luck += _for_first_side(verdict(swing, swing[luck_lane]), turn)
        if effort.depth == 0:
            keep, window = effort.keep[0], effort.window[0]
            find_replies(model, work, mine, theirs, lane, board, roll, roll + 1, keep, window)
            board = load(work.replies, roll, BOARD)
        else:
            store(decision.boards, 0, board)
            decide(model, work, decision, effort, theirs, mine, other_lane(lane), roll)
            board = load(decision.boards, decision.best, BOARD)
        lane = other_lane(lane)
        turn += 1
    return _for_first_side(end, turn) + load(_WIN, 0, VERDICT) * (turn & 1) - luck


@entry
def run_trials(
    model: Record,
    work: Record,
    decision: Record,
    effort: Record,
    ladder: Array,
    plan: Record,
    first: int,
    results: Array,
) -> None:
    """One row of `results` for each trial from `first` on, for the side on roll at the start."""
    for row in range(len(results)):
        store(results, row, _play_out(model, work, decision, effort, ladder, plan, first + row))
