"""Which fields of a deal a kernel or a tip touches, and the rows that they take up."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, get_args, get_origin

import numpy as np

from pinochle_sim.cards.sets import Hand
from pinochle_sim.compiler.inspection import names_reached
from pinochle_sim.model.layout import BySeat, Numbers, Pile, width
from pinochle_sim.model.state import Deal
from pinochle_sim.model.view import RENAMED
from pinochle_sim.rules.house import Rules

EVERY_FIELD, EVERY_ROW = frozenset(Deal.FIELDS), np.arange(Deal.ROWS)


@cache
def fields_named(function: Callable[..., Any]) -> frozenset[str]:
    """The fields of a deal that a tip or a kernel may touch, itself or through its view."""
    return EVERY_FIELD & {RENAMED.get(name, name) for name in names_reached(function)}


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
