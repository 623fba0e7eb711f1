"""Which rules a loop is compiled with as constants, so that what they rule out costs nothing.

Every loop knows its shape of table. A step or a built-in tip also knows the rules that it reads,
unless the house has changed one of them. So it has two forms at most, and the second, which reads
its rules as it runs, serves every house.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from pinochle_sim.compiler.inspection import names_reached
from pinochle_sim.model.state import TableRules, table_rules
from pinochle_sim.rules.house import STANDARD, Rules

Constants = tuple[tuple[int, int], ...]  # cells of the table's rules, with their values

SHAPE = frozenset({"seats", "sides", "copies"})


@lru_cache(maxsize=64)
def shape_of(rules: Rules) -> Constants:
    return _cells(SHAPE, rules)


@lru_cache(maxsize=4096)
def constants_for(function: Callable[..., Any], rules: Rules) -> Constants:
    read = names_reached(function) | SHAPE
    cells = _cells(read, rules)
    return cells if cells == _cells(read, STANDARD[rules.game]) else shape_of(rules)


def _cells(names: frozenset[str], rules: Rules) -> Constants:
    rows = _rows(names)
    return tuple(zip(rows, table_rules(rules).cells[rows].tolist(), strict=True))


@cache
def _rows(names: frozenset[str]) -> list[int]:
    fields = (field for name, field in TableRules.FIELDS.items() if name in names)
    return [row for field in fields for row in range(TableRules.ROWS)[field.rows]]
