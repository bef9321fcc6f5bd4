"""A net and its pruner, in integers. Both reach a board's first layer from the board before it."""

import numpy as np

from videau.engine.kernel.backends import BACKEND
from videau.engine.kernel.features import describe
from videau.engine.kernel.jit import inline, inner
from videau.engine.kernel.layout import (
    BOARD,
    FEATURES,
    ODDS,
    PRUNER_WIDTH,
    RUN,
    Array,
    Record,
)
from videau.engine.kernel.multiply import (
    add_quads,
    enable_extensions,
    multiply_high,
    multiply_pairs,
    quad_halves,
)
from videau.engine.kernel.vector import (
    Vector,
    convert,
    filled,
    load,
    lowest_bit,
    store,
    total,
    view,
)

FULL_BYTE = 255.9  # a unit of 1, which is then cut to a whole number

STRIP, TILE, _LOWERED = BACKEND.strip, BACKEND.tile, BACKEND.lowered_by
_TILE_BYTES, _TILE_WORDS = 4 * TILE, 2 * TILE
_EMPTY = np.zeros((1, BOARD), np.int8)


@inline
def _first_layer(net: Record, work: Record, count: int) -> None:
    wide = len(net.bias_1) // 2
    for strip in range(0, wide, STRIP):
        gate_strip = wide + strip
        sums, gates = load(net.bias_1, strip, STRIP), load(net.bias_1, gate_strip, STRIP)
        last = _EMPTY[0]
        for row in range(count):
            board = work.boards[work.waiting[row]]
            changed = load(board, 0, BOARD) != load(last, 0, BOARD)
            while changed:
                slot = lowest_bit(changed)
                changed &= changed - 1
                now, before = board[np.uint64(slot)], last[np.uint64(slot)]
                # Every empty slot has the same row of zeros: use one, which stays in the cache.
                new, old = slot * (now > 0), slot * (before > 0)
                sums += load(net.rows, (now, new, strip), STRIP)
                sums -= load(net.rows, (before, old, strip), STRIP)
                gates += load(net.rows, (now, new, gate_strip), STRIP)
                gates -= load(net.rows, (before, old, gate_strip), STRIP)
            last = board
            top = net.one - 1
            units = multiply_high(min(max(sums, 0), top) << net.lift, min(max(gates, 0), top))
            store(work.hidden_1, (row, strip), convert(units, np.uint8) - _LOWERED)


@inline
def _scaled(work: Record, row: int, scale: Array, unit: int) -> Vector:
    sums = convert(load(work.sums, (row, unit), 64), np.float32)
    return max(sums * load(scale, (0, unit), 64) + load(scale, (1, unit), 64), 0.0)


@inline
def _gate(work: Record, scale: Array, count: int, place: int) -> None:
    """Turn the sums into a narrow layer's units, which follow those of `place` earlier ones."""
    narrow = scale.shape[1] // 2
    for row in range(count):
        for unit in range(0, narrow, 64):
            value, gate = _scaled(work, row, scale, unit), _scaled(work, row, scale, narrow + unit)
            units = convert(min(value, 1.0) * min(gate, 1.0) * FULL_BYTE, np.int32)
            store(work.hidden, (row, place * narrow + unit), convert(units, np.uint8) - _LOWERED)


@inline
def _dense_by_quads(inputs: Array, weights: Array, start: Array, sums: Array, count: int) -> None:
    """Four rows at a time, so that each weight is fetched once for all four."""
    for tile in range(weights.shape[0]):
        for row in range(0, count, 4):
            a = b = c = d = load(start, tile * TILE, TILE)
            for quad in range(weights.shape[1]):
                column = load(weights, (tile, quad), _TILE_BYTES)
                a = add_quads(inputs, (row, 4 * quad), column, a)
                b = add_quads(inputs, (row + 1, 4 * quad), column, b)
                c = add_quads(inputs, (row + 2, 4 * quad), column, c)
                d = add_quads(inputs, (row + 3, 4 * quad), column, d)
            store(sums, (row, tile * TILE), a)
            store(sums, (row + 1, tile * TILE), b)
            store(sums, (row + 2, tile * TILE), c)
            store(sums, (row + 3, tile * TILE), d)


