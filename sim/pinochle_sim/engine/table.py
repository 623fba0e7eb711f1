"""A table of deals in lockstep. It holds all the state, so it can stop and resume anywhere."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from pinochle_sim.cards.sets import Cards
from pinochle_sim.compiler.compiling import compiled
from pinochle_sim.engine import driver
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.model.layout import LANES, STRIDE, Cells, Numbers
from pinochle_sim.model.script import Step
from pinochle_sim.model.state import REPORTED, Deal, Now, TableRules, table_rules
from pinochle_sim.rules.house import Rules

CACHE_LINE = 64


def aligned_tables(count: int) -> Cells:
    """Cells for so many tables, not yet cleared."""
    # The spare rows cover both the alignment and what kernels promise LLVM that they may read.
    memory = np.empty((count * Deal.ROWS + 2) * STRIDE, np.int32)
    start = -memory.ctypes.data % CACHE_LINE // memory.itemsize
    return memory[start : start + count * Deal.ROWS * STRIDE].reshape(count, Deal.ROWS, STRIDE)


def shared_cells(rules: Rules) -> Cells:
    """What a table's lanes share: the rules, and where in the hand they stand."""
    return np.concatenate([table_rules(rules).cells, np.zeros(Now.ROWS, np.int32)])


def dealing_numbers(rules: Rules, dealing: Dealing) -> Numbers:
    """A dealing as the driver reads it."""
    pack = [1 << Cards.MEMBERS.index(card) for card in dealing.pack(rules)]
    free = len(pack) - len(dealing.hand) - len(dealing.bottom)
    dealer = -1 if dealing.dealer is None else dealing.dealer
    return np.array([dealing.seed, dealer, len(dealing.hand), free, *pack], np.int64)


class Table:
    """`LANES` deals, all at the same step of the script."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.cells, self.shared = aligned_tables(1)[0], shared_cells(rules)
        self.cells[:] = 0
        self.scratch = np.zeros((3, LANES), np.uint64)
        self.step = 0  # the next one to run
        self.lanes = LANES  # how many hold deals that matter

    def lane(self, lane: int) -> Deal:
        """One deal, for reading or changing from Python."""
        now = Now(self.shared[TableRules.ROWS :])
        return Deal(self.cells[:, lane], TableRules(self.shared), now)

    def field(self, name: str) -> Cells:
        """A field's rows, across the lanes."""
        return self.cells[Deal.FIELDS[name].rows, :LANES]

    def deal(
        self, dealing: Dealing, deals: Sequence[int] | Numbers, totals: Cells | None = None
    ) -> Table:
        """Start these deals, one to a lane. `totals` is the game's score so far, [side, deal]."""
        numbers = dealing_numbers(self.rules, dealing), np.array(deals, np.int64)
        self.cells[:], self.step, self.lanes = 0, 0, len(deals)
        compiled(driver.shuffle, driver.SHUFFLE)(self.cells, self.shared, *numbers, self.scratch)
        for side, scores in enumerate(() if totals is None else totals):
            self.cells[driver.TOTALS + side, :LANES] = np.pad(
                scores, (0, LANES - self.lanes), "edge"
            )
        return self

    def copy(self, lane: int | None = None) -> Table:
        """The same table, or one with a single deal copied into every lane."""
        return Table(self.rules).take_from(self, lane)

    def take_from(self, other: Table, lane: int | None = None, first_row: int = 0) -> Table:
        """Become a copy of another table, or of one of its deals in every lane."""
        source = other.cells if lane is None else other.cells[:, lane, None]
        self.cells[first_row:] = source[first_row:]
        self.shared[:], self.step = other.shared, other.step
        self.lanes = other.lanes if lane is None else LANES
        return self

    def advance(self, program: Program, tips: int | None = None) -> Step:
        """Run the next step, and then the program's tips or only so many of them."""
        step = program.script[self.step]
        self._run(program, program.tips[:tips], once=True)
        return step

    def decisions(self, program: Program) -> Iterator[Step]:
        """Play on, stopping at each decision once it is made and before it is carried out.

        The caller may change `choices` or `limit` there. Setting `step` back by one asks again.
        """
        while self.step < len(program.script):
            step = self.advance(program)
            if step.decision:
                yield step

    def finish(self, program: Program) -> Cells:
        """Play to the end by the tips alone, and return the outcome's rows."""
        self._run(program, program.tips, once=False)
        return self.cells[REPORTED, :LANES]

    def _run(self, program: Program, tips: Any, once: bool) -> None:
        run = compiled(driver.run, driver.RUN)
        step = run(self.cells, self.shared, program.steps, tips, program.settings, self.step, once)
        if step < 0:
            raise program.failure(-1 - step, map(self.lane, range(LANES)))
        self.step = step
