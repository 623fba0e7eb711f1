"""Which fields of a deal a kernel or a tip touches, and the rows that they take up."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import chain
from typing import Any, get_args, get_origin

import numpy as np

from pinochle_sim.cards.sets import Hand
from pinochle_sim.compiler.inspection import code_within, helpers_of, is_ours, names_reached
from pinochle_sim.model.formula import FIELDS, Formula, functions_in
from pinochle_sim.model.layout import BySeat, Numbers, Pile, width
from pinochle_sim.model.script import Stage
from pinochle_sim.model.state import Deal
from pinochle_sim.model.strategy import Tip
from pinochle_sim.model.view import RENAMED
from pinochle_sim.rules.house import Rules

EVERY_FIELD, EVERY_ROW = frozenset(Deal.FIELDS), np.arange(Deal.ROWS)


@cache
def fields_named(function: Callable[..., Any]) -> frozenset[str]:
    """The fields of a deal that a tip or a kernel may touch, itself or through its view."""
    return EVERY_FIELD & {RENAMED.get(name, name) for name in names_reached(function)}


@lru_cache(maxsize=1024)
def fields_read(tip: Tip, stage: Stage) -> frozenset[str]:
    """The fields of a deal that a tip may look at, at one stage."""
    part = tip.functions[stage]
    functions = functions_in(part.value) if isinstance(part, Formula) else [part]
    functions += functions_in(tip.only_when)
    if not all(map(is_ours, functions)):
        return EVERY_FIELD
    return frozenset({FIELDS[stage], "turn", "choices"}).union(*map(fields_named, functions))


def reads_any(tip: Tip, names: Iterable[str]) -> bool:
    """Whether any part of a tip, or a helper of it, names one of these."""
    values = [tip.only_when, *(each.value for each in tip.formulas.values())]
    functions = [each for each in tip.functions.values() if not isinstance(each, Formula)]
    functions += [each for value in values for each in functions_in(value)]
    codes = (code_within(each.__code__) for one in functions for each in helpers_of(one))
    return not {name for code in chain(*codes) for name in code.co_names}.isdisjoint(names)


def rows_of(names: Iterable[str], rules: Rules) -> Numbers:
    """The rows of some fields, less those of the seats, copies and cards that a game lacks."""
    rows = _rows_by_field(rules.seats, rules.copies, len(rules.pack))
    return np.array(sorted(row for name in names for row in rows[name]), np.int64)


@cache
def _rows_by_field(seats: int, copies: int, cards: int) -> dict[str, list[int]]:
    def used(kind: Any) -> list[int]:
        if several := get_origin(kind):
            [item] = get_args(kind)
            count = {BySeat: seats, Pile: cards}.get(several, several.SIZE)
            return [each * width(item) + row for each in range(count) for row in used(item)]
        return list(range(copies if kind is Hand else width(kind)))

    return {name: [at.row + row for row in used(at.kind)] for name, at in Deal.FIELDS.items()}
