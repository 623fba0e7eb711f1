"""Bidding, and naming trump."""

from typing import NamedTuple

from pinochle_sim.cards.cardsets import (
    ACES,
    CLUBS,
    COUNTERS,
    DIAMONDS,
    HEARTS,
    JACKS,
    NINES,
    NO_CARDS,
    SPADES,
    TENS,
    count,
    first,
    length,
    suits,
)
from pinochle_sim.cards.sets import Cards, helper, small
from pinochle_sim.compiler.networks import MOST_OPTIONS
from pinochle_sim.compiler.vectors import Of
from pinochle_sim.games.counting import gain_as_trump, meld_without_trump
from pinochle_sim.model.seating import side_of
from pinochle_sim.model.view import View
from pinochle_sim.rules.bids import steps_in
from pinochle_strategies.helpers import likely_tricks, nameable_suits
from pinochle_strategies.master.facts.common import (
    Facts,
    aces_and_tens,
    arounds,
    kings_and_queens,
    leg_in,
    pinochle_legs,
    places_to,
    seats_on,
    short_of,
    suit_of,
    usual,
)
from pinochle_strategies.master.raises import FIRST_RAISE, LOWEST_BID, PASS, raised_bid
from pinochle_strategies.vocabulary.arithmetic import best_of


class Known(NamedTuple):
    best: Cards  # the likeliest trump
    worth: int  # of the hand with that trump, by a rule of thumb, in the standard game's points
    meld: int  # with no trump
    over: int  # the worth, less the bid


@helper
def _worth(view: View, suit: Cards) -> int:
    gain = usual(view, gain_as_trump(view.hand, suit, view.rules))
    worth = gain + 2 * likely_tricks(view, suit) + length(view.hand, suit)
    return small(worth * bool(suit & nameable_suits(view)))


@helper
def _known(view: View) -> Known:
    spades, hearts = _worth(view, SPADES), _worth(view, HEARTS)
    diamonds, clubs = _worth(view, DIAMONDS), _worth(view, CLUBS)
    most = max(max(spades, hearts), max(diamonds, clubs))
    best = suits(first(best_of(spades, hearts, diamonds, clubs))) if most else NO_CARDS
    meld = usual(view, meld_without_trump(view.hand, view.rules))
    bid = usual(view, max(view.lowest_bid, view.bid))
    return Known(best, small(meld + most), meld, small(meld + most - bid))


