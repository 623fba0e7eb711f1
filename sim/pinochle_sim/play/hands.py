"""Play given deals with given lineups, on one core."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from pinochle_sim.compiler.compiling import compiled
from pinochle_sim.compiler.intrinsics import MOST_SETTINGS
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
    stop_if_asked()
    rules = programs[0].rules
    outcomes = np.empty((len(programs), REPORTED_ROWS, len(deals)), np.int32)
    if any(program.has_chooser for program in programs):
        for some, batch in batches(rules, dealing, deals, totals):
            for program, rows in zip(programs, outcomes, strict=True):
                rows[:, some] = batch.play_on(program).cells
    else:
        _play_through(programs, dealing, deals, totals, outcomes)
    return [Hands(rules, deals, rows) for rows in outcomes]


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


def _play_through(
    programs: Sequence[Program],
    dealing: Dealing,
    deals: Numbers,
    totals: Cells,
    outcomes: Cells,
) -> None:
    stack = Stack.blank(programs[0].rules, LANES)
    # No step names the spare rows.
    tips = np.zeros((len(programs), max(len(each.tips) for each in programs), 2), np.int64)
    settings = np.zeros(
        (len(programs), max(len(each.settings) for each in programs), MOST_SETTINGS)
    )
    for lineup, program in enumerate(programs):
        tips[lineup, : len(program.tips)] = program.tips
        settings[lineup, : len(program.settings)] = program.settings
    failed = compiled(driver.play_deals, driver.PLAY_DEALS)(
        stack.tables[0],
        stack.shared,
        dealing_numbers(stack.rules, dealing),
        np.ascontiguousarray(deals, np.int64),
        *driver.room_to_shuffle(stack.rules),
        *shortcuts(programs),
        tips,
        settings,
        np.ascontiguousarray(totals),
        outcomes,
    )
    if failed >= 0:
        stack.tables[:, REPORTED.start :] = 0
        stack.run(programs[failed], 0)  # meets the same failure, and explains it
        raise RuntimeError("A tip raised an error that it did not repeat.")


def packs(rules: Rules, dealing: Dealing, deals: Numbers) -> NDArray[np.uint8]:
    """Each deal's shuffled pack, [deal, place], with cards as places in `cards.CARDS`."""
    dealt = np.empty((len(deals), len(rules.pack)), np.uint8)
    places = slice(driver.PACK, driver.PACK + len(rules.pack))
    for start in range(0, len(deals), HANDS_IN_A_BATCH):
        some = slice(start, start + HANDS_IN_A_BATCH)
        stack = Stack.shuffled(rules, dealing, np.array(deals[some], np.int64))
        dealt[some] = np.bitwise_count(stack[places].T - 1)
    return dealt
