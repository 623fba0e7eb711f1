"""The model of the hidden cards: which deals it keeps, and what it reads into a call."""

import numpy as np
import pytest

import pinochle
from pinochle_analysis.beliefs.hidden_cards import Beliefs, likeliest
from pinochle_analysis.beliefs.likelihood import log_chance_of
from pinochle_analysis.beliefs.players import assumed_players
from pinochle_sim.cards.names import CARDS
from pinochle_sim.engine.dealing import Dealing, read_dealing
from pinochle_sim.history.from_flags import read_flags
from pinochle_sim.play.batch import Batch

HAND = "ATTKKQQ.AKJ.ATQJ.TKKQJJ"


def test_the_deals_kept_are_those_on_which_the_strategy_makes_those_calls():
    rules = pinochle.rules("double-deck")
    history = read_flags(rules, read_dealing(rules, 0, HAND), bids="52 pass")
    batch, fit = Beliefs(history, 0, assumed_players(rules, "book", None), 0).sample(128)
    assert (len(batch) > 64, fit.stretch) == (True, 0)
    for partners in batch.holdings()[2, :8]:
        hand = np.repeat(CARDS, partners).tolist()
        [played] = pinochle.replay("book", game=rules, hand=hand, dealer=3).hands
        assert played["bids"][0] == {"seat": 0, "bid": 52}


def test_deals_are_kept_in_proportion_to_their_chances():
    chances, draws = np.tile([1, 0.25], 5_000), np.random.default_rng(0).exponential(size=10_000)
    kept = likeliest(np.log(chances), draws, 10, 10_000)
    assert np.mean(kept % 2 == 0) == pytest.approx(0.8, abs=0.02)


def test_a_few_deals_never_stand_for_all():
    random = np.random.default_rng(0)
    assert len(likeliest(random.normal(0, 50, 1000), random.exponential(size=1000), 64, 500)) == 64


def test_a_choice_that_some_deals_would_not_allow_is_all_but_ruled_out_in_them():
    rules = pinochle.rules("two-handed")
    batch = Batch.dealt(rules, Dealing(), range(32))
    likely = np.exp(log_chance_of(batch, assumed_players(rules, "master", None), [0]))
    is_allowed = batch.allows(np.zeros(32, np.int64))
    assert 0 < likely[~is_allowed].max() < 1e-6 < likely[is_allowed].min()


OURS = """
When no one has bid and you hold aces around, bid 51.
When no one has bid, pass.
"""


@pytest.mark.parametrize("base", ["master", "book"])
def test_a_call_means_what_its_sentence_says_in_advice_and_in_a_review(base, tmp_path):
    (file := tmp_path / "ours.txt").write_text(OURS)
    asked = {"game": "double-deck", "assume": f"{base}+{file}", "deals": 256}
    rules = pinochle.rules("double-deck")
    history = read_flags(rules, read_dealing(rules, 0, HAND), bids="51 pass")
    is_ace = [card[0] == "A" for card in CARDS]
    with_aces = {
        assume: (
            Beliefs(history, 0, assumed_players(rules, assume, None), 0)
            .sample(256)
            .batch.holdings()[2][:, is_ace]
            .all(axis=1)
            .mean()
        )
        for assume in (base, asked["assume"])
    }
    assert with_aces[base] < 0.4 < 0.98 < with_aces[asked["assume"]]

    advice = pinochle.advise(HAND, bids="51 pass", trump="S", **asked)
    record = f'[Deal "S:{HAND} - - -"] [Auction "N"]\n51 Pass'
    options = {each.choice: each.margin for each in pinochle.review(record, **asked).next.options}
    assert options[None] == advice.bidding.passing
    assert advice.best.final_meld.low > advice.best.meld + 10
