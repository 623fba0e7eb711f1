"""The exact distribution of meld points.

Suits are tied to one another only by the arounds, the pinochle and the choice of trump. Fix a
floor ("every suit has at least so many aces, kings, queens and jacks"), a floor for the pinochle,
and a ceiling on what any suit gains as trump, and the suits are independent: their counts
multiply. Differences between neighbouring floors and ceilings then give exact totals. Floors are
on cards and ceilings on sorted gains, so nothing assumes that more meld is worth more.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pinochle_analysis.odds.counting.draw import Draw
from pinochle_analysis.odds.counting.folds import Integers
from pinochle_analysis.odds.counting.melds import (
    AROUNDS,
    BEST,
    meld_cards,
    meld_values,
    runs_and_pairs,
)
from pinochle_sim.cards.names import RANKS
from pinochle_sim.rules.house import Rules

Counts = NDArray[Any]

# A key packs three totals so that adding keys adds each: cards drawn, lacking cards, points.
_DRAWN, _LACKING = 1 << 40, 1 << 32


@dataclass(frozen=True)
class _Tally:
    """Ways to draw some suits, by key (sorted), pinochle floor and ceiling on the trump's gain."""

    keys: Integers
    ways: Counts

    def joined(self, other: _Tally, fewest: int, most: int) -> _Tally:
        """Both sets of suits together, keeping draws of `fewest` to `most` cards."""
        sums = self.keys[:, None] + other.keys
        mine, theirs = np.nonzero((sums >= fewest * _DRAWN) & (sums < (most + 1) * _DRAWN))
        order = np.argsort(sums[mine, theirs])
        mine, theirs = mine[order], theirs[order]
        keys, starts = np.unique(sums[mine, theirs], return_index=True)
        ways = self.ways[mine]
        ways *= other.ways[theirs]
        return _Tally(keys, np.add.reduceat(ways, starts))


class _Suit:
    """Every way to draw one suit, as a row each."""

    def __init__(self, draw: Draw, rules: Rules, suit: str, trump: str) -> None:
        cards = [rank + suit for rank in RANKS]
        options = [np.array(draw.options(card)) for card in cards]
        picks = np.indices([*map(len, options)]).reshape(len(cards), -1)
        drawn, lacking, ways = np.stack([o[p].T for o, p in zip(options, picks, strict=True)], 1)
        copies = {card: draw.held[card] + drawn[i] for i, card in enumerate(cards)}

        def times(meld: str) -> Integers:
            """How many of a meld this suit does its part for."""
            needed = [copies[card] for card in meld_cards(meld, suit) if card in copies]
            return np.asarray(np.min(needed, axis=0))

        pairs, runs = times("marriage"), times("run")
        plain = meld_values(rules, "marriage")[pairs]
        as_trump = runs_and_pairs(rules, runs, pairs, copies["K" + suit] + copies["Q" + suit])
        as_trump += meld_values(rules, "dix")[times("dix")]
        in_pinochle = any(card in copies for card in meld_cards("pinochle", suit))
        self.arounds = np.array([times(meld) for meld in AROUNDS])
        self.pinochle = times("pinochle") if in_pinochle else None
        self.gain = as_trump - plain if trump == BEST else np.zeros_like(plain)
        self.drawn = drawn.sum(0)
        points = as_trump if suit == trump else plain
        self.keys = self.drawn * _DRAWN + lacking.sum(0) * _LACKING + points
        self.ways = ways.prod(0)

    def tally(self, rows: Integers, pinochles: int, gains: Integers) -> _Tally:
        """Add up some rows."""
        keys, key = np.unique(self.keys[rows], return_inverse=True)
        floors = 1 if self.pinochle is None else pinochles
        floor = np.zeros_like(rows) if self.pinochle is None else self.pinochle[rows]
        ways = np.zeros((len(keys), floors, len(gains)), np.int64)
        ceiling = np.searchsorted(gains, self.gain[rows])
        np.add.at(ways, (key, floor, ceiling), self.ways[rows])
        return _Tally(keys, ways[:, ::-1].cumsum(1)[:, ::-1].cumsum(2))


