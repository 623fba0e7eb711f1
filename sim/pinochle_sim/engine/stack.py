"""Any number of deals in lockstep, as a stack of tables."""

from __future__ import annotations

import threading
from dataclasses import dataclass
from typing import Any

import numpy as np

from pinochle_sim.cards.sets import helper
from pinochle_sim.compiler.compiling import compiled
from pinochle_sim.compiler.signatures import INTEGER, TABLE, TRUTH, array
from pinochle_sim.engine import driver
from pinochle_sim.engine.cancellation import stop_if_asked
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.driver import ALL, Settings, run
from pinochle_sim.engine.fields import EVERY_ROW
from pinochle_sim.engine.program import Program
from pinochle_sim.engine.shortcuts import rows_needed
from pinochle_sim.engine.table import aligned_tables, dealing_numbers, shared_cells
from pinochle_sim.model.layout import LANES, Cells, Numbers
from pinochle_sim.model.state import Deal, Now, TableRules
from pinochle_sim.rules.house import HIGHEST_BID, Rules

CHOICES, LIMIT, JUMP, VALUE = (Deal.FIELDS[f].row for f in ("choices", "limit", "jump", "value"))
AT_ONCE = 32 * LANES  # deals played between two looks for Ctrl-C


@helper
def _fill(table: Cells, tables: Cells, deals: Numbers, rows: Numbers) -> None:
    """Copy some rows of deals into a table's lanes. Spare lanes repeat the last deal."""
    lane = 0
    while lane < LANES:
        deal, end = deals[min(lane, len(deals) - 1)], lane + 1
        source, start = tables[deal // LANES], deal % LANES
        # Neighbouring deals, or one deal over and over, are copied as vectors.
        pace = 1 if end < len(deals) and deals[end] == deal + 1 and start < LANES - 1 else 0
        last = min(LANES, lane + LANES - start) if pace else LANES
        while end < last and deals[min(end, len(deals) - 1)] == deal + pace * (end - lane):
            end += 1
        for row in rows:
            into, out_of = table[row, lane:end], source[row, start:]
            if end == lane + 1:
                into[0] = out_of[0]
            elif pace:
                for each in range(end - lane):
                    into[each] = out_of[each]
            else:
                cell = out_of[0]
                for each in range(end - lane):
                    into[each] = cell
        lane = end


def _gather(into: Cells, tables: Cells, deals: Numbers, rows: Numbers) -> None:
    for table in range(len(into)):
        _fill(into[table], tables, deals[table * LANES :], rows)


@helper
def _impose(table: Cells, choices: Numbers, is_bid: bool) -> None:
    """Leave each lane that is asked only its given choice. Spare lanes repeat the last."""
    for lane in range(LANES if len(choices) else 0):
        choice, is_asked = choices[min(lane, len(choices) - 1)], table[CHOICES, lane] != 0
        if is_bid:
            table[LIMIT, lane], table[JUMP, lane] = choice, HIGHEST_BID
        else:
            table[CHOICES, lane] = 1 << choice if is_asked and choice >= 0 else 0


def _run_on(
    tables: Cells,
    shared: Cells,
    choices: Numbers,
    is_bid: bool,
    steps: Numbers,
    tips: Numbers,
    step: int,
    count: int,
    settings: Settings,
) -> tuple[int, int]:
    """Run the tables in turn. Return what `run` does, and the first table where a tip raised."""
    ended = step
    for number in range(len(tables)):
        _impose(tables[number], choices[number * LANES :], is_bid)
        ended = run(tables[number], shared, steps, tips, settings, step, count)
        if ended < 0:
            return ended, number
    return ended, 0


def _try_out(
    table: Cells,
    shared: Cells,
    tables: Cells,
    deals: Numbers,
    needed: Numbers,
    values: Cells,
    choices: Numbers,
    is_bid: bool,
    steps: Numbers,
    tips: Numbers,
    step: int,
    count: int,
    settings: Settings,
    first_row: int,
    found: Cells,
) -> int:
    """Run copies of deals, with each of the settings. Return -1 - c if call c raised, or else 0."""
    for start in range(0, len(deals), LANES):
        lanes = min(LANES, len(deals) - start)
        for way in range(len(settings)):
            _fill(table, tables, deals[start:], needed)
            _impose(table, choices[start:], is_bid)
            for seat in range(len(values)):
                for lane in range(LANES):
                    table[VALUE + seat, lane] = values[seat, deals[start + min(lane, lanes - 1)]]
            ended = run(table, shared, steps, tips, settings[way], step, count)
            if ended < 0:
                return ended
            for row in range(found.shape[1]):
                for lane in range(lanes):
                    found[way, row, start + lane] = table[first_row + row, lane]
    return 0


_TABLES, _ROWS, _LIST = array(np.int32, 3), array(np.int32, 2), array(np.int64, 1)
_GATHER = (_TABLES, _TABLES, _LIST, _LIST)
_RUNNING = (_LIST, TRUTH, array(np.int64, 2), _LIST, INTEGER, INTEGER)
_RUN_ON = (_TABLES, array(np.int32, 1), *_RUNNING, array(np.float64, 2))
_TRY_OUT = (*TABLE, _TABLES, _LIST, _LIST, _ROWS, *_RUNNING, array(np.float64, 3), INTEGER, _TABLES)
NO_CHOICES, OWN_VALUES = np.zeros(0, np.int64), np.zeros((0, 0), np.int32)


class _Scratch(threading.local):
    """Each thread tries deals out on one table, which so stays in the processor's cache."""

    def __init__(self) -> None:
        self.table = aligned_tables(1)[0]


_scratch = _Scratch()


def _running(program: Program, step: int, count: int, choices: Numbers) -> tuple[Any, ...]:
    """The arguments that `_RUNNING` describes. Choices answer the step before the first."""
    is_bid = program.script[step - 1].decision == "bid"
    return choices, is_bid, program.steps, program.tips, step, count


def _deal_in(lane: Cells, shared: Cells) -> Deal:
    return Deal(lane, TableRules(shared), Now(shared[TableRules.ROWS :]))


def _deals_in(table: Cells, shared: Cells) -> list[Deal]:
    return [_deal_in(lane, shared) for lane in table.T[:LANES]]


@dataclass(frozen=True, eq=False)
class Stack:
    """`size` deals, `LANES` to a table, all at the same step of the script."""

    rules: Rules
    size: int
    tables: Cells  # [table, row, lane]
    shared: Cells

    @classmethod
    def empty(cls, rules: Rules, size: int, shared: Cells | None = None) -> Stack:
        """Room for so many deals, not yet cleared."""
        shared = shared_cells(rules) if shared is None else shared.copy()
        return cls(rules, size, aligned_tables(-(-size // LANES)), shared)

    @classmethod
    def blank(cls, rules: Rules, size: int = 1) -> Stack:
        stack = cls.empty(rules, size)
        stack.tables[:] = 0
        return stack

    @classmethod
    def shuffled(cls, rules: Rules, dealing: Dealing, deals: Numbers) -> Stack:
        stack, numbers = cls.blank(rules, len(deals)), dealing_numbers(rules, dealing)
        shuffle, room = compiled(driver.shuffle, driver.SHUFFLE), driver.room_to_shuffle()
        for start, table in zip(range(0, len(deals), LANES), stack.tables, strict=True):
            shuffle(table, stack.shared, numbers, deals[start:], room)
        return stack

    def __getitem__(self, rows: slice) -> Cells:
        """A copy of some rows, [row, deal]."""
        if len(self.tables) == 1:
            return self.tables[0, rows, : self.size].copy()
        cells = self.tables[:, rows, :LANES].swapaxes(0, 1)
        return np.array(cells).reshape(len(cells), cells.shape[1] * LANES)[:, : self.size]

    def __setitem__(self, rows: slice, values: Any) -> None:
        cells = self.tables[:, rows, :LANES].swapaxes(0, 1)
        every = np.empty((len(cells), cells.shape[1] * LANES), np.int32)
        every[:, : self.size] = values
        every[:, self.size :] = every[:, self.size - 1 : self.size]
        cells[:] = every.reshape(cells.shape)

    def deal(self, number: int) -> Deal:
        """One deal, for reading or changing from Python."""
        return _deal_in(self.tables[number // LANES, :, number % LANES], self.shared)

    def copy(self) -> Stack:
        stack = Stack.empty(self.rules, self.size, self.shared)
        stack.tables[:] = self.tables
        return stack

    def taken(self, deals: Numbers) -> Stack:
        """Copies of these deals, in this order."""
        stack = Stack.empty(self.rules, len(deals), self.shared)
        compiled(_gather, _GATHER)(stack.tables, self.tables, self._checked(deals), EVERY_ROW)
        return stack

    def _checked(self, deals: Numbers) -> Numbers:
        if len(deals) and not 0 <= deals.min() <= deals.max() < self.size:
            raise IndexError(f"There are {self.size} deals.")  # compiled code would read anything
        return np.array(deals, np.int64)

    def run(
        self, program: Program, step: int, count: int = ALL, choices: Numbers = NO_CHOICES
    ) -> int:
        """Run so many of a program's steps, after any given choices. Return the step to come."""
        ended, table = compiled(_run_on, _RUN_ON)(
            self.tables, self.shared, *_running(program, step, count, choices), program.settings
        )
        if ended < 0:
            raise program.failure(-1 - ended, _deals_in(self.tables[table], self.shared))
        return int(ended)

    def tried(
        self,
        program: Program,
        step: int,
        rows: slice,
        count: int = ALL,
        deals: Numbers | None = None,
        choices: Numbers = NO_CHOICES,
        values: Cells = OWN_VALUES,
        settings: Settings | None = None,
    ) -> Cells:
        """Some rows as `run` would leave them, [way, row, deal]. The stack stays as it is.

        `choices` has an entry for each of `deals`, and `values` stands in for the field `value`.
        There is one way, unless `settings` gives several to put in place of the program's.
        """
        deals = np.arange(self.size) if deals is None else self._checked(deals)
        ways = program.settings[None] if settings is None else settings
        table, shared, parts = _scratch.table, self.shared.copy(), []
        needed = rows_needed(program, step, rows, count)
        for start in range(0, max(len(deals), 1), AT_ONCE):
            stop_if_asked()
            some, running = deals[start:][:AT_ONCE], _running(program, step, count, choices[start:])
            found = np.empty((len(ways), rows.stop - rows.start, len(some)), np.int32)
            ended = compiled(_try_out, _TRY_OUT)(
                table, shared, self.tables, some, needed, values, *running, ways, rows.start, found
            )
            if ended < 0:
                raise program.failure(-1 - ended, _deals_in(table, shared))
            parts.append(found)
        return np.concatenate(parts, axis=2) if parts[1:] else parts[0]
