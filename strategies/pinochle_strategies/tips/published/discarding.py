"""Advice on burying and passing."""

from pinochle_sim.cards.cardsets import (
    NINES,
)
from pinochle_sim.cards.sets import Cards
from pinochle_sim.games.counting import PINOCHLE_CARDS, in_arounds, whole
from pinochle_sim.model.script import Stage
from pinochle_sim.model.view import View
from pinochle_strategies.helpers import melded_cards, spare_cards
from pinochle_strategies.language.built_in import say
from pinochle_strategies.registry import tip

FAMILY = "burying and passing"


@tip(Stage.BURY, Stage.PASS, family=FAMILY)
def keep_meld(view: View, cards: Cards) -> Cards:
    """Break no meld with the cards that you put away.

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


say(
    "bury-for-void",
    "Bury to empty a side suit.",
    "Never bury an ace or trump. Bury from the shortest suit that you can empty.",
    family=FAMILY,
)


say(
    "bury-counters",
    "Bury unguarded tens and kings, where they are sure to count for you.",
    "Never bury an ace or trump. Bury your highest ten or king of a suit with at most 1 ace.",
    family=FAMILY,
)


say(
    "pass-what-helps",
    "Pass the bidder trump, then the Q♠ and J♦ when spades or diamonds are trump, then aces.",
    "Pass your highest run card that you have not passed, or else your highest trump. When trump "
    "is spades or diamonds, pass a pinochle card. Pass an ace. When trump is spades or diamonds, "
    "pass back a side card that is not an ace or pinochle card. Pass back a side card that is not"
    " an ace.",
    family=FAMILY,
)
