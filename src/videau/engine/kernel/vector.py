"""Fixed-width vectors for Numba. LLVM maps them onto whatever registers the processor has.

`+ - * / & | << >>`, `min` and `max` work lane by lane; a scalar is spread over the lanes.
`a != b` and `a > b` give one bit per lane, and `vector[i]` reads a lane.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from videau.engine.kernel.backends import BACKEND
from videau.engine.kernel.llvm import I8, I32, I64, address_of, call, operation, pick, spread

Vector = Any  # how compiled code annotates a value of VectorType


class VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any, lanes: int) -> None:
        self.dtype, self.lanes = dtype, lanes
        super().__init__(name=f"{dtype}x{lanes}")

    @property
    def is_float(self) -> bool:
        return isinstance(self.dtype, types.Float)


@register_model(VectorType)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: VectorType) -> None:
        element = manager.lookup(kind.dtype).get_value_type()
        super().__init__(manager, kind, ir.VectorType(element, kind.lanes))


def _operands(context: Any, builder: Any, kinds: Any, values: Any) -> list[Any]:
    kind = next(each for each in kinds if isinstance(each, VectorType))
    return [
        value
        if given == kind
        else spread(builder, context.cast(builder, value, given, kind.dtype), kind.lanes)
        for given, value in zip(kinds, values, strict=True)
    ]


def _binary(function: Any, emit: Callable[[Any, VectorType, Any, Any], Any], bits: bool) -> None:
    def result(left: Any, right: Any) -> Any:
        vectors = {kind for kind in (left, right) if isinstance(kind, VectorType)}
        if len(vectors) != 1:
            return None
        return types.int64 if bits else vectors.pop()

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        kind = next(each for each in signature.args if isinstance(each, VectorType))
        value = emit(builder, kind, *_operands(context, builder, signature.args, args))
        return BACKEND.mask(builder, value) if bits else value

    type_callable(function)(lambda context: result)
    for kinds in ((VectorType, VectorType), (VectorType, types.Number), (types.Number, VectorType)):
        lower_builtin(function, *kinds)(lower)


def _arithmetic(whole: str, real: str, *functions: Any) -> None:
    def emit(builder: Any, kind: VectorType, left: Any, right: Any) -> Any:
        return getattr(builder, real if kind.is_float else whole)(left, right)

    for function in functions:
        _binary(function, emit, bits=False)


def _comparison(sign: str, function: Any, choose: bool) -> None:
    def emit(builder: Any, kind: VectorType, left: Any, right: Any) -> Any:
        holds = (builder.fcmp_ordered if kind.is_float else builder.icmp_signed)(sign, left, right)
        return builder.select(holds, left, right) if choose else holds

    _binary(function, emit, bits=not choose)


_arithmetic("add", "fadd", operator.add, operator.iadd)
_arithmetic("sub", "fsub", operator.sub, operator.isub)
_arithmetic("mul", "fmul", operator.mul)
_arithmetic("sdiv", "fdiv", operator.truediv)
_arithmetic("and_", "and_", operator.and_)
_arithmetic("or_", "or_", operator.or_, operator.ior)
_arithmetic("shl", "shl", operator.lshift)
_arithmetic("ashr", "ashr", operator.rshift)
_comparison("<", min, choose=True)
_comparison(">", max, choose=True)
_comparison(">", operator.gt, choose=False)
_comparison("!=", operator.ne, choose=False)


@type_callable(operator.getitem)  # type: ignore[untyped-decorator]
def _type_lane(context: Any) -> Any:
    return lambda vector, index: vector.dtype if isinstance(vector, VectorType) else None


@lower_builtin(operator.getitem, VectorType, types.Integer)  # type: ignore[untyped-decorator]
def _lower_lane(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.extract_element(*args)


@operation
def load(typer: Any, array: Any, index: Any, lanes: Any) -> Any:
    """`lanes` neighbouring elements, from `array[index]` on. `lanes` is a constant."""
    kind = VectorType(array.dtype, lanes.literal_value)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = address_of(context, builder, signature.args, args, context.get_value_type(kind))
        return builder.load(address, align=1)

    return kind(array, index, lanes), emit


@operation
def store(typer: Any, array: Any, index: Any, vector: Any) -> Any:
    """Write the lanes from `array[index]` on."""
    if array.dtype != vector.dtype:
        return None

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], address_of(context, builder, signature.args, args, args[2].type), 1)

    return types.void(array, index, vector), emit


@operation
def prefetch(typer: Any, array: Any, index: Any) -> Any:
    """Start bringing `array[index]` into the processor's cache."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address = address_of(context, builder, signature.args, args, I8)
        call(builder, "llvm.prefetch.p0", ir.VoidType(), address, I32(0), I32(3), I32(1))

    return types.void(array, index), emit


