"""The one way to price choices: play each out on common deals, so that their luck cancels.

On the true deals this is training and the verdict of strong play. With the hidden cards dealt
again it is `search`, `advise` and `review`.
"""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pinochle_sim.engine.outcomes import Hands
from pinochle_sim.engine.program import Program
from pinochle_sim.model.layout import LANES, Numbers
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.choices import NO_CHOICE
from pinochle_sim.play.redealing import room_for

Figures = NDArray[np.float64]
Measure = Callable[[Hands, Numbers], NDArray[Any]]
"""What played hands are worth to each side, [side, hand], given their indexes in the batch."""
AT_ONCE = 8 * LANES  # redeals: with more, they would not stay in the processor's cache


def margins(hands: Hands, _: object = None) -> Figures:
    """Each side's score less the mean of the others'."""
    return np.asarray(hands.lead / (hands.rules.sides - 1))


def play_out(batch: Batch, hands: Numbers, plans: Numbers, program: Program) -> Hands:
    """How some hands end, picked by index and as often as wanted, each after a plan of its own.

    `plans` is [step, pick]: one choice, or every card of a burial or a pass.
    """
    *earlier, last = plans
    if not earlier:
        return batch.play_on(program, last, hands)
    return reduce(Batch.after, earlier, batch.take(hands)).play_on(program, last)


def priced(
    batch: Batch, options: Sequence[int] | Numbers, program: Program, measure: Measure = margins
) -> Figures:
    """The margin of the seat to act after each option, [hand, option].

    The options are the same for all hands, or [hand, option] with NO_CHOICE, which is priced NaN.
    """
    every = np.broadcast_to(options, (len(batch), np.shape(options)[-1])).T
    which, hands = np.nonzero(every != NO_CHOICE)
    worth = measure(play_out(batch, hands, every[None, which, hands], program), hands)
    prices = np.full(every.shape, np.nan)
    prices[which, hands] = worth[batch.seat[hands] % batch.rules.sides, np.arange(len(hands))]
    return prices.T


def priced_unseen(
    batch: Batch, hands: Numbers, options: Numbers, program: Program, samples: int
) -> Figures:
    """Some hands' mean margins after their options, [hand, option], over so many redeals each."""
    totals, together = np.zeros(options.shape), max(AT_ONCE // room_for(samples), 1)
    for first, start in product(range(0, len(hands), together), range(0, samples, AT_ONCE)):
        some, count = slice(first, first + together), min(samples - start, AT_ONCE)
        worlds = batch.redealt(hands[some], count, start // LANES)
        each = np.full((len(hands[some]), room_for(count), options.shape[1]), NO_CHOICE)
        each[:, :count] = options[some, None]
        prices = priced(worlds, each.reshape(len(worlds), -1), program)
        totals[some] += prices.reshape(each.shape)[:, :count].sum(axis=1)
    return totals / samples
