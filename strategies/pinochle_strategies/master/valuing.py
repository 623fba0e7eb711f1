"""The value that a master puts on each choice, once any tips ahead of it have had their say."""

from dataclasses import replace

import numpy as np

from pinochle_sim.engine.program import Program
from pinochle_sim.model.layout import Numbers
from pinochle_sim.model.strategy import Strategy
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.choices import NO_CHOICE, PASS
from pinochle_sim.play.pricing import Figures


def valued(batch: Batch, master: Strategy) -> tuple[Numbers, Figures]:
    """The choices that it weighs and their values, [hand, option], padded with NO_CHOICE and -inf.

    Values are in points or units, counted from its best choice, which is 0. A choice that its
    tips rule out is -inf too.
    """
    assert master.network
    options, values = master.network.valued(batch)
    if not master.uses:
        return options, values
    rules = batch.rules
    if batch.decision == "bid":
        call = batch.advised(Program(rules, [master] * rules.sides))[:, None]
        is_overruled = call != np.take_along_axis(options, values.argmax(1, keepdims=True), 1)
        # A tip's bid that the network does not weigh is stood for by the nearest that it does.
        distance = np.where((options > PASS) == (call > PASS), np.abs(options - call), np.inf)
        is_left = ~is_overruled | (distance == distance.min(axis=1, keepdims=True))
    else:
        left = batch.narrowed(Program(rules, [replace(master, network=None)] * rules.sides))
        is_left = left[:, None] >> np.maximum(options, 0) & 1 == 1
    values = np.where(is_left & (options != NO_CHOICE), values, -np.inf)
    return options, values - np.nan_to_num(values.max(axis=1, keepdims=True), neginf=0)
