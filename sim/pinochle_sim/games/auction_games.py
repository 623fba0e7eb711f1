"""Three-handed, double-deck and partnership Pinochle: one script, three sets of rules.

The bidder takes any kitty, names trump, then buries or trades cards with his partner. Everyone
melds and, unless the hand is thrown in, the tricks are played.
"""

from collections.abc import Iterator

from pinochle_sim.cards.cardsets import (
    ACES,
    ALL_CARDS,
    EMPTY_HAND,
    NO_CARDS,
    either,
    first,
    minus,
    plus,
    suits,
)
from pinochle_sim.cards.sets import Cards, Hand, helper
from pinochle_sim.games.bidding import auction
from pinochle_sim.games.counting import meld_points, melded, nameable, tally
from pinochle_sim.games.scoring import (
    count_buried_points,
    offer_throw_in,
    pay_stakes,
    play_on_or_throw_in,
    score_side,
)
from pinochle_sim.games.tricks import (
    card_points,
    change_one,
    dealing,
    give_turn,
    last_resort,
    note_choice,
    trick_play,
)
from pinochle_sim.model.script import Stage, Step
from pinochle_sim.model.seating import partner_of, side_of
from pinochle_sim.model.state import NO_MARRIAGE, UNDECIDED, VOID, Deal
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
        if rules.kitty_size:
            yield Step(forget_the_kitty)
    for seat in range(rules.seats):
        yield Step(show_meld, position=seat, keeps=("shown",))
        yield Step(score_meld, position=seat)
    if rules.throw_in == "allowed":
        yield Step(offer_throw_in, (Stage.THROW_IN,))
    yield Step(play_on_or_throw_in)
    for trick in range(rules.tricks):
        yield from trick_play(rules, trick)
    yield Step(count_buried_points)
    for side in range(rules.sides):
        yield Step(score_side, position=side)
    if rules.stakes:
        yield Step(pay_stakes)


def take_from_kitty(deal: Deal) -> None:
    card = deal.pack[deal.rules.seats * deal.rules.hand_size + deal.now.position]
    deal.kitty = plus(deal.kitty, NO_CARDS if deal.outcome == VOID else card)
    deal.hands[deal.bidder] = plus(deal.hands[deal.bidder], card)
    deal.shown[deal.bidder] = deal.kitty


def offer_suits(deal: Deal) -> None:
    give_turn(deal, max(deal.bidder, 0))
    deal.choices = NO_CARDS if deal.outcome == VOID else nameable(deal.hand.once, deal.rules)


def name_trump(deal: Deal) -> None:
    deal.trump = suits(first(suits(deal.choices)))
    deal.outcome = VOID if deal.bidder < 0 else UNDECIDED if deal.trump else NO_MARRIAGE
    note_choice(deal, deal.trump.bits)


@helper
def note_in_any_order(deal: Deal, card: Cards) -> None:
    """Cards put aside together leave the same trail in whatever order they were picked."""
    trail = deal.trail
    deal.trail = deal.turn
    note_choice(deal, card.bits)
    deal.trail += trail


def offer_cards_to_bury(deal: Deal) -> None:
    give_turn(deal, max(deal.bidder, 0))
    hand = deal.hand.once if deal.trump else NO_CARDS
    deal.choices = hand if deal.rules.bury_any else hand & ~(ACES | deal.trump) or hand


def bury_card(deal: Deal) -> None:
    choices, seat = deal.choices, deal.bidder
    if deal.rules.bury_any:  # when the tips leave several, trump goes last, and aces just before
        choices = choices & ~(ACES | deal.trump) or choices & ~deal.trump or choices
    card = last_resort(choices, deal.trump)
    face_up = card & (ACES | deal.trump)
    deal.hands[seat] = minus(deal.hand, card)
    deal.buried = plus(deal.buried, card & ~face_up)
    deal.buried_points += card_points(card, deal.rules)
    deal.unplayed = minus(deal.unplayed, face_up)
    was_forced = bool(face_up) & (not deal.rules.bury_any)
    deal.lacks[seat] |= ~(ACES | deal.trump) if was_forced else NO_CARDS
    # Of the kitty, only aces and trump are still sure to be in his hand.
    deal.shown[seat] = minus(deal.shown[seat] & (ACES | deal.trump), face_up)
    note_in_any_order(deal, card)


def offer_cards_to_pass(deal: Deal) -> None:
    bidder, partner_passes = max(deal.bidder, 0), deal.now.position < deal.rules.pass_cards
    give_turn(deal, partner_of(bidder, deal.rules) if partner_passes else bidder)
    deal.choices = deal.hand.once if deal.trump else NO_CARDS


def pass_card(deal: Deal) -> None:
    card = last_resort(deal.choices, deal.trump)
    giver, taker = deal.turn, partner_of(deal.turn, deal.rules)
    deal.hands[giver] = minus(deal.hand, card)
    change_one(deal.hands, taker, plus, card)
    change_one(deal.given, giver, plus, card)
    change_one(deal.given, taker, minus, card)
    note_in_any_order(deal, card)


def forget_the_kitty(deal: Deal) -> None:
    """After a pass, what the kitty told of the bidder's hand may no longer be so."""
    deal.shown[deal.turn] = EMPTY_HAND
    deal.lacks[partner_of(deal.turn, deal.rules)] = NO_CARDS


@helper
def may_meld(deal: Deal, seat: int) -> bool:
    rules = deal.rules
    return rules.defenders_meld | (side_of(seat, rules) == side_of(deal.bidder, rules))


@helper
def _hand_that_melds(deal: Deal, seat: int) -> Hand:
    rules = deal.rules
    defends = side_of(seat, rules) != side_of(deal.bidder, rules)
    melds_anyway = rules.no_marriage_keeps_meld & (deal.outcome == NO_MARRIAGE) & defends
    melds = (bool(deal.trump) | melds_anyway) & may_meld(deal, seat)
    return deal.hands[seat] & (ALL_CARDS if melds else NO_CARDS)


def show_meld(deal: Deal) -> None:
    seat = deal.now.position
    cards = melded(_hand_that_melds(deal, seat), deal.trump, deal.rules)
    deal.shown[seat] = either(deal.shown[seat], cards)


def score_meld(deal: Deal) -> None:
    seat = deal.now.position
    hand = _hand_that_melds(deal, seat)
    deal.meld[seat] = meld_points(hand, deal.trump, deal.rules)
    deal.tally[seat] = tally(hand, deal.trump, deal.rules)
