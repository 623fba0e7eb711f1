"""`pinochle advise`: its answers against independent ones, its refusals, and its calibration."""

import json
import re
from collections import Counter

import numpy as np
import pytest
from typer.testing import CliRunner

import pinochle
from pinochle import PinochleError, advise
from pinochle.cli import app
from pinochle_analysis.advice.calibration import calibration
from pinochle_analysis.advice.fitting import fitting_deals
from pinochle_sim.engine.dealing import read_dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.play.hands import play
from pinochle_sim.rules.house import AUCTION_GAMES, STANDARD
from pinochle_strategies.loading import load_strategy

HANDS = {
    "three-handed": "ATKQJ9.AQ.J9.KQJJ9",
    "double-deck": "AATKKQJ.AKQJ.AQJJ.TTKQJ",
    "partnership": "ATKQJ.AQ.J9.KQ9",
    "two-handed": "ATKQ9.AQ.J9.KQ9",
}
POOR = {"three-handed": "KJJ99.TQ99.TQ9.JJ9", "partnership": "J99.Q99.Q99.JJ9"}


def ask(game, hand=None, changes=None, **flags):
    rules = STANDARD[game].changed(**changes or {})
    return advise(hand or HANDS[game], game=rules, **{"deals": 512, "assume": "book"} | flags)


def chances(suit):
    return {bid: chance.value for bid, chance in suit.make.items()}


@pytest.mark.parametrize("game", AUCTION_GAMES)
def test_the_json_has_each_suits_meld_and_falling_chances_of_legal_bids(game):
    answer, rules = json.loads(json.dumps(ask(game).to_dict(), allow_nan=False)), STANDARD[game]
    assert answer["trump"] == "S"
    assert [suit["trump"] for suit in answer["suits"]] == list("SHDC")
    for suit in answer["suits"]:
        assert suit["meld"] == pinochle.meld(HANDS[game], game=game, trump=suit["trump"]).total
        bids, made = ([row[key] for row in suit["make"]] for key in ("bid", "chance"))
        assert bids[0] == rules.first_bid
        assert answer["bid"] in bids
        assert all(bid % 5 == 0 for bid in bids if 0 < rules.steps_of_five_from < bid)
        assert made == sorted(made, reverse=True)
        assert made[0] > made[-1]
        assert all(0 <= row["low"] <= row["chance"] <= row["high"] <= 1 for row in suit["make"])


def test_the_seed_alone_decides_the_answer():
    first, again, other = (ask("partnership", seed=seed).to_dict() for seed in (1, 1, 2))
    assert first == again
    assert first["suits"] != other["suits"]


@pytest.mark.parametrize("game", POOR)
def test_a_poor_hand_passes(game):
    advice = ask(game, POOR[game], bids="30")
    assert advice.bid is None
    assert all(limit.gain.low <= 0 for limit in advice.bidding.limits)


def test_a_double_run_is_worth_bidding_far_beyond_where_the_others_stop():
    advice = ask("partnership", "AATTKKQQJJ.A.A.-")
    assert 150 <= advice.bid <= 150 + 60
    assert chances(advice.best)[advice.bid] > 0.4


def test_a_bid_dropped_on_you_is_made_as_often_as_the_engine_makes_it():
    hand, rules = "ATKQ9.AQ9.J9.KQJJ9", STANDARD["three-handed"]
    advice = ask("three-handed", hand, bids="pass pass", deals=2000)
    book = load_strategy("book", rules)
    (hands,) = play(rules, [[book] * 3], read_dealing(rules, 0, hand, 0), np.arange(64_000))
    dropped = np.flatnonzero(hands.bid == rules.dropped_bid)[: advice.deals]
    assert advice.bid == rules.dropped_bid
    assert 0.1 < advice.after_kitty.make[25].value < 0.9
    assert advice.after_kitty.make[25].value == pytest.approx((hands.score[0, dropped] > 0).mean())


