"""The statistics, against scipy and statsmodels."""

import math

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint

from pinochle_analysis.comparison.significance import size_to_settle, verdict_on
from pinochle_analysis.experiment.pairing import Difference
from pinochle_analysis.experiment.statistics import Estimate, Sums, critical_value, holm


def sample(size, mean=0.0, spread=30.0, seed=0):
    return np.random.default_rng(seed).normal(mean, spread, size).round()


@pytest.mark.parametrize("units", [2, 30, 1000, 1001, 10**6])
def test_critical_value_is_students(units):
    assert critical_value(units) == pytest.approx(stats.t.ppf(0.975, units - 1), abs=1e-5)


@pytest.mark.parametrize("size", [250, 5000])
def test_a_mean_has_the_t_tests_interval_and_p_value(size):
    y = sample(size, 1)
    sums, expected = Sums.of(y, 2), stats.ttest_1samp(y / 2, 0)
    assert (sums.mean().low, sums.mean().high) == pytest.approx(
        tuple(expected.confidence_interval()), abs=1e-5
    )
    assert sums.p_value == pytest.approx(expected.pvalue)


@pytest.mark.parametrize("swing", [None, 30])
@pytest.mark.parametrize("size", [2, 15, 150])
def test_a_small_samples_interval_holds_students_and_agrees_with_its_p_value(size, swing):
    y = sample(size, 100)
    effect, students = Sums.of(y).mean(swing), stats.ttest_1samp(y, 0).confidence_interval()
    assert effect.value == pytest.approx(y.mean())
    assert effect.low < students.low < students.high < effect.high
    assert Sums.of(y - effect.low).p_value_given(swing) == pytest.approx(0.05)


def test_a_ratio_has_the_cluster_robust_standard_error():
    rng = np.random.default_rng(1)
    cluster = np.repeat(np.arange(300), rng.integers(1, 6, 300))
    y = rng.normal(0, 5, 300)[cluster] + rng.normal(2, 1, len(cluster))
    fit = sm.OLS(y, np.ones(len(y))).fit(cov_type="cluster", cov_kwds={"groups": cluster})
    sums = Sums.of(np.bincount(cluster, y), np.bincount(cluster))
    assert (sums.ratio, sums.standard_error) == pytest.approx((fit.params[0], fit.bse[0]))


@pytest.mark.parametrize("hits", [0, 3, 2000, 5000])
def test_a_share_has_wilsons_interval(hits):
    share = Sums.of((np.arange(5000) < hits).view(np.int8)).share()
    expected = proportion_confint(hits, 5000, method="wilson")
    assert (share.low, share.high) == pytest.approx(expected, rel=1e-3, abs=1e-9)


def test_sums_of_shards_add_up_exactly():
    y, x = sample(1000), np.arange(1000) % 3
    assert Sums.of(y[:400], x[:400]) + Sums.of(y[400:], x[400:]) == Sums.of(y, x)


def test_narrow_integers_do_not_overflow():
    assert Sums.of(np.full(1000, 100, np.int8)).yy == 10**7


@pytest.mark.parametrize("seed", range(5))
def test_holm_agrees_with_statsmodels(seed):
    p_values = (np.random.default_rng(seed).random(14) ** 4).round(3)  # rounding makes ties
    assert holm(p_values.tolist()) == pytest.approx(multipletests(p_values, method="holm")[1])


def test_one_observation_claims_nothing():
    sums = Sums.of(np.array([7]))
    assert (sums.mean(), sums.p_value) == (Estimate(7, -math.inf, math.inf), 1)
    assert sums.mean().as_dict() == {"value": 7, "low": None, "high": None}


def test_decimals_follow_the_intervals_width():
    assert Estimate(4.123, 3.9, 4.346).text() == "4.1 (3.9 to 4.3)"
    assert Estimate(4.123, 4.1, 4.146).text(signed=True, short=True) == "+4.12 ±0.02"
    assert Estimate(-0.0001, -0.0101, 0.0099).text(percent=True) == "0.0% (-1.0 to 1.0)"


def test_the_effect_where_applied_leaves_out_only_deals_played_alike():
    changed = np.append(sample(300, 5), [0, 0])  # a change need not alter the score
    where = Difference(Sums.of(np.append(changed, np.zeros(700)), 2), len(changed)).where_applied()
    expected = stats.ttest_1samp(changed / 2, 0).confidence_interval()
    assert (where.low, where.high) == pytest.approx(tuple(expected))


@pytest.mark.parametrize(
    ("mean", "spread", "changed", "p_value", "verdict"),
    [
        (0, 0, 0, 1, "never-applied"),
        (9, 1, 199, 0, "inconclusive"),
        (0, 1, 199, 1, "inconclusive"),
        (9, 1, 200, 0, "helps"),
        (-9, 1, 200, 0, "hurts"),
        (0.3, 1, 999, 0, "negligible"),  # sure, but too small to matter
        (9, 99, 999, 0.051, "inconclusive"),  # clear of zero, but not after correction
    ],
)
def test_the_verdict_is_the_first_that_fits(mean, spread, changed, p_value, verdict):
    difference = Difference(Sums.of(sample(1000, mean, spread)), changed)
    assert verdict_on(difference, p_value, negligible=0.5) == verdict


def test_the_size_to_settle_gives_four_chances_in_five():
    y = sample(1000)
    y += 1.5 - y.mean()
    expected = sm.stats.TTestPower().solve_power(1.5 / y.std(ddof=1), alpha=0.05 / 10, power=0.8)
    assert size_to_settle(Difference(Sums.of(y), 1000), 0.5, 10) == pytest.approx(expected, 0.03)


@pytest.mark.parametrize("figures", [[], [0, 0], [0, 1, 9, 2, 2], [3, 127], [-2, 0, 5]])
def test_small_tallies_are_summed_as_any_other_figures_are(figures):
    y, x = np.array(figures, np.int8), np.array(figures[::-1], np.int8)
    assert Sums.of(y, x) == Sums.of(y.astype(float), x.astype(float))
    assert Sums.of(y).yy == sum(each**2 for each in figures)
