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
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from videau.engine.kernel.target import PATH, REGISTER_BITS

Vector = Any  # how compiled code annotates a value of VectorType
_I8, _I16, _I32, _I64 = (ir.IntType(bits) for bits in (8, 16, 32, 64))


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


def _operation(define: Callable[..., Any]) -> Any:
    return intrinsic(prefer_literal=True)(define)


def call(builder: Any, name: str, result: Any, *args: Any, **options: Any) -> Any:
    signature = ir.FunctionType(result, [arg.type for arg in args])
    function = cgutils.get_or_insert_function(builder.module, signature, name)
    return builder.call(function, args, **options)


def _pick(builder: Any, vector: Any, lanes: Any, other: Any = None) -> Any:
    order = ir.Constant(ir.VectorType(_I32, len(lanes)), list(lanes))
    return builder.shuffle_vector(vector, vector if other is None else other, order)


def _spread(builder: Any, scalar: Any, lanes: int) -> Any:
    single = builder.insert_element(ir.VectorType(scalar.type, 1)(ir.Undefined), scalar, _I32(0))
    return _pick(builder, single, [0] * lanes)


def _operands(context: Any, builder: Any, kinds: Any, values: Any) -> list[Any]:
    kind = next(each for each in kinds if isinstance(each, VectorType))
    return [
        value
        if given == kind
        else _spread(builder, context.cast(builder, value, given, kind.dtype), kind.lanes)
        for given, value in zip(kinds, values, strict=True)
    ]


def _address(context: Any, builder: Any, kinds: Any, values: Any, pointee: Any) -> Any:
    """The address of `array[index]`, from the first two arguments. Missing indices are 0."""
    array = context.make_array(kinds[0])(context, builder, values[0])
    indices = [(kinds[1], values[1])]
    if isinstance(kinds[1], types.BaseTuple):
        indices = list(zip(kinds[1], cgutils.unpack_tuple(builder, values[1]), strict=True))
    address = builder.bitcast(array.data, _I8.as_pointer())
    strides = cgutils.unpack_tuple(builder, array.strides)
    for (kind, index), stride in zip(indices, strides, strict=False):
        offset = builder.mul(context.cast(builder, index, kind, types.intp), stride)
        address = builder.gep(address, [offset], inbounds=True)
    return builder.bitcast(address, pointee.as_pointer())


def _binary(function: Any, emit: Callable[[Any, VectorType, Any, Any], Any], bits: bool) -> None:
    def result(left: Any, right: Any) -> Any:
        vectors = {kind for kind in (left, right) if isinstance(kind, VectorType)}
        if len(vectors) != 1:
            return None
        return types.int64 if bits else vectors.pop()

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        kind = next(each for each in signature.args if isinstance(each, VectorType))
        value = emit(builder, kind, *_operands(context, builder, signature.args, args))
        return builder.zext(builder.bitcast(value, ir.IntType(kind.lanes)), _I64) if bits else value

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


@_operation
def load(typer: Any, array: Any, index: Any, lanes: Any) -> Any:
    """`lanes` neighbouring elements, from `array[index]` on. `lanes` is a constant."""
    kind = VectorType(array.dtype, lanes.literal_value)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = _address(context, builder, signature.args, args, context.get_value_type(kind))
        return builder.load(address, align=1)

    return kind(array, index, lanes), emit


@_operation
def store(typer: Any, array: Any, index: Any, vector: Any) -> Any:
    """Write the lanes from `array[index]` on."""
    if array.dtype != vector.dtype:
        return None

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, signature.args, args, args[2].type), 1)

    return types.void(array, index, vector), emit


