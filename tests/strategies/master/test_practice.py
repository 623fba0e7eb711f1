"""Master's practice: its raises, its manners, blurred scores, and the lessons made of them."""

import numpy as np
import pytest

import pinochle
from pinochle_sim.cards.names import CARDS
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.model.script import Stage
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.pricing import margins, priced
from pinochle_sim.play.what_ifs import with_draws_by_seat
from pinochle_sim.rules.bids import bid_numbered, number_of_bid
from pinochle_strategies.master import practice
from pinochle_strategies.master.blurring import blurred_margins
from pinochle_strategies.master.loading import load_master
from pinochle_strategies.master.manners import fines
from pinochle_strategies.master.practice import Practice


def table(game, player="book", deals=256):
    rules = pinochle.rules(game)
    program = Program(rules, [pinochle.strategy(player, game=rules)] * rules.sides)
    return Batch.dealt(rules, Dealing(), range(deals)), program


@pytest.mark.parametrize(("step", "fives"), [(1, 0), (1, 30), (1, 33), (10, 0), (2, 41)])
def test_legal_bids_are_numbered_in_order(step, fives):
    rules = pinochle.rules(
        "partnership", first_bid=20, dropped_bid=20, bid_step=step, steps_of_five_from=fives
    )
    legal = [bid for bid in range(20, 200) if rules.is_legal_bid(bid)]
    first = number_of_bid(20, rules)
    assert [bid_numbered(first + place, rules) for place in range(len(legal))] == legal
    for bid in range(20, 200):
        assert number_of_bid(bid, rules) - first + 1 == sum(each <= bid for each in legal)


def bids_weighed(game):
    batch, program = table(game, "master", 1024)
    master = program.lineup[0].network
    return batch, master.weighed(batch, master.notes(batch))[1]


def test_master_weighs_any_opening_bid_within_its_reach():
    batch, options = bids_weighed("partnership")
    melds = batch.field("best_meld")[batch.seat, np.arange(len(batch))]
    for meld, bids in zip(melds[melds < 14], options[melds < 14], strict=True):
        assert bids[bids > 0].tolist() == [*range(25, 25 + meld + 1)]


def test_no_raise_could_be_taken_for_a_jump_that_shows_meld():
    batch, options = bids_weighed("double-deck")
    melds = batch.field("sure_meld")[batch.seat, np.arange(len(batch))]
    for meld, bids in zip(melds, options, strict=True):
        assert {*bids[(bids > 51) & (bids <= 60)]} <= {min(50 + meld // 10, 60)}
    assert options.max() > 60


def test_master_sometimes_bids_once_for_all():
    batch, program = table("partnership", "master", 1024)
    calls = batch.until(program, lambda each: each.decision != "bid").calls[:, 1]
    assert (calls[1:] > np.maximum.accumulate(calls.clip(24))[:-1] + 1).any()


def test_passing_back_trump_or_an_ace_is_fined_and_passing_them_over_is_not():
    batch, program = table("partnership")
    for position, is_fined in ((0, False), (4, True)):
        batch = batch.until(
            program, lambda b, at=position: (b.decision, b.position) == ("pass", at)
        )
        options = batch.options()
        is_trump = batch.field("trump")[:, None] >> options.clip(0) & 1 == 1
        is_precious = is_trump | np.array([card[0] == "A" for card in CARDS])[options]
        has_others = (~is_precious & (options >= 0)).any(axis=1, keepdims=True)
        found, wanted = fines(batch, options.clip(0)) > 0, is_precious & has_others & is_fined
        assert (found == wanted)[options >= 0].all()


def test_a_blurred_margin_is_the_mean_of_those_with_a_point_more_and_less():
    batch, program = table("partnership")
    hands = batch.play_on(program)
    side, every = hands.bidding_side, np.arange(len(batch))
    meld, points = hands.meld[side, every], hands.trick_points[side, every]
    ours = [
        np.where(meld + points + d >= hands.bid, meld + points + d, -hands.bid) for d in (-1, 0, 1)
    ]
    theirs = [25 - points - d + hands.meld[1 - side, every] * (points + d < 25) for d in (-1, 0, 1)]
    theirs = [each * (points + d < 25) for each, d in zip(theirs, (-1, 0, 1), strict=True)]
    blurred = blurred_margins(1, hands)[side, every]
    inside = points < 25
    assert blurred[inside] == pytest.approx((np.mean(ours, 0) - np.mean(theirs, 0))[inside])
    assert np.abs(blurred - margins(hands)[side, every]).max() > 10


def test_with_draws_by_seat_each_gets_the_same_cards_whoever_wins():
    batch, program = table("two-handed")
    before = with_draws_by_seat(batch).until(program, lambda each: each.decision == "meld")
    after = before.after(before.decide(program))
    drawn = 1 << (after.holdings() - before.holdings())[:2].argmax(axis=2)
    assert {*before.field("leader")} == {0, 1}
    assert (drawn == batch.field("pack")[24:26]).all()


def test_the_best_option_is_credited_with_what_its_own_playout_would_come_to(monkeypatch):
    rules, tried, played_out = pinochle.rules("three-handed"), practice.Picks.tried, []

    def spy(picks, may_try, program, measure):
        prices = priced(picks.batch, picks.choices[:, :1], program, measure)
        prices -= fines(picks.batch, picks.places[:, :1])
        for network, its, lessons in tried(picks, may_try, program, measure):
            played_out.append((lessons, prices[its, 0]))
            yield network, its, lessons

    monkeypatch.setattr(practice.Picks, "tried", spy)
    round_ = Practice(load_master(rules).network, None, None, None, calls=4, of_cards=True)
    lessons = round_.lessons(Dealing(), np.arange(64), np.random.default_rng(0))
    assert {stage for stage, _ in lessons} == {Stage.BID, Stage.TRUMP, Stage.BURY, Stage.PLAY}
    for each, prices in played_out:
        assert each.results[:, 0] == pytest.approx(prices, abs=1e-4)
