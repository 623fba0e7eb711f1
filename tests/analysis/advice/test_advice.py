"""`pinochle advise`: its answers against independent ones, its refusals, and its calibration."""

import json
import pickle
import re
import signal
import subprocess
import sys
import time
from collections import Counter

import numpy as np
import pytest
from typer.testing import CliRunner

import pinochle
from pinochle import PinochleError, advise
from pinochle.cli import app
from pinochle_analysis.advice import calibration as calibrating
from pinochle_analysis.advice.calibration import calibration, optimism
from pinochle_sim.engine.dealing import Dealing, read_dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.model.state import OUTCOMES
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.hands import play
from pinochle_sim.play.what_ifs import PlayedOut
from pinochle_sim.rules.house import AUCTION_GAMES, STANDARD
from pinochle_strategies.loading import load_strategy

HANDS = {
    "three-handed": "ATKQJ9.AQ.J9.KQJJ9",
    "double-deck": "AATKKQJ.AKQJ.AQJJ.TTKQJ",
    "partnership": "ATKQJ.AQ.J9.KQ9",
    "two-handed": "ATKQ9.AQ.J9.KQ9",
}
MIDDLING = "ATTKKQQ.AKJ.ATQJ.TKKQJJ"  # double deck, with 14 meld
POOR = {"three-handed": "KJJ99.TQ99.TQ9.JJ9", "partnership": "J99.Q99.Q99.JJ9"}


def ask(game, hand=None, changes=None, **flags):
    rules = STANDARD[game].changed(**changes or {})
    return advise(hand or HANDS[game], game=rules, **{"deals": 512, "assume": "book"} | flags)


def chances(suit):
    return {bid: chance.value for bid, chance in suit.make.items()}


@pytest.mark.parametrize("game", AUCTION_GAMES)
def test_the_json_has_each_suits_meld_and_the_chances_of_legal_bids(game):
    answer, rules = json.loads(json.dumps(ask(game).to_dict(), allow_nan=False)), STANDARD[game]
    assert answer["trump"] == "S"
    assert [suit["trump"] for suit in answer["suits"]] == list("SHDC")
    for suit in answer["suits"]:
        assert suit["meld"] == pinochle.meld(HANDS[game], game=game, trump=suit["trump"]).total
        bids, made = ([row[key] for row in suit["make"]] for key in ("bid", "chance"))
        assert bids[0] == rules.first_bid
        assert answer["call"] <= answer["bid"] in bids
        assert all(bid % 5 == 0 for bid in bids if 0 < rules.steps_of_five_from < bid)
        assert made[-1] < 0.1
        assert suit["trump"] != "S" or made[0] > 0.9
        assert all(0 <= row["low"] <= row["chance"] <= row["high"] <= 1 for row in suit["make"])


def test_the_seed_alone_decides_the_answer():
    first, again, other = (ask("partnership", seed=seed).to_dict() for seed in (1, 1, 2))
    assert first == again
    assert first["suits"] != other["suits"]


@pytest.mark.parametrize("game", POOR)
def test_a_poor_hand_passes(game):
    advice = ask(game, POOR[game], bids="30")
    assert advice.bid is advice.call is None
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
    made = (hands.score[0, hands.bid == rules.dropped_bid] > 0).mean()
    assert advice.bid == rules.dropped_bid
    assert 0.1 < advice.after_kitty.make[25].low < made < advice.after_kitty.make[25].high < 0.9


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
    assert (signal.unread, shut_out.unread) == ((), (60,))
    assert shut_out.best.final_meld.value < shut_out.best.meld + 45
    assert "60 is not read as a signal" in shut_out.to_markdown()


def test_calls_that_the_strategy_would_not_make_are_owned_up_to():
    advice = ask("partnership", bids="400", deals=128)
    assert advice.fit.matched == 0 < advice.fit.stretch
    assert "as the others did on 0 of" in advice.to_markdown()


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
    advice = ask("partnership", "AKQ.J99.Q99.JJ9", trump="S", deals=1000, **calls)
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
    assert {lead.choice for lead in advice.leads} == set(advice.position.hand)
    assert margins == sorted(margins, reverse=True)
    for lead in advice.leads:
        assert lead.loss.value == pytest.approx(margins[0] - lead.margin.value)
    half_of_a_pinochle = next(lead for lead in advice.leads if lead.choice == "QS")
    assert half_of_a_pinochle.loss.low > 0
    assert advice.to_dict()["lead"] == advice.rows()[0]["card"] == advice.lead


