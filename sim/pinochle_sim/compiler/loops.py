"""Wrap a step or a tip, written for one deal, in a compiled loop over all the lanes.

A loop is compiled for one shape of table, so the seats and copies that a game lacks cost nothing.
"""

from collections.abc import Callable
from functools import cache
from types import FunctionType
from typing import Any

from numba import types

from pinochle_sim.cards.sets import Cards, helper
from pinochle_sim.compiler.compiling import LOCK, compile_function
from pinochle_sim.compiler.consulting import CONSULT, filled_in, users_consultation
from pinochle_sim.compiler.inspection import fingerprint
from pinochle_sim.compiler.intrinsics import (
    KERNEL,
    SEATS,
    assume_shape,
    insist_on_vectors,
    lane_of,
    parameter_reader,
    ready_for_vectors,
)
from pinochle_sim.model.layout import LANES
from pinochle_sim.model.script import Stage, Step
from pinochle_sim.model.state import Deal
from pinochle_sim.model.strategy import Tip
from pinochle_sim.rules.house import Rules

Shape = tuple[int, int, int]  # seats, sides and copies

# Each compiled loop gets a copy of these globals, with the names below filled in.
shape: Any = None
step: Any = None
consult: Any = None
parameters_in: Any = None
leads_differ: Any = None


def shape_of(rules: Rules) -> Shape:
    return rules.seats, rules.sides, rules.copies


def _step_loop(table: Any, shared: Any, settings: Any, pack: Any) -> int:
    ready_for_vectors()
    assume_shape(shared, shape)
    again = False
    for lane in range(LANES):
        again |= step(lane_of(table, shared, pack, lane)) is True
    return again


@helper
def _is_asked(deal: Deal, seats: int) -> bool:
    # Working with sets keeps this in 32 bits.
    return bool(deal.choices) & bool(Cards(seats) & Cards(1 << (deal.turn & 3)))


def _tip_loop(table: Any, shared: Any, settings: Any, pack: Any) -> int:
    ready_for_vectors()
    first = lane_of(table, shared, pack, 0)
    assume_shape(shared, shape)
    seats, parameters = types.int32(settings[SEATS]), parameters_in(settings)
    # The two loops are the same, but in each LLVM drops the half of the tip that cannot apply.
    if leads_differ and first.now.position == 0:
        for lane in range(LANES):
            deal = lane_of(table, shared, pack, lane)
            consult(deal, _is_asked(deal, seats), parameters)
    else:
        for lane in range(LANES):
            deal = lane_of(table, shared, pack, lane)
            consult(deal, _is_asked(deal, seats), parameters)
    insist_on_vectors()
    return 0


@cache
def _as_helper(function: Any, version: str = "") -> Any:
    """A copy that compiled code can call, with every parameter positional."""
    code = function.__code__
    code = code.replace(co_argcount=code.co_argcount + code.co_kwonlyargcount, co_kwonlyargcount=0)
    return helper(FunctionType(code, function.__globals__, None, None, function.__closure__))


def _compile_loop(loop: Callable[..., Any], name: str, cached: bool) -> Any:
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": not cached}
    return compile_function(loop, KERNEL, name, cached, **options).overloads[KERNEL.args]


@cache
def _compiled_step(kernel: Callable[..., Any], table: Shape) -> Any:
    loop = filled_in(_step_loop, step=_as_helper(kernel), shape=table)
    return _compile_loop(loop, "_".join(map(str, [kernel.__name__, *table])), cached=True)


def step_loop(scripted: Step, rules: Rules) -> Any:
    with LOCK:
        return _compiled_step(scripted.kernel, shape_of(rules))


_tip_loops: dict[str, Any] = {}
_built_in_fingerprint = cache(fingerprint)


@cache
def _consulting(function: Callable[..., Any], stage: Stage, version: str) -> Any:
    return filled_in(CONSULT[stage], advise=_as_helper(function, version))


def tip_loop(tip: Tip, stage: Stage, rules: Rules) -> Any:
    """A user's tip is never cached on disk, and is compiled again once it or a helper changes."""
    function = tip.functions[stage]
    version = _built_in_fingerprint(function) if tip.built_in else fingerprint(function)
    are_floats = tuple(type(each.default) is float for each in tip.parameters)
    kinds = "".join("if"[is_float] for is_float in are_floats)
    name = "_".join(map(str, [function.__name__, stage.value, *shape_of(rules), kinds, version]))
    with LOCK:
        if name not in _tip_loops:
            consult = (
                _consulting(function, stage, version)
                if tip.built_in
                else users_consultation(tip, stage)
            )
            loop = filled_in(
                _tip_loop,
                shape=shape_of(rules),
                consult=consult,
                parameters_in=parameter_reader(are_floats),
                leads_differ=stage is Stage.PLAY,
            )
            _tip_loops[name] = _compile_loop(loop, name, cached=tip.built_in)
    return _tip_loops[name]


def address_of(loop: Any) -> int:
    return int(loop.library.get_pointer_to_function(loop.fndesc.llvm_func_name))
