"""The paired difference between two strategies, deal by deal."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

import numpy as np

from pinochle_analysis.experiment.lineups import Experiment, Gains, bidder_is_set, gain_of
from pinochle_analysis.experiment.statistics import Estimate, Sums
from pinochle_sim.model.layout import Cells
from pinochle_sim.model.strategy import Strategy
from pinochle_sim.runner.threads import Workers

Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class Pairing:
    """A over B against a field.

    With no field, every seat plays A and then every seat plays B, and what is measured is how
    often the bidder is set.
    """

    a: Strategy
    b: Strategy
    field: Strategy | None


@dataclass(frozen=True)
class Difference:
    """The sums of A's gain less B's, and the number of units that the two played differently."""

    sums: Sums
    changed: int
    swing: float | None = None  # as `Sums.mean` takes it: 0 when A and B are one strategy

    def __add__(self, other: Difference) -> Difference:
        return Difference(self.sums + other.sums, self.changed + other.changed, self.swing)

    def effect(self) -> Estimate:
        return self.sums.mean(self.swing)

    @property
    def p_value(self) -> float:
        return self.sums.p_value_given(self.swing)

    def applied(self) -> Estimate:
        units, changed = self.sums.units, self.changed
        return Sums(units, units, changed, units, changed, changed).share()

    def where_applied(self) -> Estimate | None:
        """Units that were played alike differ by exactly 0, so only their count is taken out."""
        if not self.changed:
            return None
        sums, changed = self.sums, self.changed
        x, zeros = sums.x / sums.units, sums.zeros - (sums.units - changed)
        kept = replace(sums, units=changed, x=changed * x, xx=changed * x * x, zeros=zeros)
        return kept.mean(self.swing)


class Differences(Generic[Key]):
    """Enters pairings in an experiment, and measures them on each of its shards."""

    def __init__(self, experiment: Experiment, pairings: Mapping[Key, Pairing]) -> None:
        self.experiment = experiment
        self.everyone = {key for key, pairing in pairings.items() if pairing.field is None}
        self.seats = {
            key: [
                experiment.seat(strategy, pairing.field)
                if pairing.field
                else (experiment.enter([strategy] * experiment.rules.sides),)
                for strategy in (pairing.a, pairing.b)
            ]
            for key, pairing in pairings.items()
        }

    def by_side(self, played: list[Gains], key: Key) -> Cells:
        """A's gain less B's, [side, unit], times the experiment's scale."""
        a, b = self.seats[key]
        return gain_of(played, a) - gain_of(played, b)

    def __call__(self, played: list[Gains]) -> dict[Key, Difference]:
        found = {}
        for key, (a, b) in self.seats.items():
            pairs = [(played[one], played[other]) for one, other in zip(a, b, strict=True)]
            is_changed = np.any([one.trail != other.trail for one, other in pairs], axis=0)
            if key in self.everyone:
                [(one, other)] = pairs
                assert one.hands and other.hands
                sums = Sums.of(bidder_is_set(one.hands) - bidder_is_set(other.hands))
            else:
                sums = Sums.of(
                    self.by_side(played, key).sum(axis=0), len(a) * self.experiment.scale
                )
            swing = 0 if a == b else 1 if key in self.everyone else self.experiment.swing
            found[key] = Difference(sums, int(np.count_nonzero(is_changed)), swing)
        return found

    def run(self, size: int, crew: Workers, start: int = 0) -> dict[Key, Difference]:
        return self.experiment.run(self, size, crew, start)
