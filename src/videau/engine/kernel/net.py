"""The two neural nets, in integers. Both reach a board's first layer from the board before it."""

import numpy as np

from videau.engine.kernel.backends import BACKEND
from videau.engine.kernel.features import describe
from videau.engine.kernel.jit import inline, inner
from videau.engine.kernel.layout import (
    BOARD,
    FEATURES,
    ODDS,
    OUTPUTS,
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
def _first_layer(model: Record, work: Record, count: int) -> None:
    wide = len(model.bias_1) // 2
    for strip in range(0, wide, STRIP):
        gate_strip = wide + strip
        sums, gates = load(model.bias_1, strip, STRIP), load(model.bias_1, gate_strip, STRIP)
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
                sums += load(model.rows, (now, new, strip), STRIP)
                sums -= load(model.rows, (before, old, strip), STRIP)
                gates += load(model.rows, (now, new, gate_strip), STRIP)
                gates -= load(model.rows, (before, old, gate_strip), STRIP)
            last = board
            top = model.one - 1
            units = multiply_high(min(max(sums, 0), top) << model.lift, min(max(gates, 0), top))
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
def run_net(model: Record, work: Record, count: int) -> None:
    """Fill `work.outputs` for the first `count` boards that `work.waiting` names.

    The outputs are the chance to win, then for wins and for losses the share that are gammons
    and the share of those that are backgammons, then the cube's efficiencies.
    """
    enable_extensions()
    work.evaluations += count
    wide, narrow = len(model.bias_1) // 2, model.weights_out.shape[1]
    for row in range(count):
        describe(load(work.boards, work.waiting[row], BOARD), work.hidden_1, row, wide)
        store(work.hidden_1, (row, wide), load(work.hidden_1, (row, wide), FEATURES) - _LOWERED)
    _first_layer(model, work, count)
    _dense(work.hidden_1, model.weights_2, model.start_2, work.sums, count)
    _gate(work, model.scale_2, count, 0)
    _dense(work.hidden, model.weights_3, model.start_3, work.sums, count)
    _gate(work, model.scale_3, count, 1)
    _dense(work.hidden, model.weights_4, model.start_4, work.sums, count)
    _gate(work, model.scale_4, count, 2)
    _dense(work.hidden, model.weights_5, model.start_5, work.sums, count)
    for row in range(count):
        for output in range(OUTPUTS):
            terms = filled(np.float32(0), 64)
            for unit in range(0, narrow, 64):
                weights = load(model.weights_out, (output, unit), 64)
                terms += _scaled(work, row, model.scale_5, unit) * weights
            work.outputs[row, output] = total(terms)
    for row in range(count):
        logits = load(work.outputs, row, ODDS) + load(model.bias_out, 0, ODDS)
        store(work.outputs, row, _logistic(logits))


@inline
def run_pruner(model: Record, work: Record, terms: Record, count: int) -> None:
    """Fill `work.scores` with how good each of the first `count` boards is for the side that moved.

    Only differences between plays of one roll mean anything.
    """
    head = load(model.pruner_heads, 0, PRUNER_WIDTH)
    head += load(model.pruner_heads, 1, PRUNER_WIDTH) * terms.gammon_won
    head += load(model.pruner_heads, 2, PRUNER_WIDTH) * terms.gammon_lost
    weights = convert(convert(head, np.int32), np.int16)
    sums = load(model.pruner_bias, 0, PRUNER_WIDTH)
    last = _EMPTY[0]
    for row in range(count):
        board = work.boards[row]
        changed = load(board, 0, BOARD) != load(last, 0, BOARD)
        while changed:
            slot = lowest_bit(changed)
            changed &= changed - 1
            sums += load(model.pruner_rows, (board[np.uint64(slot)], slot), PRUNER_WIDTH)
            sums -= load(model.pruner_rows, (last[np.uint64(slot)], slot), PRUNER_WIDTH)
        last = board
        work.scores[row] = total(multiply_pairs(max(sums, 0), weights))
