"""`kitty_odds()`, and what it returns."""

from typing import Any

from pinochle_analysis.odds.kitty import words
from pinochle_analysis.odds.kitty.places import KittyChances, kitty_chances
from pinochle_analysis.render.result import Result
from pinochle_analysis.render.tables import Section
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.rules.loading import Game, load_rules


class KittyOdds(Result, KittyChances):
    """The kitty's chances, by the number of open `places`."""

    def heading(self) -> str:
        return words.heading(self)

    def sections(self) -> list[Section]:
        return list(words.tables(self).values())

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
    return KittyOdds.of(kitty_chances(rules))