def test_the_deals_kept_are_those_on_which_the_strategy_makes_those_calls():
    rules = STANDARD["double-deck"]
    known = ask("double-deck", bids="52 pass", deals=100, trump="S").position
    deals, fit = fitting_deals(Program(rules, [load_strategy("book", rules)] * 2), known, 128)
    assert fit.stretch == 0
    for deal in deals[:8].tolist():
        shown = pinochle.replay(
            "book", game=rules, hand=known.dealing.hand, dealer=known.auction.dealer, deal=deal
        )
        assert shown.hands[0]["bids"][:2] == [{"seat": 2, "bid": 52}, {"seat": 3, "bid": None}]


def test_a_partner_who_has_bid_brings_more_meld_than_one_who_has_passed():
    strong, weak = (
        ask("double-deck", bids=f"pass {call} 55", trump="S", deals=2000) for call in (53, "pass")
    )
    assert strong.best.final_meld.low > weak.best.final_meld.high


def test_being_left_with_the_lowest_bid_means_a_weak_partner():
    hand = "ATKJJ.ATQJJ.AKQQJ.TTKKJ"
    open_ = ask("double-deck", hand, deals=8000, trump="S")
    left = ask("double-deck", hand, deals=2000, trump="S", bids="51 pass pass pass")
    anyone = ask("double-deck", hand, deals=2000, trump="S", bids="500 pass pass pass")
    assert anyone.best.final_meld.low > left.best.final_meld.high + 3
    assert open_.best.make[51].low < left.best.make[51].high
    assert left.best.make[51].low < open_.best.make[51].high


def test_a_shut_out_jump_is_not_read_as_a_hundred_meld():
    signal, shut_out = (ask("double-deck", bids=f"{bid} pass", trump="S") for bid in (53, 60))
    assert (signal.position.mute, shut_out.position.mute) == ((), (0,))
    assert shut_out.best.final_meld.value < shut_out.best.meld + 45
    assert "60 is not read as a signal" in shut_out.to_markdown()


def test_calls_that_the_strategy_would_not_make_are_owned_up_to():
    advice = ask("partnership", bids="400", deals=128)
    assert advice.fit.matched == 0 < advice.fit.stretch
    assert "would make these calls on none of" in advice.to_markdown()


def test_the_burial_is_legal_and_keeps_the_meld_that_the_kitty_fills():
    advice = ask("three-handed", "ATKQ99.AQ.J9.KQJJ9", bids="30", kitty="JS TH TD", deals=1024)
    assert (advice.trump, advice.bid, advice.best.meld) == ("S", 30, 23)
    for suit in advice.suits:
        assert len(suit.discard) == 3
        assert not Counter(suit.discard) - Counter(advice.position.cards)
        assert all(card[0] != "A" and card[1] != suit.trump for card in suit.discard)
        assert suit.final_meld.value == suit.meld  # the engine's count, and the one shown


def test_aces_or_trump_are_buried_only_when_nothing_else_is_left():
    advice = ask("three-handed", "AATTKKQQJJ99.AA.A.-", bids="30", kitty="AD AC 9C", trump="S")
    assert len(advice.best.discard) == 3
    assert "9C" in advice.best.discard


def test_the_pass_back_keeps_the_run_that_partner_filled():
    advice = ask("partnership", HANDS["two-handed"], bids=30, trump="S", received="JS AS AD 9H")
    assert len(advice.best.discard) == 4
    assert not {"TS", "KS", "QS", "JS"} & set(advice.best.discard)
    assert advice.best.meld >= 15


def test_the_bidders_partner_is_told_what_to_pass():
    calls = {"bids": "pass 25 26 pass pass", "dealer": 3}
    advice = ask("partnership", "AKQ.J99.Q99.JJ9", trump="S", deals=4000, **calls)
    assert advice.bid is None
    assert len(advice.best.discard) == 4
    assert len({"AS", "KS", "QS"} & set(advice.best.discard)) >= 2


def test_a_bid_that_must_be_exceeded_is_as_hard_as_the_next():
    usual, strict = (
        chances(ask("partnership", changes={"bid_must_be_exceeded": rule}, bids="30 p p p").best)
        for rule in (False, True)
    )
    assert usual != strict
    assert all(strict[bid] == usual[bid + 1] for bid in strict if bid + 1 in usual)


def test_a_suit_with_no_marriage_cannot_be_made_where_one_is_needed():
    advice = ask("partnership", changes={"marriage_to_name_trump": True})
    assert [max(chances(suit).values()) > 0 for suit in advice.suits] == [True, False, False, True]
    assert "cannot be named" in advice.to_markdown()


