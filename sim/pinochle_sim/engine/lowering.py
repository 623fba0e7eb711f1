"""Teach numba the engine's own types.

numba widens integer arithmetic to 64 bits, which would halve the lanes in a vector. Sets are
therefore types of their own that stay 32 bits wide, and a deal is only a pointer to its lane, so
a kernel pays for no field that it does not read.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, get_args, get_origin

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils, imputils, typing
from numba.core.typing import templates

from pinochle_sim.engine.layout import LANES, PARTS, STRIDE, Pile, Record, width
from pinochle_sim.engine.sets import BitSet, Cards, Copies, Hand, Melds, count_bits
from pinochle_sim.engine.state import Deal, Now, TableRules
from pinochle_sim.engine.view import RENAMED, View
from pinochle_sim.tips import MOST_PARAMETERS

I32 = ir.IntType(32)
CELLS = types.CPointer(types.int32)
SETTINGS = types.CPointer(types.float64)
KERNEL = types.int32(CELLS, CELLS, SETTINGS)  # the table, what its lanes share, a tip's settings
SHARED_ROWS = TableRules.ROWS + Now.ROWS

Type: Any = types.Type
Lowering = Callable[[Any, Any, Any, Any], Any]


class SetType(Type):  # type: ignore[misc]
    def __init__(self, kind: type[BitSet]) -> None:
        self.kind, self.full = kind, (1 << len(kind.MEMBERS)) - 1
        super().__init__(kind.__name__)


class HandType(Type):  # type: ignore[misc]
    pass


class LaneType(Type):  # type: ignore[misc]
    """A deal, or a view of one: a pointer to its lane, and one to what the lanes share."""


class SharedType(Type):  # type: ignore[misc]
    """The rules or the moment, which are one cell wide."""


class SeveralType(Type):  # type: ignore[misc]
    def __init__(self, kind: Any, stride: int, writable: bool) -> None:
        self.several, self.item = get_origin(kind), get_args(kind)[0]
        self.stride, self.writable = stride, writable
        super().__init__(f"{self.several.__name__}[{self.item.__name__}, {stride}, {writable}]")


CARDS, MELDS, HAND = SetType(Cards), SetType(Melds), HandType("Hand")
DEAL, VIEW = LaneType("Deal"), LaneType("View")
RULES, NOW = SharedType("Rules"), SharedType("Now")
TYPES = {int: types.int32, bool: types.boolean, Cards: CARDS, Melds: MELDS, Hand: HAND}
TYPES[Copies] = types.NamedUniTuple(CARDS, 2, Copies)


def _model(numba_type: type, llvm_type: Any) -> None:
    extending.register_model(numba_type)(
        lambda manager, of: extending.models.PrimitiveModel(manager, of, llvm_type)
    )


_model(SetType, I32)
_model(HandType, ir.LiteralStructType([I32] * 4))
_model(LaneType, ir.LiteralStructType([I32.as_pointer()] * 2))
_model(SharedType, I32.as_pointer())
_model(SeveralType, I32.as_pointer())


def _define(function: Any, result: Any, arguments: tuple[Any, ...], emit: Lowering) -> None:
    """Type and lower one signature of a function or an operator."""
    template = templates.make_concrete_template(
        f"{function}{arguments}", function, [typing.signature(result, *arguments)]
    )
    templates.infer(template)
    templates.infer_global(function, types.Function(template))
    extending.lower_builtin(function, *arguments)(emit)


def _parts(builder: Any, value: Any, count: int) -> list[Any]:
    return [builder.extract_value(value, index) for index in range(count)]


def _hand(builder: Any, layers: list[Any]) -> Any:
    return cgutils.make_anonymous_struct(builder, layers)


# Sets and hands.


def _define_set(of: SetType) -> None:
    def binary(operators: tuple[Any, ...], name: str) -> None:
        for each in operators:
            _define(each, of, (of, of), lambda _, builder, __, both: getattr(builder, name)(*both))

    def test(function: Any, sign: str, count: int) -> None:
        def emit(_: Any, builder: Any, __: Any, sets: Any) -> Any:
            return builder.icmp_unsigned(sign, sets[0], sets[1] if count == 2 else I32(0))

        _define(function, types.boolean, (of,) * count, emit)

    binary((operator.and_, operator.iand), "and_")
    binary((operator.or_, operator.ior), "or_")
    test(operator.eq, "==", 2)
    test(operator.ne, "!=", 2)
    test(bool, "!=", 1)
    test(operator.not_, "==", 1)
    _define(operator.invert, of, (of,), lambda _, b, __, sets: b.xor(sets[0], I32(of.full)))
    _define(
        of.kind, of, (types.int64,), lambda _, b, __, n: b.and_(b.trunc(n[0], I32), I32(of.full))
    )
    extending.typeof_impl.register(of.kind)(lambda *_: of)


def _define_hand() -> None:
    def by_distinct_cards(function: Any, result: Any, *arguments: Any) -> None:
        def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
            sets = [
                builder.extract_value(value, 0) if of == HAND else value
                for of, value in zip(arguments, values, strict=True)
            ]
            as_sets = typing.signature(result, *[CARDS] * len(sets))
            return context.get_function(function, as_sets)(builder, sets)

        _define(function, result, arguments, emit)

    def restrict(_: Any, builder: Any, signature: Any, values: Any) -> Any:
        cards = builder.extract_value(values[1], 0) if signature.args[1] == HAND else values[1]
        return _hand(builder, [builder.and_(part, cards) for part in _parts(builder, values[0], 4)])

    for each in (operator.and_, operator.iand):
        by_distinct_cards(each, CARDS, CARDS, HAND)
        _define(each, HAND, (HAND, CARDS), restrict)
        _define(each, HAND, (HAND, HAND), restrict)
    by_distinct_cards(operator.invert, CARDS, HAND)
    by_distinct_cards(bool, types.boolean, HAND)
    by_distinct_cards(operator.not_, types.boolean, HAND)
    _define(Hand, HAND, (CARDS,) * 4, lambda _, builder, __, layers: _hand(builder, layers))
    extending.typeof_impl.register(Hand)(lambda *_: HAND)


_define_set(CARDS)
_define_set(MELDS)
_define_hand()
_define(count_bits, types.int32, (types.int64,), lambda _, b, __, n: b.ctpop(b.trunc(n[0], I32)))
imputils.lower_constant(SetType)(lambda _, __, ___, value: I32(value.bits))
imputils.lower_constant(HandType)(
    lambda _, builder, __, hand: _hand(builder, [I32(getattr(hand, p).bits) for p in PARTS[Hand]])
)


# Cells.


def _cell(builder: Any, start: Any, offset: Any) -> Any:
    return builder.gep(start, [I32(offset) if isinstance(offset, int) else offset], inbounds=True)


def _load_cells(builder: Any, start: Any, kind: Any, stride: int) -> list[Any]:
    return [builder.load(_cell(builder, start, part * stride)) for part in range(width(kind))]


def _from_cells(builder: Any, cells: list[Any], kind: Any) -> Any:
    if kind in PARTS:
        return _hand(builder, cells) if kind is Hand else cgutils.pack_array(builder, cells)
    return builder.icmp_unsigned("!=", cells[0], I32(0)) if kind is bool else cells[0]


def _to_cells(context: Any, builder: Any, value: Any, value_type: Any, kind: Any) -> list[Any]:
    value = context.cast(builder, value, value_type, TYPES[kind])
    if kind in PARTS:
        return _parts(builder, value, width(kind))
    return [builder.zext(value, I32) if kind is bool else value]


def _index(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return context.cast(builder, values[1], signature.args[1], types.int32)


def _get_item(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """Lanes want different items, and choosing among them is far faster than a gather."""
    of, index = signature.args[0], _index(context, builder, signature, values)
    if of.several is Pile:
        return builder.load(_cell(builder, values[0], builder.mul(index, I32(of.stride))))
    chosen = [I32(0)] * width(of.item)
    for item in range(of.several.SIZE):
        start = _cell(builder, values[0], item * width(of.item) * of.stride)
        is_it = builder.icmp_signed("==", index, I32(item))
        cells = _load_cells(builder, start, of.item, of.stride)
        chosen = [builder.select(is_it, *pair) for pair in zip(cells, chosen, strict=True)]
    return _from_cells(builder, chosen, of.item)


def _set_item(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    of, index = signature.args[0], _index(context, builder, signature, values)
    new = _to_cells(context, builder, values[2], signature.args[2], of.item)
    for item in range(of.several.SIZE):
        is_it = builder.icmp_signed("==", index, I32(item))
        for part, value in enumerate(new):
            cell = _cell(builder, values[0], (item * len(new) + part) * of.stride)
            builder.store(builder.select(is_it, value, builder.load(cell)), cell)
    return context.get_dummy_value()


def _type_get_item(several: Any, index: Any) -> Any:
    if isinstance(several, SeveralType) and isinstance(index, types.Integer):
        return TYPES[several.item]
    return None


def _type_set_item(several: Any, index: Any, value: Any) -> Any:
    return types.none if _type_get_item(several, index) and several.writable else None


extending.type_callable(operator.getitem)(lambda _: _type_get_item)
extending.type_callable(operator.setitem)(lambda _: _type_set_item)
extending.lower_builtin(operator.getitem, SeveralType, types.Integer)(_get_item)
extending.lower_builtin(operator.setitem, SeveralType, types.Integer, types.Any)(_set_item)


# Attributes.

Getter = Callable[[Any, Any], Any]
ATTRIBUTES: dict[Any, dict[str, Any]] = {}


def _attribute(owner: Any, name: str, result: Any, get: Getter) -> None:
    ATTRIBUTES.setdefault(owner, {})[name] = result
    extending.lower_getattr(owner, name)(lambda _, builder, __, value: get(builder, value))


def _field(owner: Any, name: str, record: type[Record], source: str) -> None:
    field, is_lane = record.FIELDS[source], isinstance(owner, LaneType)
    stride = STRIDE if is_lane else 1

    def start(builder: Any, value: Any) -> Any:
        base = builder.extract_value(value, 0) if is_lane else value
        return _cell(builder, base, field.row * stride)

    def get(builder: Any, value: Any) -> Any:
        cells = _load_cells(builder, start(builder, value), field.kind, stride)
        return _from_cells(builder, cells, field.kind)

    def put(context: Any, builder: Any, signature: Any, values: Any) -> None:
        cells = _to_cells(context, builder, values[1], signature.args[1], field.kind)
        for part, cell in enumerate(cells):
            builder.store(cell, _cell(builder, start(builder, values[0]), part * stride))

    if get_origin(field.kind):
        _attribute(owner, name, SeveralType(field.kind, stride, owner == DEAL), start)
    else:
        _attribute(owner, name, TYPES[field.kind], get)
        if owner == DEAL:
            extending.lower_setattr(owner, name)(put)


def _define_attributes() -> None:
    def layer(index: int, name: str) -> None:
        _attribute(HAND, name, CARDS, lambda builder, hand: builder.extract_value(hand, index))
        _attribute(CARDS, name, CARDS, lambda _, cards: I32(0) if index else cards)

    for index, name in enumerate(PARTS[Hand]):
        layer(index, name)
    for of in (CARDS, MELDS):
        _attribute(of, "bits", types.int64, lambda builder, v: builder.zext(v, ir.IntType(64)))
    for owner, record in ((DEAL, Deal), (RULES, TableRules), (NOW, Now)):
        for name in record.FIELDS:
            _field(owner, name, record, name)
    for name in View.__annotations__:
        _field(VIEW, name, Deal, RENAMED.get(name, name))
    _attribute(VIEW, "_deal", DEAL, lambda _, view: view)
    _attribute(DEAL, "rules", RULES, lambda builder, deal: builder.extract_value(deal, 1))
    _attribute(
        DEAL, "now", NOW, lambda b, deal: _cell(b, b.extract_value(deal, 1), TableRules.ROWS)
    )
    for numba_type in (SetType, HandType, LaneType, SharedType):
        members = {
            "key": numba_type,
            "generic_resolve": lambda _, owner, name: ATTRIBUTES[owner].get(name),
        }
        templates.infer_getattr(type("Attributes", (templates.AttributeTemplate,), members))


def _define_property(name: str, getter: Callable[[View], Any]) -> None:
    extending.overload_attribute(LaneType, name, jit_options=INLINED, strict=False)(
        lambda owner: getter if owner == VIEW else None
    )


INLINED = {"forceinline": True, "_nrt": False}
_define_attributes()
for _name, _member in vars(View).items():
    if isinstance(_member, property) and _member.fget:
        _define_property(_name, _member.fget)
_define(View, VIEW, (DEAL,), lambda _, __, ___, deal: deal[0])


# What the loops around kernels need.


def _lane_of(_: Any, table: Any, shared: Any, lane: Any) -> tuple[Any, Lowering]:
    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return _hand(builder, [_cell(builder, values[0], values[2]), values[1]])

    return DEAL(CELLS, CELLS, types.intp), emit


def _promise_safe_reads(_: Any) -> tuple[Any, Lowering]:
    """Tell LLVM that a kernel's arguments do not overlap and can always be read.

    It can then hoist the rules out of the loop and flatten a tip's branches into selections.
    """

    def emit(context: Any, builder: Any, _: Any, __: Any) -> Any:
        sizes = (4 * (Deal.ROWS * STRIDE + LANES), 4 * SHARED_ROWS, 8 * MOST_SETTINGS)
        arguments = context.call_conv.get_arguments(builder.function)
        for argument, size in zip(arguments, sizes, strict=True):
            argument.add_attribute("noalias")
            argument.add_attribute("noundef")
            argument.attributes.dereferenceable, argument.attributes.align = size, 8
        return context.get_dummy_value()

    return types.none(), emit


def _call_kernel(_: Any, address: Any, table: Any, shared: Any, settings: Any) -> Any:
    """Call a compiled kernel by its address. It gives -1 if the kernel raised."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kernel_type = context.call_conv.get_function_type(KERNEL.return_type, KERNEL.args)
        kernel = builder.inttoptr(values[0], kernel_type.as_pointer())
        pointers = [
            context.make_array(array)(context, builder, value).data
            for array, value in zip(signature.args[1:], values[1:], strict=True)
        ]
        status, result = context.call_conv.call_function(
            builder, kernel, KERNEL.return_type, KERNEL.args, pointers
        )
        return builder.select(status.is_error, I32(-1), result)

    return types.int32(types.int64, table, shared, settings), emit


MOST_SETTINGS = 2 + MOST_PARAMETERS
lane_of: Callable[[Any, Any, int], Deal] = extending.intrinsic(_lane_of)
promise_safe_reads: Callable[[], None] = extending.intrinsic(_promise_safe_reads)
call_kernel: Callable[[int, Any, Any, Any], int] = extending.intrinsic(_call_kernel)
