"""Compile formulas: a built-in tip's as one loop, and any other's as a loop for each operation.

Those small loops are made once for a game. They pass values on in scratch rows, whose numbers are
settings, so a new formula is only a new list of calls.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from numba import types

from pinochle_sim.cards.sets import Melds, helper
from pinochle_sim.compiler.constants import Constants, constants_for, shape_of
from pinochle_sim.compiler.consulting import CONSULT_A_FORMULA, filled_in
from pinochle_sim.compiler.inspection import is_ours, snapshot
from pinochle_sim.compiler.intrinsics import FIRST_PARAMETER, SALT, SEATS
from pinochle_sim.compiler.keys import key_of
from pinochle_sim.compiler.lanes import Kernel
from pinochle_sim.compiler.loops import address_of, asking_at, loop_named, tip_loop
from pinochle_sim.compiler.lowered_sets import I32, TYPES
from pinochle_sim.compiler.lowering import DEAL, VIEW
from pinochle_sim.compiler.tip_checks.diagnosis import as_a_tip, explained
from pinochle_sim.compiler.tip_checks.proofreading import proofread, refuse_printing
from pinochle_sim.model.formula import (
    ANSWERS,
    FIELDS,
    MOST_ARGUMENTS,
    OPERATIONS,
    TRUE,
    Given,
    Not,
    Setting,
    Term,
    Value,
    argument_kinds,
    choose,
    common,
    functions_in,
)
from pinochle_sim.model.layout import LANES, STRIDE
from pinochle_sim.model.script import Stage, stages_of
from pinochle_sim.model.state import Deal
from pinochle_sim.model.strategy import Tip
from pinochle_sim.model.view import View
from pinochle_sim.rules.house import Rules

TARGET = SALT  # the setting that names the row to write, since operations draw nothing at random
NO_ROW = -1


@dataclass(frozen=True)
class Slot:
    """An argument that two settings give: a scratch row or NO_ROW, and bits to flip in it.

    So a constant, or the opposite of a row, takes no call of its own.
    """

    place: int


Ending = Stage | Given | None
"""What becomes of a loop's value: it answers a stage, replaces a field, or fills a scratch row."""


@helper
def _as_answer(view: View, given: Any, answer: Any) -> Any:
    return answer


@cache
def _consultation(template: Callable[..., None]) -> Any:
    return filled_in(template, advise=_as_answer)


class FormulaKernel(Kernel):
    """A loop that works out one value for every lane."""

    def formula(self, value: Any, ending: Ending, parameters: tuple[str, ...] | None = None) -> Any:
        """The library of the loop, which gives 0. A whole tip has `parameters`, if only none."""
        self.seats, self.target = (self._setting(each, types.int32) for each in (SEATS, TARGET))
        places = range(FIRST_PARAMETER, FIRST_PARAMETER + 2 * MOST_ARGUMENTS)
        self.numbers = [self._setting(place, types.int32) for place in places]
        names = map(Setting, parameters or ())
        settings: dict[Any, Any] = dict(zip(names, self.numbers, strict=False))

        def loop() -> None:
            with self._in_vectors(LANES) as self.lane:
                self.deal, self.known = self._deal(self.lane), dict(settings)
                self._finish(self._cell(value), ending)

        self._leading_or_following(
            loop, leads_differ=parameters is not None and ending is Stage.PLAY
        )
        return self._finished(I32(0))

    def _at(self, rows: Any, offset: Any) -> Any:
        return self.builder.gep(self.builder.gep(rows, [offset]), [self.lane], inbounds=True)

    def _field(self, given: Given) -> Any:
        return self._at(self.table, I32(Deal.FIELDS[given.field].row * STRIDE))

    def _cell(self, value: Any) -> Any:
        if value not in self.known:
            self.known[value] = self._new_cell(value)
        return self.known[value]

    def _new_cell(self, value: Any) -> Any:
        builder = self.builder
        if isinstance(value, int):
            return I32(value)
        if isinstance(value, Not):
            return builder.xor(self._cell(value.value), I32(TRUE))
        if isinstance(value, Given):
            return builder.load(self._field(value))
        if isinstance(value, Slot):
            row, flipped = self.numbers[2 * value.place : 2 * value.place + 2]
            wanted = builder.not_(builder.ashr(row, I32(31)))
            start = builder.mul(builder.and_(row, wanted), I32(LANES))
            return builder.xor(
                builder.and_(builder.load(self._at(self.read, start)), wanted), flipped
            )
        kinds = argument_kinds(value.function)
        pairs = zip(kinds, value.arguments, strict=True)
        arguments = [self._as(kind, self._cell(each)) for kind, each in pairs]
        kind, answer = self._call(
            value.function, (VIEW, *map(TYPES.__getitem__, kinds)), [self.deal, *arguments]
        )
        if isinstance(kind, types.Boolean):
            return builder.select(answer, I32(TRUE), I32(0))
        is_a_number = isinstance(kind, types.Number)
        return self.context.cast(builder, answer, kind, types.int32) if is_a_number else answer

    def _as(self, kind: type, cell: Any) -> Any:
        if kind is bool:
            return self.builder.icmp_unsigned("!=", cell, I32(0))
        return self.builder.and_(cell, I32(Melds.EVERY_BIT)) if kind is Melds else cell

    def _finish(self, cell: Any, ending: Ending) -> None:
        builder = self.builder
        if isinstance(ending, Stage):
            _, asked = self._call(asking_at(ending), (DEAL, types.int32), [self.deal, self.seats])
            kinds = types.Tuple([TYPES[ANSWERS[ending]]])
            answer = self.context.make_tuple(builder, kinds, [self._as(ANSWERS[ending], cell)])
            consult = _consultation(CONSULT_A_FORMULA[ending])
            self._call(consult, (DEAL, types.boolean, kinds), [self.deal, asked, answer])
        elif ending:
            builder.store(cell, self._field(ending))
        else:
            builder.store(cell, self._at(self.written, builder.mul(self.target, I32(LANES))))


