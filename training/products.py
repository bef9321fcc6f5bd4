"""Matrix products, in bfloat16 where the processor has it: twice as fast, and exact enough."""

import math
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic

from videau.engine.kernel.backends import EXTENSIONS
from videau.engine.kernel.layout import Array
from videau.engine.kernel.llvm import call
from videau.engine.kernel.multiply import by_register
from videau.engine.kernel.vector import filled, load, store

_ROWS, _COLUMNS, _DEPTH = 4, 64, 128  # a tile of the result, and the pairs summed into it at a time


def product(left: Array, right: Array) -> Array:
    """`left @ right`. `left` may be a transposed view at no cost."""
    if "avx512bf16" not in EXTENSIONS or min(*left.shape, *right.shape) < _COLUMNS:
        return left @ right
    (rows, depth), columns = left.shape, right.shape[1]
    pairs, panels = -(-depth // 2), -(-columns // _COLUMNS)
    if left.strides[0] < left.strides[1]:
        lefts = np.zeros((1, pairs, rows + -rows % _ROWS), np.uint32)
        _pair_rows(np.ascontiguousarray(left.T).view(np.uint32), lefts)
        lefts = lefts[0].T
    else:
        lefts = np.zeros((rows + -rows % _ROWS, pairs), np.uint32)
        _halve(np.ascontiguousarray(left).view(np.uint32), lefts.view(np.uint16))
    rights = _aligned((panels, pairs, _COLUMNS), np.uint32)
    _pair_rows(np.ascontiguousarray(right).view(np.uint32), rights)
    result = _aligned((len(lefts), panels * _COLUMNS), np.float32)
    _multiply(lefts, rights, result)
    return result[:rows, :columns]


def _aligned(shape: tuple[int, ...], dtype: type) -> Array:
    memory = np.zeros(math.prod(shape) + 16, dtype)
    start = -memory.ctypes.data % 64 // 4
    return memory[start : start - 16].reshape(shape)


@numba.njit
def _halve(floats: Array, halves: Array) -> None:
    for row in range(len(floats)):
        source, target = floats[row], halves[row]
        for column in range(len(source)):
            target[column] = (source[column] + 0x8000) >> 16


@numba.njit
def _pair_rows(floats: Array, panels: Array) -> None:
    """Each two rows become one, of pairs of bfloat16; the columns are dealt out in panels."""
    width = panels.shape[2]
    for row in range(len(floats)):
        shift = np.uint32(16 * (row & 1))
        for panel in range(len(panels)):
            source, target = (
                floats[row, panel * width : (panel + 1) * width],
                panels[panel, row // 2],
            )
            for column in range(len(source)):
                target[column] |= np.uint32(np.uint32(source[column] + 0x8000) >> 16) << shift


@intrinsic
def _add_pairs(typer: Any, sums: Any, lefts: Any, rights: Any) -> Any:
    floats = ir.VectorType(ir.FloatType(), 16)

    def register(builder: Any, left: Any, right: Any, total: Any) -> Any:
        return call(builder, "llvm.x86.avx512bf16.dpbf16ps.512", floats, total, left, right)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return by_register(builder, register, args[1], args[2], args[0])

    return sums(sums, lefts, rights), emit


@numba.njit
def _multiply(lefts: Array, rights: Array, result: Array) -> None:
    for first in range(0, lefts.shape[1], _DEPTH):
        last = min(first + _DEPTH, lefts.shape[1])
        for panel in range(len(rights)):
            column = panel * _COLUMNS
            for row in range(0, len(lefts), _ROWS):
                a = load(result, (row, column), _COLUMNS)
                b = load(result, (row + 1, column), _COLUMNS)
                c = load(result, (row + 2, column), _COLUMNS)
                d = load(result, (row + 3, column), _COLUMNS)
                for pair in range(first, last):
                    right = load(rights, (panel, pair), _COLUMNS)
                    a = _add_pairs(a, filled(load(lefts, (row, pair), 1)[0], _COLUMNS), right)
                    b = _add_pairs(b, filled(load(lefts, (row + 1, pair), 1)[0], _COLUMNS), right)
                    c = _add_pairs(c, filled(load(lefts, (row + 2, pair), 1)[0], _COLUMNS), right)
                    d = _add_pairs(d, filled(load(lefts, (row + 3, pair), 1)[0], _COLUMNS), right)
                store(result, (row, column), a)
                store(result, (row + 1, column), b)
                store(result, (row + 2, column), c)
                store(result, (row + 3, column), d)
