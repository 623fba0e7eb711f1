"""Find what a function depends on, and fingerprint it."""

import dis
import hashlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np


def _code_within(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _code_within(constant)


def references(function: Callable[..., Any]) -> Iterator[object]:
    """The values that a function names from outside itself, `module.name` included."""
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # a cell that is not filled yet
            yield cell.cell_contents
    for code in _code_within(function.__code__):
        value: object = None
        for instruction in dis.get_instructions(code):
            if instruction.opname == "LOAD_GLOBAL":
                value = function.__globals__.get(instruction.argval)
            elif instruction.opname == "LOAD_DEREF" and instruction.argval in (
                names := function.__code__.co_freevars
            ):
                cells = function.__closure__ or ()
                value = cells[names.index(instruction.argval)].cell_contents
            elif instruction.opname in ("LOAD_ATTR", "LOAD_METHOD") and type(value) is ModuleType:
                value = getattr(value, instruction.argval, None)
            elif instruction.opname != "EXTENDED_ARG":
                value = None
            if value is not None:
                yield value


def is_helper(value: object) -> bool:
    return isinstance(value, FunctionType) and hasattr(value, "is_helper")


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


def _described(value: object) -> str:
    if isinstance(value, CodeType):
        return repr((value.co_code, value.co_names, [_described(c) for c in value.co_consts]))
    if isinstance(value, np.ndarray):
        return repr((value.dtype, value.tolist()))
    if isinstance(value, frozenset | set):
        return repr(sorted(map(repr, value)))
    if callable(value) or isinstance(value, ModuleType):
        return getattr(value, "__name__", "")
    return repr(value)


def fingerprint(function: Callable[..., Any]) -> str:
    """A hash of a function's code, its helpers' code and the constants that they read."""
    parts: list[str] = []
    for each in helpers_of(function):
        values = [each.__code__, each.__defaults__, each.__kwdefaults__, *references(each)]
        parts += map(_described, values)
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:16]
