"""A question for `chance`, turned into a number that can be counted or sampled."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from pinochle_analysis.odds.chance.statements import (
    COUNTED,
    ME,
    Compound,
    Quantity,
    Relation,
    Shape,
    Statement,
    Sum,
    holders_in,
    places_in_the_pack,
    quantities_in,
)
from pinochle_analysis.odds.counting.draw import Draw
from pinochle_analysis.odds.counting.folds import (
    Number,
    at_least,
    equal,
    greatest,
    least,
    looked_up,
    opposite,
    total,
)
from pinochle_analysis.odds.counting.melds import points_held, times_held
from pinochle_sim.cards.names import SUIT_NAMES, SUITS
from pinochle_sim.rules.house import MELDS, Rules

# A shape is a number in base five: each digit says how many suits have that length.
_BASE, _LENGTHS = len(SUITS) + 1, range(21)


@dataclass(frozen=True)
class DealQuestion:
    """A statement about the cards as dealt, or a sum, and what is known of the deal."""

    rules: Rules
    asked: Statement | Sum
    hand: tuple[str, ...]
    trump: str
    cards: int  # in my hand

    @cached_property
    def pool(self) -> Counter[str]:
        """The cards that are not known."""
        return Counter(self.rules.pack) - Counter(self.hand)

    @cached_property
    def draws(self) -> dict[str, Draw]:
        """My hand and each other that is named, as cards held and cards drawn."""
        named = {h for q in quantities_in(self.asked) for h in holders_in(self.rules)[q.whose]}
        draws = {ME: Draw(Counter(self.hand), self.pool, self.cards - len(self.hand), holder=ME)}
        for holder in sorted(named - {ME}):
            size = len(places_in_the_pack(self.rules, holder))
            draws[holder] = Draw(Counter(), self.pool, size, holder=holder)
        return draws

    def draws_of(self, quantity: Quantity) -> list[Draw]:
        return [self.draws[holder] for holder in holders_in(self.rules)[quantity.whose]]

    def numbers(self) -> dict[Quantity, Number]:
        """Each quantity that is named."""
        return {each: self._number(each) for each in dict.fromkeys(quantities_in(self.asked))}

    def _number(self, quantity: Quantity) -> Number:
        name, hands = quantity.name, [draw.copies for draw in self.draws_of(quantity)]
        if name == "meld":
            return points_held(hands, self.rules, self.trump)
        if name == "roundhouse":
            return total(least(hand(r + suit) for r in "KQ" for suit in SUITS) for hand in hands)
        if name in MELDS:
            return times_held(hands, name, self.trump)
        if name == "shape":
            return self._shape(quantity, _LENGTHS)
        if name in ("longest", "shortest"):
            return (greatest if name == "longest" else least)(self._lengths(quantity))
        cards = COUNTED[SUIT_NAMES[self.trump]] if name == "trumps" else COUNTED.get(name, [name])
        return total(hand(card) for hand in hands for card in cards)

    def _lengths(self, quantity: Quantity) -> list[Number]:
        return [self._number(Quantity(suit, quantity.whose)) for suit in SUIT_NAMES.values()]

    def _shape(self, quantity: Quantity, noticed: range | tuple[int, ...]) -> Number:
        digits = [_BASE**length * (length in noticed) for length in _LENGTHS]
        return total(looked_up(length, digits) for length in self._lengths(quantity))

    def number(self, asked: Statement | Sum, known: Mapping[Quantity, Number]) -> Number:
        """The question, or a part of it, given its quantities."""
        if isinstance(asked, Sum):
            return total(known[t] if isinstance(t, Quantity) else _code(t) for t in asked.terms)
        if isinstance(asked, Compound):
            parts = [self.number(part, known) for part in asked.parts]
            if asked.word == "not":
                return opposite(parts[0])
            return least(parts) if asked.word == "and" else greatest(parts)
        if asked.sign in OPPOSITES:
            positive = Relation(asked.left, OPPOSITES[asked.sign], asked.right)
            return opposite(self.number(positive, known))
        match (*asked.left.terms, *asked.right.terms):
            case (Quantity() as whose, Shape() as shape) | (Shape() as shape, Quantity() as whose):
                return self._has_shape(whose, shape)
        left, right = self.number(asked.left, known), self.number(asked.right, known)
        if isinstance(left, int) and not isinstance(right, int):
            return self.number(Relation(asked.right, MIRRORED[asked.sign], asked.left), known)
        if not isinstance(right, int):
            left, right = total([left, right], [1, -1]), 0
        return (
            equal(left, right) if asked.sign == "=" else at_least(left, right + (asked.sign == ">"))
        )

    def _has_shape(self, quantity: Quantity, shape: Shape) -> Number:
        if shape.lengths[0] not in _LENGTHS:
            return 0
        # A suit of any other length settles it, which spares the count most of its work.
        fits = [int(length in shape.lengths) for length in _LENGTHS]
        suits = [looked_up(length, fits) for length in self._lengths(quantity)]
        return least([*suits, equal(self._shape(quantity, shape.lengths), _code(shape))])


OPPOSITES = {"!=": "=", "<": ">=", "<=": ">"}
MIRRORED = {"=": "=", ">=": "<=", ">": "<", "<=": ">=", "<": ">"}


def _code(term: Shape | int) -> int:
    return sum(_BASE**length for length in term.lengths) if isinstance(term, Shape) else term


def shape_of(code: int) -> Shape:
    """The shape that a number stands for."""
    times = {length: code // _BASE**length % _BASE for length in reversed(_LENGTHS)}
    return Shape(tuple(Counter(times).elements()))
