"""The exact odds of one hand: its melds, and its meld points."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from typing import Any

from pinochle_analysis.experiment.statistics import Estimate
from pinochle_analysis.odds.counting.holdings import meld_chances
from pinochle_analysis.odds.counting.points import points_chances
from pinochle_analysis.odds.hand.question import Question
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.names import look_up
from pinochle_sim.inputs.numbers import real_number, whole_number
from pinochle_sim.rules.house import MELDS


@dataclass(frozen=True)
class MeldOdds:
    """The chance of holding a meld at least so many times."""

    name: str
    times: int
    exact: Fraction


@dataclass(frozen=True)
class PointsOdds:
    """The chance that the hand melds just so many points."""

    points: int
    exact: Fraction


@dataclass(frozen=True)
class HoldingOdds:
    """The chance that the hand contains at least one of some sets of cards."""

    any_of: tuple[tuple[str, ...], ...]
    exact: Fraction


@dataclass(frozen=True)
class LaidOdds:
    """How often a player scores each meld at least once in a hand, each with its 95% interval."""

    strategy: str
    against: str
    deals: int
    seed: int
    melds: dict[str, Estimate]
    mean: Estimate
    """Meld points in a hand."""
    dealt: dict[str, Fraction]
    """The exact chance of being dealt each meld, with trump named by the upcard as in play."""
    dealing: Dealing
    turned_up: str | None = None
    """The suit of the upcard, if only that was given."""

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"name": meld, "dealt": str(self.dealt[meld]), **laid.as_dict("chance")}
            for meld, laid in self.melds.items()
        ]

    def to_dict(self) -> dict[str, Any]:
        about = {key: getattr(self, key) for key in ("strategy", "against", "deals", "seed")}
        return about | {"melds": self.rows(), "mean": self.mean.as_dict()}


@dataclass(frozen=True)
class HandOdds:
    """Exact odds for one hand. What cannot happen has no row."""

    question: Question
    melds: tuple[MeldOdds, ...]
    points: tuple[PointsOdds, ...]
    """From the lowest total to the highest."""
    holding: HoldingOdds | None = None
    points_in_hand: int | None = None
    """What the cards given as `hand` meld by themselves, when they are part of the final hand."""
    simulated: LaidOdds | None = None
    """Two-handed: how often each meld is really laid. Everything else is exact."""

    @property
    def cards(self) -> int:
        """The size of the final hand."""
        return self.question.cards

    @property
    def mean(self) -> Fraction:
        """The mean of meld points."""
        return sum((row.points * row.exact for row in self.points), Fraction())

    def chance(self, meld: str, times: int = 1) -> Fraction:
        """The chance of holding a meld at least so many times."""
        name = look_up("meld", meld, MELDS)
        times = whole_number("times", times, -(10**12))
        held = (row.exact for row in self.melds if row.name == name and row.times == times)
        return next(held, Fraction(times < 1))

    def at_least(self, points: int) -> Fraction:
        """The chance of melding so many points or more."""
        low = real_number("points", points)
        return sum((row.exact for row in self.points if row.points >= low), Fraction())

    def percentile(self, percentage: float) -> int:
        """The lowest total that this percentage of hands, from 0 to 100, do not exceed."""
        share = real_number("A percentile", percentage) / 100
        if not 0 <= share <= 1:
            raise PinochleError(f"A percentile must be from 0 to 100, not {percentage}.")
        so_far = zip(self.points, accumulate(row.exact for row in self.points), strict=True)
        return next(row.points for row, chance in so_far if chance >= share)


@lru_cache(maxsize=32)
def exact_odds(question: Question) -> tuple[tuple[MeldOdds, ...], tuple[PointsOdds, ...]]:
    """The rows for melds and for points. Cached, since a report asks for them many times."""
    draw = question.draw()
    melds = tuple(
        MeldOdds(meld, times, chance)
        for meld in MELDS
        for times, chance in meld_chances(draw, meld, question.trump).items()
    )
    points = points_chances(draw, question.rules, question.trump)
    return melds, tuple(PointsOdds(total, chance) for total, chance in points.items())


def points_in_hand(question: Question) -> int | None:
    """What the cards typed meld by themselves, if they are part of the hand asked about."""
    if question.partner or not question.hand:
        return None
    nothing_drawn = replace(question, cards=len(question.hand), lacking=()).draw()
    (points,) = points_chances(nothing_drawn, question.rules, question.trump)
    return points
