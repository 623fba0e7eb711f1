"""Compile the functions that Python calls, or load them from the cache."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FunctionType
from typing import Any

from numba import config
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.errors import NumbaWarning
from numba.core.registry import CPUDispatcher

from pinochle_sim.compiler import caching, lowering  # noqa: F401 (it teaches numba our types)
from pinochle_sim.compiler.inlining import introduce
from pinochle_sim.compiler.keys import key_of
from pinochle_sim.compiler.libraries import Whole
from pinochle_sim.compiler.passes import Brief
from pinochle_sim.inputs.errors import PinochleError

_OPTIONS = {"nopython": True, "nogil": True, "no_cfunc_wrapper": True, "_nrt": False}
_compiled: dict[Callable[..., Any], Any] = {}


@contextmanager
def compiling() -> Iterator[None]:
    """One thread compiles at a time, without numba's warnings."""
    if config.DISABLE_JIT:
        raise PinochleError("Pinochle Lab plays only in compiled code. Unset NUMBA_DISABLE_JIT.")
    with global_compiler_lock, warnings.catch_warnings(action="ignore", category=NumbaWarning):
        yield


class _Pipeline(Brief):
    def compile_extra(self, function: FunctionType) -> Any:
        introduce(function)
        self.state.targetctx.refresh()
        self.state.library = Whole(self.state.targetctx.codegen(), function.__name__)
        return super().compile_extra(function)


class _Cache(NullCache):  # type: ignore[misc]
    """Our cache, as numba asks for it."""

    def __init__(self, name: str) -> None:
        self.name = name

    def load_overload(self, _: Any, context: Any) -> Any:
        kept = caching.load(self.name)
        return kept and CompileResult._rebuild(context, *kept)

    def save_overload(self, _: Any, result: Any) -> None:
        if not result.library.has_dynamic_globals:  # addresses, which last only for this run
            caching.keep(self.name, result._reduce())


def compiled(function: Callable[..., Any], signature: Any) -> Any:
    """One of the project's own functions, compiled and callable from Python.

    Each has one signature, which is slow to hash and so is read only the first time.
    """
    if function not in _compiled:
        with compiling():
            if function not in _compiled:
                _compiled[function] = _compile(function, signature)
    return _compiled[function]


def _compile(function: Callable[..., Any], signature: Any) -> Any:
    name = f"{function.__name__}_{key_of(function, signature)}"
    named = FunctionType(function.__code__, function.__globals__, name, function.__defaults__)
    named.__qualname__ = name
    dispatcher = CPUDispatcher(named, targetoptions=_OPTIONS, pipeline_class=_Pipeline)
    dispatcher._cache = _Cache(name)
    dispatcher.compile(signature)
    dispatcher.disable_compile()
    return dispatcher