def _name(value: Any, ending: Ending, constants: Constants, *facts: object) -> str:
    keys = [key_of(function) for function in functions_in(value)]
    consult = _consultation(CONSULT_A_FORMULA[ending]) if isinstance(ending, Stage) else _as_answer
    about = asking_at(ending).__name__ if isinstance(ending, Stage) else ending
    return f"formula_{key_of(consult, value, keys, about, constants, facts)}"


def loop_of(tip: Tip, stage: Stage, rules: Rules) -> Any:
    """One loop for all that a tip does at a stage. Its settings are the tip's parameters."""
    if formula := tip.formulas.get(stage):
        return _whole_loop(formula.value, stage, tuple(each.name for each in tip.parameters), rules)
    return tip_loop(tip, stage, rules)


@cache
def _whole_loop(value: Value, stage: Stage, parameters: tuple[str, ...], rules: Rules) -> Any:
    known = {each for function in functions_in(value) for each in constants_for(function, rules)}
    constants = tuple(sorted(known | {*shape_of(rules)}))
    name = _name(value, stage, constants, stage, parameters)
    return loop_named(
        name, lambda: FormulaKernel(name, constants).formula(value, stage, parameters)
    )


def _on_slots(function: Callable[..., Any]) -> Term:
    slots: Any = tuple(map(Slot, range(len(argument_kinds(function)))))
    return Term(function, slots)


def _shape_of_call(head: Callable[..., Any] | Given, ending: Ending) -> Value:
    if isinstance(head, Given):
        return head
    if isinstance(ending, Given):  # it keeps the field if a truth holds, or else puts a row there
        slots: Any = Slot(0), ending, Slot(1)
        return Term(choose, slots)
    return _on_slots(head)


def _every_call(rules: Rules) -> list[tuple[Callable[..., Any] | Given, Ending]]:
    stages = stages_of(rules)
    fields = [Given(name) for name in dict.fromkeys(FIELDS[stage] for stage in stages)]
    heads: list[Any] = [*OPERATIONS, *fields]
    return [
        *((head, None) for head in heads),
        *((answering(stage), stage) for stage in stages),
        *((choose, field) for field in fields),
    ]


def answering(stage: Stage) -> Callable[..., Any]:
    """The operation that is worked out in the same call that answers a stage."""
    return choose if stage.is_numeric else common


def _small_loop(head: Callable[..., Any] | Given, ending: Ending, shape: Constants) -> Any:
    value = _shape_of_call(head, ending)
    name = _name(value, ending, shape)
    return name, lambda: FormulaKernel(name, shape).formula(value, ending)


@cache
def _built_in_call(head: Callable[..., Any] | Given, ending: Ending, rules: Rules) -> int:
    name, make = _small_loop(head, ending, shape_of(rules))

    def make_them_all() -> Any:
        for other in _every_call(rules):
            if (loop := _small_loop(*other, shape_of(rules)))[0] != name:
                loop_named(*loop)
        return make()

    return address_of(loop_named(name, make_them_all))


def one_call(head: Callable[..., Any] | Given, ending: Ending, rules: Rules) -> int:
    """The address of a loop that reads a field, or applies one operation to its `Slot`s."""
    if isinstance(head, Given) or is_ours(head):
        return _built_in_call(head, ending, rules)
    name = _name(Term(head), None, shape := shape_of(rules))  # a plugin's, which is never kept

    def make() -> Any:
        with explained(tip := as_a_tip(head), Stage.PLAY):
            proofread(tip, Stage.PLAY)
            refuse_printing(tip, Stage.PLAY)
            return FormulaKernel(name, shape).formula(Term(snapshot(head)), None)

    return address_of(loop_named(name, make, is_kept=False))
