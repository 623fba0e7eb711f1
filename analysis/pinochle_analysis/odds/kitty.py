"""The bidder's rule of thumb, exactly: how often the kitty fills an open place."""

from dataclasses import dataclass
from fractions import Fraction
from math import comb
from typing import Any

from pinochle_analysis.render.result import Result
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.rules.house import Rules
from pinochle_sim.rules.loading import Game, load_rules

_MOST_PLACES = 8


@dataclass(frozen=True)
class PlacesOdds:
    """The chance that the kitty fills at least one of so many open places."""

    places: int
    exact: Fraction


@dataclass(frozen=True, repr=False)
class KittyOdds(Result):
    """The kitty's chances, by the number of open places."""

    rules: Rules
    places: tuple[PlacesOdds, ...]

    _worded_by = "odds.kitty_words"

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"places": row.places, "chance": float(row.exact), "exact": str(row.exact)}
            for row in self.places
        ]

    def to_dict(self) -> dict[str, Any]:
        return {"places": [{"places": row.places, "exact": str(row.exact)} for row in self.places]}


def kitty_odds(*, game: Game = "three-handed") -> KittyOdds:
    """The chance that the kitty fills one of 1, 2, 3, ... open places.

    An open place is a card that would complete a meld, of which you hold no copy. For a
    particular hand, ask `odds` with `hand` and `holding`.
    """
    rules = load_rules(game)
    if not rules.kitty_size:
        raise PinochleError(
            f"There is no kitty in {rules.game} by these rules. Ask about --game three-handed, "
            "or about rules with kitty_cards."
        )
    unseen = len(rules.pack) - rules.hand_size

    def fills(places: int) -> Fraction:
        misses = comb(unseen - places * rules.copies, rules.kitty_size)
        return 1 - Fraction(misses, comb(unseen, rules.kitty_size))

    return KittyOdds(rules, tuple(PlacesOdds(n, fills(n)) for n in range(1, _MOST_PLACES + 1)))
