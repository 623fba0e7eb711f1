"""A program: a game's script and the sides' tips, as the arrays that the driver runs."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from pinochle_sim.compiler.intrinsics import MOST_SETTINGS
from pinochle_sim.compiler.loops import address_of, step_loop, tip_loop
from pinochle_sim.compiler.tip_checks.diagnosis import explained
from pinochle_sim.games.scripts import script_of
from pinochle_sim.model.script import Stage, Step
from pinochle_sim.model.strategy import Strategy, Use
from pinochle_sim.rules.house import Rules

STAGES = list(Stage)
# The columns of a program's steps, and of its tips.
ADDRESS, STAGE_BITS, TRICK, POSITION, STOCK_LASTS, BACK = range(6)


@dataclass
class Call:
    """A tip at one stage, and the seats that follow it, as a bit mask."""

    stage: Stage
    use: Use
    seats: int

    @property
    def salt(self) -> int:
        return zlib.crc32(self.use.tip.name.encode()) >> 1


def merged_calls(rules: Rules, lineup: Sequence[Strategy]) -> list[Call]:
    """Every side's tips in its own order. A tip that sides share runs once for them all."""
    calls: list[Call] = []
    for stage in STAGES:
        in_stage: list[Call] = []
        for side, strategy in enumerate(lineup):
            seats, place = sum(1 << seat for seat in range(side, rules.seats, rules.sides)), 0
            for use in strategy.in_stage(stage):
                uses = [call.use for call in in_stage]
                if use in uses[place:]:
                    place = uses.index(use, place)
                else:
                    in_stage.insert(place, Call(stage, use, 0))
                in_stage[place].seats |= seats
                place += 1
        calls += in_stage
    return calls


def _stage_bits(*stages: Stage) -> int:
    return sum(1 << STAGES.index(stage) for stage in stages)


@lru_cache(maxsize=64)
def _steps(rules: Rules) -> NDArray[np.int64]:
    def row(step: Step) -> tuple[int, ...]:
        address = address_of(step_loop(step, rules))
        return (
            address,
            _stage_bits(*step.stages),
            step.trick,
            step.position,
            step.stock_lasts,
            step.back,
        )

    return np.array([row(step) for step in script_of(rules)], np.int64)


class Program:
    """One lineup, with a strategy for each side, compiled and ready to play."""

    def __init__(self, rules: Rules, lineup: Sequence[Strategy]) -> None:
        self.rules, self.lineup = rules, tuple(lineup)
        self.script, self.steps = script_of(rules), _steps(rules)
        asked = {stage for step in self.script for stage in step.stages}
        self.calls = [call for call in merged_calls(rules, lineup) if call.stage in asked]
        self.tips = np.zeros((len(self.calls), 2), np.int64)
        self.settings = np.zeros((len(self.calls) + 1, MOST_SETTINGS))
        for row, call in enumerate(self.calls):
            with explained(call.use.tip, call.stage):
                self.tips[row] = (
                    address_of(tip_loop(call.use.tip, call.stage, rules)),
                    _stage_bits(call.stage),
                )
            settings = (call.seats, call.salt, *call.use.values)
            self.settings[row, : len(settings)] = settings
        self.has_chooser = any(strategy.chooser for strategy in lineup)
