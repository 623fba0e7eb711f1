"""Compile functions with numba, and keep the result in the user's cache folder.

numba's own cache goes stale without a word when a function that is called changes, and mixes up
functions that share a name. So the folder is named after a hash of this package's kernel sources,
and each compiled function after a hash of whatever else it was made from.
"""

import hashlib
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any

import numba
import platformdirs
from numba.extending import register_jitable

from pinochle_sim.compiler import lowering
from pinochle_sim.compiler.inspection import fingerprint, helpers_of
from pinochle_sim.model.view import View

PACKAGE = Path(__file__).parents[1]
REACHED = ("cards", "rules", "model", "games", "compiler", "engine")
OUR_PACKAGES = ("pinochle_sim.", "pinochle_strategies.")
# Users' code may build lists, and must raise rather than read past the end of an array.
CHECKED = {"forceinline": True, "boundscheck": True}
LOCK = threading.RLock()
_registered: set[Callable[..., Any]] = set()
_announced = threading.Event()


@cache
def cache_folder() -> Path:
    sources = sorted(path for part in REACHED for path in PACKAGE.glob(f"{part}/*.py"))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources))
    digest.update(f"{numba.__version__} {sys.version}".encode())
    root = os.environ.get("PINOCHLE_CACHE") or platformdirs.user_cache_dir("pinochle-lab")
    return Path(root, digest.hexdigest()[:16])


@contextmanager
def _our_cache() -> Iterator[None]:
    theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache_folder())
    try:
        yield
    finally:
        numba.config.CACHE_DIR = theirs


def _prepare_to_compile(function: Callable[..., Any], cached: bool) -> None:
    if cached and not _announced.is_set():
        _announced.set()
        print(
            "Compiling for this machine; later runs start at once...", file=sys.stderr, flush=True
        )
    getters = [member.fget for member in vars(View).values() if isinstance(member, property)]
    for each in filter(None, [function, *getters]):
        for used in set(helpers_of(each)[1:]) - _registered:
            is_ours = used.__globals__.get("__name__", "").startswith(OUR_PACKAGES)
            register_jitable(**(lowering.INLINED if is_ours else CHECKED))(used)
            _registered.add(used)


def compile_function(
    function: Callable[..., Any], signature: Any, name: str, cached: bool, **options: Any
) -> Any:
    """Compile a function for one signature, under a name that is unique to its code."""
    named = FunctionType(function.__code__, function.__globals__, name, function.__defaults__)
    named.__qualname__ = name
    with LOCK, _our_cache():
        dispatcher = numba.njit(nogil=True, **options)(named)
        if cached:
            try:
                dispatcher.enable_caching()
            except RuntimeError:  # no folder can be written, so every run compiles
                cached = False
        with numba.core.event.install_listener("numba:compile", _OnMiss(function, cached)):
            dispatcher.compile(signature)
    dispatcher.disable_compile()
    return dispatcher


class _OnMiss(numba.core.event.Listener):  # type: ignore[misc]
    """Does the work that is wasted when the cache has the answer."""

    def __init__(self, function: Callable[..., Any], cached: bool) -> None:
        self.waiting = [(function, cached)]

    def on_start(self, event: object) -> None:
        while self.waiting:
            _prepare_to_compile(*self.waiting.pop())

    def on_end(self, event: object) -> None:
        pass


_compiled: dict[Callable[..., Any], Any] = {}


def compiled(function: Callable[..., Any], signature: Any) -> Any:
    """One of the project's own functions, compiled and callable from Python.

    Each has one signature, which is slow to hash and so is no part of the key.
    """
    if function not in _compiled:
        name = f"{function.__name__}_{fingerprint(function)}"
        _compiled[function] = compile_function(
            function, signature, name, cached=True, no_cfunc_wrapper=True, _nrt=False
        )
    return _compiled[function]
