"""The compiled loop for each step and tip: from memory, from the cache, or made now."""

import re
from collections.abc import Callable
from functools import cache
from itertools import chain
from types import FunctionType
from typing import Any

from numba.core.registry import cpu_target

from pinochle_sim.cards.sets import Cards, helper
from pinochle_sim.compiler import caching
from pinochle_sim.compiler.compiling import compiling
from pinochle_sim.compiler.constants import Constants, constants_for, shape_of
from pinochle_sim.compiler.consulting import CONSULT, filled_in, users_consultation
from pinochle_sim.compiler.keys import key_of
from pinochle_sim.compiler.lanes import Kernel
from pinochle_sim.compiler.networks import NetworkKernel, Passes
from pinochle_sim.compiler.tip_checks.proofreading import refuse_seats_for_sides
from pinochle_sim.model.layout import LANES
from pinochle_sim.model.script import Stage
from pinochle_sim.model.state import Deal
from pinochle_sim.model.strategy import Tip
from pinochle_sim.rules.house import Rules

_loops: dict[str, Any] = {}
_consultations: dict[str, Any] = {}  # of users' tips, which serve every shape of table


def loop_named(name: str, make: Callable[[], Any], is_kept: bool = True) -> Any:
    """The loop of this name, which is made only if neither memory nor the cache has it."""
    if name in _loops:
        return _loops[name]
    with compiling():
        if name not in _loops:  # another thread may have made it meanwhile
            if kept := is_kept and caching.load(name):
                _loops[name] = cpu_target.target_context.codegen().unserialize_library(kept)
            else:
                loop = _loops[name] = make()
                if is_kept and not loop.has_dynamic_globals:
                    caching.keep(name, loop.serialize_using_object_code())
    return _loops[name]


def step_loop(kernel: Callable[..., Any], rules: Rules) -> Any:
    return _step_loop(kernel, constants_for(kernel, rules))


def is_compiled(kernel: Callable[..., Any], rules: Rules) -> bool:
    """Whether a step's loop is in memory or in the cache."""
    name = _step_name(kernel, constants_for(kernel, rules))
    return name in _loops or caching.load(name) is not None


@cache
def _step_name(function: Callable[..., Any], constants: Constants) -> str:
    return f"{function.__name__}_{key_of(function, constants)}"


@cache
def _step_loop(function: Callable[..., Any], constants: Constants) -> Any:
    name = _step_name(function, constants)
    return loop_named(name, lambda: Kernel(name, constants).step(function))


def tip_loop(tip: Tip, stage: Stage, rules: Rules) -> Any:
    """A user's tip is not kept on disk, and is compiled again once anything it reads changes."""
    function = tip.functions[stage]
    are_floats = tuple(type(each.default) is float for each in tip.parameters)
    if tip.built_in:
        return _built_in_loop(function, stage, constants_for(function, rules), are_floats)
    version, shape = key_of(function, stage, are_floats), shape_of(rules)
    name = f"tip_{version}_{rules.game.replace('-', '_')}"

    def make() -> Any:
        if rules.seats != rules.sides:
            refuse_seats_for_sides(tip, stage)
        if version not in _consultations:
            _consultations[version] = users_consultation(tip, stage)
        consult = _consultations[version]
        return Kernel(name, shape).tip(_is_asked, consult, are_floats, stage is Stage.PLAY)

    return loop_named(name, make, is_kept=False)


@cache
def _built_in_loop(
    function: Callable[..., Any], stage: Stage, constants: Constants, are_floats: tuple[bool, ...]
) -> Any:
    consult = _consultation(function, stage)
    name = f"{function.__name__}_{key_of(consult, stage, constants, are_floats)}"
    about = (asking_at(stage), consult, are_floats, stage is Stage.PLAY)
    return loop_named(name, lambda: Kernel(name, constants).tip(*about))


@cache
def _consultation(function: Callable[..., Any], stage: Stage) -> Any:
    """The stage's template, filled in with a copy of a tip that has every parameter positional."""
    code = function.__code__
    code = code.replace(co_argcount=code.co_argcount + code.co_kwonlyargcount, co_kwonlyargcount=0)
    advise = helper(FunctionType(code, function.__globals__, None, None, function.__closure__))
    return filled_in(CONSULT[stage], advise=advise)


@cache
def network_loop(passes: Passes, shape: Constants) -> Any:
    functions = (passes.offer, *chain(*passes.describers), passes.choose)
    name = f"network_{key_of(passes.offer, [*map(key_of, functions)], shape)}"
    return loop_named(name, lambda: NetworkKernel(name, shape).network(passes))


@helper
def _has_the_turn(deal: Deal, seats: int) -> bool:
    # Working with sets keeps this in 32 bits.
    return bool(Cards(seats) & Cards(1 << (deal.turn & 3)))


def _is_asked(deal: Deal, seats: int) -> bool:
    return bool(deal.choices) & _has_the_turn(deal, seats)


def asking_at(stage: Stage) -> Callable[[Deal, int], bool]:
    """What tells whether to heed a tip that cannot raise.

    Where it only narrows the choices, there is no need to look whether there are any.
    """
    return _is_asked if stage.is_numeric or stage is Stage.THROW_IN else _has_the_turn


@cache
def address_of(loop: Any) -> int:
    return int(loop.get_pointer_to_function(loop.name))


def vector_width(loop: Any) -> int:
    """The most lanes that a loop stores at once; 1 if it gathers, or stores any lane alone."""
    code = str(loop._get_module_for_linking())
    if re.search(r"store i32 %|masked\.(gather|scatter)", code):
        return 1
    widths = map(int, re.findall(r"store[^\n]*<(\d+) x i32>", code))
    # A row may be copied whole, and a step may have nothing to store in this game.
    return max(widths, default=LANES if "llvm.mem" in code or "  store " not in code else 1)
