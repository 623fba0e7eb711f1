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
from pinochle_sim.engine.cancellation import stop_if_asked
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.engine.table import Table
from pinochle_sim.games.two_handed import EARLY_TRICKS, STOCK_TRICKS
from pinochle_sim.model.layout import LANES
from pinochle_sim.model.state import Deal

Array = NDArray[Any]
Counts = Iterator[tuple[tuple[Any, ...], Sums]]
WATCHED = ("turn", "trump", "hands", "face_up", "unplayed", "beaters", "upcard", "tricks")
END_GAME = slice(2 * STOCK_TRICKS, None)  # of the moments
MOST_TRUMPS = 8  # more are pooled with this


@dataclass(frozen=True)
class Film:
    """The table just before each card is played, and at the end: [moment, row, deal]."""

    fields: dict[str, Array]

    @classmethod
    def of(cls, program: Program, dealing: Dealing, deals: range) -> Film:
        table, batches = Table(program.rules), []
        spans = [np.arange(Deal.ROWS)[Deal.FIELDS[name].rows] for name in WATCHED]
        rows = np.concatenate(spans)
        for start in range(0, len(deals), LANES):
            stop_if_asked()
            table.deal(dealing, deals[start : start + LANES])
            steps = table.decisions(program)
            moments = [table.cells[rows, : table.lanes] for s in steps if s.decision == "play"]
            batches.append(np.stack([*moments, table.cells[rows, : table.lanes]]))
        ends = np.cumsum([len(span) for span in spans])[:-1]
        return cls(dict(zip(WATCHED, np.split(np.dstack(batches), ends, axis=1), strict=True)))

    def before_each_card(self, name: str, row: int = 0) -> Array:
        return self.fields[name][:-1, row]

    def of_seat(self, name: str, seat: int, layer: int = 0) -> Array:
        """The cards that a seat has at least once, or for layer 1 twice."""
        return self.before_each_card(name, seat * (4 if name == "hands" else 2) + layer)

    @property
    def cards(self) -> Array:
        """The card played at each moment."""
        odd_copies = np.bitwise_xor.reduce(self.fields["unplayed"], axis=1)
        played: Array = odd_copies[:-1] ^ odd_copies[1:]
        return played

    def wins(self, seat: int) -> Array:
        """Whether a seat wins each trick, [trick, deal]."""
        return np.diff(self.fields["tricks"][::2, seat], axis=0) > 0


def _count(cards: Array) -> Array:
    return np.bitwise_count(cards).astype(np.int64)


def early_throws(film: Film, seat: int) -> Counts:
    """A melding card led or given up in the first tricks: did its player hold the twin?

    The base rate is the chance of that for a melding card drawn blindly from the same hand.
    """
    early = slice(2 * EARLY_TRICKS)
    card, once, twice = (
        each[early]
        for each in (film.cards, film.of_seat("hands", seat), film.of_seat("hands", seat, 1))
    )
    turn, trump, beaters, upcard = (
        film.before_each_card(name)[early] for name in ("turn", "trump", "beaters", "upcard")
    )
    good = (ACES | KINGS | QUEENS | JACK_OF_DIAMONDS).bits | trump & ~NINES.bits
    good &= ~film.of_seat("face_up", seat)[early]
    in_sight = film.of_seat("hands", 1 - seat)[early] | upcard
    twin_unseen = film.before_each_card("unplayed", 1)[early] & ~in_sight
    for case, cards in (("any", good), ("twin unseen", good & twin_unseen)):
        is_thrown = (turn == seat) & (card & cards & ~beaters != 0)
        pairs = _count(twice & cards)
        base = 2 * pairs / np.maximum(_count(once & cards) + pairs, 1)
        duplicates = (is_thrown & (card & twice != 0)).sum(axis=0)
        expected, throws = (is_thrown * base).sum(axis=0), is_thrown.sum(axis=0)
        yield (case, "duplicate"), Sums.of(duplicates, throws)
        yield (case, "base_rate"), Sums.of(expected, throws)
        yield (case, "excess"), Sums.of(duplicates - expected, throws)


def long_trump(film: Film) -> Counts:
    """End-game tricks, and the last trick, by the trumps held when the end game starts."""
    start = END_GAME.start
    trump = film.before_each_card("trump")[start]
    lengths = np.array(
        [
            sum(_count(film.of_seat("hands", seat, layer)[start] & trump) for layer in (0, 1))
            for seat in (0, 1)
        ]
    )
    wins = np.array([film.wins(seat)[STOCK_TRICKS:] for seat in (0, 1)], np.int64)
    edge = lengths[0] - lengths[1]
    for name, won in (("tricks", wins.sum(axis=1)), ("last_trick", wins[:, -1])):
        # The least-squares slope of one seat's lead in these on its lead in trumps.
        yield ("each trump", name), Sums.of(edge * (won[0] - won[1]), edge**2)
        for length in range(MOST_TRUMPS + 1):
            has = np.minimum(lengths, MOST_TRUMPS) == length
            yield (length, name), Sums.of((has * won).sum(axis=0), has.sum(axis=0))


def singleton_aces(film: Film, seat: int) -> Counts:
    """What became of each ace that was alone in its suit when its holder first could lead it."""
    once, twice, theirs, cards = (
        each[END_GAME]
        for each in (
            film.of_seat("hands", seat),
            film.of_seat("hands", seat, 1),
            film.of_seat("hands", 1 - seat),
            film.cards,
        )
    )
    is_turn = film.before_each_card("turn")[END_GAME] == seat
    loses = ~film.wins(seat)[STOCK_TRICKS:].repeat(2, axis=0)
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
