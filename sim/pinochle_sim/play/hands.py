"""Play given deals with given lineups, on one core."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pinochle_sim.compiler.compiling import compiled
from pinochle_sim.engine import driver
from pinochle_sim.engine.cancellation import stop_if_asked
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.outcomes import REPORTED_ROWS, Hands
from pinochle_sim.engine.program import Program
from pinochle_sim.engine.shortcuts import shortcuts
from pinochle_sim.engine.stack import Stack
from pinochle_sim.engine.table import dealing_numbers
from pinochle_sim.model.layout import LANES, Cells, Numbers
from pinochle_sim.model.state import REPORTED
from pinochle_sim.model.strategy import Strategy
from pinochle_sim.play.batch import Batch
from pinochle_sim.rules.house import Rules

Lineup = Sequence[Strategy]
"""A strategy for each side."""
HANDS_IN_A_BATCH = 8 * LANES
NO_TOTALS = np.zeros((0, 0), np.int32)


def rotated(players: Lineup, rotation: int) -> tuple[Strategy, ...]:
    """In rotation r, side s is played by players[(s + r) % sides]."""
    return (*players[rotation:], *players[:rotation])


def play(
    rules: Rules,
    lineups: Sequence[Lineup],
    dealing: Dealing,
    deals: Numbers,
    totals: Cells = NO_TOTALS,
) -> list[Hands]:
    """Play each deal once with each lineup. `totals` is the game's score so far, [side, deal]."""
    programs = [Program(rules, lineup) for lineup in lineups]
    return play_programs(programs, dealing, deals, totals)


def play_programs(
    programs: Sequence[Program], dealing: Dealing, deals: Numbers, totals: Cells = NO_TOTALS
) -> list[Hands]:
    """As `play`, for lineups that are compiled already."""
    return Playthrough(programs, dealing).play(deals, totals)


class Playthrough:
    """Some programs, laid out for the driver once, however many rounds of deals they then play."""

    def __init__(self, programs: Sequence[Program], dealing: Dealing) -> None:
        self.programs, self.dealing, self.rules = programs, dealing, programs[0].rules
        # No step names the spare rows.
        tips = np.zeros((len(programs), max(len(each.tips) for each in programs)), np.int64)
        settings = np.zeros((len(programs), *max(each.settings.shape for each in programs)))
        for lineup, program in enumerate(programs):
            tips[lineup, : len(program.tips)] = program.tips
            settings[lineup, : len(program.settings)] = program.settings
        self._lineups = (*shortcuts(programs), tips, settings)
        self._stack = Stack.blank(self.rules, LANES)
        self._numbers = dealing_numbers(self.rules, dealing)
        self._room = driver.room_to_shuffle()

    def play(self, deals: Numbers, totals: Cells = NO_TOTALS) -> list[Hands]:
        stop_if_asked()
        outcomes = np.empty((len(self.programs), REPORTED_ROWS, len(deals)), np.int32)
        if any(program.has_chooser for program in self.programs):
            for some, batch in batches(self.rules, self.dealing, deals, totals):
                for program, rows in zip(self.programs, outcomes, strict=True):
                    rows[:, some] = batch.play_on(program).cells
        else:
            self._play_compiled(deals, totals, outcomes)
        return [Hands(self.rules, deals, rows) for rows in outcomes]

    def _play_compiled(self, deals: Numbers, totals: Cells, outcomes: Cells) -> None:
        stack = self._stack
        failed = compiled_driver()(
            stack.tables[0],
            stack.shared,
            self._numbers,
            np.ascontiguousarray(deals, np.int64),
            self._room,
            *self._lineups,
            np.ascontiguousarray(totals),
            outcomes,
        )
        if failed >= 0:
            stack.tables[:, REPORTED.start :] = 0
            stack.run(self.programs[failed], 0)  # meets the same failure, and explains it
            raise RuntimeError("A tip raised an error that it did not repeat.")


def compiled_driver() -> Any:
    return compiled(driver.play_deals, driver.PLAY_DEALS)


def batches(
    rules: Rules, dealing: Dealing, deals: Sequence[int] | Numbers, totals: Cells | None = None
) -> Iterator[tuple[slice, Batch]]:
    """The deals at their first decision, some at a time, each with its part of `deals`."""
    for start in range(0, len(deals), HANDS_IN_A_BATCH):
        some = slice(start, start + HANDS_IN_A_BATCH)
        yield (
            some,
            Batch.dealt(rules, dealing, deals[some], None if totals is None else totals[:, some]),
        )


def packs(rules: Rules, dealing: Dealing, deals: Numbers) -> NDArray[np.uint8]:
    """Each deal's shuffled pack, [deal, place], with cards as places in `cards.CARDS`."""
    dealt = np.empty((len(deals), len(rules.pack)), np.uint8)
    places = slice(driver.PACK, driver.PACK + len(rules.pack))
    for start in range(0, len(deals), HANDS_IN_A_BATCH):
        some = slice(start, start + HANDS_IN_A_BATCH)
        stack = Stack.shuffled(rules, dealing, np.array(deals[some], np.int64))
        dealt[some] = np.bitwise_count(stack[places].T - 1)
    return dealt
