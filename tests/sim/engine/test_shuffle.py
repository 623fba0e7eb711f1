"""The shuffle is uniform, and deals melds as often as the exact odds say."""

from collections import Counter

import numpy as np
import pytest
from scipy import stats

import pinochle
from pinochle_sim.cards.names import CARDS
from pinochle_sim.engine.dealing import Dealing, read_dealing
from pinochle_sim.play.hands import packs
from pinochle_sim.rules.house import GAMES, MELDS
from referee.meld import all_melds

DEALS = np.arange(100_000)
UNLIKELY = 1e-6  # the seeds are fixed, and each test looks at many counts


def assert_as_expected(counts, expected, freedom):
    """Neither too far from the expected counts, nor too near to be chance."""
    assert not counts[expected == 0].any()
    seen, expected = counts[expected > 0], expected[expected > 0]
    tail = stats.chi2.sf(((seen - expected) ** 2 / expected).sum(), freedom)
    assert UNLIKELY < tail < 1 - UNLIKELY


def assert_uniform(dealt, pack):
    copies = np.array([Counter(pack)[card] for card in CARDS])
    counts = np.array([np.bincount(place, minlength=len(CARDS)) for place in dealt.T])
    assert (np.sort(dealt) == np.sort([CARDS.index(card) for card in pack])).all()
    expected = np.tile(copies / len(pack) * len(dealt), (len(pack), 1))
    assert_as_expected(counts, expected, len(pack) * (len(set(pack)) - 1))


@pytest.mark.parametrize("game", ["two-handed", "double-deck"])
def test_every_card_is_equally_likely_in_every_place(game):
    rules = pinochle.rules(game)
    assert_uniform(packs(rules, Dealing(), DEALS), rules.pack)


def test_fixed_cards_stay_put_and_the_rest_are_uniform():
    rules = pinochle.rules("two-handed")
    dealing = read_dealing(rules, hand="AS AS QH", upcard="9D")
    dealt = packs(rules, dealing, DEALS)
    assert (dealt[:, [0, 1, 2, -1]] == [CARDS.index(c) for c in ("AS", "AS", "QH", "9D")]).all()
    rest = Counter(rules.pack) - Counter(["AS", "AS", "QH", "9D"])
    assert_uniform(dealt[:, 3:-1], list(rest.elements()))


def test_the_kitty_comes_from_the_33_cards_that_you_do_not_hold():
    rules = pinochle.rules("three-handed")
    dealing = read_dealing(rules, hand="ATKQ.AAKK99.TTQ.J9")
    dealt = packs(rules, dealing, DEALS)
    assert_uniform(dealt[:, 15:], list((Counter(rules.pack) - Counter(dealing.hand)).elements()))
    kitty = dealt[:, -3:]
    found = (kitty == CARDS.index("JS")).any(axis=1).sum()
    assert stats.binomtest(found, len(DEALS), 31 / 176).pvalue > UNLIKELY
    shown = pinochle.replay(game=rules, hand=dealing.hand).hands[0]["kitty"]
    assert shown == [CARDS[card] for card in kitty[0]]


def test_neighbouring_deals_and_seeds_are_unrelated():
    rules = pinochle.rules("two-handed")
    one, next_seed = (packs(rules, Dealing(seed), DEALS).astype(int) for seed in (0, 1))
    for ours, theirs in [(one[:-1], one[1:]), (one, next_seed), (one[1:], next_seed[:-1])]:
        pairs = np.bincount(ours[:, 0] * 24 + theirs[:, 0], minlength=24 * 24)
        assert_as_expected(pairs, np.full(24 * 24, len(ours) / 24**2), 24 * 24 - 1)


def test_a_deal_depends_only_on_the_pack_the_seed_and_its_number():
    whole = packs(pinochle.rules("two-handed"), Dealing(9), DEALS[:300])
    assert (packs(pinochle.rules("partnership"), Dealing(9), DEALS[299::-7]) == whole[::-7]).all()


@pytest.mark.parametrize("game", GAMES)
def test_melds_are_dealt_as_often_as_the_exact_odds_say(game):
    rules = pinochle.rules(game)
    odds = pinochle.odds(game=game, trump="H")
    last_seat = slice((rules.seats - 1) * rules.hand_size, rules.seats * rules.hand_size)
    dealt = packs(rules, Dealing(1), DEALS)[:, last_seat]
    held = {card: (dealt == place).sum(axis=1) for place, card in enumerate(CARDS)}
    times = dict.fromkeys(MELDS, 0)
    for name, cards in all_melds("H"):
        times[name] += np.min([held[card] for card in cards], axis=0)
    times["marriage"] += times["royal_marriage"]  # `odds` counts every pair
    assert len(odds.melds) > 15
    for row in odds.melds:
        seen = (times[row.name] >= row.times).sum()
        assert stats.binomtest(seen, len(DEALS), float(row.exact)).pvalue > UNLIKELY, row


def test_the_meld_that_the_engine_scores_has_the_exact_mean():
    """With every pair worth the same, in trump or out, the suit named makes no difference."""
    rules = pinochle.rules("double-deck", meld={"run": 4, "marriage": 4})
    meld = pinochle.simulate("plain", game=rules, deals=100_000).figures["plain"]["meld"]
    exact = 2 * pinochle.odds(game=rules, trump="S").mean
    assert abs(meld.value - exact) < 2.5 * (meld.high - meld.value)
