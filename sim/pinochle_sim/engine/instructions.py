"""Lay formulas out as calls of small loops. A value that several need is worked out once."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from pinochle_sim.compiler.formulas import NO_ROW, Ending, answering, one_call
from pinochle_sim.compiler.intrinsics import MOST_SETTINGS, SCRATCH_ROWS
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.model.formula import (
    JOINED,
    TRUE,
    Given,
    Not,
    Term,
    Value,
    choose,
    parts_of,
)
from pinochle_sim.model.script import Stage
from pinochle_sim.rules.house import Rules

Settings = list[float]


class Instructions:
    """The settings of some calls, each of which fills a scratch row or ends a formula.

    Begin each formula with `start`. `needed` then lists the calls that must run before it ends.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules, self.settings, self.needed = rules, list[Settings](), list[int]()
        self._made: dict[Value, tuple[int, list[int]]] = {}  # a row, and the calls that fill it
        self._rows_used = 0

    def start(self, name: str, values: Sequence[Value]) -> None:
        """Make room for the next tip's values."""
        parts = {each for value in values for each in parts_of(value)}
        rows = sum(isinstance(each, Term | Given) for each in parts) + 1
        if rows > SCRATCH_ROWS:
            raise PinochleError(f"{name} is too long to play as one tip. Split it, or shorten it.")
        if self._rows_used + rows > SCRATCH_ROWS:
            self._made, self._rows_used = {}, 0
        # The tips before this one may have changed what it is given.
        self._made = {value: made for value, made in self._made.items() if not _is_given(value)}
        self.needed = []

    def row_of(self, value: Term | Given) -> int:
        """The scratch row that holds a value, once the needed calls have run."""
        if value not in self._made:
            earlier, self.needed = self.needed, []
            head, arguments = (
                (value.function, value.arguments) if isinstance(value, Term) else (value, ())
            )
            settings = self._call(head, None, arguments)
            settings[1], self._rows_used = self._rows_used, self._rows_used + 1
            self._made[value] = int(settings[1]), [*self.needed, self.add(settings)]
            self.needed = earlier
        row, calls = self._made[value]
        self.needed += [call for call in calls if call not in self.needed]
        return row

    def add(self, settings: Settings) -> int:
        """Keep a call's settings, and give their place."""
        self.settings.append(settings)
        return len(self.settings) - 1

    def answer(self, value: Value, stage: Stage, seats: int) -> Settings:
        """The call that gives a value as a tip's answer, for some seats."""
        head = answering(stage)
        alone = (TRUE, value, 0) if head is choose else (value, *[TRUE] * (JOINED - 1))
        arguments = value.arguments if isinstance(value, Term) and value.function is head else alone
        return [seats, *self._call(head, stage, arguments)[1:]]

    def undoing(self, given: Given, unless: Value) -> Settings:
        """The call that puts a field back as it was before a tip, unless a truth holds."""
        return self._call(choose, given, (unless, given))

    def _call(
        self, head: Callable[..., Any] | Given, ending: Ending, arguments: Sequence[Value]
    ) -> Settings:
        own: Settings = [0, 0]
        for each in arguments:
            value, flipped = (each.value, TRUE) if isinstance(each, Not) else (each, 0)
            own += [self.row_of(value), flipped] if isinstance(value, Term | Given) else []
            own += [NO_ROW, value] if isinstance(value, int) else []
        return [*own, *[0] * (MOST_SETTINGS - len(own)), one_call(head, ending, self.rules)]


@lru_cache(maxsize=4096)
def _is_given(value: Value) -> bool:
    return any(isinstance(each, Given) for each in parts_of(value))
