"""Faults that other Pinochle programs have shipped, put to the games' own kernels, uncompiled."""

from itertools import permutations

import numpy as np
import pytest

import pinochle
from pinochle import Cards, Hand, Melds
from pinochle_sim.cards.cardsets import plus
from pinochle_sim.engine.outcomes import WHOLE_WIN
from pinochle_sim.engine.stack import Stack
from pinochle_sim.games import auction_games, bidding, laying, tricks, two_handed
from pinochle_sim.runner.whole_games import wins_after


def cards(text):
    return Cards.of(text.split())


def hand(text):
    return Hand.of(text.split())


def empty_deal(game, trump="C", **house_rules):
    deal = Stack.blank(pinochle.rules(game, **house_rules)).deal(0)
    deal.trump = pinochle.suits(cards("A" + trump))
    return deal


def shown(game, held, trump):
    deal = empty_deal(game, trump)
    deal.hands[0] = hand(held)
    auction_games.show_meld(deal)
    auction_games.score_meld(deal)
    return deal.meld[0], sorted(deal.shown[0])


@pytest.mark.parametrize(
    ("game", "held", "trump", "points"),
    [
        ("three-handed", "AH TH KH QH JH", "H", 15),
        ("three-handed", "AH TH KH KH QH QH JH", "H", 19),
        ("three-handed", "AH TH KH QH JH", "S", 2),
        ("three-handed", "AS AS AH AD", "S", 0),
        ("three-handed", "KS QS KH QH KD QD KC QC", "D", 24),
        ("double-deck", "QS QS QS JD JD", "H", 30),
    ],
)
def test_a_card_serves_once_in_each_class(game, held, trump, points):
    assert shown(game, held, trump)[0] == points


def test_meld_is_the_same_in_any_order_and_all_of_it_is_shown():
    for order in set(permutations(["KS", "KS", "QS", "QS", "JD"])):
        assert shown("three-handed", " ".join([*order, "TH"]), "C") == (8, sorted(order))


def play(deal, trick):
    for position, card in enumerate(trick.split()):
        deal.now.position, deal.turn = position, (deal.leader + position) % deal.rules.seats
        deal.hand = deal.hands[deal.turn] = hand(card)
        tricks.play_card(deal, cards(card))
    deal.now.position += 1


@pytest.mark.parametrize(
    ("game", "house_rules", "trick", "held", "legal"),
    [
        ("double-deck", {}, "TD TC", "JC AH", "JC"),
        ("three-handed", {}, "QH", "9H KH AH", "KH AH"),
        ("three-handed", {}, "KH 9C", "JH AH", "JH AH"),
        ("three-handed", {"beat_suit_after_ruff": True}, "KH 9C", "JH AH", "AH"),
        ("three-handed", {}, "KH", "KH JH", "KH JH"),
        ("partnership", {}, "KH 9H", "JH AH", "AH"),
        ("three-handed", {"must_beat": "trump"}, "QH", "9H KH", "9H KH"),
        ("two-handed", {"must_beat": "trump"}, "QC", "9C KC", "KC"),
        ("two-handed", {}, "QC", "9C KC AS", "9C KC"),
    ],
)
def test_following_with_clubs_as_trump(game, house_rules, trick, held, legal):
    deal = empty_deal(game, **house_rules)
    play(deal, trick)
    deal.hands[deal.now.position] = hand(held)
    tricks.offer_legal_cards(deal)
    assert deal.choices == cards(legal)


@pytest.mark.parametrize("trick", ["9H AH AH", "AH JC JC"])
@pytest.mark.parametrize("leader", range(3))
def test_the_earlier_of_two_equal_cards_wins(leader, trick):
    deal = empty_deal("three-handed")
    deal.leader = leader
    play(deal, trick)
    assert deal.winner == (leader + 1) % 3


@pytest.mark.parametrize(
    ("game", "side", "meld", "points", "score"),
    [
        ("three-handed", 1, 8, 0, 0),
        ("three-handed", 1, 8, 1, 9),
        ("double-deck", 1, 30, 19, 19),
        ("double-deck", 1, 30, 20, 50),
        ("three-handed", 0, 12, 18, 30),
        ("three-handed", 0, 12, 17, -30),
    ],
)
def test_scoring_when_seat_zero_bid_thirty(game, side, meld, points, score):
    deal = empty_deal(game)
    deal.bid, deal.now.position = 30, side
    deal.meld[side], deal.points[side] = meld, points
    auction_games.score_side(deal)
    assert deal.score[side] == score


