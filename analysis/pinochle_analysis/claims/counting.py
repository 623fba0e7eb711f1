"""Watch two-handed deals card by card, and count what the three claims are about.

Sets of cards here are arrays of the engine's bit masks, one for each deal.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pinochle_analysis.experiment.statistics import Sums
from pinochle_sim.cards.cardsets import (
    ACES,
    CLUBS,
    DIAMONDS,
    HEARTS,
    JACK_OF_DIAMONDS,
    KINGS,
    NINES,
    QUEENS,
    SPADES,
)
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.games.two_handed import EARLY_TRICKS, STOCK_TRICKS
from pinochle_sim.play.batch import Batch

Array = NDArray[Any]
Counts = Iterator[tuple[tuple[Any, ...], Sums]]
END_GAME = slice(2 * STOCK_TRICKS, None)  # of the moments
MOST_TRUMPS = 8  # more are pooled with this


@dataclass(frozen=True)
class Moments:
    """The table just before each card is played. Arrays are [moment, deal] unless marked."""

    card: Array
    seat: Array
    once: Array  # the cards of the seat to play, and
    twice: Array  # those that he has both of
    theirs: Array
    face_up: Array  # his own
    both_unplayed: Array
    trump: Array
    beaters: Array
    upcard: Array
    tricks: Array  # taken before each trick, and at the end: [trick, seat, deal]

    @classmethod
    def of(cls, program: Program, dealing: Dealing, deals: range) -> Moments:
        moments, tricks = [], []
        for batch, cards in Batch.dealt(program.rules, dealing, deals).turns(program):
            if batch.decision == "play":
                moments.append(_moment(batch, cards))
            if batch.over or (batch.decision == "play" and batch.position == 0):
                tricks.append(batch.field("tricks"))
        seen = {name: np.array([each[name] for each in moments]) for name in moments[0]}
        return cls(**seen, tricks=np.array(tricks))

    def wins(self, seat: int) -> Array:
        """Whether a seat wins each trick, [trick, deal]."""
        return np.diff(self.tricks[:, seat], axis=0) > 0


def _moment(batch: Batch, cards: Array) -> dict[str, Array]:
    def of_seat(name: str, seats: int, seat: Array) -> Array:
        """The cards that a seat has at least once."""
        by_seat = batch.field(name).reshape(seats, -1, len(batch))
        return np.asarray(by_seat[seat, 0, np.arange(len(batch))])

    once, twice = batch.field("hand")[:2]
    return {name: batch.field(name) for name in ("trump", "beaters", "upcard")} | {
        "card": (1 << cards).astype(np.int32),
        "seat": batch.seat,
        "once": once,
        "twice": twice,
        "theirs": of_seat("hands", 4, 1 - batch.seat),
        "face_up": of_seat("face_up", 2, batch.seat),
        "both_unplayed": batch.field("unplayed")[1],
    }


def _count(cards: Array) -> Array:
    return np.bitwise_count(cards).astype(np.int64)


def early_throws(seen: Moments, seat: int) -> Counts:
    """A melding card led or given up in the first tricks: did its player hold the twin?

    The base rate is the chance of that for a melding card drawn blindly from the same hand.
    """
    early = slice(2 * EARLY_TRICKS)
    card, once, twice = seen.card[early], seen.once[early], seen.twice[early]
    good = (ACES | KINGS | QUEENS | JACK_OF_DIAMONDS).bits | seen.trump[early] & ~NINES.bits
    good &= ~seen.face_up[early]
    twin_unseen = (seen.both_unplayed & ~seen.theirs & ~seen.upcard)[early]
    for case, cards in (("any", good), ("twin unseen", good & twin_unseen)):
        is_thrown = (seen.seat[early] == seat) & (card & cards & ~seen.beaters[early] != 0)
        pairs = _count(twice & cards)
        base = 2 * pairs / np.maximum(_count(once & cards) + pairs, 1)
        duplicates = (is_thrown & (card & twice != 0)).sum(axis=0)
        expected, throws = (is_thrown * base).sum(axis=0), is_thrown.sum(axis=0)
        yield (case, "duplicate"), Sums.of(duplicates, throws)
        yield (case, "base_rate"), Sums.of(expected, throws)
        yield (case, "excess"), Sums.of(duplicates - expected, throws)


def long_trump(seen: Moments) -> Counts:
    """End-game tricks, and the last trick, by the trumps held when the end game starts."""
    trick = slice(END_GAME.start, END_GAME.start + 2)
    in_turn = sum(_count(each[trick] & seen.trump[trick]) for each in (seen.once, seen.twice))
    lengths = np.take_along_axis(np.asarray(in_turn), seen.seat[trick], axis=0)
    wins = np.array([seen.wins(seat)[STOCK_TRICKS:] for seat in (0, 1)], np.int64)
    edge = lengths[0] - lengths[1]
    for name, won in (("tricks", wins.sum(axis=1)), ("last_trick", wins[:, -1])):
        # The least-squares slope of one seat's lead in these on its lead in trumps.
        yield ("each trump", name), Sums.of(edge * (won[0] - won[1]), edge**2)
        for length in range(MOST_TRUMPS + 1):
            has = np.minimum(lengths, MOST_TRUMPS) == length
            yield (length, name), Sums.of((has * won).sum(axis=0), has.sum(axis=0))


def singleton_aces(seen: Moments, seat: int) -> Counts:
    """What became of each ace that was alone in its suit when its holder first could lead it."""
    once, twice, theirs, cards = (
        each[END_GAME] for each in (seen.once, seen.twice, seen.theirs, seen.card)
    )
    is_turn = seen.seat[END_GAME] == seat
    loses = ~seen.wins(seat)[STOCK_TRICKS:].repeat(2, axis=0)
    moments = np.arange(len(cards))[:, None]
    has_choice = is_turn & (moments % 2 == 0) & (moments < len(cards) - 2)  # leads but the last
    aces = []
    for suit in (SPADES, HEARTS, DIAMONDS, CLUBS):
        ace = (ACES & suit).bits
        chances = has_choice & (once & suit.bits == ace) & (twice & ace == 0)
        first = chances & (chances.cumsum(axis=0) == 1)
        is_played = is_turn & (cards == ace) & (chances.cumsum(axis=0) > 0)
        facts = (first, first & is_played, first & (theirs & ace != 0), is_played & loses)
        aces.append([fact.any(axis=0) for fact in facts])
    is_singleton, is_led, twin_is_out, is_lost = np.swapaxes(aces, 0, 1)
    for case, fits in (("any", True), ("twin out", twin_is_out), ("twin gone", ~twin_is_out)):
        for line, is_taken in (("led", is_led), ("held", ~is_led)):
            counted = is_singleton & fits & is_taken
            yield (case, line), Sums.of((counted & is_lost).sum(axis=0), counted.sum(axis=0))
