"""How an annotated class becomes rows of 32-bit cells, and how uncompiled code reads them.

A table has one row for each field and one column, or lane, for each deal. A kernel is written for
one deal; looped over the lanes it touches adjacent cells, so LLVM turns it into vector code.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import Any, ClassVar, Generic, TypeVar, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

from pinochle_sim.cards.sets import BitSet, Cards, Copies, Hand
from pinochle_sim.rules.checks import MOST_STAKES

LANES = 128
# Rows a power of two apart would fight over the same cache sets.
STRIDE = LANES + 16

Cells = NDArray[np.int32]
Numbers = NDArray[np.int64]
Value = TypeVar("Value")
PARTS: dict[type, tuple[str, ...]] = {
    Hand: ("once", "twice", "thrice", "fourfold"),
    Copies: ("first", "second"),
}


class Several(Generic[Value]):
    """A few values of one kind. An index out of range reads as nothing and writes nowhere."""

    SIZE: ClassVar[int]

    def __init__(self, cells: Cells, kind: Any) -> None:
        self.cells, self.kind = cells, kind

    def __getitem__(self, index: int) -> Value:
        is_there = 0 <= index < self.SIZE
        cells = self._cells_of(index) if is_there else np.zeros(width(self.kind), np.int32)
        value: Value = reader(self.kind)(cells)
        return value

    def __setitem__(self, index: int, value: Value) -> None:
        if 0 <= index < self.SIZE:
            write(self._cells_of(index), self.kind, value)

    def __iter__(self) -> Iterator[Value]:
        return (self[index] for index in range(self.SIZE))

    def _cells_of(self, index: int) -> Cells:
        size = width(self.kind)
        return self.cells[index * size : (index + 1) * size]


class BySeat(Several[Value]):
    """One value for each seat, or for each side."""

    SIZE = 4


class ByPlayer(Several[Value]):
    """One value for each of the two-handed players."""

    SIZE = 2


class ByTimes(Several[Value]):
    """One value for holding a meld 0, 1, ... 4 times."""

    SIZE = 5


class Pile(Several[Value]):
    """A pack, as shuffled or as played. Its index should be the same in every lane."""

    SIZE = 80


class ByTrick(Pile[Value]):
    """One value for each trick."""

    SIZE = 26


class ByStake(Several[Value]):
    """One value for each step of the stakes."""

    SIZE = MOST_STAKES


@cache
def width(kind: Any) -> int:
    """How many cells a value of this kind takes."""
    if several := get_origin(kind):
        return int(several.SIZE) * width(get_args(kind)[0])
    return len(PARTS[kind]) if kind in PARTS else 1


@cache
def reader(kind: Any) -> Callable[[Cells], Any]:
    """What reads a value of this kind from its cells."""
    if kind in PARTS:
        return lambda cells: kind(*map(Cards, cells.tolist()))
    if isinstance(kind, type):
        return lambda cells: kind(cells.item(0))
    return partial(get_origin(kind), kind=get_args(kind)[0])


def write(cells: Cells, kind: Any, value: Any) -> None:
    parts = [getattr(value, part) for part in PARTS[kind]] if kind in PARTS else [value]
    for index, part in enumerate(parts):
        number = part.bits if isinstance(part, BitSet) else int(part)
        cells[index] = (number + 2**31) % 2**32 - 2**31  # wraps, as compiled code does


@dataclass(frozen=True)
class Field:
    """Where a field starts, and what it holds."""

    row: int
    kind: Any

    @cached_property
    def rows(self) -> slice:
        return slice(self.row, self.row + width(self.kind))

    @cached_property
    def _read(self) -> Callable[[Cells], Any]:
        return reader(self.kind)

    def __get__(self, record: Record, owner: type | None = None) -> Any:
        return self._read(record.cells[self.rows])

    def __set__(self, record: Record, value: Any) -> None:
        write(record.cells[self.rows], self.kind, value)


class Record:
    """A class whose annotated fields are laid out in order, one after another."""

    FIELDS: ClassVar[dict[str, Field]]
    ROWS: ClassVar[int]

    def __init__(self, cells: Cells) -> None:
        self.cells = cells

    def __init_subclass__(cls) -> None:
        cls.FIELDS, cls.ROWS = {}, 0
        for name, kind in get_type_hints(cls).items():
            if get_origin(kind) is not ClassVar:
                cls.FIELDS[name] = Field(cls.ROWS, kind)
                setattr(cls, name, cls.FIELDS[name])
                cls.ROWS += width(kind)
