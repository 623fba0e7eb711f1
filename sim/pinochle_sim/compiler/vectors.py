"""A small network's arithmetic, in registers: facts pick rows of weights, and rows add up.

None of this runs uncompiled.
"""

import operator
from collections.abc import Callable
from typing import Any, NamedTuple

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from pinochle_sim.compiler.lowered_sets import I32, Type, define, parts_of

WIDTH = 64  # weights in a row
ROWS = 1 << 14  # of them in a network
BLOCK = 16  # lanes whose facts are worked out together, and so the distance between a lane's cells


class Of(NamedTuple):
    """A number as one of so many, from 0. One out of range counts as the nearest."""

    value: int
    size: int


class _LayerType(Type):  # type: ignore[misc]
    """A row's worth of numbers."""

    def __init__(self, element: ir.Type) -> None:
        self.vector = ir.VectorType(element, WIDTH)
        super().__init__(f"Layer[{element}]")


extending.register_model(_LayerType)(
    lambda manager, of: extending.models.PrimitiveModel(manager, of, of.vector)
)
_WHOLE, _REAL = _LayerType(ir.IntType(16)), _LayerType(ir.FloatType())
_BYTES = ir.VectorType(ir.IntType(8), WIDTH)


def _intrinsic(typer: Callable[..., Any]) -> Any:
    return extending.intrinsic(typer)


def _digits(context: Any, builder: Any, kind: Any, value: Any) -> list[tuple[Any, Any]]:
    """A fact's parts, each as its value and how many values it can have."""
    if getattr(kind, "instance_class", None) is Of:
        pairs = zip(parts_of(builder, value, 2), kind, strict=True)
        number, size = (context.cast(builder, part, of, types.int32) for part, of in pairs)
        number = builder.select(builder.icmp_signed("<", number, I32(0)), I32(0), number)
        last = builder.sub(size, I32(1))
        return [(builder.select(builder.icmp_signed(">", number, last), last, number), size)]
    if isinstance(kind, types.BaseTuple):
        parts = zip(kind, parts_of(builder, value, len(kind)), strict=True)
        return [digit for part in parts for digit in _digits(context, builder, *part)]
    return [(builder.zext(context.is_true(builder, kind, value), I32), I32(2))]


@_intrinsic
def rows_of(_: Any, facts: Any, first: Any) -> Any:
    """The row that each fact picks, and the first row that none of them could.

    A fact is a truth, an `Of`, or a tuple of those taken together. Each has its own run of rows.
    """

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        start, rows = context.cast(builder, values[1], first, types.int32), []
        for kind, fact in zip(facts, parts_of(builder, values[0], len(facts)), strict=True):
            row, count = I32(0), I32(1)
            for number, size in _digits(context, builder, kind, fact):
                row, count = builder.add(builder.mul(row, size), number), builder.mul(count, size)
            rows.append(builder.and_(builder.add(start, row), I32(ROWS - 1)))
            start = builder.add(start, count)
        packed = cgutils.pack_array(builder, rows)
        return context.make_tuple(builder, signature.return_type, [packed, start])

    return types.Tuple([types.UniTuple(types.int32, len(facts)), types.int32])(facts, first), emit


def _row(builder: Any, address: Any, row: Any, vector: Any) -> Any:
    return builder.gep(builder.inttoptr(address, vector.as_pointer()), [row], inbounds=True)


@_intrinsic
def jot(_: Any, cells: Any, first: Any, numbers: Any) -> Any:
    """Put a tuple of 32-bit numbers in a lane's cells. Give the place after the last."""

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        for place, number in enumerate(parts_of(builder, values[2], len(numbers))):
            cell = builder.mul(builder.add(values[1], values[1].type(place)), values[1].type(BLOCK))
            builder.store(number, builder.gep(values[0], [cell], inbounds=True))
        return builder.add(values[1], values[1].type(len(numbers)))

    return types.intp(cells, types.intp, numbers), emit


@_intrinsic
def widened(_: Any, weights: Any, row: Any) -> Any:
    """One row of the one-byte weights at an address, with room to add others to it."""

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        row = builder.load(_row(builder, values[0], values[1], _BYTES), align=1)
        return builder.sext(row, _WHOLE.vector)

    return _WHOLE(types.int64, types.intp), emit


def _reduced(builder: Any, name: str, result: Any, *values: Any) -> Any:
    kind = ir.FunctionType(result, [each.type for each in values])
    function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.vector.reduce.{name}")
    return builder.call(function, values, fastmath=("reassoc",) if result != I32 else ())


@_intrinsic
def output(_: Any, weights: Any, layer: Any) -> Any:
    """A layer's positive part, times the first row of the weights at an address."""

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        zero, wide = _WHOLE.vector(None), ir.VectorType(I32, WIDTH)
        positive = builder.select(builder.icmp_signed(">", values[1], zero), values[1], zero)
        first = builder.load(_row(builder, values[0], I32(0), _BYTES), align=1)
        products = builder.mul(builder.sext(positive, wide), builder.sext(first, wide))
        return _reduced(builder, f"add.v{WIDTH}i32", I32, products)

    return types.int32(types.int64, layer), emit


@_intrinsic
def cells_at(_: Any, address: Any) -> Any:
    """The 32-bit cells at an address, to be indexed."""
    kind = types.CPointer(types.int32)
    return kind(types.int64), lambda _, builder, __, at: builder.inttoptr(at[0], I32.as_pointer())


# For training, whose weights are rows of floats.


def _real_row(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    start = context.make_array(signature.args[0])(context, builder, values[0]).data
    return builder.gep(builder.bitcast(start, _REAL.vector.as_pointer()), [values[1]])


@_intrinsic
def row_of(_: Any, weights: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, *call: Any) -> Any:
        return builder.load(_real_row(context, builder, *call), align=4)

    return _REAL(weights, types.intp), emit


@_intrinsic
def add_to_row(_: Any, weights: Any, row: Any, layer: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        place = _real_row(context, builder, signature, values)
        builder.store(builder.fadd(builder.load(place, align=4), values[2]), place, align=4)
        return context.get_dummy_value()

    return types.none(weights, types.intp, layer), emit


@_intrinsic
def where_positive(_: Any, test: Any, layer: Any) -> Any:
    """A layer, with 0 wherever another is not above 0."""

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        zero = _REAL.vector(None)
        return builder.select(builder.fcmp_ordered(">", values[0], zero), values[1], zero)

    return _REAL(test, layer), emit


@_intrinsic
def dot(_: Any, one: Any, other: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        real = ir.FloatType()
        return _reduced(builder, f"fadd.v{WIDTH}f32", real, real(0), builder.fmul(*values))

    return types.float32(one, other), emit


def _times(_: Any, builder: Any, __: Any, values: Any) -> Any:
    factor = builder.fptrunc(values[1], ir.FloatType())
    first = builder.insert_element(_REAL.vector(None), factor, I32(0))
    return builder.fmul(
        values[0], builder.shuffle_vector(first, first, ir.VectorType(I32, WIDTH)(None))
    )


for _add in (operator.add, operator.iadd):
    define(_add, _WHOLE, (_WHOLE, _WHOLE), lambda _, builder, __, both: builder.add(*both))
    define(_add, _REAL, (_REAL, _REAL), lambda _, builder, __, both: builder.fadd(*both))
define(operator.mul, _REAL, (_REAL, types.float64), _times)
