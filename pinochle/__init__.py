"""Pinochle Lab: evaluate strategy tips, compute meld odds, and make reports and charts.

Only the names in `__all__` are public. `__init__.pyi` and `tipkit.py` list them, for type checkers
and for this file, which imports each on first use, so that a command loads only what it needs.
"""

import ast as _ast
from importlib import import_module as _import_module
from pathlib import Path as _Path

_HOMES = {
    alias.name: line.module
    for file in ("__init__.pyi", "tipkit.py")
    for line in _ast.parse(_Path(__file__).with_name(file).read_bytes()).body
    if isinstance(line, _ast.ImportFrom)
    for alias in line.names
    if alias.asname
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'pinochle' has no attribute {name!r}")
    if _HOMES[name] == __name__:
        return _import_module(f"{__name__}.{name}")
    # Once it is a real attribute, the compiler can find it behind `pinochle.name` in a tip.
    globals()[name] = getattr(_import_module(_HOMES[name]), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