@operation
def filled(typer: Any, value: Any, lanes: Any) -> Any:
    """`value` in every lane, with the type that it has."""
    kind = VectorType(types.unliteral(value), lanes.literal_value)
    return kind(value, lanes), lambda _, builder, __, args: spread(builder, args[0], kind.lanes)


@operation
def shuffle(typer: Any, vector: Any, order: Any) -> Any:
    """Lane i is `vector[order[i]]`. LLVM makes one instruction of it when `order` is constant."""
    kind = VectorType(vector.dtype, len(order))

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        result = context.get_value_type(kind)(ir.Undefined)
        for lane, source in enumerate(cgutils.unpack_tuple(builder, args[1])):
            element = builder.extract_element(args[0], source)
            result = builder.insert_element(result, element, I32(lane))
        return result

    return kind(vector, order), emit


@operation
def reverse(typer: Any, vector: Any) -> Any:
    order = range(vector.lanes - 1, -1, -1)
    return vector(vector), lambda _, builder, __, args: pick(builder, args[0], order)


@operation
def convert(typer: Any, vector: Any, dtype: Any) -> Any:
    """Each lane as another signed or float type; floats are cut towards zero."""
    kind = VectorType(dtype.instance_type, vector.lanes)
    if kind.is_float or vector.is_float:
        instruction = "sitofp" if kind.is_float else "fptosi"
    else:
        instruction = "sext" if kind.dtype.bitwidth > vector.dtype.bitwidth else "trunc"

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return getattr(builder, instruction)(args[0], context.get_value_type(kind))

    return kind(vector, dtype), emit


@operation
def view(typer: Any, vector: Any, dtype: Any) -> Any:
    """The same bits, read as lanes of another type."""
    bits = vector.lanes * vector.dtype.bitwidth
    kind = VectorType(dtype.instance_type, bits // dtype.instance_type.bitwidth)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.bitcast(args[0], context.get_value_type(kind))

    return kind(vector, dtype), emit


@operation
def total(typer: Any, vector: Any) -> Any:
    """The sum of the lanes, added in the same order on every processor."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        value, add = args[0], builder.fadd if vector.is_float else builder.add
        while (half := value.type.count // 2) > 0:
            low, high = range(half), range(half, 2 * half)
            value = add(pick(builder, value, low), pick(builder, value, high))
        lane = builder.extract_element(value, I32(0))
        return context.cast(builder, lane, vector.dtype, signature.return_type)

    return (vector.dtype if vector.is_float else types.int64)(vector), emit


@operation
def lowest_bit(typer: Any, bits: Any) -> Any:
    """The number of the lowest bit that is set; 64 when none is."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.false_bit)

    return types.int64(types.int64), emit


@operation
def highest_bit(typer: Any, bits: Any) -> Any:
    """The number of the highest bit that is set; -1 when none is."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.sub(I64(63), builder.ctlz(args[0], cgutils.false_bit))

    return types.int64(types.int64), emit


@operation
def count_bits(typer: Any, bits: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, args: builder.ctpop(args[0])