@_operation
def prefetch(typer: Any, array: Any, index: Any) -> Any:
    """Start bringing `array[index]` into the processor's cache."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address = _address(context, builder, signature.args, args, _I8)
        call(builder, "llvm.prefetch.p0", ir.VoidType(), address, _I32(0), _I32(3), _I32(1))

    return types.void(array, index), emit


@_operation
def filled(typer: Any, value: Any, lanes: Any) -> Any:
    """`value` in every lane, with the type that it has."""
    kind = VectorType(types.unliteral(value), lanes.literal_value)
    return kind(value, lanes), lambda _, builder, __, args: _spread(builder, args[0], kind.lanes)


@_operation
def shuffle(typer: Any, vector: Any, order: Any) -> Any:
    """Lane i is `vector[order[i]]`. LLVM makes one instruction of it when `order` is constant."""
    kind = VectorType(vector.dtype, len(order))

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        result = context.get_value_type(kind)(ir.Undefined)
        for lane, source in enumerate(cgutils.unpack_tuple(builder, args[1])):
            element = builder.extract_element(args[0], source)
            result = builder.insert_element(result, element, _I32(lane))
        return result

    return kind(vector, order), emit


@_operation
def reverse(typer: Any, vector: Any) -> Any:
    order = range(vector.lanes - 1, -1, -1)
    return vector(vector), lambda _, builder, __, args: _pick(builder, args[0], order)


@_operation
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


@_operation
def view(typer: Any, vector: Any, dtype: Any) -> Any:
    """The same bits, read as lanes of another type."""
    bits = vector.lanes * vector.dtype.bitwidth
    kind = VectorType(dtype.instance_type, bits // dtype.instance_type.bitwidth)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.bitcast(args[0], context.get_value_type(kind))

    return kind(vector, dtype), emit


@_operation
def total(typer: Any, vector: Any) -> Any:
    """The sum of the lanes, added in the same order on every processor."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        value, add = args[0], builder.fadd if vector.is_float else builder.add
        while (half := value.type.count // 2) > 0:
            low, high = range(half), range(half, 2 * half)
            value = add(_pick(builder, value, low), _pick(builder, value, high))
        lane = builder.extract_element(value, _I32(0))
        return context.cast(builder, lane, vector.dtype, signature.return_type)

    return (vector.dtype if vector.is_float else types.int64)(vector), emit


def by_register(builder: Any, emit: Callable[..., Any], *vectors: Any) -> Any:
    """Apply `emit` to each register's worth of the vectors, and join what it gives."""
    first = vectors[0].type
    if first.count * first.element.width <= REGISTER_BITS:
        return emit(builder, *vectors)
    halves = []
    for start in (0, 1):
        sizes = [vector.type.count // 2 for vector in vectors]
        parts = [
            _pick(builder, vector, range(start * size, (start + 1) * size))
            for vector, size in zip(vectors, sizes, strict=True)
        ]
        halves.append(by_register(builder, emit, *parts))
    return _pick(builder, halves[0], range(2 * halves[0].type.count), halves[1])


def _add_neighbours(builder: Any, vector: Any) -> Any:
    even, odd = (range(start, vector.type.count, 2) for start in (0, 1))
    return builder.add(_pick(builder, vector, even), _pick(builder, vector, odd))


def _x86(operation: str) -> str:
    return (
        f"llvm.x86.avx512.{operation}.512" if REGISTER_BITS == 512 else f"llvm.x86.avx2.{operation}"
    )


def _word_pairs(builder: Any, left: Any, right: Any) -> Any:
    if PATH == "portable":
        wide = ir.VectorType(_I32, left.type.count)
        products = builder.mul(builder.sext(left, wide), builder.sext(right, wide))
        return _add_neighbours(builder, products)
    name = _x86("pmaddw.d" if REGISTER_BITS == 512 else "pmadd.wd")
    return call(builder, name, ir.VectorType(_I32, left.type.count // 2), left, right)


def _byte_quads(builder: Any, sums: Any, inputs: Any, weights: Any) -> Any:
    if PATH.endswith("vnni"):
        name = f"llvm.x86.avx512.vpdpbusd.{REGISTER_BITS}"
        return call(builder, name, sums.type, sums, inputs, builder.bitcast(weights, sums.type))
    words = ir.VectorType(_I16, weights.type.count // 2)
    # Each word holds two bytes: multiply the low ones, then the high ones.
    eight = words([8] * words.count)
    inputs, weights = (builder.bitcast(each, words) for each in (inputs, weights))
    low = builder.mul(
        builder.and_(inputs, words([255] * words.count)),
        builder.ashr(builder.shl(weights, eight), eight),
    )
    high = builder.mul(builder.lshr(inputs, eight), builder.ashr(weights, eight))
    return builder.add(sums, _word_pairs(builder, builder.add(low, high), words([1] * words.count)))


def _byte_pairs(builder: Any, inputs: Any, weights: Any) -> Any:
    name = _x86("pmaddubs.w" if REGISTER_BITS == 512 else "pmadd.ub.sw")
    words = ir.VectorType(_I16, weights.type.count // 2)
    return call(builder, name, words, builder.bitcast(inputs, weights.type), weights)


def _quad(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """The four bytes at `array[index]`, once for every four weights of the third argument."""
    quad = builder.load(_address(context, builder, signature.args, args, _I32), align=1)
    return _spread(builder, quad, args[2].type.count // 4)


@_operation
def multiply_pairs(typer: Any, left: Any, right: Any) -> Any:
    """Products of int16 lanes, each two neighbours added into one int32."""
    kind = VectorType(types.int32, left.lanes // 2)
    return kind(left, right), lambda _, builder, __, args: by_register(builder, _word_pairs, *args)


@_operation
def multiply_high(typer: Any, left: Any, right: Any) -> Any:
    """The upper 16 bits of each product of int16 lanes, read as unsigned."""

    def high(builder: Any, one: Any, two: Any) -> Any:
        wide = ir.VectorType(_I32, one.type.count)
        product = builder.mul(builder.zext(one, wide), builder.zext(two, wide))
        return builder.trunc(builder.lshr(product, wide([16] * wide.count)), one.type)

    return left(left, right), lambda _, builder, __, args: by_register(builder, high, *args)


@_operation
def add_quads(typer: Any, array: Any, index: Any, weights: Any, sums: Any) -> Any:
    """To each int32 sum, add four unsigned bytes at `array[index]` times its four int8 weights.

    Two neighbouring products must fit an int16 together; then every path gives the same bits.
    """

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        inputs = _quad(context, builder, signature, args)
        return by_register(builder, _byte_quads, args[3], inputs, args[2])

    return sums(array, index, weights, sums), emit


@_operation
def quad_halves(typer: Any, array: Any, index: Any, weights: Any) -> Any:
    """What `add_quads` adds, as two int16 for each sum. Only for the paths that go BY_PAIRS."""
    kind = VectorType(types.int16, weights.lanes // 2)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return by_register(builder, _byte_pairs, _quad(context, builder, signature, args), args[2])

    return kind(array, index, weights), emit


@_operation
def lowest_bit(typer: Any, bits: Any) -> Any:
    """The number of the lowest bit that is set; 64 when none is."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.false_bit)

    return types.int64(types.int64), emit


@_operation
def highest_bit(typer: Any, bits: Any) -> Any:
    """The number of the highest bit that is set; -1 when none is."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.sub(_I64(63), builder.ctlz(args[0], cgutils.false_bit))

    return types.int64(types.int64), emit


@_operation
def count_bits(typer: Any, bits: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, args: builder.ctpop(args[0])
