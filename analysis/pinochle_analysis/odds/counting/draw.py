"""The odds of one hand: some cards are held, and the rest are drawn.

Where some cards are lacking, a draw is weighted by the number of dealt hands that could go with it.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb

import numpy as np

from pinochle_analysis.odds.counting.deals import deals_by_value
from pinochle_analysis.odds.counting.folds import Drawn, Fold, Number, total


@dataclass(frozen=True)
class Draw:
    """A hand made of the cards `held` and `size` more from the `pool`.

    Copies of a card count as different cards, so all draws are equally likely, with one
    exception. Cards known to be `lacking` from my dealt hand have fewer places to be, so a draw
    with n of them weighs `weights[n]`. With nothing lacking, n is always 0.
    """

    held: Counter[str]
    pool: Counter[str]
    size: int
    lacking: frozenset[str] = frozenset()
    weights: Sequence[int] = (1,)
    holder: str = "me"

    def copies(self, card: str) -> Number:
        """How many of a card the hand has."""
        if not (self.size and self.pool[card]):
            return self.held[card]
        return Fold(np.add, {Drawn(self.holder, card): 1}, self.held[card])

    def options(self, card: str) -> list[tuple[int, int, int]]:
        """For each number of one card to draw: that number, how many are lacking, and the ways."""
        return [
            (drawn, drawn * (card in self.lacking), comb(self.pool[card], drawn))
            for drawn in range(min(self.pool[card], self.size) + 1)
        ]

    def as_chances(self, hands: Mapping[int, Sequence[int]]) -> dict[int, Fraction]:
        """Turn counts of hands, each split by its number of lacking cards, into chances."""
        lacking = sum(self.pool[card] for card in self.lacking)
        others = self.pool.total() - lacking
        everything = sum(
            weight * comb(lacking, n) * comb(others, self.size - n)
            for n, weight in enumerate(self.weights)
        )
        weighed = {
            value: sum(count * weight for count, weight in zip(counts, self.weights, strict=True))
            for value, counts in hands.items()
        }
        return {value: Fraction(count, everything) for value, count in weighed.items() if count}

    def chances(self, value: Number = 0, given: Number = 1) -> dict[int, Fraction]:
        """The chance that `given` is true and a number takes each of its values."""
        base = self.size + 1
        held = sum(self.held[card] for card in self.lacking)
        lacking = total([*map(self.copies, sorted(self.lacking)), -held])
        both = total([value, lacking], [base, 1])
        hands: dict[int, list[int]] = defaultdict(lambda: [0] * len(self.weights))
        for found, ways in deals_by_value(self.pool, {self.holder: self.size}, both, given).items():
            if found % base < len(self.weights):
                hands[found // base][found % base] = ways
        return self.as_chances(hands)
