"""Numbers that depend on a deal, as trees of sums, maximums and minimums.

All three can be worked out a few cards at a time and in any order, which is what lets `counting`
follow them through the pack. A statement is a number too: 1 where it is true and 0 where it is not.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
_BEYOND = 2**62


class Drawn(NamedTuple):
    """How many copies of a card one holder draws."""

    holder: str
    card: str


@dataclass(frozen=True, eq=False)
class Fold:
    """`start` and each part times its weight, combined, kept to `most`, and passed to `then`."""

    combine: np.ufunc
    parts: Mapping[Fold | Drawn, int]
    start: int = 0
    then: Callable[[Integers], Integers] | None = None
    most: int | None = None

    @cached_property
    def cards(self) -> frozenset[str]:
        """The cards on which it depends."""
        each = ([part.card] if isinstance(part, Drawn) else part.cards for part in self.parts)
        return frozenset[str]().union(*each)

    def finished(self, combined: Integers) -> Integers:
        """Its value, once all its parts have been combined."""
        value: Integers = self.combine(combined, self.start)
        value = value if self.most is None else np.minimum(value, self.most)
        return np.asarray(self.then(value), np.int64) if self.then else value


Number = Fold | int


def _is_plain(number: Number | Drawn, combine: np.ufunc) -> bool:
    return isinstance(number, Fold) and number.combine is combine and not number.then


def total(numbers: Iterable[Number], weights: Sequence[int] | None = None) -> Number:
    """The sum of some numbers, each times its weight."""
    parts, start = Counter[Fold | Drawn](), 0
    for place, number in enumerate(numbers):
        weight = weights[place] if weights else 1
        if isinstance(number, int):
            start += weight * number
        elif _is_plain(number, np.add):
            start += weight * number.start
            parts.update({part: weight * each for part, each in number.parts.items()})
        else:
            parts[number] += weight
    kept = {part: weight for part, weight in parts.items() if weight}
    if not start and [*kept.values()] == [1] and isinstance(only := next(iter(kept)), Fold):
        return only
    return Fold(np.add, kept, start) if kept else start


def _extreme(combine: np.ufunc, start: int, numbers: Iterable[Number]) -> Number:
    parts: dict[Fold | Drawn, int] = {}
    for number in numbers:
        if isinstance(number, int):
            start = int(combine(start, number))
        elif _is_plain(number, combine):
            start = int(combine(start, number.start))
            parts |= number.parts
        else:
            parts[number] = 1
    return Fold(combine, parts, start) if parts else start


def least(numbers: Iterable[Number]) -> Number:
    """The lowest of some numbers. Of statements: that all are true."""
    return _extreme(np.minimum, _BEYOND, numbers)


def greatest(numbers: Iterable[Number]) -> Number:
    """The highest of some numbers. Of statements: that any is true."""
    return _extreme(np.maximum, -_BEYOND, numbers)


def mapped(number: Number, then: Callable[[Integers], Integers]) -> Number:
    """A function of a number."""
    if isinstance(number, int):
        return int(then(np.array([number]))[0])
    return Fold(np.add, {number: 1}, then=then) if number.then else replace(number, then=then)


def looked_up(number: Number, table: Sequence[int] | Integers) -> Number:
    """A table's entry for a number."""
    return mapped(number, np.array(table, np.int64).take)


def at_least(number: Number, bound: int) -> Number:
    """The statement that a number reaches a bound, put to each part where that can be done."""
    if isinstance(number, Fold) and number.combine is not np.add and not number.then:
        each = [at_least(part, bound) for part in number.parts if isinstance(part, Fold)]
        join = least if number.combine is np.minimum else greatest
        return join([int(number.start >= bound), *each])
    return mapped(_kept_to(number, bound), lambda value: (value >= bound).astype(np.int64))


def equal(number: Number, other: int) -> Number:
    """The statement that a number is just so much."""
    if _is_plain(number, np.minimum) or _is_plain(number, np.maximum):
        return least([at_least(number, other), opposite(at_least(number, other + 1))])
    return mapped(_kept_to(number, other + 1), lambda value: (value == other).astype(np.int64))


def opposite(statement: Number) -> Number:
    """The statement that another is false."""
    if isinstance(statement, Fold) and statement.combine is not np.add and not statement.then:
        each = [opposite(part) for part in statement.parts if isinstance(part, Fold)]
        join = greatest if statement.combine is np.minimum else least
        return join([int(statement.start < 1), *each])
    return mapped(statement, lambda value: 1 - value)


def _kept_to(number: Number, most: int) -> Number:
    """A count of cards only grows, so it need not be followed past what is asked of it."""
    if isinstance(number, int) or not _is_plain(number, np.add) or number.start < 0:
        return number
    grows = all(isinstance(part, Drawn) and weight > 0 for part, weight in number.parts.items())
    return replace(number, most=max(most, 0)) if grows else number


def bottom_up(numbers: Iterable[Number]) -> list[Fold]:
    """Every fold in some numbers, each after its parts."""
    found: dict[Fold, None] = {}

    def visit(number: Number | Drawn) -> None:
        if isinstance(number, Fold) and number not in found:
            for part in number.parts:
                visit(part)
            found[number] = None

    for number in numbers:
        visit(number)
    return list(found)


def evaluated(number: Number, drawn: Mapping[Drawn, Integers], deals: int) -> Integers:
    """A number's value in each of some deals."""
    if isinstance(number, int):
        return np.full(deals, number)
    values: dict[Fold | Drawn, Integers] = {**drawn}  # type: ignore[dict-item]
    for fold in bottom_up([number]):
        first, *others = (
            values[part] if weight == 1 else weight * values[part]
            for part, weight in fold.parts.items()
        )
        for other in others:
            first = fold.combine(first, other)
        values[fold] = fold.finished(first)
    return values[number]