@helper
def _calls_of(view: View, places: int) -> Facts:
    seat = seats_on(view, places)
    height = usual(view, view.bids[seat] - view.rules.first_bid)
    height = 1 + (height if height < 10 else 5 + height // 2) if view.bids[seat] else 0
    return Of(height, 26), view.passed[seat]


@helper
def _jump_of(view: View, places: int) -> Of:
    return Of(usual(view, view.jumps[seats_on(view, places)]), 6)


@helper
def _hand(view: View, known: Known) -> Facts:
    """What a hand has, apart from its suits."""
    hand, (high, low) = view.hand, arounds(view.hand)
    return (
        Of(known.meld // 2, 50),
        Of(known.worth, 130),
        (Of(count(hand & ACES), 10), Of(count(hand & TENS), 8)),
        (Of(length(hand, known.best), 12), Of(count(hand & ACES & ~known.best), 8)),
        high,
        low,
        (pinochle_legs(hand), leg_in(known.best)),
    )


@helper
def _standing(view: View) -> Facts:
    """The whole game. With no score yet every fact is 0, and the hand is played for points."""
    rules, totals, ours = view.rules, view.totals, view.totals[view.side]
    theirs = max(
        totals[side_of(seats_on(view, 1), rules)],
        totals[side_of(seats_on(view, rules.seats - 1), rules)],
    )
    is_begun, fifth = ours != 0 or theirs != 0, max(rules.trick_points // 5, 1)
    has_target = is_begun and rules.game_points > 0
    we_need, they_need = (
        steps_in(rules.game_points - ours, fifth),
        steps_in(rules.game_points - theirs, fifth),
    )
    left = view.hands_left or 3
    lead = max(steps_in(ours - theirs + 26 * fifth, 2 * fifth), 1)
    return (
        Of(has_target * (1 + we_need), 40),
        Of(has_target * (1 + they_need), 40),
        (
            Of(has_target * (1 + steps_in(we_need, 3)), 12),
            Of(has_target * (1 + steps_in(they_need, 3)), 12),
        ),
        (Of(is_begun * lead, 26), Of(is_begun * left, 7)),
    )


@helper
def bid_situation(view: View) -> tuple[int, Known, Facts]:
    known, holder = _known(view), places_to(view, view.bidder)
    passed = (
        view.passed[seats_on(view, 1)],
        view.passed[seats_on(view, 2)],
        view.passed[seats_on(view, 3)],
    )
    height = usual(view, view.lowest_bid - view.rules.first_bid)
    auction = (
        Of(height, 70),
        (holder, passed, places_to(view, view.dealer), view.bids[view.seat] > 0),
        (_jump_of(view, 0), _jump_of(view, 2)),
        (_jump_of(view, 1), _jump_of(view, 3)),
        _calls_of(view, 1),
        _calls_of(view, 2),
        _calls_of(view, 3),
        (Of(known.over + 50, 90), known.best),
    )
    return 0, known, auction + _hand(view, known) + _standing(view)


@helper
def suit(view: View, known: Known, suit: Cards) -> tuple[bool, Facts]:
    return suit == known.best, suit_facts(view, suit)


@helper
def suit_facts(view: View, suit: Cards) -> Facts:
    hand = view.hand
    held = Of(length(hand, suit), 11)
    return (
        (aces_and_tens(hand, suit), held),
        (
            kings_and_queens(hand, suit),
            Of(length(hand & JACKS, suit), 3),
            Of(length(hand & NINES, suit), 3),
            leg_in(suit),
        ),
        (short_of(hand, suit & ~NINES), held, hand & suit & ACES),
    )


@helper
def bid_option(view: View, known: Known, option: int) -> Facts:
    """A raise is the lowest bid to the first three facts, and the rest tell what it changes."""
    rules, bids, is_raise = view.rules, option != PASS, option >= FIRST_RAISE
    call, holder = Of(LOWEST_BID if is_raise else option, 3), places_to(view, view.bidder)
    shown = 10 * usual(view, view.jumps[view.partner])
    partner = Of(view.passed[view.partner] + 2 * (view.bids[view.partner] > 0), 4)
    raised = raised_bid(view.lowest_bid, option, rules)
    bid = small(raised if is_raise else view.lowest_bid)
    rise, height = usual(view, bid - view.lowest_bid), usual(view, bid - rules.first_bid)
    over, need = small(known.over - rise + 30), usual(view, bid - view.best_meld)
    still_in = Of(view.passed[seats_on(view, 1)] + view.passed[seats_on(view, 2)], 3)
    return (
        (call, holder, partner),
        (call, Of((known.over + shown + 50) // 2, 45), holder),
        (call, Of(steps_in(known.meld, 5), 12), partner),
        (Of(bids + is_raise, 3), Of(over, 70)),
        (bids, Of(need + 10, 60)),
        (bids, Of(height, 60)),
        (Of(option, MOST_OPTIONS), places_to(view, view.dealer), still_in),
        (bids, Of(need // 2, 16), Of(likely_tricks(view, known.best), 14)),
    )


@helper
def trump_situation(view: View) -> tuple[int, Known, Facts]:
    known = _known(view)
    contract = Of(known.over + 50, 90), _calls_of(view, 2), _jump_of(view, 2)
    return 0, known, contract + _hand(view, known)


@helper
def trump_option(view: View, known: Known, option: int) -> Facts:
    suit, hand = suit_of(option), view.hand
    gain = usual(view, gain_as_trump(hand, suit, view.rules))
    return (
        Of(known.worth - known.meld - _worth(view, suit), 30),
        (Of(gain // 2, 12), Of(steps_in(known.over + 50, 5), 18)),
        (leg_in(suit), pinochle_legs(hand)),
        (
            Of(count(hand & ACES & ~suit), 6),
            Of(length(hand, suit), 11),
            Of(length(hand & COUNTERS, suit), 6),
        ),
    )
