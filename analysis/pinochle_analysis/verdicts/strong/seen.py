"""What the seat to act can see, in every hand of a batch at once. Sets of cards are bit masks."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pinochle_sim.cards.cardsets import CLUBS, DIAMONDS, HEARTS, SPADES
from pinochle_sim.cards.sets import Cards
from pinochle_sim.play.batch import Batch

Array = NDArray[Any]
SUITS = np.array([[suit.bits] for suit in (SPADES, HEARTS, DIAMONDS, CLUBS)], np.int32)


def _count(layers: Array) -> Array:
    return np.asarray(np.bitwise_count(layers).sum(axis=0, dtype=np.int32))


def _union(sets: Array) -> Array:
    return np.asarray(np.bitwise_or.reduce(sets, axis=0))


class Seen:
    def __init__(self, batch: Batch) -> None:
        self.batch, self.rules, self.seat = batch, batch.rules, batch.seat
        self.hand, self.trump, self.led, self.bid, self.ready = map(
            batch.field, ("hand", "trump", "led", "bid", "ready")
        )
        self.lengths = np.array([self.length(suit) for suit in SUITS])

    def _of(self, name: str, seat: Array) -> Array:
        return np.asarray(self.batch.field(name)[seat, np.arange(len(seat))])

    def _is_our_side(self, seat: Array) -> Array:
        return np.asarray(seat % self.rules.sides == self.seat % self.rules.sides)

    # The hand.

    def length(self, cards: Array | int) -> Array:
        return _count(self.hand & cards)

    def side_lengths(self) -> Array:
        """By suit, with -1 for trump."""
        return np.where(SUITS & self.trump, -1, self.lengths)

    def longest_suits(self) -> Array:
        return _union(SUITS * (self.lengths == self.lengths.max(axis=0)))

    def suits_with(self, ranks: Cards) -> Array:
        """The suits in which all these ranks are held."""
        return _union(SUITS * (SUITS & ranks.bits & ~self.hand[0] == 0))

    def dealt_meld(self) -> Array:
        return self._of("best_meld", self.seat)

    def trumps_out(self) -> Array:
        return _count(self.batch.field("unplayed") & self.trump) - self.length(self.trump)

    def has_top_trump(self) -> Array:
        # A higher card is a higher bit, and a held one leaves out its twins, which cannot beat it.
        held = self.hand[0] & self.trump
        return np.asarray(held > self.batch.field("unplayed")[0] & self.trump & ~held)

    # The trick.

    def suit_led(self) -> Array:
        return _union(SUITS * (SUITS & self.led != 0))

    def in_trick(self) -> Array:
        start = (self.batch.trick - 1) * self.rules.seats
        return _union(self.batch.field("plays")[start : start + self.batch.position])

    def winners(self) -> Array:
        return np.asarray(self.batch.legal & self.batch.field("beaters"))

    def plays_last(self) -> bool:
        return self.batch.position == self.rules.seats - 1

    def is_ours(self) -> Array:
        """Whether partner, or a fellow defender, holds the trick."""
        winner, bidder = self.batch.field("winner"), self.batch.field("bidder")
        both_defend = (self.rules.sides == 3) & (winner != bidder) & (self.seat != bidder)
        return np.asarray((self.led != 0) & (both_defend | self._is_our_side(winner)))

    def he_just_melded(self) -> Array:
        return np.asarray((self.led != 0) & (self.batch.field("last_meld") != 0))

    # The auction.

    def is_bidder(self) -> Array:
        return np.asarray(self.batch.field("bidder") == self.seat)

    def is_our_bid(self) -> Array:
        return self._is_our_side(self.batch.field("bidder"))

    def is_our_deal(self) -> Array:
        return self._is_our_side(self.batch.field("dealer"))

    def partner_bid(self) -> Array:
        return self._of("bids", self.seat ^ 2)

    def partner_passed(self) -> Array:
        return self._of("passed", self.seat ^ 2)

    def needed_in_tricks(self) -> Array:
        is_ours = self._is_our_side(np.arange(4)[:, None])
        return np.asarray(self.bid - (self.batch.field("meld") * is_ours).sum(axis=0))

    # The game.

    def totals(self) -> tuple[Array, Array]:
        """Our side's score, and the best of the others'."""
        sides = self.rules.sides
        totals, is_ours = self.batch.field("totals")[:sides], self._is_our_side(np.c_[:sides])
        return (totals * is_ours).sum(axis=0), np.where(is_ours, totals.min(), totals).max(axis=0)

    def lead_in_game(self) -> Array:
        return np.asarray(np.subtract(*self.totals()))
