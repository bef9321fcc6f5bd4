"""Static evaluation: the rules, the tables, the cache or the net, whichever knows the board."""

import numpy as np

from videau.engine.kernel.bearoff import look_up
from videau.engine.kernel.families import family_of, is_race, rearmost
from videau.engine.kernel.jit import inline, inner
from videau.engine.kernel.layout import (
    BAR,
    BLOCK,
    BOARD,
    CACHE_BITS,
    DOUBT,
    FAMILIES,
    FROM_NET,
    FROM_ONE_SIDED,
    GAME_OVER,
    ODDS,
    OFF,
    RARE,
    SOURCE,
    TWIN_SLOTS,
    WAITING_OFF,
    Record,
)
from videau.engine.kernel.net import run_net
from videau.engine.kernel.vector import (
    Vector,
    convert,
    filled,
    load,
    prefetch,
    reverse,
    store,
    total,
    view,
)

_WORDS = ODDS // 2
_SEAL = _WORDS - 1
_SLOTS = np.where(np.arange(BOARD) <= BAR, np.arange(BOARD), 0)
_PIPS = _SLOTS.astype(np.int16)
_CROSSINGS = ((_SLOTS + 5) // 6).astype(np.int16)
_OPPONENTS_HOME = 19


@inline
def is_bearoff(board: Vector) -> bool:
    """Whether the game is over or both sides are at home: the net is then not needed."""
    theirs = rearmost(reverse(board))
    return theirs < 0 or max(rearmost(board), theirs) <= 6


@inline
def crossings(board: Vector) -> int:
    """The fewest moves in which the roller could bear everything off."""
    return int(total(convert(board, np.int16) * load(_CROSSINGS, 0, BOARD)))


@inline
def _turns(board: Vector) -> tuple[int, int, int]:
    """In a race: the roller's fewest and most turns to finish, and fewest to get one off."""
    checkers, moves = 15 - board[OFF], crossings(board)
    pips = total(convert(board, np.int16) * load(_PIPS, 0, BOARD))
    # Any roll takes at least 3 from pips plus checkers, and at least 2 from pips.
    most = min((pips + checkers + 2) // 3, (pips + 1) // 2)
    return (moves + 3) // 4, most, (moves - checkers + 4) // 4


@inline
def _key(board: Vector) -> int:
    words = view(board, np.int64)
    key = 0
    for word in range(4):
        key = (key + words[word] + (words[word + 4] << 4)) * 0x5851F42D4C957F2D
        key ^= key >> 32 & 0xFFFFFFFF
    return key * 0x2545F4914F6CDD1D | 1


@inline
def _line(key: int) -> int:
    return key >> (64 - CACHE_BITS) & (1 << CACHE_BITS) - 1


@inline
def _seal(words: Vector, key: int) -> int:
    """Threads write to the cache without a lock: a line that two of them mixed matches no key."""
    for word in range(_SEAL):
        key ^= words[word]
    return key


@inner
def _ask_net(model: Record, work: Record, family: int, count: int) -> None:
    """Evaluate the waiting boards, rule out what each board rules out, and cache the answers."""
    run_net(model.nets[family], work, count)
    for place in range(count):
        row = work.waiting[place]
        board = load(work.boards, row, BOARD)
        out: Vector = min(max(load(work.outputs, place, ODDS), DOUBT), 1 - DOUBT)
        win, gammon, backgammon, gammoned, backgammoned = out[0], out[1], out[2], out[3], out[4]
        if is_race(board):
            fewest, most, first = _turns(board)
            their_fewest, their_most, their_first = _turns(reverse(board))
            win = 1 if most <= their_fewest else 0 if their_most < fewest else win
            gammon = 1 if most <= their_first else gammon
            gammoned = 1 if their_most < first else gammoned
            backgammon *= rearmost(reverse(board)) >= _OPPONENTS_HOME
            backgammoned *= rearmost(board) >= _OPPONENTS_HOME
        gammon *= board[WAITING_OFF] == 0
        gammoned *= board[OFF] == 0
        store(work.odds, row, out)
        work.odds[row, 0] = win
        work.odds[row, 1] = gammon
        work.odds[row, 2] = gammon * backgammon
        work.odds[row, 3] = gammoned
        work.odds[row, 4] = gammoned * backgammoned
        work.odds[row, SOURCE] = FROM_NET
    for place in range(count):
        row = work.waiting[place]
        line = _line(work.keys[row])
        words = view(load(work.odds, row, ODDS), np.int64)
        store(model.cache, line, words)
        model.cache[line, _SEAL] = _seal(words, work.keys[row])


@inner
def evaluate(model: Record, work: Record, count: int) -> None:
    """Fill `work.odds` for the first `count` of `work.boards`."""
    for row in range(count):
        key = work.keys[row] = _key(load(work.boards, row, BOARD))
        prefetch(model.cache, _line(key))
        # Several rolls often reach one board, and the cache only learns of it afterwards.
        slot = key >> 32 & TWIN_SLOTS - 1
        twin = work.latest[slot]
        same = (twin < row) & (work.keys[np.uint64(twin)] == key)
        work.twins[row] = work.latest[slot] = twin if same else row
    ordinary = rare = 0
    for row in range(count):
        board = load(work.boards, row, BOARD)
        cached = load(model.cache, _line(work.keys[row]), _WORDS)
        if is_bearoff(board):
            store(work.odds, row, filled(np.float32(0), ODDS))
            if board[WAITING_OFF] == 15:
                work.odds[row, 3] = board[OFF] == 0
                work.odds[row, 4] = board[OFF] == 0 and rearmost(board) >= _OPPONENTS_HOME
                work.odds[row, SOURCE] = GAME_OVER
            else:
                work.odds[row, SOURCE] = FROM_ONE_SIDED
                look_up(model, board, work.odds, row)
        elif cached[_SEAL] == _seal(cached, work.keys[row]):
            store(work.odds, row, view(cached, np.float32))
        elif work.twins[row] == row:
            family = family_of(board)
            work.unseen[family, rare if family == RARE else ordinary] = row
            ordinary, rare = ordinary + (family != RARE), rare + (family == RARE)
    for family in range(FAMILIES):
        unseen = rare if family == RARE else ordinary
        for first in range(0, unseen, BLOCK):
            for place in range(min(BLOCK, unseen - first)):
                work.waiting[place] = work.unseen[family, first + place]
            _ask_net(model, work, family, min(BLOCK, unseen - first))
    for row in range(count):
        store(work.odds, row, load(work.odds, work.twins[row], ODDS))
