"""Any number of deals in lockstep, as a stack of tables."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from pinochle_sim.cards.sets import helper
from pinochle_sim.compiler.compiling import compiled
from pinochle_sim.compiler.signatures import INTEGER, TABLE, array
from pinochle_sim.engine import driver
from pinochle_sim.engine.cancellation import stop_if_asked
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.driver import Settings, run
from pinochle_sim.engine.program import Program
from pinochle_sim.engine.shortcuts import rows_needed
from pinochle_sim.engine.table import aligned_tables, dealing_numbers, shared_cells
from pinochle_sim.model.layout import LANES, Cells, Numbers
from pinochle_sim.model.state import Deal, Now, TableRules
from pinochle_sim.rules.house import Rules

EVERY_ROW = np.arange(Deal.ROWS)
CHOICES, LIMIT, JUMP = (Deal.FIELDS[name].row for name in ("choices", "limit", "jump"))
MANY = 4 * LANES  # with fewer deals, copying every row is quicker than finding those needed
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


def _try_out(
    table: Cells,
    shared: Cells,
    tables: Cells,
    deals: Numbers,
    needed: Numbers,
    imposed: Cells,
    steps: Numbers,
    tips: Numbers,
    settings: Settings,
    step: int,
    first_row: int,
    found: Cells,
) -> int:
    """Run copies of deals, a tableful at a time. Return -1 - t if tip t raised, or else 0."""
    for start in range(0, len(deals), LANES):
        lanes = min(LANES, len(deals) - start)
        _fill(table, tables, deals[start:], needed)
        for lane in range(LANES if len(imposed) else 0):
            choice = imposed[start + min(lane, lanes - 1)]
            table[CHOICES, lane] = choice[0]
            table[LIMIT, lane], table[JUMP, lane] = choice[1], choice[2]
        ended = run(table, shared, steps, tips, settings, step, False)
        if ended < 0:
            return ended
        for row in range(len(found)):
            for lane in range(lanes):
                found[row, start + lane] = table[first_row + row, lane]
    return 0


_TABLES, _ROWS = array(np.int32, 3), array(np.int32, 2)
_DEALS, _STEPS = array(np.int64, 1), array(np.int64, 2)
_GATHER = (_TABLES, _TABLES, _DEALS, _DEALS)
_PROGRAM = (_STEPS, _STEPS, array(np.float64, 2))
_TRY_OUT = (*TABLE, _TABLES, _DEALS, _DEALS, _ROWS, *_PROGRAM, INTEGER, INTEGER, _ROWS)
NOTHING_IMPOSED = np.zeros((0, 3), np.int32)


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
        shuffle, room = compiled(driver.shuffle, driver.SHUFFLE), driver.room_to_shuffle(rules)
        for start, table in zip(range(0, len(deals), LANES), stack.tables, strict=True):
            shuffle(table, stack.shared, numbers, deals[start:], *room)
        return stack

    def __getitem__(self, rows: slice) -> Cells:
        """A copy of some rows, [row, deal]."""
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
        return self._deal(self.tables[number // LANES, :, number % LANES])

    def _deal(self, cells: Cells) -> Deal:
        return Deal(cells, TableRules(self.shared), Now(self.shared[TableRules.ROWS :]))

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
        if len(deals) and not 0 <= np.min(deals) <= np.max(deals) < self.size:
            raise IndexError(f"There are {self.size} deals.")  # compiled code would read anything
        return np.array(deals, np.int64)

    def run(self, program: Program, step: int, once: bool = False) -> int:
        """Run a program from a step to its end, or that step alone. Return the step to come."""
        run, ended = compiled(driver.run, driver.RUN), step
        for table in self.tables:
            ended = run(
                table, self.shared, program.steps, program.tips, program.settings, step, once
            )
            if ended < 0:
                raise program.failure(-1 - ended, map(self._deal, table.T[:LANES]))
        return ended

    def tried(
        self,
        program: Program,
        step: int,
        rows: slice,
        deals: Numbers | None = None,
        imposed: Cells = NOTHING_IMPOSED,
    ) -> Cells:
        """Some rows as a program would leave them, [row, deal]. The stack stays as it is.

        `imposed` gives each of `deals` its choices, limit and jump beforehand.
        """
        deals = np.arange(self.size) if deals is None else self._checked(deals)
        trial, parts = Stack.empty(self.rules, LANES, self.shared), []
        needed = rows_needed(program, step, rows) if len(deals) >= MANY else EVERY_ROW
        for start in range(0, max(len(deals), 1), AT_ONCE):
            stop_if_asked()
            some = slice(start, start + AT_ONCE)
            parts.append(np.empty((rows.stop - rows.start, len(deals[some])), np.int32))
            ended = compiled(_try_out, _TRY_OUT)(
                trial.tables[0],
                trial.shared,
                self.tables,
                deals[some],
                needed,
                imposed[some],
                program.steps,
                program.tips,
                program.settings,
                step,
                rows.start,
                parts[-1],
            )
            if ended < 0:
                raise program.failure(-1 - ended, map(trial.deal, range(LANES)))
        return np.concatenate(parts, axis=1) if parts[1:] else parts[0]
