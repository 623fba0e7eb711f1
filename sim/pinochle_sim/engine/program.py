"""A program: a game's script and the sides' tips, as the arrays that the driver runs."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain, compress

import numpy as np
from numpy.typing import NDArray

from pinochle_sim.compiler.consulting import consult_uncompiled
from pinochle_sim.compiler.formulas import loop_of
from pinochle_sim.compiler.intrinsics import MOST_SETTINGS
from pinochle_sim.compiler.loops import address_of, step_loop
from pinochle_sim.compiler.tip_checks.diagnosis import explained, raised
from pinochle_sim.engine.fields import EVERY_FIELD, fields_read
from pinochle_sim.engine.idle_tips import steps_that_ask, where_asked
from pinochle_sim.engine.instructions import Instructions
from pinochle_sim.games.scripts import script_of
from pinochle_sim.model.formula import TRUE, given_at
from pinochle_sim.model.script import Stage, Step, stages_of
from pinochle_sim.model.state import Deal
from pinochle_sim.model.strategy import Network, Strategy, Use
from pinochle_sim.rules.house import Rules

# The columns of a program's steps. Each step has a stretch of `tips`, which are rows of the
# settings: first one for each of the `calls`, and then those for the parts of their formulas.
ADDRESS, TRICK, POSITION, STOCK_LASTS, BACK, NUMBER, FIRST_TIP, END_OF_TIPS = range(8)
KERNEL = MOST_SETTINGS  # after a call's settings comes its address, or 0 if it is left out


@dataclass
class Consultation:
    """A tip or a network at one stage, and the seats that follow it, as a bit mask."""

    stage: Stage
    use: Use | Network
    seats: int

    @property
    def salt(self) -> int:
        return zlib.crc32(self.use.name.encode()) >> 1

    @property
    def reads(self) -> frozenset[str]:
        """The fields of a deal that it may look at."""
        return fields_read(self.use.tip, self.stage) if isinstance(self.use, Use) else EVERY_FIELD

    def settings(self, rules: Rules) -> list[float]:
        """Its row of a program's settings, where it is one loop."""
        if not isinstance(self.use, Use):
            address, *values = self.use.kernel(self.stage)
            own: list[float] = [self.seats, 0, *values]
        else:
            tip, own = self.use.tip, [self.seats, self.salt, *self.use.values]
            with explained(tip, self.stage):
                address = address_of(loop_of(tip, self.stage, rules))
        return [*own, *[0] * (KERNEL - len(own)), address]


def _with_instructions(
    calls: Sequence[Consultation], rules: Rules
) -> tuple[list[list[float]], list[list[int]]]:
    """The settings of the calls, then of their formulas' parts; and the rows that each runs."""
    instructions, rows, runs = Instructions(rules), [], []
    for place, call in enumerate(calls):
        tip = call.use.tip if isinstance(call.use, Use) else None
        formula = tip.formulas.get(call.stage) if tip and not tip.built_in else None
        if tip is None or (formula is None and tip.only_when == TRUE):
            rows.append(call.settings(rules))
            runs.append([place])
            continue
        given, after = given_at(call.stage), []
        value = where_asked(formula, rules) if formula else given
        instructions.start(tip.name, [value, given, tip.only_when])
        if formula:
            rows.append(instructions.answer(value, call.stage, call.seats))
        else:
            rows.append(call.settings(rules))
        if tip.only_when != TRUE:
            after = [len(calls) + instructions.add(instructions.undoing(given, tip.only_when))]
        runs.append([*(len(calls) + each for each in instructions.needed), place, *after])
    return rows + instructions.settings, runs


def consultations(by_seat: Sequence[Strategy]) -> list[Consultation]:
    """Every seat's tips in its own order. A tip that seats share runs once for them all."""
    every, consulted = list[Consultation](), [strategy.consulted() for strategy in by_seat]
    for stage in Stage:
        uses, seats = list[Use | Network](), list[int]()
        for seat, by_stage in enumerate(consulted):
            place = 0
            for use in by_stage[stage]:
                if use in uses[place:]:
                    place = uses.index(use, place)
                else:
                    uses.insert(place, use)
                    seats.insert(place, 0)
                seats[place] |= 1 << seat
                place += 1
        every += [Consultation(stage, *each) for each in zip(uses, seats, strict=True)]
    return every


