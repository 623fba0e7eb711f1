"""Why each choice was made: the tip without which it would have been another."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pinochle_sim.engine.program import Program
from pinochle_sim.model.layout import Cells
from pinochle_sim.model.script import Stage
from pinochle_sim.model.strategy import Use
from pinochle_sim.play.batch import Batch, Mask


def reasons(batch: Batch, program: Program) -> NDArray[Any]:
    """For each hand, the name of the tip or player behind its choice, or None.

    Of several tips that the choice needed, it is the first in priority. Where tips agree, so that
    no one of them is needed, it is the first that ruled anything out; in bidding, the one that
    valued the hand.
    """
    found = np.full(len(batch), None, object)
    if not (is_open := batch.has_choice).any():
        return found
    asked = {at: program.calls[at] for at in np.flatnonzero(program.is_due[batch.place]).tolist()}
    tips = {
        place: call.use.name
        for place, call in asked.items()
        if call.stage is not Stage.KEEP and isinstance(call.use, Use)
    }
    if batch.decision == "bid":
        for seat, strategy in enumerate(program.by_seat):
            found[batch.seat == seat] = next((u.name for u in strategy.in_stage(Stage.VALUE)), None)
    elif tips:
        narrowing = _narrowing(batch, program, [*asked])
        tips = {place: name for place, name in tips.items() if place in narrowing}
        for place, name in reversed(tips.items()):
            found[narrowing[place]] = name
    for seat, strategy in enumerate(program.by_seat):
        if strategy.network and set(strategy.network.stages) & set(batch.stages):
            found[batch.seat == seat] = strategy.network.name
    advised = batch.advised(program)
    for place, name in reversed(tips.items()):
        found[batch.advised(program.without([place])) != advised] = name
    for strategy, seats in program.choosers(batch.decision):
        found[seats >> batch.seat & 1 == 1] = strategy.chooser and strategy.chooser.name
    found[~is_open] = None
    return found


def _narrowing(batch: Batch, program: Program, places: list[int]) -> dict[int, Mask]:
    """Those of these calls that rule a choice out, each with the hands in which it does."""

    @cache
    def left_after(count: int) -> Cells:
        return batch.narrowed(program.without(places[count:]))

    def among(start: int, stop: int) -> dict[int, Mask]:
        differs, middle = left_after(start) != left_after(stop), (start + stop) // 2
        if stop - start == 1:
            return {places[start]: differs} if differs.any() else {}
        # A card once ruled out stays out, but one tip may take back another's throwing in.
        if differs.any() or batch.decision == "throw-in":
            return among(start, middle) | among(middle, stop)
        return {}

    return among(0, len(places))
