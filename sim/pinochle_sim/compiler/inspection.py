"""Find what a function depends on, fingerprint it, and copy it as it stands."""

import dis
import hashlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import EnumType
from functools import cache
from itertools import filterfalse
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from pinochle_sim.cards.sets import helper
from pinochle_sim.model.view import View

GETTERS: dict[str, Any] = {
    name: each.fget for name, each in vars(View).items() if isinstance(each, property)
}


def code_within(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from code_within(constant)


@cache
def _loads(code: CodeType) -> list[tuple[str, ...]]:
    """Each name that code reads from outside: its kind, itself, and the attributes read of it."""
    loads: list[tuple[str, ...]] = []
    for within in code_within(code):
        goes_on = False
        for step in dis.get_instructions(within):
            if step.opname in ("LOAD_GLOBAL", "LOAD_DEREF"):
                loads.append((step.opname, step.argval))
                goes_on = True
            elif goes_on and step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
                loads[-1] += (step.argval,)
            elif step.opname != "EXTENDED_ARG":
                goes_on = False
    return loads


def references(function: Callable[..., Any]) -> Iterator[object]:
    """The values that a function names from outside itself, `module.name` included."""
    cells = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # a cell that is not filled yet
            cells[name] = cell.cell_contents
    yield from cells.values()
    for kind, name, *attributes in _loads(function.__code__):
        value = (function.__globals__ if kind == "LOAD_GLOBAL" else cells).get(name)
        while value is not None:
            yield value
            goes_on = attributes and type(value) is ModuleType
            value = getattr(value, attributes.pop(0), None) if goes_on else None


def is_helper(value: object) -> bool:
    return isinstance(value, FunctionType) and hasattr(value, "is_helper")


def is_ours(function: Callable[..., Any]) -> bool:
    packages = ("pinochle_sim.", "pinochle_strategies.", "pinochle_analysis.")
    return str(function.__globals__.get("__name__")).startswith(packages)


def helpers_of(function: Callable[..., Any]) -> list[Any]:
    """A function, then every helper that it calls, however indirectly."""
    found: list[Any] = [function]
    for each in found:
        found += [
            value
            for value in dict.fromkeys(filter(is_helper, references(each)))
            if value not in found
        ]
    return found


@cache
def names_reached(function: Callable[..., Any]) -> frozenset[str]:
    """Every name in one of our functions, its helpers, and the view's properties that they read."""
    names = frozenset(name for each in helpers_of(function) for name in each.__code__.co_names)
    getters = {GETTERS[name] for name in names & GETTERS.keys()} - {function}
    return names.union(*map(names_reached, getters))


def _described(value: object, callers: tuple[object, ...] = ()) -> str:
    if isinstance(value, CodeType):
        return repr((value.co_code, value.co_names, [_described(c) for c in value.co_consts]))
    if isinstance(value, np.ndarray):
        return repr((value.dtype, value.tolist()))
    if isinstance(value, frozenset | set):
        return repr(sorted(map(repr, value)))
    if isinstance(value, EnumType):
        return repr(list(value.__members__.items()))
    if isinstance(source := getattr(value, "py_func", None), FunctionType):  # made by `njit`
        return "" if source in callers else _fingerprint(source, callers)
    if callable(value) or isinstance(value, ModuleType):
        return getattr(value, "__name__", "")
    return repr(value)


def fingerprint(function: Callable[..., Any]) -> str:
    """A hash of a user's function, their own helpers, and the constants that those read.

    Stored runs hold it, so it must stay as it is: our helpers, which a release may rewrite, count
    only by name. Compiled code goes by the stricter `key_of`.
    """
    return _fingerprint(function, ())


def _fingerprint(function: Callable[..., Any], callers: tuple[object, ...]) -> str:
    parts: list[str] = []
    for each in filterfalse(is_ours, helpers_of(function)):
        values = [each.__code__, each.__defaults__, each.__kwdefaults__, *references(each)]
        parts += [_described(value, (*callers, function)) for value in values]
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:16]


def snapshot(function: Callable[..., Any]) -> Any:
    """A copy of a user's function and helpers, with the values that they name at this moment.

    numba compiles a helper once and freezes the constants in it, so the original would go on
    with the old value of anything that is redefined later, as often happens in a notebook.
    """
    twins: dict[object, FunctionType] = {}

    def is_users(value: Any) -> bool:
        return value is function or (is_helper(value) and not is_ours(value))

    def copied(value: Any) -> Any:
        if type(value) is ModuleType and any(map(is_users, vars(value).values())):
            module = ModuleType(value.__name__)
            vars(module).update(
                {k: copied(v) if is_users(v) else v for k, v in vars(value).items()}
            )
            return module
        if not is_users(value):
            return value
        if value not in twins:
            twin = twins[value] = _without_keyword_only(value)
            used = {name for code in code_within(value.__code__) for name in code.co_names}
            for name in used & value.__globals__.keys():
                twin.__globals__[name] = copied(value.__globals__[name])
            for cell in twin.__closure__ or ():
                cell.cell_contents = copied(cell.cell_contents)
        return twins[value]

    return copied(function)


def _without_keyword_only(function: FunctionType) -> FunctionType:
    """A helper with globals and cells of its own. numba gives keyword-only arguments no default."""
    code = function.__code__
    count = code.co_argcount + code.co_kwonlyargcount
    keywords = map((function.__kwdefaults__ or {}).get, code.co_varnames[code.co_argcount : count])
    twin = FunctionType(
        code.replace(co_argcount=count, co_kwonlyargcount=0),
        dict(function.__globals__),
        function.__name__,
        (*(function.__defaults__ or ()), *keywords),
        tuple(CellType(cell.cell_contents) for cell in function.__closure__ or ()),
    )
    return helper(twin)
