"""The change in a ratio between two ways of playing the same deals."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pinochle_analysis.experiment.statistics import Sums

Ratio = tuple[NDArray[Any], NDArray[Any] | int]
"""A whole number for each deal, and how many it is a total of."""


@dataclass(frozen=True)
class Change:
    """Sums for B's ratio less A's. Each may be over deals of its own, such as those not void."""

    products: NDArray[Any]  # of each two of A's y and x, and B's y and x, in exact integers
    a: Sums
    b: Sums
    alike: int  # deals that came out the same

    @classmethod
    def of(cls, a: Ratio, b: Ratio) -> Change:
        rows = np.array(np.broadcast_arrays(*a, *b), np.int64)
        alike = np.count_nonzero((rows[:2] == rows[2:]).all(axis=0))
        return cls((rows @ rows.T).astype(object), Sums.of(*a), Sums.of(*b), int(alike))

    def __add__(self, other: Change) -> Change:
        return Change(**{name: mine + getattr(other, name) for name, mine in vars(self).items()})

    def difference(self) -> Sums:
        """As one mean, whose spread is found by the delta method. Neither total x may be 0."""
        units = self.a.units
        (ay, ax), (by, bx) = ((Fraction(each.y), Fraction(each.x)) for each in (self.a, self.b))
        weights = np.array([-bx / ax, bx * ay / ax**2, 1, -by / bx])
        x, y = bx / units, (by - bx * ay / ax) / units
        squares = weights @ self.products @ weights / units + y * y
        means = {"x": x, "y": y, "xx": x * x, "xy": x * y, "yy": squares}
        totals = {name: float(units * mean) for name, mean in means.items()}
        return Sums(units, **totals, zeros=self.alike)
