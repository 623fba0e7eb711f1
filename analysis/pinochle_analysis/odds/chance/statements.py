"""What a question for `chance` says, once it is parsed."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from pinochle_sim.cards.names import CARDS, RANK_NAMES, SUIT_NAMES
from pinochle_sim.rules.house import MELDS, Rules

COUNTED = {
    **{
        f"{name}s": [c for c in CARDS if c[0] == rank]
        for rank, name in reversed(RANK_NAMES.items())
    },
    "counters": [card for card in CARDS if card[0] in "ATK"],
    **{name: [card for card in CARDS if card[1] == suit] for suit, name in SUIT_NAMES.items()},
}
"""The names of sets of cards."""

QUANTITIES = (*COUNTED, "trumps", "longest", "shortest", "shape", "meld", *MELDS, "roundhouse")
ME = "me"


def holders_in(rules: Rules) -> dict[str, tuple[str, ...]]:
    """Each word that may stand before a dot in this game, with the hands that it means."""
    if rules.seats == 2:
        return {ME: (ME,), **dict.fromkeys(("opponent", "left", "right"), ("left",))}
    holders = {ME: (ME,), "left": ("left",), "right": ("right",), "opponents": ("left", "right")}
    if rules.seats > rules.sides:
        holders |= {"partner": ("partner",), "side": (ME, "partner")}
    return holders | ({"kitty": ("kitty",)} if rules.kitty_size else {})


def places_in_the_pack(rules: Rules, holder: str) -> range:
    """Where a hand lies in the shuffled pack. I am seat 0."""
    if holder == "kitty":
        return range(len(rules.pack) - rules.kitty_size, len(rules.pack))
    seat = {ME: 0, "left": 1, "partner": 2, "right": rules.seats - 1}[holder]
    return range(seat * rules.hand_size, (seat + 1) * rules.hand_size)


@dataclass(frozen=True)
class Quantity:
    """One of QUANTITIES, or a card, in somebody's hand."""

    name: str
    whose: str = ME


@dataclass(frozen=True)
class Shape:
    """Four suit lengths, longest first."""

    lengths: tuple[int, ...]

    def __str__(self) -> str:
        return "-".join(map(str, self.lengths))


@dataclass(frozen=True)
class Sum:
    """Terms added up. A shape always stands alone."""

    terms: tuple[Quantity | Shape | int, ...]

    @property
    def is_a_shape(self) -> bool:
        return any(isinstance(t, Shape) or getattr(t, "name", "") == "shape" for t in self.terms)


@dataclass(frozen=True)
class Relation:
    """Two sums, compared by =, !=, <, <=, > or >=."""

    left: Sum
    sign: str
    right: Sum


@dataclass(frozen=True)
class Compound:
    """Statements joined by "and" or "or", or one after "not"."""

    word: str
    parts: tuple[Statement, ...]


Statement = Relation | Compound


def quantities_in(asked: Statement | Sum) -> Iterator[Quantity]:
    """Every quantity that is named, in order."""
    if isinstance(asked, Sum):
        yield from (term for term in asked.terms if isinstance(term, Quantity))
    else:
        for part in asked.parts if isinstance(asked, Compound) else (asked.left, asked.right):
            yield from quantities_in(part)
