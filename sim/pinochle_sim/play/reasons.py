"""Why each choice was made: the tip without which it would have been another."""

from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pinochle_sim.engine.program import Consultation, Program
from pinochle_sim.model.script import Stage
from pinochle_sim.model.strategy import Use
from pinochle_sim.play.batch import Batch


def reasons(batch: Batch, program: Program) -> NDArray[Any]:
    """For each hand, the name of the tip or player behind its choice, or None.

    Of several tips that the choice needed, it is the first in priority. Where tips agree, so that
    no one of them is needed, it is the first that ruled anything out; in bidding, the one that
    valued the hand.
    """
    found = np.full(len(batch), None, object)
    if not (is_open := batch.has_choice).any():
        return found
    asked, needed = program.asked_at(batch.place), list[int]()
    tips = [at for at in asked if _gives_reasons(program.calls[at])]
    if batch.decision == "bid":
        valuers = [next((u.name for u in s.in_stage(Stage.VALUE)), None) for s in program.by_seat]
        found, needed = np.array(valuers, object)[batch.seat], tips
    elif tips:
        left = batch.preview(program, "choices", 1, [asked[at:] for at in range(len(asked) + 1)])
        rules_out = left[:-1] != left[1:]
        needed = [at for at in compress(asked, rules_out.any(axis=1).tolist()) if at in tips]
        for at in reversed(needed):
            found[rules_out[asked.index(at)]] = program.calls[at].use.name
    for network, seats in program.networks(batch.place):
        found[seats >> batch.seat & 1 == 1] = network.name
    if needed:
        chosen = batch.preview(program, "chosen", 2, [*([at] for at in needed), []])
        for at, differs in reversed([*zip(needed, chosen[:-1] != chosen[-1], strict=True)]):
            found[differs] = program.calls[at].use.name
    for strategy, seats in program.choosers(batch.decision):
        found[seats >> batch.seat & 1 == 1] = strategy.chooser and strategy.chooser.name
    found[~is_open] = None
    return found


def _gives_reasons(call: Consultation) -> bool:
    return call.stage is not Stage.KEEP and isinstance(call.use, Use)
