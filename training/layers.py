"""Compiled steps of the forward and backward passes, for what a matrix product does badly."""

import numba
import numpy as np

from videau.engine.kernel.features import describe
from videau.engine.kernel.jit import inline
from videau.engine.kernel.layout import BOARD, FEATURES, Array
from videau.engine.kernel.net import FULL_BYTE
from videau.engine.kernel.vector import Vector, convert, load, lowest_bit, store
from videau.engine.net.inputs import BY_COUNT, BYTES

SPAN = 128  # columns summed at once
_GATES = 64  # units gated at once

_FIRST_INPUT = np.array([np.argmax(byte == BYTES) for byte in range(BOARD)])
_INPUT_COUNT = np.bincount(BYTES)

Sparse = tuple[Array, Array, Array]


@numba.njit
def sparse_inputs(boards: Array, chain: int) -> Sparse:
    """Row starts, input numbers and values. Within each `chain` of boards, which are much alike,
    a row only holds the change from the row before.
    """
    starts = np.zeros(len(boards) + 1, np.uint64)
    inputs, values = np.empty(60 * len(boards), np.uint32), np.empty(60 * len(boards), np.float32)
    end, empty = 0, np.zeros(BOARD, np.int8)
    for row in range(len(boards)):
        board, last = boards[row], boards[row - 1] if row % chain else empty
        changed = load(board, 0, BOARD) != load(last, 0, BOARD)
        while changed:
            byte = lowest_bit(changed)
            changed &= changed - 1
            first, now, before = _FIRST_INPUT[byte], board[byte], last[byte]
            top = _INPUT_COUNT[byte] - 1
            for step in range(min(now, before, top), min(max(now, before) - 1, top) + 1):
                inputs[end] = first + step
                values[end] = BY_COUNT[now, first + step] - BY_COUNT[before, first + step]
                end += 1
        starts[row + 1] = end
    return starts, inputs, values


@numba.njit
def sparse_forward(rows: Sparse, chain: int, layer: Array, out: Array) -> None:
    starts, inputs, values = rows
    for column in range(0, layer.shape[1], SPAN):
        sums = bias = load(layer, (len(layer) - 1, column), SPAN)
        for row in range(len(out)):
            if row % chain == 0:
                sums = bias
            for entry in range(starts[row], starts[row + 1]):
                sums += load(layer, (inputs[entry], column), SPAN) * values[entry]
            store(out, (row, column), sums)


@numba.njit
def sparse_gradient(rows: Sparse, chain: int, errors: Array, gradient: Array) -> None:
    starts, inputs, values = rows
    gradient[:] = 0
    for column in range(0, gradient.shape[1], SPAN):
        later = zero = load(gradient, (0, column), SPAN)
        for row in range(len(errors) - 1, -1, -1):
            later += load(errors, (row, column), SPAN)
            for entry in range(starts[row], starts[row + 1]):
                place = inputs[entry], column
                store(gradient, place, load(gradient, place, SPAN) + later * values[entry])
            if row % chain == 0:
                bias = len(gradient) - 1, column
                store(gradient, bias, load(gradient, bias, SPAN) + later)
                later = zero


@numba.njit
def gate(sums: Array, units: Array, first: int) -> None:
    """Products of the two halves of `sums`, cut to bytes as in the kernel, from column `first`."""
    half = sums.shape[1] // 2
    for row in range(len(sums)):
        for unit in range(0, half, _GATES):
            value, other = load(sums, (row, unit), _GATES), load(sums, (row, half + unit), _GATES)
            whole = convert(_clipped(value) * _clipped(other) * FULL_BYTE, np.int32)
            store(units, (row, first + unit), convert(whole, np.float32) * (1 / 256))


@numba.njit
def gate_errors(sums: Array, errors: Array, first: int) -> None:
    """Replace `sums` by their errors, given those of the units."""
    half = sums.shape[1] // 2
    for row in range(len(sums)):
        for unit in range(0, half, _GATES):
            value, other = load(sums, (row, unit), _GATES), load(sums, (row, half + unit), _GATES)
            error = load(errors, (row, first + unit), _GATES)
            store(sums, (row, unit), error * _clipped(other) * _inside(value))
            store(sums, (row, half + unit), error * _clipped(value) * _inside(other))


@inline
def _clipped(sums: Vector) -> Vector:
    return min(max(sums, 0.0), 1.0)


@inline
def _inside(sums: Vector) -> Vector:
    """1 where clipping changes nothing, else 0."""
    return _clipped(min(sums, 1.0 - sums) * 1e9)


@numba.njit
def features(boards: Array, units: Array, first: int) -> None:
    for row in range(len(boards)):
        describe(load(boards, row, BOARD), units, row, first)
        for column in range(first, first + FEATURES):
            units[row, column] /= 256
