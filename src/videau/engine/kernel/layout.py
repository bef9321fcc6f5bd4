"""The kernel's data: NumPy records, which compiled code receives as single pointers.

A *board* is 64 bytes of checker counts. Byte s is slot s of the side on roll (0 off, 1 to 24 its
points, 25 its bar) and byte 63 - s is slot s of the waiting side, so reversing the bytes passes
the turn.

A *value* is 16 floats for the side on roll: its five chances, then its equity with the cube
centred, then its equities owning and not owning the cube at this level and the four above it.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from videau.engine.kernel.backends import BACKEND

Record = Any  # how compiled code annotates one of the records below
Array = NDArray[Any]

BOARD = 64
OFF, BAR = 0, 25
FACING = 38  # byte FACING + p holds the waiting side's checkers on the roller's point p
WAITING_OFF = 63

VALUE = 16
CENTRED, OWNED, NOT_OWNED = 5, 6, 7
LANE_LEVELS = 5
VERDICT, EQUITY = 6, 5  # a value cut down to the five chances and one equity

# What the evaluator says of a board: the chance to win, the shares of wins that are gammons and
# backgammons, the same for losses, four efficiencies of the roller's cube and four of the waiting
# side's, and where its answer came from.
ODDS = 16
CHANCES, OUTPUTS = 5, 13
ROLLERS_CUBE, WAITING_CUBE, SOURCE = 5, 9, 13
FROM_NET, FROM_ONE_SIDED, GAME_OVER = -3, -2, -1  # 0 and above: a row of the two-sided table

DOUBT = 2e-6  # the net keeps this far from 0 and 1: only the board makes a thing certain

ROLLS = 21
MAX_PLAYS = 3060  # four moves spread over 15 checkers
MAX_REPLIES = 6 * MAX_PLAYS + 15 * 2 * 16 * 16

ORDINARY, RARE, FAMILIES = 0, 1, 2  # of positions; each has its own net
FEATURES = 32
RUN = 4  # quads of inputs whose products may be added up as int16
PRUNER_WIDTH = 128
BLOCK = 32  # boards that go through the net together

HOME_POSITIONS = 54264  # up to 15 checkers on six points
SHORT_POSITIONS = 924  # up to six
MAX_ROLLS = 32
# The solver takes those, and positions of up to ten checkers that have few pips left.
SOLVED_POSITIONS, SOLVED_PIPS = 8008, 24
SHORT_PLAYS = 7  # of one roll in such a position, that can be the best
SHORT_TURNS = 28  # in a game between two of them, and the solver's two layers beyond
SHORT_LAYER = 400  # positions that one of them can become in a given number of rolls

CACHE_BITS, TWIN_SLOTS = 17, 512
ROUND = 16  # candidates that one round of a decision deepens

DEAD, ENDLESS, BOUNDED = 0, 1, 2  # how far the cube can still go


class Shape(NamedTuple):
    """The units of the net's first layer, and of each of the four others.

    A unit of the first four layers is the product of two sums: one in each half of its layer.
    From the third on, a layer takes in the units of all those before it but the first.
    """

    wide: int
    narrow: int

    @property
    def dense(self) -> dict[int, tuple[int, int]]:
        """The inputs and the sums of each int8 layer, by its number."""
        wide, narrow = self
        return {
            2: (wide + FEATURES, 2 * narrow),
            3: (narrow, 2 * narrow),
            4: (2 * narrow, 2 * narrow),
            5: (3 * narrow, narrow),
        }


SMALLEST, LARGEST = Shape(256, 64), Shape(2048, 512)  # and each width is a multiple of the smallest


def _record(**fields: tuple[DTypeLike, tuple[int, ...]] | DTypeLike) -> np.dtype[np.void]:
    """A record whose arrays each start on a cache line."""
    formats = [np.dtype(field) for field in fields.values()]
    offsets, end = [], 0
    for kind in formats:
        end += -end % (64 if kind.itemsize >= 64 else 8)
        offsets.append(end)
        end += kind.itemsize
    return np.dtype(
        {"names": list(fields), "formats": formats, "offsets": offsets, "itemsize": end + -end % 64}
    )


def allocate(kind: np.dtype[np.void], *shape: int) -> Any:
    """Zeroed records on a cache line: one record, or an array of them if a shape is given."""
    size = kind.itemsize * int(np.prod(shape))
    memory = np.zeros(size + 64, np.uint8)
    start = -memory.ctypes.data % 64
    records = memory[start : start + size].view(kind)
    return records.reshape(shape) if shape else records[0]


def _net_layout(shape: Shape) -> np.dtype[np.void]:
    """A net and its pruner."""
    tile = BACKEND.tile
    return _record(
        rows=(np.int16, (16, BOARD, 2 * shape.wide)),  # what a count in a byte adds to layer 1
        bias_1=(np.int16, (2 * shape.wide,)),
        one=np.int64,  # the first-layer sum that stands for 1
        lift=np.int64,  # the shift that puts the product of two of them at bit 24
        **{
            f"weights_{n}": (np.int8, (out // tile, ins // 4, 4 * tile))
            for n, (ins, out) in shape.dense.items()
        },
        # Each sum's scale, then its bias.
        **{f"scale_{n}": (np.float32, (2, out)) for n, (_, out) in shape.dense.items()},
        # What gives each sum back the amount by which the back end lowers its inputs.
        **{f"start_{n}": (np.int32, (out,)) for n, (_, out) in shape.dense.items()},
        weights_out=(np.float32, (shape.narrow, ODDS)),
        bias_out=(np.float32, (ODDS,)),
        pruner_rows=(np.int16, (16, BOARD, PRUNER_WIDTH)),
        pruner_bias=(np.int16, (PRUNER_WIDTH,)),
        pruner_heads=(np.float32, (3, PRUNER_WIDTH)),  # for wins, gammons won and gammons lost
        pruner_unit=np.float32,  # the score that stands for one point of equity
    )


@cache
def model_layout(shape: Shape) -> np.dtype[np.void]:
    """What all threads share: a net for each family, a cache of their answers, bear-off tables.

    The kernel is compiled for each shape that it meets, so the widths are constants to it.
    """
    return _record(
        nets=(_net_layout(shape), (FAMILIES,)),
        cache=(np.int64, (1 << CACHE_BITS, ODDS // 2)),  # odds, whose last word is their seal
        finish=(np.float32, (HOME_POSITIONS, MAX_ROLLS)),  # chance to need more than n rolls
        first_off=(np.float32, (HOME_POSITIONS, 16)),  # the same, to bear off one checker
        two_sided=(np.float32, (SHORT_POSITIONS * SHORT_POSITIONS, 4)),
        # For the solver: a count of plays, then the positions that they leave.
        short_plays=(np.int16, (SOLVED_POSITIONS, ROLLS, 1 + SHORT_PLAYS)),
    )


# What a game is worth to one side, lane by lane, with the cube at one level.
TERMS = _record(
    win=(np.float32, (3, VALUE)),  # a plain win, and what a gammon and a backgammon add
    loss=(np.float32, (3, VALUE)),
    may_double=(np.float32, (VALUE,)),  # 1 or 0
    may_be_doubled=(np.float32, (VALUE,)),
    risk_free=(np.float32, (VALUE,)),  # 1 where whoever may double would lose the match anyway
    reach=np.int64,
    beaver=np.float32,  # 2 where beavers are allowed, else 1
    gammon_won=np.float32,  # worth of a gammon beside a plain win, for the pruner
    gammon_lost=np.float32,
)

# One thread's scratch space.
WORKSPACE = _record(
    boards=(np.int8, (MAX_REPLIES, BOARD)),
    scores=(np.int32, (MAX_REPLIES,)),
    picks=(np.int32, (MAX_PLAYS + 1,)),
    keys=(np.int64, (MAX_REPLIES,)),
    twins=(np.int32, (MAX_REPLIES,)),  # the first row with the same board
    latest=(np.int32, (TWIN_SLOTS,)),  # the last row whose key fell in each slot
    odds=(np.float32, (MAX_REPLIES, ODDS)),
    starts=(np.int64, (ROLLS + 1,)),
    unseen=(np.int32, (FAMILIES, MAX_REPLIES)),  # the boards that each net has yet to see
    waiting=(np.int64, (BLOCK,)),  # and those that one sees next
    # Each row is an odd number of cache lines long, or all would fight for the same few.
    hidden_1=(np.uint8, (BLOCK, LARGEST.wide + 2 * FEATURES)),
    hidden=(np.uint8, (BLOCK, 3 * LARGEST.narrow + 64)),
    sums=(np.int32, (BLOCK, 2 * LARGEST.narrow + 16)),
    plain=(np.float32, (BLOCK, LARGEST.narrow + 16)),
    outputs=(np.float32, (BLOCK, ODDS)),
    replies=(np.int8, (ROLLS, BOARD)),  # the best play of each roll
    outcomes=(np.float32, (ROLLS, VALUE)),  # and its value for the side that makes it
    gains=(np.float32, (ROLLS, VALUE)),  # how much of that comes from other plays, lane by lane
    branches=(np.int8, (ROLLS, BOARD)),
    evaluations=np.int64,
    layers=(np.int16, (SHORT_TURNS, SHORT_LAYER)),  # the solver's, as are the rest
    layer_sizes=(np.int64, (SHORT_TURNS,)),
    places=(np.uint16, (SOLVED_POSITIONS,)),  # where each position stands in one layer
    answers=(np.float32, (2, SHORT_LAYER, SHORT_LAYER, VALUE)),  # for the side that has just moved
)

# A choice among plays, or the value of one board, as it is deepened.
DECISION = _record(
    boards=(np.int8, (MAX_PLAYS, BOARD)),
    values=(np.float32, (MAX_PLAYS, VALUE)),  # for the side on roll there, before it may double
    verdicts=(np.float32, (MAX_PLAYS, VERDICT)),  # for the side that made the play
    merits=(np.float64, (MAX_PLAYS,)),
    depths=(np.int8, (MAX_PLAYS,)),
    wanted=(np.int8, (MAX_PLAYS,)),
    deepening=(np.int64, (ROUND,)),
    tasks=(np.int8, (ROUND * ROLLS, BOARD)),
    results=(np.float32, (ROUND * ROLLS, VALUE)),
    count=np.int64,
    stage=np.int64,
    valued=np.int64,  # 1 to go on to the full depth even when the best play has no rival left
    task_count=np.int64,
    best=np.int64,
)

# How hard to search.
EFFORT = _record(
    depth=np.int64,
    keep=(np.int64, (4,)),  # candidates taken to each depth; at 0, plays that the pruner passes on
    window=(np.float64, (4,)),  # and how far behind the best they may be
    leaf_keep=np.int64,  # the pruner on the last roll of a deep search, where errors average out
    leaf_window=np.float64,
    top=np.int64,  # plays that must reach the full depth; 0 when only the choice is wanted
)

# Where the trials of a rollout start, and how they go.
TRIAL = _record(
    board=(np.int8, (BOARD,)),
    level=np.int64,  # doubles already taken, which is a row of the ladder of terms
    lane=np.int64,
    may_double=np.int64,  # 0 to forbid a double on the first turn
    turns=np.int64,  # after which a trial is cut short
    seed=np.int64,
)
