"""The value that a master puts on each choice."""

import numpy as np
from numpy.typing import NDArray

from pinochle_sim.engine.program import Program
from pinochle_sim.model.layout import Numbers
from pinochle_sim.model.strategy import Strategy
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.choices import NO_CHOICE


def valued(batch: Batch, master: Strategy) -> tuple[Numbers, NDArray[np.float64]]:
    """The choices that it weighs and their values, [hand, option], padded with NO_CHOICE and -inf.

    Values are in points, counted from its best choice, which is 0. At a decision that it never
    learned, all choices but the one that its tips make are -1.
    """
    if master.network and {*master.network.stages} & {*batch.stages}:
        return master.network.valued(batch)
    options = batch.options()
    chosen = batch.advised(Program(batch.rules, [master] * batch.rules.sides))
    return options, np.where(options == NO_CHOICE, -np.inf, (options == chosen[:, None]) - 1.0)