@pytest.mark.parametrize("typed", ["26,P,27", "26-Pass-27", "26, no bid, 27.", [26, None, "27"]])
def test_calls_are_read_as_people_type_them(typed):
    history = ask("partnership", bids=typed, deals=100, trump="S").position.history
    assert [call.bid for call in history.calls] == [26, 0, 27]


def test_a_dash_is_no_call_by_a_seat_that_is_out():
    history = ask("partnership", bids="25 pass 26 27 28 - 29", deals=100).position.history
    assert ([call.bid for call in history.calls], history.to_call) == ([25, 0, 26, 27, 28, 29], 0)


def test_with_no_dealer_named_it_is_your_turn():
    answer = ask("partnership", bids="25 pass 26 27 28", deals=100).to_dict()
    assert [call["seat"] for call in answer["bids"]] == [2, 3, 0, 1, 2]
    assert answer["suits"][0]["make"][0]["bid"] == 29


@pytest.mark.parametrize(
    ("game", "flags", "message"),
    [
        ("three-handed", {"bids": "20"}, "lowest bid was 26. Check the game"),
        ("three-handed", {"bids": "28 27"}, r"Call 2 .* lowest bid was 29"),
        ("three-handed", {"bids": "32"}, "bids go from 30 to 35"),
        ("three-handed", {"bids": "26 p p 27"}, "Call 4 .* the auction is over"),
        ("three-handed", {"bids": "26 double"}, "Cannot read 'double'"),
        ("three-handed", {"bids": "100000"}, "No bid can go above"),
        ("three-handed", {"bids": "pass 26", "dealer": 2}, "call 1 of --bids is your own pass"),
        ("three-handed", {"bids": "26", "dealer": 0, "kitty": "AD AD AC"}, "is for the bidder"),
        ("three-handed", {"kitty": "AD AD AC"}, "needs the auction too"),
        ("three-handed", {"kitty": "JC AD AC"}, "more copies of J♣"),
        ("three-handed", {"hand": "AS KS"}, "whole three-handed hand of 15"),
        ("double-deck", {"received": "AS AS KS KS"}, "no cards are passed"),
        ("partnership", {"received": "AS AD KS KD", "bids": 30}, "Add --trump"),
        ("partnership", {"received": "AS AS KS KD", "trump": "S", "bids": 30}, "both copies"),
        ("partnership", {"upcard": "9H"}, "has no upcard"),
        ("partnership", {"deals": 3}, "--deals must be from"),
        ("partnership", {"bids": "25 - 26"}, "two readings"),
        ("partnership", {"bids": range(25, 300)}, "275 calls, and advice takes at most 100"),
        ("partnership", {"score": "120"}, "needs 2 numbers"),
        ("partnership", {"score": "1,200,900"}, "needs 2 numbers"),
        ("partnership", {"score": "160,20"}, "the game is over"),
        ("partnership", {"hands_left": 2}, "Add --score"),
        ("partnership", {"master": "mine.npz"}, "Leave one out"),
        ("partnership", {"assume": "search"}, "too slow"),
        ("partnership", {"buried": "9D"}, "goes with --kitty and --received"),
        ("partnership", {"changes": {"misdeal_nines": 5}, "hand": POOR["partnership"]}, "misdeal"),
        ("partnership", {"changes": {"bid_step": 5}, "bids": 27}, "from 25 to 30"),
        ("partnership", {"changes": {"all_pass": "redeal"}, "bids": "p p p p"}, "your own pass"),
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
    line = (
        f"advise --bids 25 pass 26 {HANDS['partnership']} --game partnership --deals 256 --jobs 1"
    )
    printed = CliRunner().invoke(app, [*line.split(), "--assume", "book", "--json"]).stdout
    assert json.loads(printed) == ask("partnership", bids="25 pass 26", deals=256).to_dict()


@pytest.mark.parametrize("wrong", [{}, 3.5, b"25", [[25]], object(), True])
def test_wrong_types_are_refused_or_work(wrong):
    names = "hand dealer bids kitty upcard trump buried received score hands_left assume master"
    for name in (*names.split(), "deals", "seed", "game"):
        asked = {"hand": HANDS["partnership"], "game": "partnership", name: wrong}
        with pytest.raises(PinochleError):
            advise(**asked)


def test_advice_pickles_and_shows_the_same():
    for advice in ask("double-deck", bids="53 pass", score="0,9"), ask("two-handed", upcard="JH"):
        assert pickle.loads(pickle.dumps(advice)).to_markdown() == advice.to_markdown()


@pytest.mark.long
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGINT to send")
def test_ctrl_c_answers_while_a_tip_never_returns(tmp_path):
    (tmp_path / "stuck.py").write_text(STUCK, "utf-8")
    line = [sys.executable, "-P", "-m", "pinochle", "advise", HANDS["partnership"]]
    line += ["--game", "partnership", "--plugin", "stuck.py", "--assume", "plain+stuck"]
    with subprocess.Popen(line, cwd=tmp_path, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline() == b"compiled\n"
            time.sleep(0.5)
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 130
        finally:
            process.kill()


STUCK = """
import signal
from pinochle import Stage, tip
from pinochle_sim.play.what_ifs import PlayedOut

signal.signal(signal.SIGINT, signal.default_int_handler)
play = PlayedOut.__init__
PlayedOut.__init__ = lambda *given: print("compiled", flush=True) or play(*given)

@tip(Stage.PLAY)
def stuck(view, cards):
    "Think for ever."
    turn = view.trick
    while turn > 0:
        turn = turn % 7 + 1
    return cards
"""


@pytest.mark.parametrize("assume", ["master", "book"])
@pytest.mark.parametrize("bids", ["55 pass", "55 pass 65 pass pass"])
def test_a_contract_that_partners_jump_makes_safe_is_rated_so(assume, bids):
    """With nothing read into the jump, 65 is no better than a coin toss."""
    advice = ask("double-deck", MIDDLING, bids=bids, trump="S", assume=assume, deals=256)
    assert advice.to_dict()["signals"] == [{"seat": 2, "bid": 55, "least": 50, "most": 59}]
    assert 14 + 50 <= advice.best.final_meld.value < 14 + 59 + 10
    assert advice.best.make[65].value > 0.95
    assert "Partner's jump to 55 shows 50 to 59 meld" in advice.to_markdown()


@pytest.mark.parametrize(
    ("game", "bids", "shown"),
    [
        (
            "double-deck",
            "52 55 p",
            [(52, 20, 29), (55, 30, 39)],
        ),
        ("double-deck", "56 60", [(56, 60, 69), (60, 40, None)]),
        ("double-deck", "51 52 53 54 57 58 59", []),  # not a first bid
        ("double-deck", "p 51 54", []),  # partner is out
        ("double-deck", "51 65", []),
        ("double-deck-club", "52", [(52, 20, 29)]),
        ("double-deck-club", "51", []),
        ("double-deck-club", "50 53", [(53, 30, 39)]),
        ("partnership", "28", []),
    ],
)
def test_a_first_bid_shows_ten_meld_for_each_step(game, bids, shown):
    hand = HANDS["partnership"] if game == "partnership" else MIDDLING
    found = advise(hand, game=game, bids=bids, trump="S", deals=100).signals
    assert [(each.bid, each.least, each.most) for each in found] == shown


def test_a_jump_that_your_own_cards_rule_out_is_not_counted_on():
    advice = ask("double-deck", "AAAAKKKKQQQQ.-.-.TTTTJJJJ", bids="58 pass", trump="S", deals=100)
    assert (advice.signals, advice.unread) == ((), (58,))


def test_master_is_assumed_and_its_call_tells_partner_the_truth():
    advice = advise("AATKKQQJ.AKQJ.AKQJ.AKQJ", game="double-deck", trump="S", deals=256)
    meld = pinochle.meld("AATKKQQJ.AKQJ.AKQJ.AKQJ", game="double-deck", trump="H").total
    assert (advice.assume, advice.to_dict()["caveat"]) == ("master", None)
    assert (meld, advice.call) == (44, 54)  # 42 with no trump


@pytest.mark.long
@pytest.mark.parametrize("has_score", [False, True])
@pytest.mark.parametrize("game", AUCTION_GAMES)
def test_asked_again_at_any_bid_up_to_its_limit_it_still_bids(game, has_score):
    rules, random, asked = STANDARD[game], np.random.default_rng(23), 0
    for deal in pinochle.replay("plain", game=rules, count=3, seed=23 + has_score).hands:
        hand = max(deal["hands"], key=lambda cards: pinochle.meld(cards, game=rules).total)
        score = random.integers(0, rules.game_points or 150, rules.sides) if has_score else None
        flags = {"score": None if score is None else score.tolist(), "deals": 384}
        first = ask(game, hand, bids=[rules.first_bid], **flags)
        bids = [bid for bid in first.best.make if first.bid and first.call < bid <= first.bid]
        for bid in {*bids[-1:], *random.permutation(bids)[:1].tolist()}:
            again = ask(game, hand, bids=[rules.highest_bid_up_to(bid - 1)], seed=1, **flags)
            assert again.call, (hand, score, bid)
            asked += 1
    assert asked


def test_the_limit_is_not_below_one_that_its_own_table_shows_to_be_clearly_better():
    advice = advise("ATKQJ.AKQ.AJ9.9", game="partnership", bids="25 pass")
    gains = {limit.bid: limit.gain.value for limit in advice.bidding.limits}
    assert advice.bid >= 44 and max(gains.values()) - gains[advice.bid] < 1


def test_a_limit_is_not_a_bid_at_which_they_would_be_set_and_lose_the_game():
    asked = {"game": "double-deck-club", "score": "460,499", "trump": "S", "deals": 512}
    limit = advise("AATTKKQQJJ.AKQ.AQJ.ATKJ", bids="50 pass 51", **asked).bid
    assert 185 <= limit <= 205
    assert advise("AATTKKQQJJ.AKQ.AQJ.ATKJ", bids=[50, None, limit - 5], **asked).call == limit


def test_advice_and_a_review_give_one_position_the_same_figures():
    def now(record):
        due = pinochle.review(record, deals=200).next
        return {option.choice: option.margin for option in due.options}

    hand, asked = HANDS["three-handed"], {"game": "three-handed", "deals": 200}
    record = f'[Game "three-handed"] [Deal "S:{hand} - -"] [Auction "W"]\n26 27'
    assert now(record)[None] == advise(hand, bids="26 27", **asked).bidding.passing

    record += '\n30 Pass Pass\n[Kitty "TH TD AC"] [Trump "S"]'
    best = advise(hand, bids="26 27 30 p p", kitty="TH TD AC", trump="S", **asked).best
    assert now(record)[best.discard] == best.margin

    hand = HANDS["partnership"]
    record = f'[Game "partnership"] [Deal "S:{hand} - - -"] [Auction "N"]\n30 P 31 P P'
    suits = advise(hand, game="partnership", bids="30 p 31 p p", deals=200).suits
    assert now(record) == {suit.trump: suit.margin for suit in suits}

    hand = HANDS["two-handed"]
    leads = advise(hand, game="two-handed", upcard="JH", deals=200).leads
    record = f'[Game "two-handed"] [Deal "S:{hand} -"] [Upcard "JH"] [Play "S"]\n'
    assert now(record) == {lead.choice: lead.margin for lead in leads}


@pytest.mark.long
def test_masters_reading_of_the_calls_survives_ones_that_it_would_never_make():
    asked = {"assume": "master", "trump": "S", "deals": 1024}
    bid, passed, wild = (ask("partnership", bids=b, **asked) for b in ("35 p", "p p", "400 p"))
    assert bid.best.make[45].low > passed.best.make[45].high
    assert wild.deals == 1024
    assert "A jump to 400 is not read as a signal" in wild.to_markdown()


def test_near_the_end_of_the_game_the_score_decides_the_bid():
    """If both sides go out the bidder's wins, so a poor hand must not let the others have it."""
    asked = {"hand": "AKQJ.Q99.TQ.AJ9", "bids": "pass pass 30", "assume": "master", "trump": "S"}
    points, level, ahead = (
        ask("partnership", score=s, **asked) for s in (None, "140-145", [145, 0])
    )
    assert "win" not in points.to_dict()
    assert level.bid > (points.bid or 30)
    assert ahead.bid is None
    assert level.bidding.win_passing.high < level.win.low < level.win.high < ahead.win.low
    assert level.to_dict()["win"] == level.win.as_dict()


def test_in_a_last_hand_that_must_be_made_the_game_is_as_likely_as_the_bid():
    advice = ask("three-handed", bids="35 p p", kitty="TH TD AC", trump="S", score="0 0 0")
    assert 0.1 < advice.win.value < 1
    # Now and then an opponent's meld is more than all that the bidder scores.
    assert 0 <= advice.best.make[35].value - advice.win.value < 0.01


@pytest.mark.parametrize("name", ["partnership-classic", "double-deck-club"])
def test_hands_scored_at_another_bid_end_as_if_played_at_it(name):
    rules = pinochle.rules(name)
    program = Program(rules, [load_strategy("plain", rules)] * 2)
    dealt, bids = Batch.dealt(rules, Dealing(), range(256)), [rules.first_bid * n for n in (1, 2)]
    low, high = (dealt.after(bid).after(0).after(0).after(0) for bid in bids)
    rescored, played = next(PlayedOut(low, program).at(bids[1:])), high.play_on(program)
    assert {"made", "thrown-in"} <= {OUTCOMES[each] for each in played.outcome}
    assert (rescored.score == played.score).all()
    assert (rescored.outcome == played.outcome).all()


def test_bids_go_by_the_tables_steps_and_a_bidder_is_told_when_to_throw_in():
    advice = advise(
        HANDS["two-handed"],
        game="partnership-classic",
        bids="400 p p p",
        deals=2000,
        assume="book",
        trump="S",
    )
    assert list(advice.best.make)[:3] == [400, 410, 420]
    # Under 150 no tricks could make it; with 300 nearly any would.
    assert 150 <= advice.throw_in.meld < 300
    assert advice.throw_in.forced.high < advice.throw_in.chance.low
    assert advice.throw_in.gain.low > 0
    assert f"throw in if your side shows {advice.throw_in.meld} meld" in advice.to_markdown()


def test_a_club_table_opens_at_50_and_needs_20_meld():
    advice = advise(
        MIDDLING, game="double-deck-club", bids="50 pass 51 pass pass", deals=512, assume="book"
    )
    assert (advice.trump, advice.throw_in.meld) == ("S", 18)  # melds here are even
    assert advice.throw_in.chance == advice.throw_in.forced
    assert advice.best.make[51].value < 1 - advice.throw_in.forced.value < 1


def test_a_dealer_who_may_pass_it_out_bids_the_least_or_leaves_it_void():
    changes = {"all_pass": "redeal", "misdeal_nines": 5}
    advice = ask("partnership", changes=changes, bids="p p p")
    assert (advice.call, advice.bid) == (25, 25)
    assert advice.bidding.passing.as_dict() == {"value": 0, "low": 0, "high": 0}
    assert advice.bidding.limits[0].wins.value == 1  # no misdeal is among the deals


def test_a_partnership_kitty_is_buried_and_then_cards_are_passed():
    asked = {"hand": "ATKQ.AQ.J9.KQ9", "changes": {"kitty_cards": 4}, "bids": 45, "trump": "S"}
    asked["kitty"] = "JS 9H TD TC"
    buried = ask("partnership", **asked).best.discard
    assert len(buried) == 4
    assert all(card[0] != "A" and card[1] != "S" for card in buried)
    advice = ask("partnership", buried=buried, received="AS AD AC 9S", **asked)
    assert not Counter(advice.best.discard + buried) - Counter(advice.position.cards)
    assert advice.best.meld >= 15 + 10
    with pytest.raises(PinochleError, match="buried A♥ but had to bury every other card"):
        ask("partnership", buried="AH 9H 9D 9C", received="AS AD AC 9S", **asked)


def test_three_may_play_with_no_kitty_and_double_deck_with_a_pass():
    alone = ask("three-handed", "ATKQJ9.AQ.AJ9.KQJJ9", {"kitty_cards": 0})
    assert (alone.after_kitty, alone.best.final_meld.value) == (None, alone.best.meld)
    asked = {"bids": 70, "trump": "S", "received": "JS AC", "deals": 128}
    advice = ask("double-deck", MIDDLING, {"pass_cards": 2}, **asked)
    assert len(advice.best.discard) == 2
    assert advice.best.meld >= 15 + 10


@pytest.mark.long
@pytest.mark.parametrize("won", [False, True])
@pytest.mark.parametrize("game", AUCTION_GAMES)
def test_bids_are_made_as_often_as_advice_says(game, won):
    hands, deals = (24, 128) if won else (16, 256)  # won auctions differ more from hand to hand
    error = optimism(game, hands=hands, deals=deals, won=won, seed=1)
    assert error.high - error.low < 0.14
    assert abs(error.value) < 0.05


@pytest.mark.long
def test_about_70_in_100_of_the_bids_given_that_chance_are_made():
    assert (
        0.65 < calibration("partnership", hands=16, deals=256, assume="book", seed=1).value < 0.75
    )


def test_calibration_catches_advice_that_is_too_hopeful_by_two_points(monkeypatch):
    honest = calibrating.contracts

    def hopeful(*arguments):
        prospects = honest(*arguments)
        prospects.bids[:] = [bid + 2 for bid in prospects.bids]
        return prospects

    monkeypatch.setattr(calibrating, "contracts", hopeful)
    assert optimism("partnership", hands=6, deals=256, assume="book", seed=1).value > 0.05


ONE_BID = {"one_bid_each": True}


def test_with_one_bid_each_advice_says_how_much_to_bid():
    first = ask("partnership", changes=ONE_BID)
    gains = {each.bid: each.gain.value for each in first.bidding.limits}
    assert first.call == first.bid == max(gains, key=gains.get) > 27
    assert f"Bid {first.bid}, with spades as trump." in first.to_markdown()
    assert ask("partnership", changes=ONE_BID, bids="27 pass pass").call == 28  # the last to call
    assert ask("three-handed", POOR["three-handed"], ONE_BID).call is None
    spoken = ask("partnership", changes=ONE_BID, bids="30", dealer=3)
    assert (spoken.bid, spoken.bidding.limits) == (None, ())
    with pytest.raises(PinochleError, match="you have had yours"):
        ask("partnership", changes=ONE_BID, bids="30 31", dealer=3)
    won = ask("partnership", changes=ONE_BID, bids="25 26 AP")
    assert (won.bid, len(won.position.history.calls)) == (26, 4)


@pytest.mark.parametrize("bids", ["", "pass pass"])
def test_with_stakes_a_hand_that_melds_the_bid_is_told_to_jump_to_it(bids):
    advice = advise("ATKQJ9.AKQ.AKQ.AKQ", game="auction", bids=bids, deals=128)  # it melds 460
    assert advice.call in (500, 550, 600)
    assert advice.trump == "S"
    assert advice.best.make[500].value > 0.9  # though at 300 it could bury some of that meld
    assert "Units over passing" in advice.to_markdown()


def test_with_spades_double_a_lost_hand_is_conceded_in_another_suit():
    hand = "ATKQ9.AJ9.TKJ9.TJ9"
    before = advise(hand, game="auction", deals=128)
    after = advise(hand, game="auction", bids="300", kitty="9H QH 9C", deals=128)
    assert (before.trump, before.call) == ("S", None)
    assert after.trump != "S"
    assert ", and concede." in after.to_markdown()
