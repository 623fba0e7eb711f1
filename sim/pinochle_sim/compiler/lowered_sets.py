"""Teach numba what sets and hands are.

numba widens integer arithmetic to 64 bits, which would halve the lanes in a vector. Sets are
therefore types of their own that stay 32 bits wide.
"""

from __future__ import annotations

import operator
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils, imputils, typing
from numba.core.typing import templates

from pinochle_sim.cards.sets import (
    STIRS,
    BitSet,
    Cards,
    Copies,
    Hand,
    Melds,
    count_bits,
    small,
    stirred,
)
from pinochle_sim.model.layout import PARTS

I32 = ir.IntType(32)

Type: Any = types.Type
Lowering = Callable[[Any, Any, Any, Any], Any]


class SetType(Type):  # type: ignore[misc]
    def __init__(self, kind: type[BitSet]) -> None:
        self.kind, self.full = kind, kind.EVERY_BIT
        super().__init__(kind.__name__)


class HandType(Type):  # type: ignore[misc]
    pass


CARDS, MELDS, HAND = SetType(Cards), SetType(Melds), HandType("Hand")
TYPES = {int: types.int32, bool: types.boolean, Cards: CARDS, Melds: MELDS, Hand: HAND}
TYPES[Copies] = types.NamedUniTuple(CARDS, 2, Copies)
# Each type's attributes, with a function for the type of each: a property's takes compiling.
ATTRIBUTES: dict[Any, dict[str, Callable[[], Any]]] = defaultdict(dict)


def model(numba_type: type, llvm_type: Any) -> None:
    extending.register_model(numba_type)(
        lambda manager, of: extending.models.PrimitiveModel(manager, of, llvm_type)
    )
    members = {
        "key": numba_type,
        "generic_resolve": lambda _, owner, name: ATTRIBUTES[owner].get(name, lambda: None)(),
    }
    templates.infer_getattr(type("Attributes", (templates.AttributeTemplate,), members))


model(SetType, I32)
model(HandType, ir.LiteralStructType([I32] * 4))


def define(function: Any, result: Any, arguments: tuple[Any, ...], emit: Lowering) -> None:
    """Type and lower one signature of a function or an operator."""
    _signatures(function).append(typing.signature(result, *arguments))
    extending.lower_builtin(function, *arguments)(emit)


@cache
def _signatures(function: Any) -> list[Any]:
    """The list that numba consults. Naming the target puts it before numba's own slow ones."""
    members = {"key": staticmethod(function), "cases": [], "metadata": {"target": "cpu"}}
    template: Any = type(function.__name__, (templates.ConcreteTemplate,), members)
    templates.infer(template)
    templates.infer_global(function, types.Function(template))
    cases: list[Any] = template.cases
    return cases


def parts_of(builder: Any, value: Any, count: int) -> list[Any]:
    return [builder.extract_value(value, index) for index in range(count)]


def struct_of(builder: Any, parts: list[Any]) -> Any:
    return cgutils.make_anonymous_struct(builder, parts)


def _define_set(of: SetType) -> None:
    def binary(operators: tuple[Any, ...], name: str) -> None:
        for each in operators:
            define(each, of, (of, of), lambda _, builder, __, both: getattr(builder, name)(*both))

    def test(function: Any, sign: str, count: int) -> None:
        def emit(_: Any, builder: Any, __: Any, sets: Any) -> Any:
            return builder.icmp_unsigned(sign, sets[0], sets[1] if count == 2 else I32(0))

        define(function, types.boolean, (of,) * count, emit)

    binary((operator.and_, operator.iand), "and_")
    binary((operator.or_, operator.ior), "or_")
    test(operator.eq, "==", 2)
    test(operator.ne, "!=", 2)
    test(bool, "!=", 1)
    test(operator.not_, "==", 1)
    define(operator.invert, of, (of,), lambda _, b, __, sets: b.xor(sets[0], I32(of.full)))
    define(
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

        define(function, result, arguments, emit)

    def restrict(_: Any, builder: Any, signature: Any, values: Any) -> Any:
        cards = builder.extract_value(values[1], 0) if signature.args[1] == HAND else values[1]
        return struct_of(
            builder, [builder.and_(part, cards) for part in parts_of(builder, values[0], 4)]
        )

    for each in (operator.and_, operator.iand):
        by_distinct_cards(each, CARDS, CARDS, HAND)
        define(each, HAND, (HAND, CARDS), restrict)
        define(each, HAND, (HAND, HAND), restrict)
    by_distinct_cards(operator.invert, CARDS, HAND)
    by_distinct_cards(bool, types.boolean, HAND)
    by_distinct_cards(operator.not_, types.boolean, HAND)
    define(Hand, HAND, (CARDS,) * 4, lambda _, builder, __, layers: struct_of(builder, layers))
    extending.typeof_impl.register(Hand)(lambda *_: HAND)


def _stir(_: Any, builder: Any, __: Any, values: Any) -> Any:
    bits = builder.trunc(values[0], I32)
    for shift, multiplier in STIRS:
        bits = builder.mul(builder.xor(bits, builder.lshr(bits, I32(shift))), I32(multiplier))
    return bits


def _narrow(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return context.cast(builder, values[0], signature.args[0], types.int32)


extending.type_callable(small)(lambda _: lambda number: types.int32)
extending.lower_builtin(small, types.Any)(_narrow)
define(stirred, types.uint32, (types.int64,), _stir)
_define_set(CARDS)
_define_set(MELDS)
_define_hand()
define(count_bits, types.int32, (types.int64,), lambda _, b, __, n: b.ctpop(b.trunc(n[0], I32)))
imputils.lower_constant(SetType)(lambda _, __, ___, value: I32(value.bits))
imputils.lower_constant(HandType)(
    lambda _, builder, __, hand: struct_of(
        builder, [I32(getattr(hand, p).bits) for p in PARTS[Hand]]
    )
)


Getter = Callable[[Any, Any], Any]


def attribute(owner: Any, name: str, result: Any, get: Getter) -> None:
    """Type and lower one attribute."""
    ATTRIBUTES[owner][name] = lambda: result
    extending.lower_getattr(owner, name)(lambda _, builder, __, value: get(builder, value))


def _define_layer(index: int, name: str) -> None:
    attribute(HAND, name, CARDS, lambda builder, hand: builder.extract_value(hand, index))
    attribute(CARDS, name, CARDS, lambda _, cards: I32(0) if index else cards)


for _layer in enumerate(PARTS[Hand]):
    _define_layer(*_layer)
for _set in (CARDS, MELDS):
    attribute(_set, "bits", types.int64, lambda builder, bits: builder.zext(bits, ir.IntType(64)))
