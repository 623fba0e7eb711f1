"""Pick the options that are worth a playout, and make lessons of them.

The network is small and playouts are dear, so both are spent on the close choices.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pinochle_sim.engine.program import Program
from pinochle_sim.model.layout import Cells, Numbers
from pinochle_sim.play.batch import Batch, Mask
from pinochle_sim.play.choices import NO_CHOICE
from pinochle_sim.play.pricing import Figures, Measure, priced
from pinochle_strategies.master.kernels import (
    MOST_OWN,
    NETWORK,
    OWN,
    OWN_ROWS,
    PER_SUIT,
    SHARED,
    SHARED_ROWS,
)
from pinochle_strategies.master.learning import TRIED, Lessons
from pinochle_strategies.master.manners import fines
from pinochle_strategies.master.network import Master
from pinochle_strategies.master.raises import FIRST_RAISE, size_matters

# An option that seems worse than the best by this share of `score_scale` is tried half the time.
CLOSE = {"bid": 0.5, "trump": 0.3, "throw-in": 0.5, "pass": 0.1, "bury": 0.1}
CLOSE |= {"play": 0.08, "meld": 0.06}
LEAST_TRIED = 0.03  # so that even a hopeless option gets a rough value
RAISES_TRIED = 0.08  # there are many, all much like the lowest bid


def _chances(batch: Batch, places: Numbers, values: Figures) -> Figures:
    """That each option is wanted, [hand, option]."""
    close = CLOSE[batch.decision] * batch.rules.score_scale
    chances = np.maximum(1 / (1 + np.square(values / close)), LEAST_TRIED) * (places != NO_CHOICE)
    if batch.decision == "bid" and not size_matters(batch.rules):
        chances *= np.where(places >= FIRST_RAISE, RAISES_TRIED, 1)
    return np.asarray(chances)


@dataclass(frozen=True)
class Picks:
    """Each hand's best option, and others at random. Arrays are [hand, pick]."""

    batch: Batch
    notes: Cells
    places: Numbers  # in the notes
    choices: Numbers
    is_wanted: Mask

    @classmethod
    def of(cls, master: Master, batch: Batch, random: np.random.Generator) -> Picks:
        """For hands that all have a choice."""
        notes, hands = master.notes(batch), np.arange(len(batch))[:, None]
        places, choices, values = master.weighed(batch, notes)
        keenness = _chances(batch, places, values) / (1 - random.random(values.shape))
        keenness[hands[:, 0], values.argmax(axis=1)] = np.inf
        ranked, turns = np.argsort(-keenness, axis=1, kind="stable"), np.arange(TRIED)
        is_there = turns < (places != NO_CHOICE).sum(axis=1, keepdims=True)
        picks = hands, ranked[hands, turns * is_there]
        return cls(batch, notes, places[picks], choices[picks], (keenness[picks] > 1) & is_there)

    def tried(
        self, may_try: Mask, program: Program, measure: Measure
    ) -> Iterator[tuple[int, Numbers, Lessons]]:
        """Each network, its hands and their lessons, which lack the best option's result."""
        batch, notes, is_tried = self.batch, self.notes, self.is_wanted & may_try[:, None]
        results = -fines(batch, self.places).astype(np.float32)
        others = np.where(is_tried, self.choices, NO_CHOICE)[:, 1:]
        results[:, 1:] += priced(batch, others, program, measure)
        for network in np.unique(notes[is_tried[:, 1], NETWORK]).tolist():
            its = np.flatnonzero(is_tried[:, 1] & (notes[:, NETWORK] == network))
            sample, starts = notes[its[0]], OWN_ROWS + MOST_OWN * self.places[its, :, None]
            shared = notes[its, SHARED_ROWS : SHARED_ROWS + sample[SHARED]]
            own = notes[its[:, None, None], starts + np.arange(sample[OWN] + sample[PER_SUIT])]
            yield (
                network,
                its,
                Lessons(shared.astype(np.uint16), own.astype(np.uint16), results[its]),
            )
