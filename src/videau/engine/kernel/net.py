"""The two neural nets, in integers. Both reach a board's first layer from the board before it."""

import numpy as np

from videau.engine.kernel.jit import inline, inner
from videau.engine.kernel.layout import (
    BOARD,
    ODDS,
    OUTPUTS,
    PRUNER_WIDTH,
    WIDTH_1,
    WIDTH_2,
    WIDTH_3,
    Array,
    Record,
)
from videau.engine.kernel.target import STRIP, TILE
from videau.engine.kernel.vector import (
    Vector,
    add_quads,
    convert,
    filled,
    load,
    lowest_bit,
    multiply_pairs,
    store,
    total,
    view,
)

_TILE_BYTES = 4 * TILE
_EMPTY = np.zeros((1, BOARD), np.int8)


@inline
def _first_layer(model: Record, work: Record, count: int) -> None:
    for strip in range(0, WIDTH_1, STRIP):
        sums = load(model.bias_1, strip, STRIP)
        last = _EMPTY[0]
        for row in range(count):
            board = work.boards[work.waiting[row]]
            changed = load(board, 0, BOARD) != load(last, 0, BOARD)
            while changed:
                slot = lowest_bit(changed)
                changed &= changed - 1
                sums += load(model.rows, (board[np.uint64(slot)], slot, strip), STRIP)
                sums -= load(model.rows, (last[np.uint64(slot)], slot, strip), STRIP)
            last = board
            active = min(max(sums >> model.shift, 0), 255)
            store(work.hidden_1, (row, strip), convert(active, np.uint8))


@inline
def _dense(inputs: Array, weights: Array, sums: Array, count: int) -> None:
    """Four rows at a time, so that each weight is fetched once for all four."""
    for tile in range(weights.shape[0]):
        for row in range(0, count, 4):
            a = b = c = d = filled(np.int32(0), TILE)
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
    and the share of those that are backgammons.
    """
    work.evaluations += count
    _first_layer(model, work, count)
    _dense(work.hidden_1, model.weights_2, work.sums, count)
    for row in range(count):
        for unit in range(0, WIDTH_2, 64):
            sums = convert(load(work.sums, (row, unit), 64), np.float32)
            scaled = sums * load(model.scale_2, unit, 64) + load(model.bias_2, unit, 64)
            active = min(max(convert(scaled, np.int32), 0), 255)
            store(work.hidden_2, (row, unit), convert(active, np.uint8))
    _dense(work.hidden_2, model.weights_3, work.sums, count)
    for row in range(count):
        last = convert(load(work.sums, row, WIDTH_3), np.float32)
        last = max(last * load(model.scale_3, 0, WIDTH_3) + load(model.bias_3, 0, WIDTH_3), 0.0)
        for output in range(OUTPUTS):
            work.outputs[row, output] = total(last * load(model.weights_out, output, WIDTH_3))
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
