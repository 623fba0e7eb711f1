"""A table's cells, for `LANES` deals in lockstep, as the driver takes them."""

from functools import lru_cache

import numpy as np

from pinochle_sim.cards.sets import Cards
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.model.layout import STRIDE, Cells, Numbers
from pinochle_sim.model.state import Deal, Now, table_rules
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


@lru_cache(maxsize=64)
def dealing_numbers(rules: Rules, dealing: Dealing) -> Numbers:
    """A dealing as the driver reads it."""
    pack = [Cards.MEMBERS.index(card) for card in dealing.pack(rules)]
    free = len(pack) - len(dealing.hand) - len(dealing.bottom)
    dealer = -1 if dealing.dealer is None else dealing.dealer
    return np.array([dealing.seed, dealer, len(dealing.hand), free, *pack], np.int64)
