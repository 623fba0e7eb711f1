"""Estimates and their intervals, from running sums. The unit is a deal, or a whole game."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

CONFIDENCE = 0.95
Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


def critical_value(units: int) -> float:
    """Student's t for a 95% interval."""
    if units > 1000:  # the first term of Fisher's expansion, which spares importing scipy
        return Z + (Z**3 + Z) / (4 * (units - 1))
    from scipy.special import stdtrit

    return float(stdtrit(units - 1, (1 + CONFIDENCE) / 2))


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's adjusted p-values, which bound the chance of even one false alarm among them."""
    adjusted, highest = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, (len(p_values) - rank) * p_values[index])
        adjusted[index] = min(highest, 1.0)
    return adjusted


@dataclass(frozen=True)
class Estimate:
    """A figure with its 95% interval, which is unbounded when there is only one observation."""

    value: float
    low: float
    high: float

    def scaled(self, factor: float) -> Estimate:
        return Estimate(self.value * factor, self.low * factor, self.high * factor)

    def as_dict(self, name: str = "value") -> dict[str, float | None]:
        """For JSON, which has no infinity."""
        figures = {name: self.value, "low": self.low, "high": self.high}
        return {key: each if math.isfinite(each) else None for key, each in figures.items()}

    def text(self, *, signed: bool = False, percent: bool = False, short: bool = False) -> str:
        """As "4.1 (3.9 to 4.3)", with as many decimals as the interval's width can bear.

        `short` gives "4.1 ±0.2", for a narrow column and an interval that is even about the value.
        """
        shown = self.scaled(100) if percent else self
        half_width = (shown.high - shown.low) / 2
        decimals = 1
        if 0 < half_width < math.inf:
            decimals = min(max(math.ceil(-math.log10(half_width) + 0.3), 1), 5)
        form, unit = f"{'+' if signed else ''}z,.{decimals}f", "%" if percent else ""
        if not math.isfinite(half_width):
            return f"{shown.value:{form}}{unit} (too few to tell)"
        if short:
            return f"{shown.value:{form}}{unit} ±{half_width:,.{decimals}f}"
        return f"{shown.value:{form}}{unit} ({shown.low:{form}} to {shown.high:{form}})"

    def __str__(self) -> str:
        return self.text()


@dataclass(frozen=True)
class Sums:
    """Running sums for a ratio, total y over total x, with the units as independent clusters.

    With x the same for every unit this is a plain mean. Whole numbers add exactly, so the order
    in which shards finish cannot matter.
    """

    units: int = 0
    x: float = 0
    y: float = 0
    xx: float = 0
    xy: float = 0
    yy: float = 0

    @classmethod
    def of(cls, y: NDArray[Any], x: NDArray[Any] | float = 1) -> Sums:
        """The sums for one y, and one x, for each unit."""

        def dot(one: NDArray[Any], other: NDArray[Any]) -> float:
            return float(np.einsum("i,i", one, other))  # BLAS would start threads of its own

        y, units = y.astype(np.float64, copy=False), len(y)
        total = float(y.sum())
        if not isinstance(x, np.ndarray):
            return cls(units, units * x, total, units * x * x, x * total, dot(y, y))
        x = x.astype(np.float64, copy=False)
        return cls(units, float(x.sum()), total, dot(x, x), dot(x, y), dot(y, y))

    def __add__(self, other: Sums) -> Sums:
        return Sums(**{name: mine + getattr(other, name) for name, mine in vars(self).items()})

    @property
    def ratio(self) -> float:
        return self.y / self.x

    @property
    def standard_error(self) -> float:
        """By the delta method, which for a plain mean is the usual formula."""
        if self.units < 2:
            return math.inf
        residuals = self.yy - 2 * self.ratio * self.xy + self.ratio**2 * self.xx
        return math.sqrt(max(residuals, 0) * self.units / (self.units - 1)) / self.x

    @property
    def p_value(self) -> float:
        """Of the two-sided t-test that the ratio is zero."""
        from scipy.special import stdtr

        if self.units < 2 or self.y == 0:
            return 1.0
        error = self.standard_error
        return float(2 * stdtr(self.units - 1, -abs(self.ratio) / error)) if error else 0.0

    def mean(self) -> Estimate:
        if self.units < 2:
            return Estimate(self.ratio, -math.inf, math.inf)
        reach = critical_value(self.units) * self.standard_error
        return Estimate(self.ratio, self.ratio - reach, self.ratio + reach)

    def share(self) -> Estimate:
        """For a proportion: Wilson's interval at the effective sample size.

        It stays within 0 and 1, and an event that was never seen still gets an upper bound.
        """
        share, error = self.ratio, self.standard_error
        if self.units < 2:
            return Estimate(share, 0, 1)
        if share in (0, 1):
            trials = self.x**2 / self.xx  # the units that count, since x may be 0 for some
        elif error > 0:
            trials = share * (1 - share) / error**2
        else:
            return Estimate(share, share, share)
        pull = critical_value(self.units) ** 2 / trials
        centre = (share + pull / 2) / (1 + pull)
        reach = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
        return Estimate(
            share, min(share, max(centre - reach, 0)), max(share, min(centre + reach, 1))
        )
