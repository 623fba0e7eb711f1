"""Two-handed odds: melds as really laid, beside the exact odds of being dealt them."""

import json
from fractions import Fraction
from math import comb

import pytest
from typer.testing import CliRunner

import pinochle
from pinochle.cli import app


def test_laid_odds_are_what_simulate_finds():
    start = {"hand": "KS KH KD", "upcard": "TH", "dealer": 1, "deals": 2000, "seed": 7}
    laid = pinochle.odds(strategy="plain,book", **start).simulated
    figures = pinochle.simulate("plain,book", **start).figures["plain"]
    assert laid.melds == {meld: figures[meld] for meld in pinochle.rules().meld}
    assert (laid.mean, laid.strategy, laid.against) == (figures["meld"], "plain", "book")


def test_the_upcard_names_trump_and_is_in_no_hand():
    answer = pinochle.odds(upcard="9H", dealer=0, deals=500)
    assert answer.chance("dix") == answer.simulated.dealt["dix"] == Fraction(12, 47)
    assert answer.chance("dix", 2) == 0
    assert answer.simulated.melds["dix"].value == 1


def test_dealt_odds_beside_the_simulation_take_trump_from_the_upcard():
    one_left, two_left = Fraction(12, 47), 1 - Fraction(comb(45, 12), comb(47, 12))
    assert pinochle.odds(deals=10).simulated.dealt["dix"] == (one_left + 5 * two_left) / 6


def test_a_named_suit_shares_the_deals_among_its_upcards():
    # The hand leaves two nines and one jack to be turned up, and seat 0 scores a dix for a nine.
    hand = "-.AATTKKQQJ.-.-"
    named = pinochle.odds(hand=hand, trump="H", dealer=0, deals=30_000).simulated
    jack = pinochle.odds(hand=hand, upcard="JH", dealer=0, deals=30_000).simulated.melds["dix"]
    dix = named.melds["dix"]
    assert named.deals == 30_000
    assert dix.value == pytest.approx((2 + jack.value) / 3, abs=dix.high - dix.low)
    assert dix.high - dix.low == pytest.approx((jack.high - jack.low) / 3**0.5, rel=0.1)


def test_simulated_figures_are_labelled_and_kept_apart_from_exact_ones():
    def run(*flags):
        return CliRunner().invoke(app, ["odds", *flags], catch_exceptions=False).stdout

    both, exact = json.loads(run("--deals", "1k", "--json")), json.loads(run("--exact", "--json"))
    simulated = both.pop("simulated")
    assert both == exact and simulated["deals"] == 1000
    assert all(row["low"] < row["chance"] < row["high"] for row in simulated["melds"])
    assert "Laid (simulated)" in run() and "simulated" not in run("--exact")


@pytest.mark.parametrize(
    "asked",
    [{"game": "partnership"}, {"cards": 24}, {"trump": "none"}, {"lacking": "AS"}, {"exact": True}],
)
def test_nothing_is_simulated_unless_the_question_starts_a_two_handed_hand(asked):
    assert pinochle.odds(**asked).simulated is None
    with pytest.raises(pinochle.PinochleError, match="deals is for the simulation"):
        pinochle.odds(deals=100, **asked)


def test_the_upcard_and_trump_must_agree():
    with pytest.raises(pinochle.PinochleError, match="makes hearts trump"):
        pinochle.odds(upcard="9H", trump="S")
