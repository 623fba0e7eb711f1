"""A program: a game's script and the sides' tips, as the arrays that the driver runs."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from pinochle_sim.compiler.consulting import consult_uncompiled
from pinochle_sim.compiler.intrinsics import MOST_SETTINGS
from pinochle_sim.compiler.loops import address_of, step_loop, tip_loop
from pinochle_sim.compiler.tip_checks.diagnosis import explained, raised
from pinochle_sim.engine.fields import EVERY_FIELD, fields_named
from pinochle_sim.engine.idle_tips import steps_that_ask
from pinochle_sim.games.scripts import script_of
from pinochle_sim.model.script import Stage, Step
from pinochle_sim.model.state import Deal
from pinochle_sim.model.strategy import Network, Strategy, Use
from pinochle_sim.rules.house import Rules

# The columns of a program's steps, and of its tips, where each step has a stretch of rows.
# A tip that is left out has the address 0.
ADDRESS, TRICK, POSITION, STOCK_LASTS, BACK, NUMBER, FIRST_TIP, END_OF_TIPS = range(8)
CALL = 1


@dataclass
class Consultation:
    """A tip or a network at one stage, and the seats that follow it, as a bit mask."""

    stage: Stage
    use: Use | Network
    seats: int

    @property
    def salt(self) -> int:
        return zlib.crc32(self.use.name.encode()) >> 1

    @cached_property
    def reads(self) -> frozenset[str]:
        """The fields of a deal that it may look at."""
        if isinstance(self.use, Use) and self.use.tip.built_in:
            return fields_named(self.use.tip.functions[self.stage])
        return EVERY_FIELD

    def compiled(self, rules: Rules) -> tuple[int, tuple[float, ...]]:
        """Its kernel's address, and its settings."""
        if not isinstance(self.use, Use):
            address, *values = self.use.kernel(self.stage)
            return address, (self.seats, 0, *values)
        with explained(self.use.tip, self.stage):
            address = address_of(tip_loop(self.use.tip, self.stage, rules))
        return address, (self.seats, self.salt, *self.use.values)


def consultations(by_seat: Sequence[Strategy]) -> list[Consultation]:
    """Every seat's tips in its own order. A tip that seats share runs once for them all."""
    every: list[Consultation] = []
    for stage in Stage:
        in_stage: list[Consultation] = []
        for seat, strategy in enumerate(by_seat):
            place = 0
            for use in strategy.consulted(stage):
                uses = [each.use for each in in_stage]
                if use in uses[place:]:
                    place = uses.index(use, place)
                else:
                    in_stage.insert(place, Consultation(stage, use, 0))
                in_stage[place].seats |= 1 << seat
                place += 1
        every += in_stage
    return every


@lru_cache(maxsize=64)
def _steps(rules: Rules) -> NDArray[np.int64]:
    def row(step: Step) -> tuple[int, ...]:
        address = address_of(step_loop(step, rules))
        return address, step.trick, step.position, step.stock_lasts, step.back, step.number, 0, 0

    return np.array([row(step) for step in script_of(rules)], np.int64)


class Program:
    """One lineup, with a strategy for each side, compiled and ready to play."""

    def __init__(self, rules: Rules, lineup: Sequence[Strategy]) -> None:
        self.rules, self.lineup = rules, tuple(lineup)
        self.by_seat = (*lineup, *(each.partner or each for each in lineup))[: rules.seats]
        self.script, self.steps = script_of(rules), _steps(rules).copy()
        asked = {stage for step in self.script for stage in step.stages}
        self.calls = [call for call in consultations(self.by_seat) if call.stage in asked]
        addresses = np.zeros(len(self.calls), np.int64)
        settings = np.zeros((len(self.calls) + 1, MOST_SETTINGS))  # the spare row is for steps
        self.is_due = np.zeros((len(self.script), len(self.calls)), bool)
        for row, call in enumerate(self.calls):
            addresses[row], own = call.compiled(rules)
            settings[row, : len(own)] = own
            self.is_due[:, row] = steps_that_ask(call.use, call.stage, rules)
        places, calls = np.nonzero(self.is_due)
        ends = np.searchsorted(places, np.arange(len(self.steps) + 1))
        self.steps[:, FIRST_TIP], self.steps[:, END_OF_TIPS] = ends[:-1], ends[1:]
        self.tips = np.column_stack([addresses[calls], calls])
        self.settings = settings[np.append(calls, -1)]
        self.has_chooser = any(strategy.chooser for strategy in self.by_seat)

    def __copy__(self) -> Program:
        twin = object.__new__(Program)  # `copy` would go the slow way of pickling
        vars(twin).update(vars(self))
        return twin

    def asks(self, stage: Stage) -> bool:
        return any(call.stage is stage for call in self.calls)

    def choosers(self, decision: str) -> list[tuple[Strategy, int]]:
        """The strategies that make a decision outside the compiled loop, with their seats' mask."""
        seats: dict[Strategy, int] = {}
        for seat, strategy in enumerate(self.by_seat):
            if strategy.chooser and decision in strategy.chooser.decisions:
                seats[strategy] = seats.get(strategy, 0) | 1 << seat
        return list(seats.items())

    def up_to(self, step: int, loops: bool = True) -> Program:
        """The same program, ending before a step. Unless it `loops`, an auction has one round."""
        part = copy(self)
        part.steps = self.steps[:step]
        if not loops:
            part.steps = part.steps.copy()
            part.steps[:, BACK] = -1
        return part

    def without(self, calls: Iterable[int]) -> Program:
        """The same program, with some of its `calls` left out."""
        part, is_kept = copy(self), np.ones(len(self.calls), bool)
        is_kept[list(calls)] = False
        part.tips = self.tips.copy()
        part.tips[:, ADDRESS] *= is_kept[self.tips[:, CALL]]
        return part

    def failure(self, tip: int, deals: Iterable[Deal]) -> Exception:
        """Compiled code says only that a tip raised, so run it in Python to learn where and why."""
        call = self.calls[tip]
        assert isinstance(call.use, Use)
        for deal in deals:
            if deal.choices and call.seats >> deal.turn & 1:
                try:
                    consult_uncompiled(call.use, call.stage, deal)
                except Exception as error:
                    return raised(call.use.tip, call.stage, error)
        return raised(call.use.tip, call.stage, None)


@lru_cache(maxsize=64)
def bare_program(rules: Rules) -> Program:
    """The game's steps, with no tips."""
    return Program(rules, [Strategy("", ())] * rules.sides)
