"""`compare_rules` where hands end unplayed, or the two tables differ in shape."""

import json
import pickle

import numpy as np
import pytest
from scipy import stats

import pinochle
from pinochle_analysis.experiment.changes import Change

LOOSE = {"all_pass": "redeal", "first_bid": 30, "bidder_minimum_meld": 12}


def test_endings_and_the_bidders_figures_agree_with_the_stored_rows(tmp_path):
    rules = pinochle.rules("partnership", **LOOSE)
    result = pinochle.compare_rules("partnership", rules, deals=1000, verdicts=False)
    pinochle.simulate("book", game=rules, deals=1000, out=tmp_path)
    rows = pinochle.load(tmp_path).hands.filter(rotation=0).collect()
    counts = dict(rows.filter(side=0)["outcome"].value_counts().rows())
    assert len(counts) == 4
    assert {way: round(1000 * row["b"].value) for way, row in result.endings.items()} == counts
    assert result.endings["void"]["a"] == pinochle.Estimate(0, 0, 0)

    bids = rows.drop_nulls("bid")
    right = {
        "bids_set": (bids["outcome"] != "made").mean(),
        "bid": bids["bid"].mean(),
        "bidder_score": bids["score"].mean(),
        "score": rows["score"].mean(),
    }
    for name, value in right.items():
        a, b, change = (each.value for each in result.figures[name].values())
        assert (b, change) == pytest.approx((value, value - a))
    assert "A void deal has no bidder" in result.to_markdown()
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_change_between_ratios_has_the_jackknifes_error():
    rng = np.random.default_rng(0)
    shared, counts = rng.integers(20, 40, 2000), (rng.random((2, 2000)) < 0.7).astype(int)
    (ay, by), (ax, bx) = (shared + rng.integers(0, 9, (2, 2000))) * counts, counts
    halves = [
        Change.of((ay[part], ax[part]), (by[part], bx[part]))
        for part in (slice(700), slice(700, None))
    ]
    found = (halves[0] + halves[1]).difference()
    assert found == Change.of((ay, ax), (by, bx)).difference()
    without = (by.sum() - by) / (bx.sum() - bx) - (ay.sum() - ay) / (ax.sum() - ax)
    assert found.ratio == pytest.approx(by.sum() / bx.sum() - ay.sum() / ax.sum())
    assert found.standard_error == pytest.approx(stats.sem(without) * 1999, rel=0.01)


def test_a_bidder_set_at_a_bid_of_nothing_is_set():
    rules = pinochle.rules("partnership", first_bid=900, dropped_bid=0, bidder_minimum_points=26)
    result = pinochle.compare_rules(rules, rules, deals=20, verdicts=False)
    assert result.figures["bids_set"]["a"].value == 1
    assert {row["change"] for row in result.figures.values()} == {pinochle.Estimate(0, 0, 0)}


def test_rules_that_leave_every_deal_void_have_no_bidders_figures():
    rules = pinochle.rules("partnership", all_pass="redeal", first_bid=900)
    result = pinochle.compare_rules("partnership", rules, deals=20, verdicts=False)
    assert (list(result.figures["bid"]), result.endings["void"]["b"].value) == (["a"], 1)
    assert "nan" not in (repr(result) + json.dumps(result.to_dict())).lower()


def test_tables_of_different_shapes_and_scales_are_set_side_by_side():
    other = pinochle.rules("partnership-classic", kitty_cards=4)
    result = pinochle.compare_rules("partnership", other, deals=200)
    a, b = (each.tips.keys() for each in result.verdicts)
    assert "bury-for-void" in b - a
    assert set(result.changed_verdicts) <= a & b
    assert 8 < result.figures["bid"]["b"].value / result.figures["bid"]["a"].value < 14
    for words in ("bury-for-void", "same shuffles", "not on one scale", "Thrown in"):
        assert words in result.to_markdown()


@pytest.mark.parametrize("flags", [{"verdicts": "no"}, {"player": 3}, {"deals": [10]}])
def test_wrong_types_are_refused(flags):
    with pytest.raises(pinochle.PinochleError):
        pinochle.compare_rules("partnership", "partnership", **flags)