def points_chances(draw: Draw, rules: Rules, trump: str) -> dict[int, Fraction]:
    """The chance of each total of meld, from the lowest to the highest."""
    # Spades and diamonds go together, so that only one half carries the pinochle.
    suits = [_Suit(draw, rules, suit, trump) for suit in "SDHC"]
    gains = np.unique(np.concatenate([suit.gain for suit in suits]))
    pinochle = meld_values(rules, "pinochle")
    arounds = [meld_values(rules, meld).tolist() for meld in AROUNDS]
    in_suits = sum((suit.keys % _LACKING).max() for suit in suits)
    most = in_suits + gains.max() + pinochle.max() + sum(map(max, arounds))
    # Two suits always fit in 64 bits, but four may not: see _exactly.
    overflows = comb(draw.pool.total(), draw.size) >= 2**64
    kinds: list[type] = [np.uint64, np.float64] if overflows else [np.uint64]
    counts: list[Counts] = [np.zeros((most + 1, len(draw.weights)), kind) for kind in kinds]
    floors = product(range(rules.copies + 1), repeat=len(AROUNDS))
    room = (draw.held.total() + draw.size) // len(suits)  # for arounds, in a hand of this size
    for floor in (each for each in floors if sum(each) <= room):
        if halves := _halves_above(floor, suits, draw.size, len(pinochle), gains):
            signs = _differences(floor, arounds)
            for hands in counts:
                first, second = (
                    _Tally(half.keys, half.ways.astype(hands.dtype)) for half in halves
                )
                whole = first.joined(second, draw.size, draw.size)
                _add_hands(hands, whole, pinochle[:, None] + gains, signs)
    return draw.as_chances(_exactly(*counts))


def _exactly(wrapped: Counts, rough: Counts | None = None) -> dict[int, list[int]]:
    """The counts for each total of meld, as Python's integers, which are too slow to count in.

    A count that wrapped is still right modulo 2**64, and the same count in floating point is off
    by far less than 2**63. Together they give it exactly.
    """
    wraps = np.zeros_like(wrapped) if rough is None else np.rint((rough - wrapped) / 2**64)
    return {
        int(total): [
            int(high) * 2**64 + int(low)
            for high, low in zip(wraps[total], wrapped[total], strict=True)
        ]
        for total in np.flatnonzero(wrapped.any(1) | wraps.any(1))
    }


def _add_hands(hands: Counts, whole: _Tally, extra: Integers, signs: dict[int, int]) -> None:
    """Add one floor to the counts, which are by meld points and by lacking cards drawn."""
    ways = whole.ways.copy()
    ways[:, :-1] -= whole.ways[:, 1:]
    ways = np.diff(ways, axis=2, prepend=ways.dtype.type(0))
    lacking, points = np.divmod(whole.keys[:, None, None] % _DRAWN, _LACKING)
    width = hands.shape[1]
    # No hand has a negative total, but floating point can leave dust there.
    real = (ways != 0) & (points + extra >= 0) & (lacking < width)
    cells, ways = ((points + extra) * width + lacking)[real], ways[real]
    for shift, sign in signs.items():
        np.add.at(hands.ravel(), cells + shift * width, ways * np.array(sign).astype(ways.dtype))


def _halves_above(
    floor: Sequence[int], suits: Sequence[_Suit], size: int, pinochles: int, gains: Integers
) -> tuple[_Tally, _Tally] | None:
    """The two halves of the hands with at least `floor` of each around, if there are any."""
    rows = [np.flatnonzero((suit.arounds >= np.array(floor)[:, None]).all(0)) for suit in suits]
    if not all(map(len, rows)):
        return None
    drawn = [suit.drawn[each] for suit, each in zip(suits, rows, strict=True)]
    fewest, most = [int(each.min()) for each in drawn], [int(each.max()) for each in drawn]
    if not sum(fewest) <= size <= sum(most):
        return None

    def room(part: slice) -> tuple[int, int]:
        """How many cards some suits can take, given what the others must and can."""
        return size - sum(most) + sum(most[part]), size - sum(fewest) + sum(fewest[part])

    tallies = []
    for i, suit in enumerate(suits):
        low, high = room(slice(i, i + 1))
        fitting = rows[i][(low <= drawn[i]) & (drawn[i] <= high)]
        tallies.append(suit.tally(fitting, pinochles, gains))
    first = tallies[0].joined(tallies[1], *room(slice(0, 2)))
    second = tallies[2].joined(tallies[3], *room(slice(2, 4)))
    return first, second


def _differences(floor: Sequence[int], arounds: Sequence[Sequence[int]]) -> dict[int, int]:
    """What hands above a floor do to the counts, as a sign for each total of the arounds.

    A hand with at least n of an around joins the total for n and leaves the total for n - 1.
    Summed over all its floors, it is left only at the total for exactly what it holds.
    """
    signs = {0: 1}
    for times, values in zip(floor, arounds, strict=True):
        moved: dict[int, int] = defaultdict(int)
        for points, sign in signs.items():
            moved[points + values[times]] += sign
            if times:
                moved[points + values[times - 1]] -= sign
        signs = moved
    return signs
