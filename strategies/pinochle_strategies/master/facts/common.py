"""What the facts of several decisions are made from."""

from typing import Any

from pinochle_sim.cards.cardsets import (
    ACES,
    DIAMONDS,
    JACK_OF_DIAMONDS,
    JACKS,
    KINGS,
    QUEEN_OF_SPADES,
    QUEENS,
    SPADES,
    TENS,
    count,
    length,
)
from pinochle_sim.cards.sets import Cards, Hand, count_bits, helper, small
from pinochle_sim.compiler.vectors import Of
from pinochle_sim.model.view import View

Facts = tuple[Any, ...]


@helper
def usual(view: View, points: int) -> int:
    """Points as the standard game would count them, so that one master serves tables by tens."""
    return small(small(points) * (view.rules.usual_trick_points / max(view.rules.trick_points, 1)))


@helper
def suit_of(option: int) -> Cards:
    return Cards(SPADES.bits << (option & 3))


@helper
def rank_of(card: Cards) -> Of:
    return Of(count_bits(card.bits - 1) >> 2, 6)


@helper
def seats_on(view: View, places: int) -> int:
    """The seat so many places to the left, or -1 if that is round the table and back."""
    seat = view.seat + places
    return small(
        -1 if places >= view.rules.seats else seat - view.rules.seats * (seat >= view.rules.seats)
    )


@helper
def places_to(view: View, seat: int) -> Of:
    """Where a seat is: here, on the left, and so on. No seat at all counts as here."""
    return Of(seat - view.seat + view.rules.seats * (0 <= seat < view.seat), 4)


@helper
def aces_and_tens(cards: Hand, suit: Cards) -> Facts:
    return Of(length(cards & ACES, suit), 4), Of(length(cards & TENS, suit), 3)


@helper
def kings_and_queens(cards: Hand, suit: Cards) -> Facts:
    return Of(length(cards & KINGS, suit), 3), Of(length(cards & QUEENS, suit), 3)


@helper
def short_of(hand: Hand, meld: Cards) -> Of:
    """How near a meld is: 0 to 2 cards short of two of it, 3 with one, then 1, 2 or more short."""
    missing = count(meld & ~hand.once)
    return Of(3 + missing if missing else min(count(meld & ~hand.twice), 3), 7)


@helper
def arounds(hand: Hand) -> Facts:
    return (
        (short_of(hand, ACES), short_of(hand, KINGS)),
        (short_of(hand, QUEENS), short_of(hand, JACKS)),
    )


@helper
def pinochle_legs(hand: Hand) -> Facts:
    return Of(count(hand & QUEEN_OF_SPADES), 4), Of(count(hand & JACK_OF_DIAMONDS), 4)


@helper
def leg_in(suit: Cards) -> Of:
    """Which leg of a pinochle a suit has: none, the queen or the jack."""
    return Of(bool(suit & SPADES) + 2 * bool(suit & DIAMONDS), 3)
