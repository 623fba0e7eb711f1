"""Figures from weighted deals, and what a choice lost against the best of several noisy ones."""

from statistics import NormalDist

import numpy as np

from pinochle_analysis.experiment.statistics import CONFIDENCE, Estimate, Sums, Z
from pinochle_sim.play.pricing import Figures

FOLDS = 10
EFFECTIVE = 0.2


def weights_from(log_likelihoods: Figures) -> Figures:
    """Weights that sum to 1, flattened just enough that a fifth of the sample stays effective."""

    def tempered(power: float) -> Figures:
        likely = np.exp(power * (log_likelihoods - log_likelihoods.max()))
        return np.asarray(likely / likely.sum())

    def is_enough(power: float) -> bool:
        return bool(1 / np.square(tempered(power)).sum() >= EFFECTIVE * len(log_likelihoods))

    low, high = float(is_enough(1)), 1.0
    while high - low > 1 / 256:
        middle = (low + high) / 2
        low, high = (middle, high) if is_enough(middle) else (low, middle)
    return tempered(low)


def weighted_mean(figures: Figures, weights: Figures, swing: float | None = None) -> Estimate:
    """The mean over weighted deals. `swing` is as for `Sums.mean`."""
    shares = weights * (len(weights) / weights.sum())
    return Sums.of(shares * figures, shares).mean(swing)


def shortfall(figures: Figures, weights: Figures, chosen: int, swing: float) -> Estimate:
    """How far one option falls short of the best, given each one's figure, [deal, option].

    The highest of several noisy means is too high. So each tenth of the deals measures the option
    that the other nine favour, and the interval's lower end allows for the number of rivals.
    """
    gains = figures - figures[:, [chosen]]
    rivals = [weighted_mean(gain, weights, swing) for gain in np.delete(gains, chosen, 1).T]
    wider = NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / 2 / max(len(rivals), 1)) / Z
    low = max([0.0, *(gain.value - wider * (gain.value - gain.low) for gain in rivals)])
    seen, high = (max([0.0, *(getattr(gain, end) for gain in rivals)]) for end in ("value", "high"))
    parts = np.array_split(gains * weights[:, None] / weights.sum(), FOLDS)
    folds = np.array([part.sum(axis=0) for part in parts])
    favoured = (folds.sum(axis=0) - folds).argmax(axis=1)
    measured = float(folds[np.arange(FOLDS), favoured].sum())
    return Estimate(min(max(measured, low), seen), low, high)
