"""Work out terms for every hand of a batch, as the seat to act sees it."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from pinochle_sim.compiler.compiling import compiled
from pinochle_sim.compiler.intrinsics import call_kernel, scratch_rows
from pinochle_sim.compiler.signatures import array
from pinochle_sim.engine.driver import Settings
from pinochle_sim.engine.instructions import Instructions
from pinochle_sim.engine.program import KERNEL
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.model.formula import TRUE, Given, Not, Term, Value, choose
from pinochle_sim.model.layout import LANES, Cells, Numbers
from pinochle_sim.play.batch import Batch
from pinochle_sim.rules.house import Rules


def _evaluate(tables: Cells, shared: Cells, settings: Settings, reads: Numbers, out: Cells) -> int:
    """`reads` has, for each value, how many calls must have run, its row, and bits to flip."""
    scratch = scratch_rows()
    for table in range(len(tables)):
        done = 0
        for value in range(len(reads)):
            while done < reads[value, 0]:
                own, done = settings[done], done + 1
                if call_kernel(int(own[KERNEL]), tables[table], shared, own, scratch):
                    return -1
            start, flipped = reads[value, 1] * LANES, reads[value, 2]
            into = out[value, table * LANES :]
            for lane in range(LANES):
                into[lane] = scratch[start + lane] ^ flipped
    return 0


_EVALUATE = (
    *(array(np.int32, 3), array(np.int32, 1)),
    *(array(np.float64, 2), array(np.int64, 2), array(np.int32, 2)),
)


@lru_cache(maxsize=64)
def _laid_out(values: tuple[Value, ...], rules: Rules) -> tuple[Settings, Numbers]:
    instructions, reads = Instructions(rules), []
    for value in values:
        part, flipped = (value.value, TRUE) if isinstance(value, Not) else (value, 0)
        part = part if isinstance(part, Term | Given) else Term(choose, (TRUE, part, 0))
        instructions.start("A condition", [part])
        row = instructions.row_of(part)
        reads.append((len(instructions.settings), row, flipped))
    return np.array(instructions.settings, np.float64), np.array(reads, np.int64)


def evaluate(batch: Batch, values: Sequence[Value]) -> Cells:
    """Each value in each hand, [value, hand]: a number, a set's bits, or 0 where a truth fails."""
    stack = batch.stack
    out = np.empty((len(values), len(stack.tables) * LANES), np.int32)
    if len(values):
        calls = _laid_out(tuple(values), batch.rules)
        if compiled(_evaluate, _EVALUATE)(stack.tables, stack.shared, *calls, out):
            raise PinochleError("A plugin's word raised an error. Try it with pinochle.try_tip.")
    return out[:, : len(batch)]
