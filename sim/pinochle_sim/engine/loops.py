"""Wrap a step or a tip, written for one deal, in a compiled loop over all the lanes."""

from collections.abc import Callable
from functools import cache
from types import FunctionType
from typing import Any

from numba import extending, types

from pinochle_sim.engine.compiler import LOCK, compile_function
from pinochle_sim.engine.inspection import fingerprint
from pinochle_sim.engine.layout import LANES
from pinochle_sim.engine.lowering import KERNEL, lane_of, promise_safe_reads
from pinochle_sim.engine.script import Stage
from pinochle_sim.engine.sets import helper
from pinochle_sim.engine.stages import CONSULT, filled_in
from pinochle_sim.tips import Tip

# A tip's settings: the seats that follow it as a bit mask, its salt, then its parameters.
SEATS, SALT, FIRST_PARAMETER = 0, 1, 2

# Each compiled loop gets a copy of these globals, with the names below filled in.
step: Any = None
consult: Any = None
parameters_in: Any = None


def _step_loop(table: Any, shared: Any, settings: Any) -> int:
    promise_safe_reads()
    for lane in range(LANES):
        step(lane_of(table, shared, lane))
    return 0


def _repeating_step_loop(table: Any, shared: Any, settings: Any) -> int:
    promise_safe_reads()
    again = False
    for lane in range(LANES):
        again |= step(lane_of(table, shared, lane))
    return again


def _tip_loop(table: Any, shared: Any, settings: Any) -> int:
    promise_safe_reads()
    seats, parameters = types.int32(settings[SEATS]), parameters_in(settings)
    for lane in range(LANES):
        deal = lane_of(table, shared, lane)
        is_asked = bool(deal.choices) & (seats >> (deal.turn & 3) & 1 == 1)
        consult(deal, is_asked, parameters)
    return 0


def _as_helper(function: Any) -> Any:
    """A copy that compiled code can call, with every parameter positional."""
    code = function.__code__
    code = code.replace(co_argcount=code.co_argcount + code.co_kwonlyargcount, co_kwonlyargcount=0)
    return helper(FunctionType(code, function.__globals__, None, None, function.__closure__))


@cache
def _parameter_reader(are_floats: tuple[bool, ...]) -> Any:
    wanted = [types.float64 if is_float else types.int32 for is_float in are_floats]

    def read(_: Any, settings: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            numbers = []
            for place, kind in enumerate(wanted, FIRST_PARAMETER):
                cell = builder.gep(values[0], [context.get_constant(types.intp, place)])
                numbers.append(context.cast(builder, builder.load(cell), types.float64, kind))
            return context.make_tuple(builder, signature.return_type, numbers)

        return types.Tuple(wanted)(settings), emit

    return extending.intrinsic(read)


def _compile_loop(loop: Callable[..., Any], name: str, cached: bool) -> Any:
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": not cached}
    return compile_function(loop, KERNEL, name, cached, **options).overloads[KERNEL.args]


@cache
def step_loop(kernel: Callable[..., Any], repeats: bool) -> Any:
    loop = filled_in(_repeating_step_loop if repeats else _step_loop, step=_as_helper(kernel))
    return _compile_loop(loop, kernel.__name__, cached=True)


_tip_loops: dict[str, Any] = {}
_built_in_fingerprint = cache(fingerprint)


def tip_loop(tip: Tip, stage: Stage) -> Any:
    """A user's tip is never cached on disk, and is compiled again once it or a helper changes."""
    function = tip.functions[stage]
    code = _built_in_fingerprint(function) if tip.built_in else fingerprint(function)
    name = f"{function.__name__}_{stage.value}_{code}"
    with LOCK:
        if name not in _tip_loops:
            consult = filled_in(CONSULT[stage], advise=_as_helper(function))
            reader = _parameter_reader(
                tuple(type(each.default) is float for each in tip.parameters)
            )
            loop = filled_in(_tip_loop, consult=consult, parameters_in=reader)
            _tip_loops[name] = _compile_loop(loop, name, cached=tip.built_in)
    return _tip_loops[name]


def address_of(loop: Any) -> int:
    return int(loop.library.get_pointer_to_function(loop.fndesc.llvm_func_name))
