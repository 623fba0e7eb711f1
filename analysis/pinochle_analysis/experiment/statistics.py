"""Estimates and their intervals, from running sums. The unit is a deal, or a whole game.

Student's interval trusts the spread that was seen, and a sample in which few results differ has
usually missed the large ones. So the spread of such a sample is padded with a few imagined
results, as in Agresti and Coull's interval for a proportion. The estimate itself never moves.

There are up to six, fading to none when 200 results differ. Each has the typical size of those
seen, with a hand's trick points, or one game, counted among them.
"""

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
ENOUGH = 200  # results that differ; from here on the spread is taken as it was seen
IMAGINED = 6  # results that pad the spread when none differs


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
    """A figure with its 95% interval, which is unbounded when the sample shows no spread."""

    value: float
    low: float
    high: float

    def scaled(self, factor: float) -> Estimate:
        return Estimate(self.value * factor, self.low * factor, self.high * factor)

    def __neg__(self) -> Estimate:
        return Estimate(0 - self.value, 0 - self.high, 0 - self.low)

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


def flat(name: str, estimate: Estimate | None) -> dict[str, Any]:
    """An estimate as three columns."""
    figures = estimate.as_dict().values() if estimate else [None] * 3
    return dict(zip((name, f"{name}_low", f"{name}_high"), figures, strict=True))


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
    zeros: int = 0  # units whose y is 0

    @classmethod
    def of(cls, y: NDArray[Any], x: NDArray[Any] | float = 1) -> Sums:
        """The sums for one y, and one x, for each unit."""
        units = len(y)
        total, squares, zeros = _moments(y)
        if not isinstance(x, np.ndarray):
            return cls(units, units * x, total, units * x * x, x * total, squares, zeros)
        x_total, x_squares, _ = _moments(x)
        return cls(units, x_total, total, x_squares, _dot(x, y), squares, zeros)

    def __add__(self, other: Sums) -> Sums:
        return Sums(**{name: mine + getattr(other, name) for name, mine in vars(self).items()})

    @property
    def ratio(self) -> float:
        return self.y / self.x

    @property
    def _spread(self) -> float:
        """The sum of the squares by which each y misses its share of the total."""
        squares = self.yy - 2 * self.ratio * self.xy + self.ratio**2 * self.xx
        return squares if squares > 1e-14 * self.yy else 0  # what is left is rounding

    def _error(self, spread: float) -> float:
        if self.units < 2:
            return math.inf
        return math.sqrt(spread * self.units / (self.units - 1)) / self.x

    @property
    def standard_error(self) -> float:
        """As seen, by the delta method, which for a plain mean is the usual formula."""
        return self._error(self._spread)

    def _differing(self, step: int = 1) -> int:
        """About how many results are not the usual one.

        That is 0 for a difference. Whatever it is, each result that misses it does so by a whole
        step, and adds at least half a step squared to the spread.
        """
        return min(self.units - self.zeros, math.ceil(2 * self._spread / step**2))

    def padded_error(self, swing: float | None = None) -> float:
        """The standard error, allowing for the results that a thin sample may have missed.

        The imagined results are of the usual size of those that differ, with `swing` counted as
        one more of them.
        """
        spread, seen = self._spread, self._differing()
        if swing is not None:
            usual = (spread + (swing * self.xx / self.x) ** 2) / (seen + 1)
        elif seen:
            usual = spread / seen
        else:
            return 0 if self.units >= ENOUGH else math.inf
        return self._error(spread + _imagined(seen) * usual)

    def p_value_given(self, swing: float | None) -> float:
        """Of the two-sided test that the ratio is zero, which agrees with `mean(swing)`."""
        from scipy.special import stdtr

        if self.units < 2 or self.y == 0:
            return 1.0
        error = self.padded_error(swing)
        return float(2 * stdtr(self.units - 1, -abs(self.ratio) / error)) if error else 0.0

    @property
    def p_value(self) -> float:
        return self.p_value_given(None)

    def mean(self, swing: float | None = None) -> Estimate:
        """The ratio, with Student's interval on the padded error.

        `swing` is how far one unit's figure could well be from the usual one, such as a hand's
        trick points or one game won. It is 0 for a figure that cannot vary. Without it, a sample
        with no spread has an unbounded interval, until it is large enough to pass for a constant.
        """
        if self.units < 2:
            return Estimate(self.ratio, -math.inf, math.inf)
        reach = critical_value(self.units) * self.padded_error(swing)
        return Estimate(self.ratio, self.ratio - reach, self.ratio + reach)

    def share(self, certain: bool = False, step: int = 1) -> Estimate:
        """For a proportion: Wilson's interval at the effective sample size.

        It stays within 0 and 1, and has some width unless the share is `certain` by its nature.
        `step` is what one success adds to y, such as WHOLE_WIN.
        """
        share = self.ratio
        if certain:
            return Estimate(share, share, share)
        if self.units < 2:
            return Estimate(share, 0, 1)
        trials = self.x**2 / self.xx  # the units that count, since x may be 0 for some
        if share not in (0, 1):
            # Nothing varies more than units that are all or nothing, so no padding goes past that.
            spread, seen = self._spread, self._differing(step)
            most = share * (1 - share) * self.xx / trials
            padding = _imagined(seen) * min(most, (spread + most) / (seen + 1))
            padded = max(spread, min(spread + padding, most * trials))
            trials = share * (1 - share) / self._error(padded) ** 2
        pull = critical_value(self.units) ** 2 / trials
        centre = (share + pull / 2) / (1 + pull)
        reach = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
        return Estimate(
            share, min(share, max(centre - reach, 0)), max(share, min(centre + reach, 1))
        )


def _dot(one: NDArray[Any], other: NDArray[Any]) -> float:
    pair = (each.astype(np.float64, copy=False) for each in (one, other))
    return float(np.einsum("i,i", *pair))  # BLAS would start threads of its own


def _moments(figures: NDArray[Any]) -> tuple[float, float, int]:
    """The sum, the sum of the squares, and how many are 0."""
    if figures.dtype == np.int8 and figures.min(initial=0) == 0:  # small tallies: count them
        above = [np.count_nonzero(figures > each) for each in range(figures.max(initial=1))]
        squares = sum((2 * each + 1) * many for each, many in enumerate(above))
        return float(sum(above)), float(squares), int(len(figures) - above[0])
    figures = figures.astype(np.float64, copy=False)
    return float(figures.sum()), _dot(figures, figures), int(np.count_nonzero(figures == 0))


def _imagined(differing: float) -> float:
    """How many results pad the spread. They fade out, so that no interval jumps at ENOUGH."""
    return IMAGINED * max(1 - differing / ENOUGH, 0)
