"""A name for compiled code that changes whenever anything that it is made from does."""

import hashlib
import inspect
import uuid
from collections.abc import Callable
from enum import Enum
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from pinochle_sim.cards.sets import BitSet, Hand
from pinochle_sim.compiler.inspection import GETTERS, code_within, is_helper, is_ours, references

_PLAIN = (int, float, complex, str, bytes, np.generic, np.dtype, BitSet, Hand, slice, type(None))
_LIBRARIES = ("builtins", "math", "operator", "_operator", "numpy", "numba", "pinochle_sim")
_THIS_RUN = uuid.uuid4()
_known_by_address: dict[int, object] = {}  # kept, so that no other takes the address


def key_of(function: Callable[..., Any], *facts: object) -> str:
    """A hash of the facts, a function, and every helper, property and constant that it reaches."""
    reading = _Reading(function)
    parts = [repr(facts), *map(reading.of_function, reading.functions)]
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:20]


class _Reading:
    """Describes values as text, and lists the functions met, which are described in their turn."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.functions: list[Any] = [function]

    def of_function(self, function: FunctionType) -> str:
        code, names = _of_code(function.__code__)
        values: list[Any] = [function.__defaults__, *(function.__kwdefaults__ or {}).items()]
        values += references(function)
        for value in values:
            # A module may be given another name before it is read, as in `m = settings; m.LIMIT`.
            if isinstance(value, ModuleType):
                found = [vars(value)[name] for name in names if name in vars(value)]
                values += [each for each in found if not any(each is old for old in values)]
        getters = [self.place_of(GETTERS[name]) for name in names if name in GETTERS]
        return repr((code, getters, [*map(self.of_value, values)]))

    def place_of(self, function: Any) -> int:
        if function not in self.functions:
            self.functions.append(function)
        return self.functions.index(function)

    def of_value(self, value: Any) -> object:
        if is_helper(value):
            return "helper", self.place_of(value)
        if isinstance(value, Enum):
            return self.of_value(type(value)), value.name
        if isinstance(value, type) and issubclass(value, Enum):
            return value.__name__, [(n, repr(each.value)) for n, each in value.__members__.items()]
        if isinstance(value, tuple):
            return getattr(value, "_fields", None), [*map(self.of_value, value)]
        if isinstance(value, np.ndarray):
            return value.dtype, value.shape, hashlib.sha256(value.tobytes()).digest()
        if isinstance(value, _PLAIN):
            return type(value).__name__, repr(value)
        if isinstance(value, ModuleType):
            return value.__name__
        if isinstance(value, type) and issubclass(value, tuple) and hasattr(value, "_fields"):
            return value.__name__, value._fields, self.of_value(value.__new__.__defaults__)
        return _of_other(value)


@cache
def _of_code(code: CodeType) -> tuple[str, list[str]]:
    """The code as text, whatever its lines, and the names in it."""
    parts = [
        (
            (each.co_code, each.co_exceptiontable, each.co_names, each.co_varnames),
            (each.co_argcount, each.co_kwonlyargcount, each.co_flags),
            [
                sorted(map(repr, constant)) if isinstance(constant, frozenset) else constant
                for constant in each.co_consts
                if not isinstance(constant, CodeType)
            ],
        )
        for each in code_within(code)
    ]
    return repr(parts), sorted({name for each in code_within(code) for name in each.co_names})


def _of_other(value: Any) -> object:
    """A library's function or class by its name, and anything else, like `njit`'s, by address."""
    source = getattr(value, "_defn", value)  # an intrinsic's
    if isinstance(source, FunctionType) and is_ours(source):
        return source.__name__, _source_of(inspect.getfile(source))
    if str(getattr(value, "__module__", "")).partition(".")[0] in _LIBRARIES and callable(value):
        return value.__module__, getattr(value, "__name__", None) or repr(value)
    _known_by_address[id(value)] = value
    return _THIS_RUN, id(value)


@cache
def _source_of(file: str) -> bytes:
    return hashlib.sha256(Path(file).read_bytes()).digest()
