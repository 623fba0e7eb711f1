"""The operations on sets and numbers that many words are made from."""

from pinochle_sim.cards import cardsets
from pinochle_sim.cards.cardsets import CLUBS, DIAMONDS, HEARTS, SPADES
from pinochle_sim.cards.sets import Cards, helper, small
from pinochle_sim.model.formula import (
    Given,
    Setting,
    Term,
    Value,
    all_of,
    operation,
    opposite,
    term,
)
from pinochle_sim.model.view import View

FAR = 1_000_000_000  # beyond any number that a sentence can compare
SUITS = (SPADES, HEARTS, DIAMONDS, CLUBS)
CHOICES = Given("choices")
"""What the earlier tips have left."""
AMONG = Setting("the suits to be compared")
"""In naming trump, the suits that are still choices; otherwise all four."""


@operation
def overlap(view: View, cards: Cards, others: Cards) -> bool:
    return bool(cards & others)


@operation
def or_else(view: View, choices: Cards, wanted: Cards, otherwise: Cards) -> Cards:
    return choices & wanted or otherwise


@operation
def highest_of(view: View, choices: Cards, cards: Cards) -> Cards:
    return cardsets.highest(choices & cards)


@operation
def lowest_of(view: View, choices: Cards, cards: Cards) -> Cards:
    return cardsets.lowest(choices & cards)


@operation
def suits_of(view: View, cards: Cards, others: Cards) -> Cards:
    return cardsets.suits(cards & others)


@operation
def between(view: View, number: int, least: int, most: int) -> bool:
    return (least <= number) & (number <= most)


@operation
def plus_times(view: View, number: int, more: int, times: int) -> int:
    return small(number + more * times)


@operation
def greatest(view: View, a: int, b: int, c: int, d: int) -> int:
    return max(max(a, b), max(c, d))


@helper
def best_of(spades: float, hearts: float, diamonds: float, clubs: float) -> Cards:
    """The suit, or the suits, with the highest figure."""
    most = max(max(spades, hearts), max(diamonds, clubs))
    return cardsets.suits_where(spades == most, hearts == most, diamonds == most, clubs == most)


@operation
def best_suits(view: View, spades: int, hearts: int, diamonds: int, clubs: int) -> Cards:
    return best_of(spades, hearts, diamonds, clubs)


def plus(number: Value, more: Value, times: Value = 1) -> Value:
    """A number, and so many times another."""
    if isinstance(number, int) and isinstance(more, int) and isinstance(times, int):
        return number + more * times
    if more == 0:
        return number
    return more if (number, times) == (0, 1) else term(plus_times, number, more, times)


@operation
def trump(view: View) -> Cards:
    return view.trump


@operation
def hand(view: View) -> Cards:
    return view.hand.once


@operation
def out(view: View) -> Cards:
    return view.outstanding.once


@operation
def number_held(view: View, cards: Cards) -> int:
    return small(cardsets.count(view.hand & cards))


@operation
def number_out(view: View, cards: Cards) -> int:
    return small(cardsets.count(view.outstanding & cards))


@operation
def leading(view: View) -> bool:
    return view.leading


@operation
def led(view: View) -> Cards:
    return view.led


@operation
def beaters(view: View) -> Cards:
    return view.beaters


TRUMP, HAND, OUT, LEADING, LED, BEATERS = map(Term, (trump, hand, out, leading, led, beaters))
"""A word must take trump from TRUMP, since a count puts each suit in its place."""
SIDE, SUIT_LED = opposite(TRUMP), term(suits_of, LED, cardsets.ALL_CARDS)


def in_following(truth: Value) -> Value:
    return all_of(opposite(LEADING), truth)
