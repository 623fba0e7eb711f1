"""`odds()`, and what it returns: exact odds, and beside them melds as really laid."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from pinochle_analysis.odds.counting.holdings import holding_chance
from pinochle_analysis.odds.counting.melds import BEST
from pinochle_analysis.odds.hand import words
from pinochle_analysis.odds.hand.figures import HandOdds, HoldingOdds, exact_odds, points_in_hand
from pinochle_analysis.odds.hand.question import ask
from pinochle_analysis.render.result import Result
from pinochle_analysis.render.tables import Section
from pinochle_sim.cards.notation import Typed
from pinochle_sim.inputs.arguments import several, yes_or_no
from pinochle_sim.inputs.errors import PinochleError, naming
from pinochle_sim.rules.hands import parse_cards
from pinochle_sim.rules.loading import Game, load_rules

if TYPE_CHECKING:
    from pinochle_sim.inputs.numbers import Count
    from pinochle_strategies.loading import Players
    from pinochle_strategies.plugins import Plugins

MOST_HOLDINGS = 100


class Odds(Result, HandOdds):
    """Exact odds for one hand: `melds`, `points`, `chance()`, `at_least()` and more."""

    def heading(self) -> str:
        return words.heading(self)

    def sections(self) -> list[Section]:
        return list(words.tables(self).values())

    def rows(self) -> list[dict[str, Any]]:
        def row(
            name: str, times: int | None, points: int | None, exact: Fraction
        ) -> dict[str, Any]:
            figures = {"chance": float(exact), "exact": str(exact)}
            return {"name": name, "times": times, "points": points, **figures}

        return [
            *([row("holding", None, None, self.holding.exact)] if self.holding else []),
            *(row(each.name, each.times, None, each.exact) for each in self.melds),
            *(row("points", None, each.points, each.exact) for each in self.points),
            *(
                {"name": f"simulated_{meld}", "times": 1, **laid.as_dict("chance")}
                for meld, laid in (self.simulated.melds if self.simulated else {}).items()
            ),
        ]

    def to_dict(self) -> dict[str, Any]:
        return {
            "cards": self.cards,
            "melds": [vars(row) | {"exact": str(row.exact)} for row in self.melds],
            "points": [vars(row) | {"exact": str(row.exact)} for row in self.points],
            "mean": str(self.mean),
            **({"holding": {"exact": str(self.holding.exact)}} if self.holding else {}),
            **({"simulated": self.simulated.to_dict()} if self.simulated else {}),
        }


def odds(
    *,
    game: Game = None,
    trump: str = BEST,
    cards: int | str | None = None,
    hand: Typed | None = None,
    holding: str | Iterable[Typed] | None = None,
    lacking: Typed | None = None,
    partner: bool = False,
    upcard: str | None = None,
    exact: bool = False,
    strategy: Players | None = None,
    deals: Count | None = None,
    seed: Count | None = None,
    dealer: Count | None = None,
    plugin: Plugins = None,
) -> Odds:
    """The exact chance of every meld, and the whole distribution of meld points, as fractions.

    For the start of a two-handed hand, `simulated` also says how often each meld is really laid.

    Args:
        game: A game's name, a rules file or rules.
        trump: A suit; "best" for the suit that melds most; or "none".
        cards: The size of the final hand. Defaults to the game's.
        hand: Cards already held; the rest are drawn at random. A full three-handed hand draws
            the kitty, and is counted before burying.
        holding: Cards to look for. "QS JD" asks for both. A list asks for at least one of its
            entries, so ["QS", "JD"] asks for either.
        lacking: Cards of which you were dealt none, beyond any in `hand`. The rest of your deal
            is unknown, and then you take the kitty, if the game has one.
        partner: Ask about partner's hand, given that `hand` and `lacking` describe yours.
        upcard: Two-handed: the card turned up, which names trump and is in no hand.
        exact: Give the exact odds alone, with no simulation.
        strategy: How the simulated hands are played: "book" unless told, or "mine,theirs".
        deals: How many are played: 100,000 unless told. `seed`, `dealer` and `plugin` are as
            for `simulate`.

    >>> odds(game="three-handed", hand="AS TS KS QS", lacking="JS", holding="JS").holding.exact
    Fraction(31, 176)
    """
    rules = load_rules(game)
    partner, exact = yes_or_no("--partner", partner), yes_or_no("--exact", exact)
    question = ask(rules, trump, cards, hand, lacking, partner, upcard)
    typed = several("--holding", holding, MOST_HOLDINGS)
    with naming("--holding"):
        any_of = tuple(dict.fromkeys(parse_cards(each, rules) for each in typed))
    flags = {"strategy": strategy, "deals": deals, "seed": seed, "dealer": dealer, "plugin": plugin}
    given = [flag for flag, value in flags.items() if value is not None]
    obstacle = "--exact asks for none" if exact else question.why_not_playable()
    if given and obstacle:
        raise PinochleError(f"--{given[0]} is for the simulation, but {obstacle}. Leave it out.")
    held = HoldingOdds(any_of, holding_chance(question.draw(), any_of)) if any_of else None
    simulated = None
    if not obstacle and (given or not any_of):
        from pinochle_analysis.odds.hand.laid_melds import laid_odds

        simulated = laid_odds(question, strategy, deals, seed, dealer, plugin)
    melds, points = exact_odds(question)
    return Odds(
        question,
        melds=melds,
        points=points,
        holding=held,
        points_in_hand=points_in_hand(question),
        simulated=simulated,
    )
