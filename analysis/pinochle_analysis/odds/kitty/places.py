"""The bidder's rule of thumb, exactly: how often the kitty fills an open place."""

from dataclasses import dataclass
from fractions import Fraction
from math import comb

from pinochle_sim.rules.house import Rules

_MOST_PLACES = 8


@dataclass(frozen=True)
class PlacesOdds:
    """The chance that the kitty fills at least one of so many open places."""

    places: int
    exact: Fraction


@dataclass(frozen=True)
class KittyChances:
    """The kitty's chances, by the number of open places."""

    rules: Rules
    places: tuple[PlacesOdds, ...]


def kitty_chances(rules: Rules) -> KittyChances:
    """Count the kitties that miss every place."""
    unseen = len(rules.pack) - rules.hand_size

    def fills(places: int) -> Fraction:
        misses = comb(unseen - places * rules.copies, rules.kitty_size)
        return 1 - Fraction(misses, comb(unseen, rules.kitty_size))

    return KittyChances(rules, tuple(PlacesOdds(n, fills(n)) for n in range(1, _MOST_PLACES + 1)))
