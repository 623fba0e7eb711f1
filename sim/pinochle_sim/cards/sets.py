"""Sets of cards, sets of melds and hands: the values that kernels and tips work with.

These classes are what uncompiled code sees. `lowering` gives the compiler their 32-bit twins.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from pinochle_sim.cards.names import CARDS, show_cards

Function = TypeVar("Function", bound=Callable[..., Any])


def helper(function: Function) -> Function:
    """Mark a function that tips share, so that it is compiled along with them."""
    function.__dict__["is_helper"] = True
    return function


class BitSet:
    """A set with one bit for each possible member."""

    MEMBERS: ClassVar[tuple[str, ...]]
    EVERY_BIT: ClassVar[int]
    __slots__ = ("bits",)

    def __init_subclass__(cls) -> None:
        cls.EVERY_BIT = (1 << len(cls.MEMBERS)) - 1

    def __init__(self, bits: int) -> None:
        self.bits = int(bits) & self.EVERY_BIT

    @classmethod
    def of(cls, members: Iterable[str]) -> Self:
        return cls(sum({1 << cls.MEMBERS.index(member) for member in members}))

    def __and__(self, other: Self) -> Self:
        return type(self)(self.bits & other.bits) if type(other) is type(self) else NotImplemented

    def __or__(self, other: Self) -> Self:
        return type(self)(self.bits | other.bits) if type(other) is type(self) else NotImplemented

    def __invert__(self) -> Self:
        return type(self)(~self.bits)

    def __bool__(self) -> bool:
        return self.bits != 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self.bits == other.bits

    def __hash__(self) -> int:
        return self.bits

    def __iter__(self) -> Iterator[str]:
        return (member for bit, member in enumerate(self.MEMBERS) if self.bits >> bit & 1)

    def __repr__(self) -> str:
        return "{" + ", ".join(self) + "}"


class Cards(BitSet):
    """A set of distinct cards. A single card is a set of one, and a suit is a set of six."""

    MEMBERS = CARDS
    __slots__ = ()

    def __and__(self, other: Cards | Hand) -> Cards:
        if isinstance(other, Cards):
            return Cards(self.bits & other.bits)
        return self & other.once if isinstance(other, Hand) else NotImplemented

    # A set reads as a hand with no duplicates, so that one helper serves both.
    @property
    def once(self) -> Cards:
        return self

    @property
    def twice(self) -> Cards:
        return Cards(0)

    thrice = fourfold = twice

    def __repr__(self) -> str:
        return "{" + show_cards(self) + "}"


class Melds(BitSet):
    """A set of the melds that can be laid in the two-handed game."""

    MEMBERS = (
        "marriage S",
        "marriage H",
        "marriage D",
        "marriage C",
        "royal_marriage",
        "pinochle",
        "jacks_around",
        "queens_around",
        "kings_around",
        "aces_around",
        "run",
        "no meld",
    )
    __slots__ = ()


@dataclass(frozen=True, repr=False)
class Hand:
    """Cards with their duplicates: those held at least once, at least twice, and so on."""

    once: Cards
    twice: Cards
    thrice: Cards
    fourfold: Cards

    @classmethod
    def of(cls, cards: Iterable[str]) -> Hand:
        held = Counter(cards)
        return cls(*(Cards.of(card for card in held if held[card] > k) for k in range(4)))

    def __and__(self, cards: Cards | Hand) -> Hand:
        return Hand(
            self.once & cards, self.twice & cards, self.thrice & cards, self.fourfold & cards
        )

    def __invert__(self) -> Cards:
        return ~self.once

    def __bool__(self) -> bool:
        return bool(self.once)

    def __iter__(self) -> Iterator[str]:
        return iter([*self.once, *self.twice, *self.thrice, *self.fourfold])

    def __repr__(self) -> str:
        return "[" + show_cards(self) + "]"


class Copies(NamedTuple):
    """A two-handed player's face-up cards: of each, the copy laid first and the one laid second."""

    first: Cards
    second: Cards


def count_bits(bits: int) -> int:
    """How many of the low 32 bits are set."""
    return (bits & 0xFFFFFFFF).bit_count()


def small(number: float) -> int:
    """The whole part of a number that fits in 32 bits.

    numba widens every sum to 64 bits. Narrowed again before it is compared or made a float, it
    takes half the room in a vector.
    """
    return int(number)


# The shifts and multipliers of Chris Wellons's lowbias32 hash.
STIRS = ((16, 0x7FEB352D), (15, 0x846CA68B), (16, 1))


def stirred(bits: int) -> int:
    """A hash of the low 32 bits."""
    bits &= 0xFFFFFFFF
    for shift, multiplier in STIRS:
        bits = (bits ^ bits >> shift) * multiplier & 0xFFFFFFFF
    return bits
