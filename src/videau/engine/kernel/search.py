"""Looking ahead: the mean over the 21 rolls of the value after the best play of each.

`mine` is the terms of the side on roll and `theirs` those of the other. Plays are chosen for the
state of the cube in `lane`. The value carries every other state up the same tree, with what that
state gains, at depth 0, by choosing its own play.
"""

import numpy as np

from videau.engine.kernel.cube import flip, other_lane, static_value, with_cube
from videau.engine.kernel.evaluate import evaluate, is_bearoff
from videau.engine.kernel.families import family_of
from videau.engine.kernel.jit import inline, inner
from videau.engine.kernel.layout import (
    BOARD,
    CENTRED,
    ODDS,
    OFF,
    ROLLS,
    VALUE,
    WAITING_OFF,
    Record,
)
from videau.engine.kernel.moves import CHANCE, generate
from videau.engine.kernel.net import run_pruner
from videau.engine.kernel.vector import Vector, filled, load, store

_CHANCES = (np.arange(VALUE) < CENTRED).astype(np.float32)


@inline
def _prune(work: Record, first: int, last: int, keep: int, margin: int) -> None:
    """Of each roll's plays, leave the `keep` best that score within `margin` of the best."""
    kept = 0
    for roll in range(first, last):
        start, end = np.uint64(work.starts[roll]), np.uint64(work.starts[roll + 1])
        best = work.scores[start]
        for row in range(start, end):
            best = max(best, work.scores[row])
        count = np.uint64(0)
        for row in range(start, end):
            work.picks[count] = row
            count += np.uint64(work.scores[row] >= best - margin)
        work.starts[roll] = kept
        for pick in range(count):
            place = np.uint64(work.picks[pick])
            better = 0
            if count > keep:
                for other in range(count):
                    lead = work.scores[np.uint64(work.picks[other])] - work.scores[place]
                    better += lead + (other < pick) > 0
            if better < keep:
                store(work.boards, kept, load(work.boards, place, BOARD))
                kept += 1
    work.starts[last] = kept


@inner
def plausible_plays(
    model: Record,
    work: Record,
    mine: Record,
    board: Vector,
    first: int,
    last: int,
    keep: int,
    window: float,
) -> None:
    """List and evaluate the plays that the pruner passes on, or all of them if `keep` is 0.

    Those of each roll, from `first` up to `last`, begin in `work.boards` at `work.starts[roll]`.
    """
    count = 0
    for roll in range(first, last):
        work.starts[roll] = count
        count = generate(board, roll, work.boards, count)
    work.starts[last] = count
    # The pruner knows nothing of the tables, nor of plays that end the game.
    if keep and count > last - first and board[OFF] < 11 and not is_bearoff(board):
        net = model.nets[family_of(board)]
        run_pruner(net, work, mine, count)
        _prune(work, first, last, keep, int(window * net.pruner_unit))
    evaluate(model, work, work.starts[last])


@inner
def find_replies(
    model: Record,
    work: Record,
    mine: Record,
    theirs: Record,
    lane: int,
    board: Vector,
    first: int,
    last: int,
    keep: int,
    window: float,
) -> None:
    """Fill `work.replies` and `work.outcomes` for the rolls from `first` up to `last`."""
    plausible_plays(model, work, mine, board, first, last, keep, window)
    their_lane = other_lane(lane)
    for roll in range(first, last):
        chosen = lowest = record = filled(np.float32(1e9), VALUE)
        for row in range(work.starts[roll], work.starts[roll + 1]):
            undoubled = static_value(model, theirs, load(work.odds, row, ODDS))
            value = with_cube(theirs, undoubled)
            lowest = min(lowest, value)
            # All plays that are doubled out are worth the same: the one that fights hardest wins.
            harm = value + undoubled * (1 / 64)
            if (record > harm) >> their_lane & 1:
                chosen, record = value, harm
                store(work.replies, roll, load(work.boards, row, BOARD))
        # Each state of the cube gets the play that suits it; the chances are the chosen play's.
        outcome = flip(lowest + (chosen - lowest) * load(_CHANCES, 0, VALUE))
        store(work.outcomes, roll, outcome)
        store(work.gains, roll, (outcome - flip(chosen)) * (1.0 - load(_CHANCES, 0, VALUE)))


@inline
def already_known(work: Record, roll: int) -> Vector:
    """The part of a roll's outcome that a deeper look at its reply does not replace."""
    over = work.replies[roll, WAITING_OFF] == 15
    return load(work.outcomes, roll, VALUE) if over else load(work.gains, roll, VALUE)


@inline
def mean_outcome(work: Record) -> Vector:
    mean = filled(np.float32(0), VALUE)
    for roll in range(ROLLS):
        mean += load(work.outcomes, roll, VALUE) * CHANCE[roll]
    return mean


@inner
def look_ahead(
    model: Record,
    work: Record,
    mine: Record,
    theirs: Record,
    lane: int,
    board: Vector,
    depth: int,
    effort: Record,
) -> Vector:
    """The value, 1 or 2 rolls from the leaves, of a board whose game goes on without a double."""
    keep, window = effort.leaf_keep, effort.leaf_window
    if depth == 1:
        find_replies(model, work, mine, theirs, lane, board, 0, ROLLS, keep, window)
        return mean_outcome(work)
    find_replies(model, work, mine, theirs, lane, board, 0, ROLLS, effort.keep[0], effort.window[0])
    mean = filled(np.float32(0), VALUE)
    for roll in range(ROLLS):
        store(work.branches, roll, load(work.replies, roll, BOARD))
        mean += already_known(work, roll) * CHANCE[roll]
    for roll in range(ROLLS):
        if work.branches[roll, WAITING_OFF] < 15:
            branch = load(work.branches, roll, BOARD)
            their_lane = other_lane(lane)
            find_replies(model, work, theirs, mine, their_lane, branch, 0, ROLLS, keep, window)
            mean += flip(with_cube(theirs, mean_outcome(work))) * CHANCE[roll]
    return mean
