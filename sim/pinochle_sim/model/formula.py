"""A tip as data: a tree of small operations, which the engine can run without compiling it.

Every value is one 32-bit cell: a number, or a set's bits. A truth is every card or none, so one
`all_of` joins kinds of card and conditions alike.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, get_type_hints
from weakref import WeakValueDictionary

from pinochle_sim.cards.sets import BitSet, Cards, Function, Melds, helper
from pinochle_sim.model.script import Stage
from pinochle_sim.model.view import View

TRUE, FALSE = Cards.EVERY_BIT, 0
MOST_ARGUMENTS = 6
JOINED = 3  # sets to one `common`. Most tips need no more, and six would double its time
OPERATIONS: list[Callable[..., Any]] = []
"""The built-in operations. They are compiled together, so that no later formula has to wait."""


def operation(function: Function) -> Function:
    """Mark a function of the view, and of sets, truths and numbers, as one that terms may call."""
    OPERATIONS.append(function)
    return helper(function)


@cache
def argument_kinds(function: Callable[..., Any]) -> list[type]:
    """The types of an operation's arguments, after the view."""
    code = function.__code__
    names = code.co_varnames[1 : code.co_argcount]
    return [get_type_hints(function)[name] for name in names]


class Term:
    """An operation, applied to the view and to other values. Equal terms are one object."""

    function: Callable[..., Any]
    arguments: tuple[Value, ...]
    _made: ClassVar[WeakValueDictionary[Any, Term]] = WeakValueDictionary()

    def __new__(cls, function: Callable[..., Any], arguments: tuple[Value, ...] = ()) -> Term:
        new = super().__new__(cls)
        new.function, new.arguments = function, arguments
        return cls._made.setdefault((function, arguments), new)

    def __reduce__(self) -> Any:
        return Term, (self.function, self.arguments)

    def __repr__(self) -> str:
        return f"{self.function.__name__}{self.arguments}"


@dataclass(frozen=True)
class Not:
    """The complement of a set, or the opposite of a truth."""

    value: Value


@dataclass(frozen=True)
class Given:
    """The field of the deal that a stage's tips work on, as the earlier ones have left it."""

    field: str


@dataclass(frozen=True)
class Setting:
    """A tip's parameter."""

    name: str


Value = Term | Not | Given | Setting | int


def cell(value: Any) -> Any:
    """A set or a truth as its bits. Anything else is a value already."""
    return (
        value.bits if isinstance(value, BitSet) else TRUE * value if type(value) is bool else value
    )


def term(function: Callable[..., Any], *arguments: Value | BitSet) -> Term:
    """An operation, applied to values or to sets."""
    return Term(function, tuple(map(cell, arguments)))


def opposite(value: Value | BitSet) -> Value:
    """The complement of a set, or the opposite of a truth."""
    bits = cell(value)
    return (
        bits ^ TRUE if isinstance(bits, int) else bits.value if isinstance(bits, Not) else Not(bits)
    )


@operation
def common(view: View, a: Cards, b: Cards, c: Cards) -> Cards:
    return a & b & c


@operation
def choose(view: View, condition: bool, if_so: int, otherwise: int) -> int:
    return if_so if condition else otherwise


def conjuncts(value: Value) -> tuple[Value, ...]:
    """The values that `all_of` joined to make this one."""
    if isinstance(value, Term) and value.function is common:
        return tuple(part for each in value.arguments for part in conjuncts(each))
    return (value,)


def all_of(*values: Value | BitSet) -> Value:
    """The cards that are in all these sets, if all these truths hold."""
    bits, rest = TRUE, list[Value]()
    for each in dict.fromkeys(part for value in values for part in conjuncts(cell(value))):
        if isinstance(each, int):
            bits &= each
        else:
            rest.append(each)
    rest += [bits] * (bits != TRUE)
    while bits and len(rest) > 1:
        some, rest = rest[:JOINED], rest[JOINED:]
        rest.append(Term(common, (*some, *[TRUE] * (JOINED - len(some)))))
    return rest[0] if bits and rest else bits


def any_of(*values: Value | BitSet) -> Value:
    """The cards that are in any of these sets; or whether any of these truths holds."""
    return opposite(all_of(*map(opposite, values)))


def parts_of(value: Value) -> Iterator[Value]:
    """A value and all those that it is made from, each once."""
    seen, waiting = {value}, [value]
    for each in waiting:
        yield each
        within = each.arguments if isinstance(each, Term) else ()
        for part in (each.value,) if isinstance(each, Not) else within:
            if part not in seen:
                seen.add(part)
                waiting.append(part)


def functions_in(value: Value) -> list[Callable[..., Any]]:
    """The operations that a value needs."""
    return [*dict.fromkeys(each.function for each in parts_of(value) if isinstance(each, Term))]


def substituted(value: Value, changes: dict[Value, Value]) -> Value:
    """A value with some of its parts replaced. `changes` gains every part that was met."""
    if value not in changes:
        if isinstance(value, Term):
            parts = tuple(substituted(each, changes) for each in value.arguments)
            is_joined = value.function is common
            changes[value] = all_of(*parts) if is_joined else Term(value.function, parts)
        elif isinstance(value, Not):
            changes[value] = opposite(substituted(value.value, changes))
    return changes.get(value, value)


def evaluated(value: Value, view: View, known: dict[Value, int]) -> int:
    """Work a value out in plain Python. `known` has its settings and given fields, and grows."""
    if isinstance(value, int):
        return value
    if isinstance(value, Not):
        return evaluated(value.value, view, known) ^ TRUE
    if value not in known:
        assert isinstance(value, Term)
        pairs = zip(argument_kinds(value.function), value.arguments, strict=True)
        arguments = [kind(evaluated(each, view, known)) for kind, each in pairs]
        known[value] = int(cell(value.function(view, *arguments)))
    return known[value]


FIELDS = dict.fromkeys(Stage, "choices") | {Stage.VALUE: "limit", Stage.BID: "limit"}
FIELDS |= {Stage.JUMP: "jump", Stage.CALL: "call", Stage.KEEP: "keep"}
"""The field of a deal that each stage's tips work on."""
ANSWERS: dict[Stage, type] = {stage: int if stage.is_numeric else Cards for stage in Stage}
ANSWERS |= {Stage.MELD: Melds}
"""What a formula is given at each stage, and gives back."""


def given_at(stage: Stage) -> Given:
    """What a stage's tips are given."""
    return Given(FIELDS[stage])


@dataclass(frozen=True)
class Formula:
    """What a tip answers at one stage. It can be called, as a tip's function is."""

    stage: Stage
    value: Value
    occasions: tuple[tuple[Value, ...], ...] = ((),)
    """It says nothing unless all the truths of one of these hold, so it need not be asked."""

    def __call__(self, view: View, given: Any, **parameters: int) -> Any:
        known: dict[Value, int] = {Setting(name): each for name, each in parameters.items()}
        known[given_at(self.stage)] = cell(given)
        return ANSWERS[self.stage](evaluated(self.value, view, known))

    def with_parts(self, changes: Mapping[Value, Value]) -> Formula:
        """The same formula, with some of its parts replaced."""
        return Formula(self.stage, substituted(self.value, {**changes}), self.occasions)
