"""Choosing a play: every play at depth 0, then fewer and fewer, deeper and deeper.

A decision hands out its deep work as tasks, so that one thread or several can do it:
`begin`, then `run_tasks` and `advance` in turn for as long as tasks are left.
"""

import numpy as np

from videau.engine.kernel.cube import flip, other_lane, static_value, verdict, with_cube
from videau.engine.kernel.evaluate import crossings, evaluate, is_bearoff
from videau.engine.kernel.jit import entry, inline, inner
from videau.engine.kernel.layout import (
    BOARD,
    BOUNDED,
    FROM_NET,
    GAME_OVER,
    ODDS,
    OFF,
    ROLLS,
    ROUND,
    SOURCE,
    VALUE,
    WAITING_OFF,
    Record,
)
from videau.engine.kernel.moves import CHANCE
from videau.engine.kernel.search import (
    already_known,
    find_replies,
    look_ahead,
    mean_outcome,
    plausible_plays,
)
from videau.engine.kernel.solver import is_short, solve
from videau.engine.kernel.vector import filled, load, reverse, store

NO_ROLL = -1  # value the board itself instead of the plays of a roll
ROOT_CAUTION = 2  # how much wider the pruner is at the root than inside the tree
RUNNER_UP_CAUTION = 2  # and the window to depth 1 for the second play, as the net can be far off
GRAIN = 1e-5  # plays whose equities round to the same multiple of this are equal


@inline
def _judge(decision: Record, terms: Record, lane: int, play: int, depth: int) -> None:
    """A play's merit is its equity in grains, plus a fraction that settles ties.

    Ties are common where the next turn is a double and a pass. They go to the play that is best
    without the cube, then to the one a person would make: more checkers off, or nearer home.
    """
    value = flip(with_cube(terms, load(decision.values, play, VALUE)))
    board = reverse(load(decision.boards, play, BOARD))
    equity = value[other_lane(lane)]
    won, lost = (value[1] + value[2]) * terms.gammon_lost, (value[3] + value[4]) * terms.gammon_won
    natural = (4 * board[OFF] - crossings(board)) / 256
    fraction = (np.rint((2 * value[0] + won - lost) / GRAIN) + natural) * (GRAIN / 16)
    store(decision.verdicts, play, verdict(value, equity))
    decision.merits[play] = np.rint(equity / GRAIN) + fraction
    decision.depths[play] = depth


@inline
def leader(decision: Record) -> int:
    best = 0
    for play in range(decision.count):
        if decision.merits[play] > decision.merits[best]:
            best = play
    return best


@inline
def _is_ahead(decision: Record, one: int, other: int) -> bool:
    lead = decision.merits[one] - decision.merits[other]
    return bool(lead > 0 or (lead == 0 and one < other))


@inline
def _catch_up(decision: Record, top: int) -> bool:
    """Mark the plays that now stand among the first `top` but were left behind. Are there any?"""
    found = False
    for play in range(decision.count):
        if decision.depths[play] < decision.stage:
            better = other = 0
            while other < decision.count and better < top:
                better += _is_ahead(decision, other, play)
                other += 1
            if better < top:
                decision.wanted[play], found = decision.stage, True
    return found


@inline
def _shortlist(decision: Record, effort: Record) -> int:
    """Mark the plays that deserve the present stage, and count those that may yet be the best."""
    stage, count = decision.stage, 0
    window = effort.window[stage] / GRAIN
    widest = window * (RUNNER_UP_CAUTION if stage == 1 else 1)
    in_tables = is_bearoff(load(decision.boards, decision.best, BOARD))
    for play in range(decision.count):
        behind = decision.merits[decision.best] - decision.merits[play]
        # The net's errors mostly cancel between plays, but not against a value from the tables.
        behind *= is_bearoff(load(decision.boards, play, BOARD)) == in_tables
        if behind <= widest and decision.depths[play] >= stage - 1:
            better = 0
            for other in range(decision.count):
                better += decision.depths[other] >= stage - 1 and _is_ahead(decision, other, play)
            if better < (effort.keep[stage] if behind <= window else 2):
                decision.wanted[play] = stage
                count += 1
    return count


