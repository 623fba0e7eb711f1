"""From a measured difference to a verdict."""

from __future__ import annotations

import math
from statistics import NormalDist
from typing import Literal

from pinochle_analysis.experiment.pairing import Difference
from pinochle_analysis.experiment.statistics import CONFIDENCE, ENOUGH, Z

Verdict = Literal["never-applied", "inconclusive", "negligible", "helps", "hurts"]

FEWEST_CHANGED = ENOUGH  # units played differently, below which no verdict is given
NEGLIGIBLE = 0.002  # of a hand's trick points, or of the games
ALPHA = 1 - CONFIDENCE
POWER = 0.8


def verdict_on(difference: Difference, p_value: float, negligible: float) -> Verdict:
    """The first verdict that fits. The p-value has been corrected for any other comparisons."""
    effect = difference.effect()
    if not difference.changed:
        return "never-applied"
    if difference.changed < FEWEST_CHANGED:
        return "inconclusive"
    if -negligible <= effect.low and effect.high <= negligible:
        return "negligible"
    if p_value < ALPHA:
        return "helps" if effect.value > 0 else "hurts"
    return "inconclusive"


def size_to_settle(difference: Difference, negligible: float, comparisons: int) -> int:
    """About how many units give four chances in five of a verdict, if the effect is as measured."""
    sums, normal = difference.sums, NormalDist()
    effect, spare = abs(sums.ratio), normal.inv_cdf(POWER)
    # Either way of settling it will do: telling it from zero, or showing it to be negligible.
    error_needed = max(
        effect / (normal.inv_cdf(1 - ALPHA / 2 / comparisons) + spare),
        (negligible - effect) / (Z + spare),
    )
    enough_changed = FEWEST_CHANGED + spare * math.sqrt(FEWEST_CHANGED)
    growth = max(enough_changed / difference.changed, 1.1)
    error = sums.padded_error(difference.swing)
    if error_needed > 0 and math.isfinite(error):
        # The padding's part of the error falls with the size itself, and the rest with its root.
        seen, padding = sums.standard_error**2, error**2 - sums.standard_error**2
        half = seen / error_needed**2 / 2
        growth = max(growth, half + math.sqrt(half**2 + padding / error_needed**2))
    return rounded_up(sums.units * growth)


def rounded_up(size: float) -> int:
    """To two significant figures."""
    step: int = 10 ** max(len(str(int(size))) - 2, 0)
    return math.ceil(size / step) * step
