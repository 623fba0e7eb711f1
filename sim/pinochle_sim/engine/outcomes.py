"""What the engine reports of hands and of whole games, as arrays whose last axis is the deal."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from pinochle_sim.games.counting import TALLY_SHIFTS, tally_mask
from pinochle_sim.model.layout import Cells
from pinochle_sim.model.state import MADE, REPORTED, SET, VOID, Deal
from pinochle_sim.rules.house import MELDS, Rules

Truths = NDArray[np.bool_]

REPORTED_ROWS = REPORTED.stop - REPORTED.start
WHOLE_WIN = 6  # wins are counted in sixths, so that shares between two or three stay exact
_SUIT_OF_NINE = np.array([-1, 0, 1, 0, 2, 0, 0, 0, 3], np.int32)


@cache
def reported_rows(name: str) -> slice:
    """Where a field stands among the outcome's rows."""
    rows = Deal.FIELDS[name].rows
    return slice(rows.start - REPORTED.start, rows.stop - REPORTED.start)


def shared_win(scores: Cells) -> Cells:
    """Each side's sixths of a win that goes to the highest score."""
    is_best = scores == scores.max(axis=0)
    tied = is_best.sum(axis=0, dtype=np.int8)
    sixths = WHOLE_WIN - np.int8(3) * (tied > 1) - (tied > 2)  # 6, 3 or 2, with no slow division
    wins: Cells = (is_best * sixths).astype(np.int32)
    return wins


@dataclass(frozen=True)
class Hands:
    """The hands that one lineup played. Arrays are [deal], [seat, deal] or [side, deal]."""

    rules: Rules
    deals: NDArray[np.int64]
    cells: Cells

    def _one(self, name: str) -> Cells:
        row: Cells = self.cells[reported_rows(name).start]
        return row

    def _by_seat(self, name: str) -> Cells:
        return self.cells[reported_rows(name)][: self.rules.seats]

    @property
    def suit(self) -> Cells:
        """Trump as a place in SUITS, or -1 where none was named."""
        return _SUIT_OF_NINE.take(self._one("trump") & 0xF)

    @property
    def bidder(self) -> Cells:
        """The seat, or -1 in a void hand and in the two-handed game."""
        return self._one("bidder")

    @property
    def bidding_side(self) -> Cells:
        """The bidder's side, or -1 with no bidder."""
        side: Cells = np.minimum(self.bidder, self.bidder & 1)
        return side if self.rules.seats == 4 else self.bidder

    @property
    def bid(self) -> Cells:
        return self._one("bid")

    @property
    def bidders_aces(self) -> Cells:
        return self._one("bidders_aces")

    @property
    def first_lead(self) -> Cells:
        """As a place in CARDS, or -1 in a hand that was not played."""
        card = self._one("first_lead")
        return np.where(card, np.bitwise_count(card - 1), np.int32(-1))

    @property
    def outcome(self) -> Cells:
        """How each hand ended, as a place in OUTCOMES."""
        return self._one("outcome")

    @property
    def is_played(self) -> Truths:
        """Whether the tricks were played."""
        return self.outcome <= SET

    @property
    def is_made(self) -> Truths:
        return np.equal(self.outcome, MADE)

    @property
    def is_void(self) -> Truths:
        return np.equal(self.outcome, VOID)

    @property
    def trail(self) -> Cells:
        """A hash of every choice made. Two lineups played a deal alike if their trails agree."""
        return self._one("trail")

    @property
    def seat_meld(self) -> Cells:
        return self._by_seat("meld")

    @property
    def tricks(self) -> Cells:
        return self._by_seat("tricks")

    @property
    def trump_length(self) -> Cells:
        return self._by_seat("trump_length")

    @property
    def tally(self) -> Cells:
        return self._by_seat("tally")

    def times(self, meld: str) -> Cells:
        """How many of a meld each seat scored."""
        place = MELDS.index(meld)
        return self.tally >> TALLY_SHIFTS[place] & tally_mask(place)

    @property
    def meld(self) -> Cells:
        """By side, as shown."""
        meld = self.seat_meld
        return meld[:2] + meld[2:] if self.rules.seats == 4 else meld

    @property
    def trick_points(self) -> Cells:
        """By side."""
        return self._by_seat("points")[: self.rules.sides]

    @property
    def score(self) -> Cells:
        """By side."""
        return self._by_seat("score")[: self.rules.sides]

    @property
    def lead(self) -> Cells:
        """By side: the margin over the other sides' mean, times their number to keep it whole.

        With stakes the margin is the score itself, since what one side wins the others pay.
        """
        if self.rules.stakes:
            return self.score * (self.rules.sides - 1)
        lead: Cells = self.score * self.rules.sides - self.score.sum(axis=0, dtype=np.int32)
        return lead


@dataclass(frozen=True)
class Games:
    """The whole games that one lineup played. Arrays are [game] or [side, game]."""

    games: NDArray[np.int64]
    lengths: Cells  # in hands, void ones included
    score: Cells
    win: Cells  # in sixths
    trail: Cells


@dataclass(frozen=True)
class Played:
    """Everything that one lineup played in a shard."""

    hands: Hands
    games: Games | None = None