@lru_cache(maxsize=64)
def _steps(rules: Rules) -> NDArray[np.int64]:
    script = script_of(rules)
    kernels = dict.fromkeys(step.kernel for step in script)
    addresses = {kernel: address_of(step_loop(kernel, rules)) for kernel in kernels}

    def row(step: Step) -> tuple[int, ...]:
        return step.trick, step.position, step.stock_lasts, step.back, step.number, 0, 0

    return np.array([(addresses[step.kernel], *row(step)) for step in script], np.int64)


class Program:
    """One lineup, with a strategy for each side, compiled and ready to play."""

    def __init__(self, rules: Rules, lineup: Sequence[Strategy]) -> None:
        self.rules, self.lineup = rules, tuple(lineup)
        self.by_seat = (*lineup, *(each.partner or each for each in lineup))[: rules.seats]
        self.script, self.steps = script_of(rules), _steps(rules).copy()
        asked = stages_of(rules)
        self.calls = [call for call in consultations(self.by_seat) if call.stage in asked]
        spare = [0.0] * (KERNEL + 1)  # so that there is a row to hand to the steps
        rows, self._runs = _with_instructions(self.calls, rules)
        self.settings = np.array([*rows, spare])
        due = [steps_that_ask(call.use, call.stage, rules) for call in self.calls]
        self.is_due = np.array(due, bool).reshape(len(due), len(self.script)).T
        places, tips = np.nonzero(self.is_due)
        if len(rows) > len(self.calls):
            places, tips = self._with_their_parts()
        self.tips = np.ascontiguousarray(tips)
        ends = np.searchsorted(places, np.arange(len(self.steps) + 1))
        self.steps[:, FIRST_TIP], self.steps[:, END_OF_TIPS] = ends[:-1], ends[1:]
        self.reads = frozenset[str]().union(*(call.reads for call in self.calls))
        self.has_chooser = any(strategy.chooser for strategy in self.by_seat)

    def _with_their_parts(self) -> NDArray[np.int64]:
        """Each row of the settings that a step runs, in order, [step or row, run]."""

        @cache
        def rows_for(is_due: bytes) -> list[int]:
            return [*dict.fromkeys(chain(*compress(self._runs, is_due)))]

        by_step = [rows_for(each.tobytes()) for each in self.is_due]
        places = np.repeat(np.arange(len(by_step)), [*map(len, by_step)])
        return np.array([places, [*chain(*by_step)]], np.int64)

    def __copy__(self) -> Program:
        twin = object.__new__(Program)  # `copy` would go the slow way of pickling
        vars(twin).update(vars(self))
        return twin

    def asks(self, stage: Stage) -> bool:
        return any(call.stage is stage for call in self.calls)

    def asked_at(self, step: int) -> list[int]:
        """The places in `calls` of those that a step asks, in order."""
        first, end = self.steps[step, FIRST_TIP : END_OF_TIPS + 1].tolist()
        return [at for at in self.tips[first:end].tolist() if at < len(self.calls)]

    def networks(self, step: int) -> list[tuple[Network, int]]:
        """The networks that a step asks, with their seats' mask."""
        asked = (self.calls[at] for at in self.asked_at(step))
        return [(call.use, call.seats) for call in asked if not isinstance(call.use, Use)]

    def choosers(self, decision: str) -> list[tuple[Strategy, int]]:
        """The strategies that make a decision outside the compiled loop, with their seats' mask."""
        seats: dict[Strategy, int] = {}
        for seat, strategy in enumerate(self.by_seat if self.has_chooser else ()):
            if strategy.chooser and decision in strategy.chooser.decisions:
                seats[strategy] = seats.get(strategy, 0) | 1 << seat
        return list(seats.items())

    def up_to(self, step: int) -> Program:
        """The same program, ending before a step."""
        part = self.__copy__()
        part.steps = self.steps[:step]
        return part

    def without(self, calls: Iterable[int]) -> Program:
        """The same program, with some of its `calls` left out."""
        part = self.__copy__()
        [part.settings] = self.settings_without([[*calls]])
        return part

    def settings_without(self, left_out: Sequence[Sequence[int]]) -> NDArray[np.float64]:
        """The settings once for each list of `calls`, with those left out."""
        settings = self.settings[None].repeat(len(left_out), axis=0)
        ways = [way for way, calls in enumerate(left_out) for _ in calls]
        settings[ways, [*chain(*left_out)], KERNEL] = 0
        return settings

    def failure(self, tip: int, deals: Iterable[Deal]) -> Exception:
        """Compiled code says only that a tip raised, so run it in Python to learn where and why."""
        call = next(call for call, run in zip(self.calls, self._runs, strict=True) if tip in run)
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
