"""Three-handed, double-deck and partnership Pinochle: one script, three sets of rules.

The bidder takes any kitty, names trump, then buries or trades cards with his partner. Everyone
melds and the tricks are played. The bidder's side makes its bid or is set; the others keep their
meld if they take enough points.
"""

from collections.abc import Iterator

from pinochle_sim.cards.cardsets import (
    ACES,
    EMPTY_HAND,
    NO_CARDS,
    either,
    first,
    minus,
    plus,
    suits,
)
from pinochle_sim.cards.sets import Cards, helper
from pinochle_sim.games.bidding import auction
from pinochle_sim.games.counting import meld_points, melded, nameable, tally
from pinochle_sim.games.tricks import (
    card_points,
    count_trumps,
    dealing,
    give_turn,
    last_resort,
    note_choice,
    trick_play,
)
from pinochle_sim.model.script import Stage, Step
from pinochle_sim.model.seating import partner_of, side_of
from pinochle_sim.model.state import MADE, NO_MARRIAGE, SET, UNDECIDED, Deal
from pinochle_sim.rules.house import Rules


def script(rules: Rules) -> Iterator[Step]:
    yield from dealing(rules)
    yield from auction(rules)
    for position in range(rules.kitty_size):
        yield Step(take_from_kitty, position=position)
    yield Step(offer_suits, (Stage.TRUMP,))
    yield Step(name_trump)
    for position in range(rules.kitty_size):
        yield Step(offer_cards_to_bury, (Stage.BURY,), position=position)
        yield Step(bury_card, position=position)
    for position in range(2 * rules.pass_cards):
        yield Step(offer_cards_to_pass, (Stage.PASS,), position=position)
        yield Step(pass_card, position=position)
    for seat in range(rules.seats):
        yield Step(show_meld, position=seat)
    yield Step(count_trumps)
    for trick in range(rules.tricks):
        yield from trick_play(rules, trick)
    yield Step(count_buried_points)
    for side in range(rules.sides):
        yield Step(score_side, position=side)


def take_from_kitty(deal: Deal) -> None:
    card = deal.pack[deal.rules.seats * deal.rules.hand_size + deal.now.position]
    deal.kitty = plus(deal.kitty, card)
    deal.hands[deal.bidder] = plus(deal.hands[deal.bidder], card)
    deal.shown[deal.bidder] = deal.kitty


def offer_suits(deal: Deal) -> None:
    give_turn(deal, deal.bidder)
    deal.choices = nameable(deal.hand.once, deal.rules)


def name_trump(deal: Deal) -> None:
    deal.trump = suits(first(suits(deal.choices)))
    deal.outcome = UNDECIDED if deal.trump else NO_MARRIAGE
    note_choice(deal, deal.trump.bits)


@helper
def note_in_any_order(deal: Deal, card: Cards) -> None:
    """Cards put aside together leave the same trail in whatever order they were picked."""
    trail = deal.trail
    deal.trail = deal.turn
    note_choice(deal, card.bits)
    deal.trail += trail


def offer_cards_to_bury(deal: Deal) -> None:
    give_turn(deal, deal.bidder)
    hand = deal.hand.once if deal.trump else NO_CARDS
    deal.choices = hand & ~(ACES | deal.trump) or hand


def bury_card(deal: Deal) -> None:
    card, seat = last_resort(deal.choices, deal.trump), deal.bidder
    face_up = card & (ACES | deal.trump)
    deal.hands[seat] = minus(deal.hand, card)
    deal.buried = plus(deal.buried, card & ~face_up)
    deal.buried_points += card_points(card, deal.rules)
    deal.unplayed = minus(deal.unplayed, face_up)
    deal.lacks[seat] |= ~(ACES | deal.trump) if face_up else NO_CARDS
    # Of the kitty, only aces and trump are still sure to be in his hand.
    deal.shown[seat] = minus(deal.shown[seat] & (ACES | deal.trump), face_up)
    note_in_any_order(deal, card)


def offer_cards_to_pass(deal: Deal) -> None:
    partner_passes = deal.now.position < deal.rules.pass_cards
    give_turn(deal, partner_of(deal.bidder, deal.rules) if partner_passes else deal.bidder)
    deal.choices = deal.hand.once if deal.trump else NO_CARDS


def pass_card(deal: Deal) -> None:
    card = last_resort(deal.choices, deal.trump)
    giver, taker = deal.turn, partner_of(deal.turn, deal.rules)
    deal.hands[giver] = minus(deal.hand, card)
    deal.hands[taker] = plus(deal.hands[taker], card)
    deal.given[giver] = plus(deal.given[giver], card)
    deal.given[taker] = minus(deal.given[taker], card)
    note_in_any_order(deal, card)


def show_meld(deal: Deal) -> None:
    seat = deal.now.position
    hand = deal.hands[seat] if deal.trump else EMPTY_HAND
    deal.meld[seat] = meld_points(hand, deal.trump, deal.rules)
    deal.tally[seat] = tally(hand, deal.trump)
    deal.shown[seat] = either(deal.shown[seat], melded(hand, deal.trump))


def count_buried_points(deal: Deal) -> None:
    """They join the bidder's only now, since the running count is open to all."""
    deal.points[side_of(deal.bidder, deal.rules)] += deal.buried_points


@helper
def counted_meld(deal: Deal, side: int) -> int:
    meld = deal.meld[side] + deal.meld[partner_of(side, deal.rules)]
    return meld if meld >= deal.rules.minimum_meld else 0


def score_side(deal: Deal) -> None:
    side, rules = deal.now.position, deal.rules
    meld, points = counted_meld(deal, side), deal.points[side]
    if side == side_of(deal.bidder, rules):
        reached = meld + points >= deal.bid + rules.bid_must_be_exceeded
        made = reached and points >= rules.bidder_minimum_points and bool(deal.trump)
        score = meld + points if made else -deal.bid
        deal.outcome = (MADE if made else SET) if deal.outcome <= SET else deal.outcome
    elif points >= rules.save_meld:
        score = meld + points
    else:
        score = points if rules.keep_points_when_unsaved else 0
    deal.score[side] = score
