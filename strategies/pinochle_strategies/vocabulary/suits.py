"""Suits, by name or by what can be seen of them. A suit's value is all six of its cards."""

from typing import Any

from pinochle_sim.cards import cardsets
from pinochle_sim.cards.cardsets import (
    ALL_CARDS,
    suits_of_length,
)
from pinochle_sim.cards.names import SUIT_NAMES
from pinochle_sim.cards.sets import Cards, small
from pinochle_sim.model.formula import Term, Value, all_of, operation, opposite, term
from pinochle_sim.model.view import View
from pinochle_strategies.vocabulary import needs
from pinochle_strategies.vocabulary.arithmetic import (
    AMONG,
    CHOICES,
    HAND,
    OUT,
    SIDE,
    SUIT_LED,
    SUITS,
    TRUMP,
    suits_of,
)
from pinochle_strategies.vocabulary.word import Word, define


def define_suit(wording: str, suits: Any, explanation: str, **more: Any) -> Word:
    return define("suit", wording, suits, explanation, **more)


NAMED_SUITS = {
    suit: define_suit(name, cards, "A suit")
    for (suit, name), cards in zip(SUIT_NAMES.items(), SUITS, strict=True)
}


@operation
def longest(view: View, among: Cards) -> Cards:
    return cardsets.longest_suits(view.hand & among)


@operation
def shortest(view: View, among: Cards) -> Cards:
    return cardsets.shortest_suits(view.hand & among)


@operation
def suits_holding(view: View, cards: Cards, least: int, most: int) -> Cards:
    return suits_of_length(view.hand & cards, least, most)


@operation
def suits_with_out(view: View, cards: Cards, least: int, most: int) -> Cards:
    return suits_of_length(view.outstanding & cards, least, most)


@operation
def suits_longer_by(view: View, by: int) -> Cards:
    held, out = cardsets.lengths(view.hand), cardsets.lengths(view.outstanding)
    s, h = small(held[0] - out[0]), small(held[1] - out[1])
    d, c = small(held[2] - out[2]), small(held[3] - out[3])
    return cardsets.suits_where(s >= by, h >= by, d >= by, c >= by)


@operation
def left_to_put_away(view: View) -> int:
    """A bidder has that many more than a hand. His partner passes before him."""
    extra = small(cardsets.count(view.hand) - view.rules.hand_size)
    return extra if view.is_bidder else small(view.rules.pass_cards - view.position)


@operation
def last_led(view: View) -> Cards:
    return view.recent_tricks[1][0]


def with_(cards: Value | Cards, source: Value = HAND) -> Value:
    """The suits in which some of these cards are, in your hand or in another source."""
    return term(suits_of, source, cards)


_TRUMP: dict[str, Any] = {"needs": (needs.NAMED_TRUMP,)}
define_suit("trump", TRUMP, "The trump suit", also="the trump suit", **_TRUMP)
define_suit(
    "the suit led",
    SUIT_LED,
    "Of this trick's first card",
    also="the led suit | the suit that is/was led",
    needs=(needs.FOLLOWING,),
)
define_suit(
    "the suit last led",
    with_(ALL_CARDS, Term(last_led)),
    "Of the first card of the trick before this",
    also="the suit of the last trick",
    needs=(needs.ON_A_TRICK,),
)
LONGEST = define_suit(
    "your longest suit",
    term(longest, AMONG),
    "All that tie. In naming trump, of the suits still left",
    also="your long suit",
)
define_suit(
    "your longest side suit",
    term(longest, SIDE),
    "In your whole hand; all that tie",
    also="your long side suit",
    **_TRUMP,
)
define_suit(
    "your shortest suit",
    term(shortest, AMONG),
    "A void is not the shortest",
    also="your short suit",
)
define_suit(
    "your shortest side suit",
    term(shortest, SIDE),
    "Likewise",
    also="your short side suit",
    **_TRUMP,
)
define_suit(
    "the shortest side suit left",
    term(shortest, all_of(SIDE, with_(CHOICES))),
    "Of those in which you still have a choice",
    needs=(needs.CHOOSING_CARDS,),
)
_CAN_BE_EMPTIED = all_of(
    term(suits_holding, ALL_CARDS, 1, Term(left_to_put_away)), opposite(with_(opposite(CHOICES)))
)
define_suit(
    "a suit that you can empty",
    _CAN_BE_EMPTIED,
    "All its cards are still choices, and you have that many to give up",
    also="a whole suit | a suit [that] you can void/empty",
    needs=(needs.PUTTING_AWAY,),
)
define_suit(
    "the shortest suit that you can empty",
    term(shortest, _CAN_BE_EMPTIED),
    "The shortest of those",
    needs=(needs.PUTTING_AWAY,),
)
define_suit(
    "a suit where you are longer",
    term(suits_longer_by, 1),
    "You hold more of it than are out",
    also="a suit in which you are longer | a suit of which you hold/have more [cards] than are out",
)
define_suit(
    "a suit where you are shorter",
    opposite(term(suits_longer_by, 0)),
    "You hold fewer of it than are out",
    also="a suit in which you are shorter",
)
define_suit(
    "a suit of {amount} card(s)",
    lambda amount: term(suits_holding, ALL_CARDS, *amount),
    "In your hand",
    also="a suit with {amount} cards | a suit in which you hold/have {amount} cards",
)
define_suit(
    "a suit with {kind} out",
    lambda cards: with_(cards, OUT),
    "Not yours, and still to be played for all you know",
    also="a suit in which {kind} is [still] out",
)
define_suit(
    "a suit with no {kind:bare} out",
    lambda cards: opposite(with_(cards, OUT)),
    "None is",
    also="a suit in which no {kind} is out",
)
define_suit(
    "a suit with {amount} {kind:plural} out",
    lambda amount, cards: term(suits_with_out, cards, *amount),
    "Duplicates count",
)
define_suit(
    "a suit with {kind:your}",
    with_,
    "You hold one in it",
    also="a suit in which you hold/have {kind} | a suit that has {kind}",
)
define_suit(
    "a suit without {kind:your}",
    lambda cards: opposite(with_(cards)),
    "You hold none in it",
    also="a suit with no {kind} | a suit in which you hold/have no {kind} "
    "| a suit that has no {kind}",
)
define_suit(
    "a suit with {amount} {kind:plural}",
    lambda amount, cards: term(suits_holding, cards, *amount),
    "In your hand. Duplicates count",
    also="a suit in which you hold/have {amount} {kind}",
)
