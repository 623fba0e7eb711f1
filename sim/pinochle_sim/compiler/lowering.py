"""Teach numba what a deal and a view are.

Each is only pointers: to its lane, and to what the lanes share. A field is a load at a constant
offset, so a kernel pays for none that it does not read, and a view simply lacks the hidden ones.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import cache
from typing import Any, get_args, get_origin

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils, typing

from pinochle_sim.cards.sets import Cards, Copies, Hand, Melds
from pinochle_sim.compiler.inlining import call, inlined, introduce
from pinochle_sim.compiler.lowered_sets import (
    ATTRIBUTES,
    I32,
    TYPES,
    Type,
    attribute,
    define,
    model,
    parts_of,
    struct_of,
)
from pinochle_sim.compiler.passes import type_first
from pinochle_sim.model.layout import PARTS, STRIDE, BySeat, ByStake, Pile, Record, width
from pinochle_sim.model.state import ALWAYS_SEATS, Deal, Now, TableRules
from pinochle_sim.model.view import RENAMED, View


class LaneType(Type):  # type: ignore[misc]
    """A deal or a view: pointers to its lane, to what is shared, and to its lane of the pack."""


class SharedType(Type):  # type: ignore[misc]
    """The rules or the moment: pointers to their first cell, and to what is shared."""


class SeveralType(Type):  # type: ignore[misc]
    """A field with several values: pointers to its first cell, and to what is shared."""

    def __init__(self, kind: Any, stride: int, writable: bool) -> None:
        self.several, self.item = get_origin(kind), get_args(kind)[0]
        self.stride, self.writable = stride, writable
        super().__init__(f"{self.several.__name__}[{self.item.__name__}, {stride}, {writable}]")


DEAL, VIEW = LaneType("Deal"), LaneType("View")
RULES, NOW = SharedType("Rules"), SharedType("Now")
model(LaneType, ir.LiteralStructType([I32.as_pointer()] * 3))
model(SharedType, ir.LiteralStructType([I32.as_pointer()] * 2))
model(SeveralType, ir.LiteralStructType([I32.as_pointer()] * 2))
_LIMITS = dict.fromkeys((Cards, Copies, Hand), Cards.EVERY_BIT + 1) | {Melds: Melds.EVERY_BIT + 1}


class Place:
    """Cells that start at a pointer and lie a stride apart."""

    def __init__(self, builder: Any, start: Any, shared: Any, stride: int) -> None:
        self.builder, self.start, self.shared, self.stride = builder, start, shared, stride

    @classmethod
    def of(cls, builder: Any, value: Any, stride: int) -> Place:
        start, shared = parts_of(builder, value, 2)
        return cls(builder, start, shared, stride)

    def at(self, row: Any) -> Place:
        offset = self.builder.mul(I32(row) if isinstance(row, int) else row, I32(self.stride))
        start = self.builder.gep(self.start, [offset], inbounds=True)
        return Place(self.builder, start, self.shared, self.stride)

    def pointers(self) -> Any:
        return struct_of(self.builder, [self.start, self.shared])

    def game_has(self, rule: str, index: int) -> Any:
        """Whether the game has this seat, or this copy of a card. It is known when compiling, so
        the cells for those that it lacks cost nothing."""
        if index < 2:
            return cgutils.true_bit
        return self.builder.icmp_signed(">", self._rule(rule), I32(index))

    def _rule(self, name: str) -> Any:
        row = I32(TableRules.FIELDS[name].row)
        return self.builder.load(self.builder.gep(self.shared, [row], inbounds=True))

    def _parts(self, kind: Any, wanted: Any) -> list[tuple[Any, Any]]:
        """Each cell of a value, with the condition for touching it."""
        copies = [part if kind is Hand else 0 for part in range(width(kind))]
        return [
            (self.at(part).start, self.builder.and_(wanted, self.game_has("copies", copy)))
            for part, copy in enumerate(copies)
        ]

    def load(self, kind: Any, wanted: Any, otherwise: list[Any], limit: int = 0) -> list[Any]:
        """A value's cells. Told that they are below a limit, LLVM drops most masks and tests."""
        builder, cells = self.builder, []
        limit = _LIMITS.get(kind, limit)
        for (cell, ok), old in zip(self._parts(kind, wanted), otherwise, strict=True):
            new = builder.load(cell)
            if limit:
                new.set_metadata("range", builder.module.add_metadata([I32(0), I32(limit)]))
            cells.append(builder.select(ok, new, old))
        return cells

    def store(self, kind: Any, wanted: Any, cells: list[Any]) -> None:
        for (cell, ok), new in zip(self._parts(kind, wanted), cells, strict=True):
            self.builder.store(self.builder.select(ok, new, self.builder.load(cell)), cell)


def _nothing(kind: Any) -> list[Any]:
    return [I32(0)] * width(kind)


def _from_cells(builder: Any, cells: list[Any], kind: Any) -> Any:
    if kind in PARTS:
        return struct_of(builder, cells) if kind is Hand else cgutils.pack_array(builder, cells)
    return builder.icmp_unsigned("!=", cells[0], I32(0)) if kind is bool else cells[0]


