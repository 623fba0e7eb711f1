"""The one model behind every question: some cards are held, and the rest are drawn."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb
from typing import TypeVar

State = TypeVar("State", bound=Hashable)

# A count of hands stays under C(80, 40), which is below 2**77.
_SLOT_BITS = 80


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

    def options(self, card: str) -> list[tuple[int, int, int]]:
        """For each number of one card to draw: that number, how many are lacking, and the ways."""
        return [
            (drawn, drawn * (card in self.lacking), comb(self.pool[card], drawn))
            for drawn in range(min(self.pool[card], self.size) + 1)
        ]

    def as_chances(self, hands: Mapping[State, Sequence[int]]) -> dict[State, Fraction]:
        """Turn counts of hands, each split by its number of lacking cards, into chances."""
        lacking = sum(self.pool[card] for card in self.lacking)
        others = self.pool.total() - lacking
        everything = sum(
            weight * comb(lacking, n) * comb(others, self.size - n)
            for n, weight in enumerate(self.weights)
        )
        weighed = {
            state: sum(count * weight for count, weight in zip(counts, self.weights, strict=True))
            for state, counts in hands.items()
        }
        return {state: Fraction(count, everything) for state, count in weighed.items() if count}

    def follow(
        self, cards: Iterable[str], start: State, step: Callable[[State, str, int], State]
    ) -> dict[State, Fraction]:
        """The chance of each last state, as `step` is told how many of each card the hand has."""
        # Each state's counts are packed in one integer, with a slot for each pair of totals
        # (other cards, lacking cards). Drawing a card is then a shift.
        stride = self.pool.total() + 1

        def slot(drawn: int, lacking: int) -> int:
            return (drawn - lacking + lacking * stride) * _SLOT_BITS

        wanted = (1 << slot(len(self.weights), len(self.weights))) - 1
        followed = dict.fromkeys(cards)
        states = {start: 1}
        for card in followed | dict.fromkeys(self.pool):
            after: dict[State, int] = defaultdict(int)
            for drawn, lacking, ways in self.options(card):
                copies = self.held[card] + drawn
                for state, packed in states.items():
                    reached = step(state, card, copies) if card in followed else state
                    after[reached] += ((packed * ways) << slot(drawn, lacking)) & wanted
            states = after
        slots = [slot(self.size, lacking) for lacking in range(len(self.weights))]
        return self.as_chances(
            {
                state: [(packed >> each) % (1 << _SLOT_BITS) for each in slots]
                for state, packed in states.items()
            }
        )
