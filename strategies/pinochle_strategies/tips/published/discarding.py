"""Advice on burying and passing."""

from pinochle_sim.cards.cardsets import (
    ACES,
    DIAMONDS,
    KINGS,
    NINES,
    SPADES,
    TENS,
    highest,
    shortest_suits,
    suits,
    suits_of_length,
)
from pinochle_sim.cards.sets import Cards, helper, small
from pinochle_sim.games.counting import PINOCHLE_CARDS, in_arounds, whole
from pinochle_sim.model.script import Stage
from pinochle_sim.model.view import View
from pinochle_strategies.helpers import melded_cards, spare_cards
from pinochle_strategies.registry import tip

FAMILY = "burying and passing"


@tip(Stage.BURY, Stage.PASS, family=FAMILY)
def keep_meld(view: View, cards: Cards) -> Cards:
    """Bury or pass without breaking meld.

    Give up a card that no meld needs; trump passed to the bidder melds there too. If every card
    is needed, break a marriage before a pinochle or an around, and a double meld last.
    """
    melded = melded_cards(view)
    pinochle = whole(melded.once, PINOCHLE_CARDS)
    dear = in_arounds(melded.once) | whole(melded.once, view.trump & ~NINES)
    doubled = in_arounds(melded.twice) | whole(melded.twice, PINOCHLE_CARDS)
    spare = spare_cards(view)
    if not view.is_bidder:
        spare |= view.trump & ~(in_arounds(melded.once) | pinochle)
    elif not cards & spare & ~view.trump:
        spare &= ~view.trump
    cheap = cards & ~(dear | pinochle) or cards & ~(dear | doubled)
    return cards & spare or cheap or cards & ~doubled


@helper
def _to_bury(view: View, cards: Cards) -> Cards:
    """Aces and trump are not buried by choice, even where they may be."""
    return cards & ~(ACES | view.trump) if view.rules.bury_any else cards


@tip(Stage.BURY, family=FAMILY)
def bury_for_void(view: View, cards: Cards) -> Cards:
    """Bury to empty a side suit.

    Bury from the shortest side suit that the cards still to be buried can empty.
    """
    left, cards = small(view.rules.kitty_size - view.position), _to_bury(view, cards)
    can_be_emptied = suits_of_length(view.hand, 1, left) & ~suits(view.hand & ~cards)
    return cards & shortest_suits(view.hand & can_be_emptied)


@tip(Stage.BURY, family=FAMILY)
def bury_counters(view: View, cards: Cards) -> Cards:
    """Bury unguarded tens and kings, where they are sure to count for you.

    Bury a ten, or else a king, of a suit in which you do not hold both aces.
    """
    return highest(_to_bury(view, cards) & (TENS | KINGS) & ~suits(view.hand.twice & ACES))


@tip(Stage.PASS, family=FAMILY)
def pass_what_helps(view: View, cards: Cards) -> Cards:
    """Pass the bidder trump, then the Q♠ and J♦ when spades or diamonds are trump, then aces.

    Pass trump from the top, one of each card before duplicates. As bidder, keep those same cards.
    """
    legs = PINOCHLE_CARDS if view.trump & (SPADES | DIAMONDS) else view.trump
    if view.is_bidder:
        return cards & ~(view.trump | legs | ACES) or cards & ~(view.trump | ACES)
    trump = cards & view.trump
    return highest(trump & ~NINES & ~view.given or trump) or cards & legs or cards & ACES