@pytest.mark.parametrize(("standing", "lowest"), [(0, 51), (59, 60), (60, 65), (65, 70)])
def test_double_deck_bids_go_in_fives_above_sixty(standing, lowest):
    deal = empty_deal("double-deck")
    deal.bid = standing
    bidding.offer_bid(deal)
    assert deal.lowest_bid == lowest


@pytest.mark.parametrize(
    ("totals", "bidding_side", "wins"),
    [
        ([150, 20], 1, [1, 0]),
        ([149, 20], 0, [0, 0]),
        ([170, 150], 1, [0, 1]),
    ],
)
def test_a_game_ends_on_exactly_its_target_and_the_bidder_goes_out_first(
    totals, bidding_side, wins
):
    totals = np.array(totals, np.int32)[:, None]
    found = wins_after(pinochle.rules("partnership"), 3, totals, np.array([bidding_side]))
    assert (found[:, 0] / WHOLE_WIN).tolist() == wins


def after_laying(held, *melds):
    """A two-handed deal, with hearts as trump, in which seat 0 has laid these melds."""
    deal = empty_deal("two-handed", "H")
    deal.hands[0] = hand(held)
    for meld in melds:
        lay(deal, meld)
    return deal


def offered(deal):
    two_handed.offer_melds(deal)
    return Melds(deal.choices.bits) & ~laying.DECLINE


def lay(deal, meld):
    assert offered(deal) & meld
    deal.choices = Cards(meld.bits)
    two_handed.lay_meld(deal)


def test_a_royal_marriage_may_go_on_into_a_run_but_not_come_out_of_one():
    assert after_laying("AH TH KH QH JH", laying.ROYAL_MARRIAGE, laying.RUN).meld[0] == 190
    run_first = after_laying("AH TH KH QH JH", laying.RUN)
    assert run_first.meld[0] == 150 and not offered(run_first)


def test_a_meld_needs_a_card_that_is_not_face_up():
    deal = after_laying("QS QH QD QC JS JH JD JC", laying.QUEENS_AROUND, laying.JACKS_AROUND)
    assert not offered(deal)
    deal.hands[0] = plus(deal.hands[0], cards("JD"))
    assert offered(deal) == laying.PINOCHLE


def test_a_second_marriage_needs_a_second_king_and_a_second_queen():
    marriage = Melds.of(["marriage S"])
    deal = after_laying("KS QS", marriage)
    deal.hands[0] = plus(deal.hands[0], cards("KS"))
    assert not offered(deal)
    deal.hands[0] = plus(deal.hands[0], cards("QS"))
    assert offered(deal) == marriage


def test_with_a_nine_turned_up_each_dix_scores_once_and_none_is_exchanged():
    deal = empty_deal("two-handed")
    deal.pack[two_handed.UPCARD], deal.dealer, deal.hands[0] = cards("9H"), 1, hand("9H AS")
    two_handed.turn_upcard(deal)
    assert (deal.meld[0], deal.meld[1]) == (0, 10)
    for _ in range(2):
        deal.leader = 0
        two_handed.score_dix(deal)
        assert (deal.meld[0], deal.meld[1]) == (10, 10)
        assert (deal.upcard, deal.hands[0]) == (cards("9H"), hand("9H AS"))


@pytest.mark.parametrize(("game", "kind"), [("three-handed", "bury"), ("partnership", "pass")])
def test_book_does_not_break_a_double_pinochle(game, kind):
    double = ["JD", "JD", "QS", "QS"]
    decisions = [
        decision
        for record in pinochle.replay("book", game=game, hand=double, count=256).hands
        for decision in record["decisions"]
        if (decision["seat"], decision["kind"]) == (0, kind)
        and set(decision["offered"]) - set(double)
    ]
    assert len(decisions) > 500
    assert not [decision for decision in decisions if decision["chosen"] in double]