@inline
def _collect(decision: Record, terms: Record, lane: int) -> None:
    for place in range(decision.task_count // ROLLS):
        mean = filled(np.float32(0), VALUE)
        for roll in range(ROLLS):
            mean += load(decision.results, place * ROLLS + roll, VALUE) * CHANCE[roll]
        store(decision.values, decision.deepening[place], mean)
        _judge(decision, terms, lane, decision.deepening[place], decision.stage)
    decision.task_count = 0


@entry
def advance(
    model: Record,
    work: Record,
    decision: Record,
    effort: Record,
    terms: Record,
    other: Record,
    lane: int,
) -> int:
    """Take in the finished tasks and return how many new ones there are; 0 ends the decision.

    Here and below, `terms` and `lane` belong to the side on roll in the decision's boards: for a
    choice of plays, that is the side that answers them.
    """
    _collect(decision, terms, lane)
    while True:
        stage = decision.stage
        for play in range(decision.count):
            has_room = decision.task_count < ROUND * ROLLS
            if decision.wanted[play] > decision.depths[play] and has_room:
                board = load(decision.boards, play, BOARD)
                keep, window = effort.keep[0], effort.window[0]
                find_replies(model, work, terms, other, lane, board, 0, ROLLS, keep, window)
                if stage == 1:
                    store(decision.values, play, mean_outcome(work))
                    _judge(decision, terms, lane, play, stage)
                    continue
                decision.deepening[decision.task_count // ROLLS] = play
                for roll in range(ROLLS):
                    task = decision.task_count + roll
                    store(decision.tasks, task, load(work.replies, roll, BOARD))
                    store(decision.results, task, already_known(work, roll))
                decision.task_count += ROLLS
        if decision.task_count:
            return int(decision.task_count)
        decision.best = leader(decision)
        if _catch_up(decision, max(effort.top, 1)):
            continue
        if stage == effort.depth:
            return 0
        decision.stage += 1
        if _shortlist(decision, effort) == 1 and not decision.valued:
            return 0
        _catch_up(decision, effort.top)


@entry
def run_tasks(
    model: Record,
    work: Record,
    decision: Record,
    effort: Record,
    terms: Record,
    other: Record,
    lane: int,
    first: int,
    last: int,
) -> None:
    for task in range(first, last):
        if decision.tasks[task, WAITING_OFF] < 15:
            board, depth = load(decision.tasks, task, BOARD), decision.stage - 1
            value = look_ahead(model, work, other, terms, other_lane(lane), board, depth, effort)
            known = load(decision.results, task, VALUE)
            store(decision.results, task, known + flip(with_cube(other, value)))


@entry
def begin(
    model: Record,
    work: Record,
    decision: Record,
    effort: Record,
    terms: Record,
    other: Record,
    lane: int,
    roll: int,
) -> None:
    """Start on the board in `decision.boards[0]`, and value its plays at depth 0.

    A finished game and a short bear-off are valued exactly, which counts as the full depth.
    """
    board, count = load(decision.boards, 0, BOARD), 1
    if roll == NO_ROLL:
        store(work.boards, 0, board)
        evaluate(model, work, count)
    else:
        # When only the best play is wanted, the pruner may drop the hopeless ones here too.
        keep = 0 if effort.top else ROOT_CAUTION * effort.keep[0]
        window = ROOT_CAUTION * effort.window[0]
        plausible_plays(model, work, other, board, roll, roll + 1, keep, window)
        count = work.starts[roll + 1]
    for play in range(count):
        board, source = load(work.boards, play, BOARD), work.odds[play, SOURCE]
        store(decision.boards, play, board)
        solved = terms.reach == BOUNDED and source != FROM_NET and source != GAME_OVER
        if solved := solved and is_short(model, board):
            store(decision.values, play, solve(model, work, terms, other, board))
        else:
            store(decision.values, play, static_value(model, terms, load(work.odds, play, ODDS)))
        decision.wanted[play] = 0
        _judge(decision, terms, lane, play, effort.depth if solved or source >= GAME_OVER else 0)
    decision.count, decision.stage, decision.task_count = count, 0, 0
    decision.valued = effort.top > 0 or roll == NO_ROLL


@inner
def decide(
    model: Record,
    work: Record,
    decision: Record,
    effort: Record,
    terms: Record,
    other: Record,
    lane: int,
    roll: int,
) -> None:
    """A whole decision on this thread."""
    begin(model, work, decision, effort, terms, other, lane, roll)
    while advance(model, work, decision, effort, terms, other, lane):
        run_tasks(model, work, decision, effort, terms, other, lane, 0, decision.task_count)
