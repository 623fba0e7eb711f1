"""Load a user's tips and players from a file. A plugin is ordinary Python, trusted as such."""

import atexit
import importlib
import linecache
import re
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextvars import copy_context
from functools import wraps
from pathlib import Path
from types import ModuleType
from typing import ParamSpec, TypeVar

from pinochle_sim.compiler.tip_checks.reports import did_you_mean
from pinochle_sim.inputs.arguments import JOBS, several
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.files import path_of, read_text
from pinochle_strategies.catalog import all_tips
from pinochle_strategies.players import PLAYERS
from pinochle_strategies.registry import TIPS
from pinochle_strategies.vocabulary.word import WORDS

Plugins = str | Path | Iterable[str | Path] | None
Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


def takes_plugins(call: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
    """Make the tips, words and players that a call loads, and its `jobs`, last as long as it."""

    @wraps(call)
    def in_own_context(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Answer:
        context = copy_context()
        context.run(TIPS.set, dict(TIPS.get()))
        context.run(PLAYERS.set, dict(PLAYERS.get()))
        context.run(WORDS.set, dict(WORDS.get()))
        context.run(JOBS.set, keywords.get("jobs") or JOBS.get())
        return context.run(call, *arguments, **keywords)

    return in_own_context


def load_plugins(plugin: Plugins) -> None:
    """Run each file afresh, so that an edit always takes effect."""
    owners: dict[str, Path] = {}
    for path in dict.fromkeys(path_of(file).resolve() for file in several("--plugin", plugin)):
        for name in _load(path):
            if owners.setdefault(name, path) != path:
                raise PinochleError(f"{owners[name]} and {path} both have a {name}. Rename one.")


def _tips_from(path: Path) -> list[str]:
    return [
        name
        for name, tip in all_tips().items()
        if any(each.__code__.co_filename == str(path) for each in tip.users_code.values())
    ]


def _marked() -> dict[str, object]:
    tips = {f"tip {name}": tip for name, tip in all_tips().items()}
    players = {f"player {name}": each for name, each in PLAYERS.get().items()}
    return {**tips, **players, **{f'word "{key[1]}"': each for key, each in WORDS.get().items()}}


def _load(path: Path) -> list[str]:
    """Run a file, and return what it added, as "tip cash-aces" or "player my-bot"."""
    source, before = read_text(path), _marked()
    for name in _tips_from(path):
        del all_tips()[name]
    # Tracebacks then quote the text that ran, whatever its encoding and however it is edited later.
    linecache.cache[str(path)] = (len(source), None, source.splitlines(keepends=True), str(path))
    # It is kept out of sys.modules, so that its name shadows nothing and workers get it by value.
    module = ModuleType(f"plugin {path.stem}")
    module.__file__ = str(path)
    # Left to the collector, a file that it never closed could go before its buffer is written.
    atexit.register(vars(module).clear)
    set_aside = {name: sys.modules.pop(name) for name in _imported_neighbours(path)}
    imported, writes_bytecode = set(sys.modules), sys.dont_write_bytecode
    search_path = sys.path.copy()
    sys.path.append(str(path.parent))
    importlib.invalidate_caches()
    sys.dont_write_bytecode = True  # bytecode outlives an edit made within the same second
    try:
        exec(compile(source, path, "exec", dont_inherit=True), module.__dict__)
    except (Exception, SystemExit) as error:
        raise PinochleError(_explained(path, error)) from None
    finally:
        sys.path[:] = search_path
        sys.dont_write_bytecode = writes_bytecode
        _forget_neighbours(path, set(sys.modules) - imported)
        sys.modules.update(set_aside)
    added = [name for name, marked in _marked().items() if marked is not before.get(name)]
    if not added:
        raise PinochleError(
            f"{path} has no tips and no players. Mark a function with @tip, @player or @word."
        )
    return added


def _imported_neighbours(path: Path) -> Iterator[str]:
    """Modules that would stand in for a file beside a plugin: an old copy, or a bare folder."""
    for file in path.parent.glob("*.py"):
        spec = getattr(sys.modules.get(file.stem), "__spec__", None)
        if spec and spec.origin in (None, str(file)):
            yield file.stem


def _forget_neighbours(path: Path, names: set[str]) -> None:
    """Modules beside a plugin are part of it, so they too are read afresh each time."""
    for name in names:
        file = Path(getattr(sys.modules[name], "__file__", None) or "")
        package = path.parent / name.partition(".")[0]
        is_beside = file.parent == path.parent or file.is_relative_to(package)
        if is_beside and not name.startswith("pinochle"):
            del sys.modules[name]


def _explained(path: Path, error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    places = [(f.filename, f.lineno) for f in frames if Path(f.filename).parent == path.parent]
    text = str(error)
    if isinstance(error, SyntaxError):
        places, text = [(error.filename or str(path), error.lineno)], error.msg
    elif isinstance(error, NameError) and error.name in dir(sys.modules.get("pinochle")):
        text += f". Write pinochle.{error.name}, or add `from pinochle import {error.name}`."
    elif isinstance(error, AttributeError) and isinstance(error.obj, ModuleType | type):
        text = f"There is no {error.name} here. {did_you_mean(str(error.name), dir(error.obj))}"
    elif missing := re.match(r"cannot import name '(\w+)' from 'pinochle'", text):
        names = dir(sys.modules["pinochle"])
        text = f"pinochle has no {missing[1]}. {did_you_mean(missing[1], names)}"
    file, line = places[-1] if places else (path, 1)
    kind = "" if isinstance(error, PinochleError) else f"{type(error).__name__}: "
    return f"{file}, line {line}: {kind}{text}"
