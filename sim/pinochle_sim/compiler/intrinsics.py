"""The few things that the driver must say to LLVM directly."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types

from pinochle_sim.compiler.lowered_sets import I32, struct_of
from pinochle_sim.compiler.lowering import DEAL
from pinochle_sim.model.layout import LANES
from pinochle_sim.model.state import Deal
from pinochle_sim.model.strategy import MOST_PARAMETERS

# A tip's settings: the seats that follow it as a bit mask, its salt, then its parameters.
SEATS, SALT, FIRST_PARAMETER = 0, 1, 2
MOST_SETTINGS = FIRST_PARAMETER + MOST_PARAMETERS

# A kernel takes the table, what its lanes share, a tip's settings, and the table again. It reads
# the pack through the last, which shows LLVM that no store can change a card that is to be drawn.
# The scratch rows of formulas come twice for the same reason: to be read, and to be written.
_CELLS = I32.as_pointer()
KERNEL = ir.FunctionType(I32, [_CELLS, _CELLS, ir.DoubleType().as_pointer(), *[_CELLS] * 3])
SCRATCH_ROWS = 256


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


def _call_kernel(_: Any, address: Any, table: Any, shared: Any, settings: Any, rows: Any) -> Any:
    """Call a compiled kernel by its address. It gives -1 if the kernel raised."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs = zip(signature.args[1:], values[1:], strict=True)
        *pointers, scratch = [_start_of(context, builder, *pair) for pair in pairs]
        kernel = builder.inttoptr(values[0], KERNEL.as_pointer())
        return builder.call(kernel, [*pointers, pointers[0], scratch, scratch])

    return types.int32(types.int64, table, shared, settings, rows), emit


def _scratch_rows(_: Any) -> Any:
    """Room on the caller's stack, and so of each thread's own, for the values of formulas."""

    def emit(_: Any, builder: Any, __: Any, ___: Any) -> Any:
        with builder.goto_entry_block():
            rows = builder.alloca(I32, SCRATCH_ROWS * LANES)
        rows.align = 64
        return rows

    return types.CPointer(types.int32)(), emit


lane_of: Callable[[Any, Any, Any, int], Deal] = extending.intrinsic(_lane_of)
call_kernel: Callable[[int, Any, Any, Any, Any], int] = extending.intrinsic(_call_kernel)
scratch_rows: Callable[[], Any] = extending.intrinsic(_scratch_rows)
