"""Intervals cover the truth 95 times in 100, even when differences are rare or samples small.

Each test plays one long run, takes its mean as the truth, and draws seeded samples from it.
"""

import math
from functools import cache

import numpy as np
import pytest
from scipy import stats

import pinochle
from pinochle_analysis.experiment.lineups import Experiment
from pinochle_analysis.experiment.pairing import Differences, Pairing
from pinochle_analysis.experiment.statistics import Sums
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.outcomes import WHOLE_WIN, shared_win

SAMPLES = 600
FEWEST_COVERED = stats.binom.ppf(0.001, SAMPLES, 0.95)


def covered(results, each, size, interval):
    """How many of the samples' intervals hold the mean of all the results."""
    truth = results.mean() / each
    samples = np.random.default_rng(size).choice(results, (SAMPLES, size))
    intervals = [interval(Sums.of(sample, each)) for sample in samples]
    assert all(each.low < each.high for each in intervals)
    return sum(each.low <= truth <= each.high for each in intervals)


def unpadded(sums):
    reach = stats.norm.ppf(0.975) * sums.standard_error + 1e-9
    return pinochle.Estimate(sums.ratio, sums.ratio - reach, sums.ratio + reach)


@cache
def long_run(game, a, b, field, whole_games=False):
    """A's gain less B's in each unit, what that is a total of, the swing, and what was played."""
    experiment = Experiment(pinochle.rules(game), Dealing(), whole_games)
    pairing = Pairing(*(pinochle.strategy(name, game=game) for name in (a, b, field)))
    differences = Differences(experiment, {0: pairing})
    played = experiment.play(range(8000 if whole_games else 30_000))
    by_side = differences.by_side(played, 0)
    return by_side.sum(axis=0), len(by_side) * experiment.scale, experiment.swing, played


@pytest.mark.parametrize(
    ("run", "size"),
    [
        (("two-handed", "book", "plain", "random", True), 250),
        (("two-handed", "book", "book~read-duplicates", "book"), 100),
        (("partnership", "book", "book~save-the-dealer", "book"), 250),
        (("partnership", "book", "book~name-long-suit", "book"), 10),
    ],
)
def test_rare_differences_are_covered_where_the_usual_interval_fails(run, size):
    gains, each, swing, _ = long_run(*run)
    assert covered(gains, each, size, unpadded) < 0.85 * SAMPLES
    assert covered(gains, each, size, lambda sums: sums.mean(swing)) >= FEWEST_COVERED


@pytest.mark.parametrize("size", [3, 10, 30, 100])
def test_small_samples_of_margins_melds_and_hands_won_are_covered(size):
    margins, each, swing, played = long_run("partnership", "book", "plain", "plain")
    first, second = played[0].hands, played[1].hands
    meld = first.meld[0] + second.meld[1]
    won = shared_win(first.score)[0] + shared_win(second.score)[1]
    assert covered(margins, each, size, lambda sums: sums.mean(swing)) >= FEWEST_COVERED
    assert covered(meld, 2, size, Sums.mean) >= FEWEST_COVERED
    assert covered(won, 2 * WHOLE_WIN, size, lambda s: s.share(step=WHOLE_WIN)) >= FEWEST_COVERED


@pytest.mark.parametrize(("chance", "size"), [(0.1, 10), (0.01, 100), (0.1, 100), (0.01, 1000)])
def test_skewed_results_are_covered_with_no_swing_given(chance, size):
    rng = np.random.default_rng(0)
    results = (rng.random(10**5) < chance) * rng.integers(10, 100, 10**5)
    assert covered(results, 1, size, Sums.mean) >= FEWEST_COVERED


def test_a_share_that_rarely_leaves_a_half_is_covered():
    won = WHOLE_WIN * (1 + (np.arange(1000) < 20))
    for size in (10, 100, 300):
        count = covered(won, 2 * WHOLE_WIN, size, lambda sums: sums.share(step=WHOLE_WIN))
        assert count >= FEWEST_COVERED


def test_large_samples_are_not_padded_however_many_hands_a_unit_holds(monkeypatch):
    won = Sums.of(WHOLE_WIN * np.random.default_rng(0).binomial(24, 1 / 3, 250), 24 * WHOLE_WIN)
    padded = won.share(step=WHOLE_WIN), won.mean(1)
    monkeypatch.setattr("pinochle_analysis.experiment.statistics.IMAGINED", 0)
    assert padded == (won.share(), won.mean())


def test_an_interval_is_not_wider_than_it_need_be():
    margins, each, swing, _ = long_run("partnership", "book", "plain", "plain")
    assert covered(margins, each, 100, lambda sums: sums.mean(swing)) < 0.975 * SAMPLES
    # For an event never seen, the exact bound is 3.7 of them.
    assert 3.7 < 1000 * Sums.of(np.zeros(1000)).mean(1).high < 5


def test_games_played_differently_to_the_same_end_prove_nothing():
    result = pinochle.compare("book", "plain", against="random", whole_games=250, seed=9)
    assert (result.applied.value, result.effect.value, result.verdict) == (1, 0, "inconclusive")
    assert 0.0024 < result.effect.high < 0.025
    assert 2500 < result.needed < 20_000


def test_ten_deals_split_evenly_do_not_prove_an_even_match():
    won = pinochle.simulate(deals=10, seed=33).figures["book"]["hands_won"]
    assert won.value == 0.5
    assert won.low < 0.35 < 0.65 < won.high


def test_only_what_is_certain_has_no_width():
    same = Sums.of(np.full(20, 6), 12)
    assert same.mean(0) == same.share(certain=True) == pinochle.Estimate(0.5, 0.5, 0.5)
    assert same.mean() == pinochle.Estimate(0.5, -math.inf, math.inf)
