"""The result of `chance`."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from pinochle_analysis.experiment.statistics import CONFIDENCE, Estimate
from pinochle_analysis.odds.quantities import DealQuestion
from pinochle_analysis.render.result import Result


@dataclass(frozen=True)
class Share:
    """A share of all deals. `exact` is None if it was simulated, and then it has a 95% interval."""

    exact: Fraction | None
    chance: float
    low: float
    high: float
    fraction: Fraction
    """Of the deals counted, or of those simulated."""

    @classmethod
    def of(cls, share: Fraction, deals: int | None) -> Share:
        """A share of so many deals, or with None of them all.

        The interval is Clopper and Pearson's, which holds however rare the event.
        """
        if deals is None:
            return cls(share, float(share), float(share), float(share), share)
        from scipy.special import betaincinv

        hits, misses, tail = int(share * deals), int((1 - share) * deals), (1 - CONFIDENCE) / 2
        low = float(betaincinv(hits, misses + 1, tail)) if hits else 0.0
        high = float(betaincinv(hits + 1, misses, 1 - tail)) if misses else 1.0
        return cls(None, float(share), low, high, share)

    def as_dict(self) -> dict[str, Any]:
        exact = None if self.exact is None else str(self.exact)
        return {"exact": exact, "chance": self.chance, "low": self.low, "high": self.high}


@dataclass(frozen=True, repr=False)
class Chance(Result):
    """The chance of a statement, or the distribution of a quantity."""

    question: DealQuestion
    deals: int | None
    """How many deals were simulated, or None if the answer is exact."""
    seed: int
    share: Share | None = None
    distribution: dict[Any, Share] = field(default_factory=dict)
    """By value, lowest first; or by shape, as "4-3-3-2", commonest first."""
    mean: Fraction | Estimate | None = None

    _worded_by = "odds.chance_words"

    @property
    def exact(self) -> Fraction | None:
        """The statement's chance, unless it was simulated. A quantity has none of these four."""
        return self.share.exact if self.share else None

    @property
    def chance(self) -> float | None:
        return self.share.chance if self.share else None

    @property
    def low(self) -> float | None:
        return self.share.low if self.share else None

    @property
    def high(self) -> float | None:
        return self.share.high if self.share else None

    def rows(self) -> list[dict[str, Any]]:
        if self.share:
            return [self.share.as_dict()]
        return [{"value": value, **each.as_dict()} for value, each in self.distribution.items()]

    def to_dict(self) -> dict[str, Any]:
        answer: dict[str, Any] = self.rows()[0] if self.share else {"distribution": self.rows()}
        if isinstance(self.mean, Fraction):
            mean = Estimate(*[float(self.mean)] * 3)
            answer["mean"] = {"exact": str(self.mean), **mean.as_dict()}
        elif self.mean:
            answer["mean"] = {"exact": None, **self.mean.as_dict()}
        return answer | ({"deals": self.deals, "seed": self.seed} if self.deals else {})
