"""The share of all deals in which a statement holds, or a quantity takes each value."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import numpy as np

from pinochle_analysis.experiment.statistics import CONFIDENCE, Estimate
from pinochle_analysis.odds.chance.quantities import DealQuestion, shape_of
from pinochle_analysis.odds.chance.statements import Quantity, Sum
from pinochle_analysis.odds.chance.trump import depends_on_trump, with_one_trump
from pinochle_analysis.odds.counting.deals import OutOfReach, deals_by_value, deals_of
from pinochle_analysis.odds.counting.folds import Drawn, Fold, Number, evaluated, opposite
from pinochle_analysis.odds.counting.points import points_chances

_FEW_CARDS = 4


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


@dataclass(frozen=True)
class DealShares:
    """The chance of a statement, or the distribution of a quantity."""

    question: DealQuestion
    deals: int | None
    """How many deals were simulated, or None if the answer is exact."""
    seed: int
    share: Share | None = None
    distribution: dict[Any, Share] = field(default_factory=dict)
    """By value, lowest first; or by shape, as "4-3-3-2", commonest first."""
    mean: Fraction | Estimate | None = None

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


def shares_of(asked: DealQuestion, size: int, seed: int) -> DealShares:
    """Count the deals if that is in reach, and otherwise simulate `size` of them."""
    known = asked.numbers()
    try:
        shares = _counted(asked, known)
    except OutOfReach:
        from pinochle_analysis.odds.chance.sampling import sampled

        seen, sums = sampled(asked, with_one_trump(asked, known), size, seed)
        shares = {value: Fraction(times, size) for value, times in seen.items()}
        return _answer(asked, shares, sums.mean(swing=1), size, seed)
    mean = sum((value * share for value, share in shares.items()), Fraction())
    return _answer(asked, shares, mean, None, seed)


def _counted(question: DealQuestion, known: dict[Quantity, Number]) -> dict[int, Fraction]:
    """The exact chance of each value of the question."""
    unknown = [quantity for quantity, number in known.items() if isinstance(number, Fold)]
    melding = [draw for q in unknown if q.name == "meld" for draw in question.draws_of(q)]
    if len({draw.holder for draw in melding if draw.size > _FEW_CARDS}) > 1:
        raise OutOfReach  # two hands' meld ties every card to every other
    is_one_meld = [each.name for each in unknown] == ["meld"] and len(melding) == 1
    if is_one_meld and len(depends_on_trump(question.asked)) == 1:
        return _by_meld_alone(question, known, unknown[0])
    number = with_one_trump(question, known)
    sizes = {holder: draw.size for holder, draw in question.draws.items()}
    deals = deals_of(question.pool, list(sizes.values()))
    if isinstance(question.asked, Sum):
        ways = deals_by_value(question.pool, sizes, number)
        return {value: Fraction(each, deals) for value, each in ways.items()}
    # The count drops a deal as soon as it fails, so "a or b" is quicker as "not a and not b".
    flip = isinstance(number, Fold) and number.combine is np.maximum
    ways = deals_by_value(question.pool, sizes, given=opposite(number) if flip else number)
    share = Fraction(ways.get(0, 0), deals)
    return {1: 1 - share if flip else share}


def _by_meld_alone(
    question: DealQuestion, known: dict[Quantity, Number], meld: Quantity
) -> dict[int, Fraction]:
    """One hand's meld has a quicker count of its own, and the question is put to each total."""
    totals = points_chances(question.draws_of(meld)[0], question.rules, question.trump)
    points = Drawn(meld.whose, meld.name)
    number = question.number(question.asked, known | {meld: Fold(np.add, {points: 1})})
    values = evaluated(number, {points: np.array([*totals])}, len(totals))
    shares: dict[int, Any] = Counter()
    for value, share in zip(values.tolist(), totals.values(), strict=True):
        shares[value] += share
    return shares


def _answer(
    question: DealQuestion,
    shares: dict[int, Fraction],
    mean: Fraction | Estimate,
    deals: int | None,
    seed: int,
) -> DealShares:
    if not isinstance(question.asked, Sum):
        return DealShares(question, deals, seed, Share.of(Fraction(shares.get(1, 0)), deals))
    if question.asked.is_a_shape:
        order = sorted(shares, key=lambda code: (-shares[code], code))
        shapes = {str(shape_of(code)): Share.of(shares[code], deals) for code in order}
        return DealShares(question, deals, seed, distribution=shapes)
    values = {value: Share.of(shares[value], deals) for value in sorted(shares)}
    return DealShares(question, deals, seed, distribution=values, mean=mean)
