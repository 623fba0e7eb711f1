"""Load a user's tips from a Python file. A plugin is ordinary Python, trusted as such."""

import linecache
import sys
import traceback
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType

from pinochle_sim.errors import PinochleError
from pinochle_sim.textfiles import read_text
from pinochle_strategies.registry import all_tips

Plugins = str | Path | Iterable[str | Path] | None


def load_plugins(plugin: Plugins) -> None:
    """Run each file afresh, so that an edit always takes effect."""
    files = [plugin] if isinstance(plugin, str | Path) else plugin or ()
    owners: dict[str, Path] = {}
    for path in dict.fromkeys(Path(file).expanduser().resolve() for file in files):
        for name in _load(path):
            if owners.setdefault(name, path) != path:
                raise PinochleError(
                    f"{owners[name]} and {path} both have a tip {name}. Rename one."
                )


def _tips_from(path: Path) -> list[str]:
    return [
        name
        for name, tip in all_tips().items()
        if tip.functions[tip.stages[0]].__code__.co_filename == str(path)
    ]


def _load(path: Path) -> list[str]:
    source, before = read_text(path), dict(all_tips())
    for name in _tips_from(path):
        del all_tips()[name]
    # Tracebacks then quote the text that ran, whatever its encoding and however it is edited later.
    linecache.cache[str(path)] = (len(source), None, source.splitlines(keepends=True), str(path))
    # It is kept out of sys.modules, so that its name shadows nothing and workers get it by value.
    module = ModuleType(f"plugin {path.stem}")
    module.__file__ = str(path)
    imported, writes_bytecode = set(sys.modules), sys.dont_write_bytecode
    sys.path.append(str(path.parent))
    sys.dont_write_bytecode = True  # bytecode outlives an edit made within the same second
    try:
        exec(compile(source, path, "exec", dont_inherit=True), module.__dict__)
    except (Exception, SystemExit) as error:
        all_tips().clear()
        all_tips().update(before)
        raise PinochleError(_explained(path, error)) from None
    finally:
        sys.path.pop()
        sys.dont_write_bytecode = writes_bytecode
        _forget_neighbours(path, set(sys.modules) - imported)
    added = [name for name, tip in all_tips().items() if tip is not before.get(name)]
    if not added:
        raise PinochleError(f"{path} has no tips. Mark a function with @tip(Stage.PLAY).")
    return added


def _forget_neighbours(path: Path, names: set[str]) -> None:
    """Modules beside a plugin are part of it, so they too are read afresh each time."""
    for name in names:
        file = getattr(sys.modules[name], "__file__", None)
        if file and Path(file).parent == path.parent:
            del sys.modules[name]


def _explained(path: Path, error: BaseException) -> str:
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == str(path)]
    line = frames[-1].lineno if frames else getattr(error, "lineno", None)
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    kind = "" if isinstance(error, PinochleError) else f"{type(error).__name__}: "
    return f"{path}, line {line}: {kind}{text}"