def test_leads_are_ranked_on_common_deals():
    advice = ask("two-handed", upcard="JH", deals=4000)
    margins = [lead.margin.value for lead in advice.leads]
    assert {lead.card for lead in advice.leads} == set(advice.hand)
    assert margins == sorted(margins, reverse=True)
    for lead in advice.leads:
        assert lead.against_best.value == pytest.approx(lead.margin.value - margins[0])
    half_of_a_pinochle = next(lead for lead in advice.leads if lead.card == "QS")
    assert half_of_a_pinochle.against_best.high < 0
    assert advice.to_dict()["lead"] == advice.rows()[0]["card"] == advice.lead


@pytest.mark.parametrize("typed", ["26,P,27", "26-Pass-27", "26, no bid, 27.", [26, None, "27"]])
def test_calls_are_read_as_people_type_them(typed):
    assert ask("partnership", bids=typed, deals=100, trump="S").position.auction.bids == [26, 0, 27]


def test_a_dash_is_no_call_by_a_seat_that_is_out():
    auction = ask("partnership", bids="25 pass 26 27 28 - 29", deals=100).position.auction
    assert (auction.bids, auction.turn) == ([25, 0, 26, 27, 28, 29], 0)


def test_with_no_dealer_named_it_is_your_turn():
    answer = ask("partnership", bids="25 pass 26 27 28", deals=100).to_dict()
    assert [call["seat"] for call in answer["bids"]] == [2, 3, 0, 1, 2]
    assert answer["suits"][0]["make"][0]["bid"] == 29


@pytest.mark.parametrize(
    ("game", "flags", "message"),
    [
        ("three-handed", {"bids": "20"}, "lowest bid in three-handed is 26"),
        ("three-handed", {"bids": "28 27"}, r"Call 2 .* lowest bid after 28 is 29"),
        ("three-handed", {"bids": "32"}, "fives. Did you mean 30 or 35"),
        ("three-handed", {"bids": "26 p p 27"}, "Call 4 .* after the auction ended"),
        ("three-handed", {"bids": "26 double"}, "Cannot read 'double'"),
        ("three-handed", {"bids": "100000"}, "No bid can go above"),
        ("three-handed", {"bids": "pass 26", "dealer": 2}, "call 1 of --bids is your own pass"),
        ("three-handed", {"bids": "26", "dealer": 0, "kitty": "AD AD AC"}, "is for the bidder"),
        ("three-handed", {"kitty": "AD AD AC"}, "needs the auction too"),
        ("three-handed", {"kitty": "JC AD AC"}, "more copies of J♣"),
        ("three-handed", {"hand": "AS KS"}, "whole three-handed hand of 15"),
        ("double-deck", {"received": "AS AS KS KS"}, "No cards are passed"),
        ("partnership", {"received": "AS AD KS KD", "bids": 30}, "Add --trump"),
        ("partnership", {"received": "AS AS KS KD", "trump": "S"}, "more copies of A♠"),
        ("partnership", {"upcard": "9H"}, "has no upcard"),
        ("partnership", {"deals": 3}, "--deals must be from"),
        ("two-handed", {}, "needs the upcard"),
        ("two-handed", {"upcard": "9H", "bids": "26"}, "no auction"),
        ("two-handed", {"upcard": "9H", "dealer": 0}, "dealer does not lead"),
    ],
)
def test_bad_input_names_its_cause(game, flags, message):
    with pytest.raises(PinochleError) as caught:
        ask(game, **flags)
    assert re.search(message, caught.value.with_flags)


def test_the_command_takes_calls_without_quotes():
    line = f"advise --bids 25 pass 26 {HANDS['partnership']} --game partnership --deals 256"
    printed = CliRunner().invoke(app, [*line.split(), "--assume", "book", "--json"]).stdout
    assert json.loads(printed) == ask("partnership", bids="25 pass 26", deals=256).to_dict()


@pytest.mark.parametrize("game", AUCTION_GAMES)
def test_about_70_in_100_of_the_bids_given_that_chance_are_made(game):
    made = calibration(game, hands=24, deals=256, assume="book", seed=1)
    assert 0.65 < made.value < 0.75
