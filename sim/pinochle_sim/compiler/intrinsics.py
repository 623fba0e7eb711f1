"""The few things that the loops around kernels must say to LLVM directly."""

from collections.abc import Callable
from functools import cache
from typing import Any

from llvmlite import ir
from numba import extending, types

from pinochle_sim.compiler.lowered_sets import I32, parts_of, struct_of
from pinochle_sim.compiler.lowering import DEAL
from pinochle_sim.model.layout import LANES, STRIDE
from pinochle_sim.model.state import Deal, Now, TableRules
from pinochle_sim.model.strategy import MOST_PARAMETERS

# A tip's settings: the seats that follow it as a bit mask, its salt, then its parameters.
SEATS, SALT, FIRST_PARAMETER = 0, 1, 2
MOST_SETTINGS = FIRST_PARAMETER + MOST_PARAMETERS

# A kernel takes the table, what its lanes share, a tip's settings, and the table again. It reads
# the pack through the last, which shows LLVM that no store can change a card that is to be drawn.
_CELLS = types.CPointer(types.int32)
KERNEL = types.int32(_CELLS, _CELLS, types.CPointer(types.float64), _CELLS)
_TABLE_BYTES = 4 * (Deal.ROWS * STRIDE + LANES)
_ARGUMENT_BYTES = (_TABLE_BYTES, 4 * (TableRules.ROWS + Now.ROWS), 8 * MOST_SETTINGS, _TABLE_BYTES)


def _start_of(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    is_array = isinstance(kind, types.Array)
    return context.make_array(kind)(context, builder, value).data if is_array else value


def _lane_of(_: Any, table: Any, shared: Any, pack: Any, lane: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs = zip(signature.args[:3], values, strict=False)
        cells, common, packs = (_start_of(context, builder, *pair) for pair in pairs)
        cells, packs = (builder.gep(start, values[3:], inbounds=True) for start in (cells, packs))
        return struct_of(builder, [cells, common, packs])

    return DEAL(table, shared, pack, types.intp), emit


def _ready_for_vectors(_: Any) -> Any:
    """Promise that a kernel's arguments do not overlap and can always be read.

    LLVM can then hoist the rules out of the loop and flatten a tip's branches into selections.
    """

    def emit(context: Any, builder: Any, _: Any, __: Any) -> Any:
        arguments = context.call_conv.get_arguments(builder.function)
        for argument, size in zip(arguments, _ARGUMENT_BYTES, strict=True):
            argument.add_attribute("noalias")
            argument.add_attribute("noundef")
            argument.attributes.dereferenceable, argument.attributes.align = size, 8
        # LLVM keeps to 256 bits unless told, and llvmlite's own `add` refuses this attribute.
        set.add(builder.function.attributes, '"prefer-vector-width"="512"')
        return context.get_dummy_value()

    return types.none(), emit


def _jumps_back(block: Any, path: tuple[Any, ...] = ()) -> set[Any]:
    """The branches that close a loop, among the blocks that this one leads to."""
    found, path = set(), (*path, block)
    for target in block.terminator.operands if block.terminator else ():
        if isinstance(target, ir.Block):
            found |= {block.terminator} if target in path else _jumps_back(target, path)
    return found


def _insist_on_vectors(_: Any) -> Any:
    """Give a width to the loops above this call, which LLVM then uses wherever it can.

    Left to judge, it keeps a tip with many branches scalar, since it expects to predict them.
    """

    def emit(context: Any, builder: Any, _: Any, __: Any) -> Any:
        module, (*_, features) = builder.module, context.codegen().magic_tuple()
        width = I32(16 if "+avx512f" in features else 8)
        hint = module.add_metadata(["llvm.loop.vectorize.width", width])
        for jump in _jumps_back(builder.function.blocks[1]):  # the entry block is not linked yet
            loop = ir.MDValue(module, [], name=str(len(module.metadata)))
            loop.operands = (loop, hint)
            jump.set_metadata("llvm.loop", loop)
        return context.get_dummy_value()

    return types.none(), emit


def _assume_shape(_: Any, shared: Any, shape: Any) -> Any:
    """Promise that the rules begin with these constants."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        for row, known in enumerate(parts_of(builder, values[1], len(shape))):
            cell = builder.load(builder.gep(values[0], [I32(row)], inbounds=True))
            builder.assume(builder.icmp_signed("==", cell, builder.trunc(known, I32)))
        return context.get_dummy_value()

    return types.none(_CELLS, shape), emit


def _call_kernel(_: Any, address: Any, table: Any, shared: Any, settings: Any) -> Any:
    """Call a compiled kernel by its address. It gives -1 if the kernel raised."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kernel_type = context.call_conv.get_function_type(KERNEL.return_type, KERNEL.args)
        kernel = builder.inttoptr(values[0], kernel_type.as_pointer())
        pairs = zip(signature.args[1:], values[1:], strict=True)
        pointers = [_start_of(context, builder, *pair) for pair in pairs]
        status, result = context.call_conv.call_function(
            builder, kernel, KERNEL.return_type, KERNEL.args, [*pointers, pointers[0]]
        )
        return builder.select(status.is_error, I32(-1), result)

    return types.int32(types.int64, table, shared, settings), emit


@cache
def parameter_reader(are_floats: tuple[bool, ...]) -> Any:
    """A function that takes a tip's parameters out of its settings, as a tuple."""
    wanted = [types.float64 if is_float else types.int32 for is_float in are_floats]

    def read(_: Any, settings: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            numbers = []
            for place, kind in enumerate(wanted, FIRST_PARAMETER):
                cell = builder.gep(values[0], [I32(place)])
                numbers.append(context.cast(builder, builder.load(cell), types.float64, kind))
            return context.make_tuple(builder, signature.return_type, numbers)

        return types.Tuple(wanted)(settings), emit

    return extending.intrinsic(read)


lane_of: Callable[[Any, Any, Any, int], Deal] = extending.intrinsic(_lane_of)
ready_for_vectors: Callable[[], None] = extending.intrinsic(_ready_for_vectors)
insist_on_vectors: Callable[[], None] = extending.intrinsic(_insist_on_vectors)
assume_shape: Callable[[Any, tuple[int, ...]], None] = extending.intrinsic(_assume_shape)
call_kernel: Callable[[int, Any, Any, Any], int] = extending.intrinsic(_call_kernel)
