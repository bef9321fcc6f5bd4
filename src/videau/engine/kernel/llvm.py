"""Small helpers for emitting LLVM IR."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

I8, I16, I32, I64 = (ir.IntType(bits) for bits in (8, 16, 32, 64))


def operation(define: Callable[..., Any]) -> Any:
    return intrinsic(prefer_literal=True)(define)


def call(builder: Any, name: str, result: Any, *args: Any, **options: Any) -> Any:
    signature = ir.FunctionType(result, [arg.type for arg in args])
    function = cgutils.get_or_insert_function(builder.module, signature, name)
    return builder.call(function, args, **options)


def pick(builder: Any, vector: Any, lanes: Any, other: Any = None) -> Any:
    order = ir.Constant(ir.VectorType(I32, len(lanes)), list(lanes))
    return builder.shuffle_vector(vector, vector if other is None else other, order)


def spread(builder: Any, scalar: Any, lanes: int) -> Any:
    single = builder.insert_element(ir.VectorType(scalar.type, 1)(ir.Undefined), scalar, I32(0))
    return pick(builder, single, [0] * lanes)


def address_of(context: Any, builder: Any, kinds: Any, values: Any, pointee: Any) -> Any:
    """The address of `array[index]`, from the first two arguments. Missing indices are 0."""
    array = context.make_array(kinds[0])(context, builder, values[0])
    indices = [(kinds[1], values[1])]
    if isinstance(kinds[1], types.BaseTuple):
        indices = list(zip(kinds[1], cgutils.unpack_tuple(builder, values[1]), strict=True))
    address = builder.bitcast(array.data, I8.as_pointer())
    strides = cgutils.unpack_tuple(builder, array.strides)
    for (kind, index), stride in zip(indices, strides, strict=False):
        offset = builder.mul(context.cast(builder, index, kind, types.intp), stride)
        address = builder.gep(address, [offset], inbounds=True)
    return builder.bitcast(address, pointee.as_pointer())