@inline
def _dense_by_pairs(inputs: Array, weights: Array, start: Array, sums: Array, count: int) -> None:
    """The same sums. The weights are small enough for a RUN of quads to be added up as int16."""
    for tile in range(weights.shape[0]):
        for row in range(count):
            whole = load(start, tile * TILE, TILE)
            for first in range(0, weights.shape[1], RUN):
                halves = filled(np.int16(0), _TILE_WORDS)
                for step in range(RUN):
                    column = load(weights, (tile, first + step), _TILE_BYTES)
                    halves += quad_halves(inputs, (row, 4 * (first + step)), column)
                whole += multiply_pairs(halves, filled(np.int16(1), _TILE_WORDS))
            store(sums, (row, tile * TILE), whole)


_dense = _dense_by_pairs if BACKEND.byte_pairs else _dense_by_quads


@inline
def _logistic(logits: Vector) -> Vector:
    """1 / (1 + e^-x), with 2^f from its series and 2^n from a float's exponent bits."""
    power = min(max(logits * -1.442695, -60.0), 60.0)
    exponent = convert(power + 127.5, np.int32)
    f = (power - convert(exponent - 127, np.float32)) * 0.6931472
    series = 1.0 + f * (1.0 + f * (0.5 + f * (1 / 6 + f * (1 / 24 + f * (1 / 120)))))
    return 1.0 / (1.0 + series * view(exponent << 23, np.float32))


@inner
def run_net(net: Record, work: Record, count: int) -> None:
    """Fill `work.outputs` for the first `count` boards that `work.waiting` names.

    The outputs are the chance to win, then for wins and for losses the share that are gammons
    and the share of those that are backgammons, then the cube's efficiencies.
    """
    enable_extensions()
    work.evaluations += count
    wide, narrow = len(net.bias_1) // 2, len(net.weights_out)
    for row in range(count):
        describe(load(work.boards, work.waiting[row], BOARD), work.hidden_1, row, wide)
        store(work.hidden_1, (row, wide), load(work.hidden_1, (row, wide), FEATURES) - _LOWERED)
    _first_layer(net, work, count)
    _dense(work.hidden_1, net.weights_2, net.start_2, work.sums, count)
    _gate(work, net.scale_2, count, 0)
    _dense(work.hidden, net.weights_3, net.start_3, work.sums, count)
    _gate(work, net.scale_3, count, 1)
    _dense(work.hidden, net.weights_4, net.start_4, work.sums, count)
    _gate(work, net.scale_4, count, 2)
    _dense(work.hidden, net.weights_5, net.start_5, work.sums, count)
    for row in range(count):
        for unit in range(0, narrow, 64):
            store(work.plain, (row, unit), _scaled(work, row, net.scale_5, unit))
    for row in range(count):
        # Four sums, so that no addition waits for the one before.
        a = b = c = d = filled(np.float32(0), ODDS)
        for unit in range(0, narrow, 4):
            a += load(net.weights_out, unit, ODDS) * load(work.plain, (row, unit), 1)[0]
            b += load(net.weights_out, unit + 1, ODDS) * load(work.plain, (row, unit + 1), 1)[0]
            c += load(net.weights_out, unit + 2, ODDS) * load(work.plain, (row, unit + 2), 1)[0]
            d += load(net.weights_out, unit + 3, ODDS) * load(work.plain, (row, unit + 3), 1)[0]
        store(work.outputs, row, (a + b) + (c + d))
    for row in range(count):
        logits = load(work.outputs, row, ODDS) + load(net.bias_out, 0, ODDS)
        store(work.outputs, row, _logistic(logits))


@inline
def run_pruner(net: Record, work: Record, terms: Record, count: int) -> None:
    """Fill `work.scores` with how good each of the first `count` boards is for the side that moved.

    Only differences between plays of one roll mean anything.
    """
    head = load(net.pruner_heads, 0, PRUNER_WIDTH)
    head += load(net.pruner_heads, 1, PRUNER_WIDTH) * terms.gammon_won
    head += load(net.pruner_heads, 2, PRUNER_WIDTH) * terms.gammon_lost
    weights = convert(convert(head, np.int32), np.int16)
    sums = load(net.pruner_bias, 0, PRUNER_WIDTH)
    last = _EMPTY[0]
    for row in range(count):
        board = work.boards[row]
        changed = load(board, 0, BOARD) != load(last, 0, BOARD)
        while changed:
            slot = lowest_bit(changed)
            changed &= changed - 1
            sums += load(net.pruner_rows, (board[np.uint64(slot)], slot), PRUNER_WIDTH)
            sums -= load(net.pruner_rows, (last[np.uint64(slot)], slot), PRUNER_WIDTH)
        last = board
        work.scores[row] = total(multiply_pairs(max(sums, 0), weights))