def _to_cells(context: Any, builder: Any, value: Any, value_type: Any, kind: Any) -> list[Any]:
    value = context.cast(builder, value, value_type, TYPES[kind])
    if kind in PARTS:
        return parts_of(builder, value, width(kind))
    return [builder.zext(value, I32) if kind is bool else value]


def _items(context: Any, builder: Any, signature: Any, values: Any) -> list[tuple[Place, Any]]:
    """Each item's place, and whether it is the one wanted.

    Lanes want different items, and choosing among them all is far faster than a gather.
    """
    of, index = signature.args[0], context.cast(builder, values[1], signature.args[1], types.int32)
    place = Place.of(builder, values[0], of.stride)
    if issubclass(of.several, Pile):
        return [(place.at(index), cgutils.true_bit)]
    items = []
    for item in range(of.several.SIZE):
        exists = place.game_has("seats" if of.several is BySeat else "copies", item - _first(of))
        exists = cgutils.true_bit if of.several is ByStake else exists
        is_it = builder.and_(exists, builder.icmp_signed("==", index, I32(item)))
        items.append((place.at(item * width(of.item)), is_it))
    return items


def _first(of: SeveralType) -> int:
    return 0 if of.several is BySeat else 1  # a count of melds runs from none up to the copies


def _get_item(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kind = signature.args[0].item
    cells = _nothing(kind)
    for place, is_it in _items(context, builder, signature, values):
        cells = place.load(kind, is_it, cells)
    return _from_cells(builder, cells, kind)


def _set_item(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kind = signature.args[0].item
    cells = _to_cells(context, builder, values[2], signature.args[2], kind)
    for place, is_it in _items(context, builder, signature, values):
        place.store(kind, is_it, cells)
    return context.get_dummy_value()


def _type_get_item(several: Any, index: Any) -> Any:
    if isinstance(several, SeveralType) and isinstance(index, types.Integer):
        return TYPES[several.item]
    return None


def _type_set_item(several: Any, index: Any, value: Any) -> Any:
    return types.none if _type_get_item(several, index) and several.writable else None


type_first(operator.getitem, _type_get_item)
type_first(operator.setitem, _type_set_item)
extending.lower_builtin(operator.getitem, SeveralType, types.Integer)(_get_item)
extending.lower_builtin(operator.setitem, SeveralType, types.Integer, types.Any)(_set_item)


def _field(owner: Any, name: str, record: type[Record], source: str) -> None:
    field, stride = record.FIELDS[source], STRIDE if isinstance(owner, LaneType) else 1
    kind, always = field.kind, cgutils.true_bit

    def place(builder: Any, value: Any) -> Place:
        whole = Place.of(builder, value, stride)
        if issubclass(get_origin(kind) or kind, Pile):
            whole.start = builder.extract_value(value, 2)
        return whole.at(field.row)

    def get(builder: Any, value: Any) -> Any:
        limit = BySeat.SIZE if source in ALWAYS_SEATS else 0
        cells = place(builder, value).load(kind, always, _nothing(kind), limit)
        return _from_cells(builder, cells, kind)

    def put(context: Any, builder: Any, signature: Any, values: Any) -> None:
        cells = _to_cells(context, builder, values[1], signature.args[1], kind)
        place(builder, values[0]).store(kind, always, cells)

    if get_origin(kind):
        several = SeveralType(kind, stride, writable=owner == DEAL and name != "pack")
        attribute(owner, name, several, lambda builder, value: place(builder, value).pointers())
    else:
        attribute(owner, name, TYPES[kind], get)
        if owner == DEAL:
            extending.lower_setattr(owner, name)(put)


def _shared_part(name: str, of: SharedType, row: int) -> None:
    def get(builder: Any, deal: Any) -> Any:
        shared = builder.extract_value(deal, 1)
        return Place(builder, shared, shared, 1).at(row).pointers()

    attribute(DEAL, name, of, get)


def _property(name: str, getter: Callable[[View], Any]) -> None:
    @cache
    def result() -> Any:
        introduce(getter)
        return inlined(getter, (VIEW,)).signature.return_type

    def emit(context: Any, builder: Any, _: Any, view: Any) -> Any:
        return call(getter, context, builder, typing.signature(result(), VIEW), [view])

    ATTRIBUTES[VIEW][name] = result
    extending.lower_getattr(VIEW, name)(emit)


def _define_all() -> None:
    for owner, record in ((DEAL, Deal), (RULES, TableRules), (NOW, Now)):
        for name in record.FIELDS:
            _field(owner, name, record, name)
    _shared_part("rules", RULES, 0)
    _shared_part("now", NOW, TableRules.ROWS)
    for name in View.__annotations__:
        _field(VIEW, name, Deal, RENAMED.get(name, name))
    for name, member in vars(View).items():
        if isinstance(member, property) and member.fget:
            _property(name, member.fget)
    attribute(VIEW, "_deal", DEAL, lambda _, view: view)
    define(View, VIEW, (DEAL,), lambda _, __, ___, deal: deal[0])


_define_all()
