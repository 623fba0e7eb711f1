"""The function behind `pinochle odds`: exact odds, and beside them melds as really laid."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from pinochle_analysis.odds.answer import HoldingOdds, MeldOdds, Odds, PointsOdds
from pinochle_analysis.odds.events import holding_chance, meld_chances
from pinochle_analysis.odds.melds import BEST
from pinochle_analysis.odds.points import points_chances
from pinochle_analysis.odds.question import Question, ask
from pinochle_sim.cards.notation import Typed
from pinochle_sim.inputs.arguments import several, yes_or_no
from pinochle_sim.inputs.errors import PinochleError, naming
from pinochle_sim.rules.hands import parse_cards
from pinochle_sim.rules.house import MELDS
from pinochle_sim.rules.loading import Game, load_rules

if TYPE_CHECKING:
    from pinochle_sim.inputs.numbers import Count
    from pinochle_strategies.loading import Players
    from pinochle_strategies.plugins import Plugins

MOST_HOLDINGS = 100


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
        from pinochle_analysis.odds.laid_melds import laid_odds  # the engine is slow to import

        simulated = laid_odds(question, strategy, deals, seed, dealer, plugin)
    melds, points = _exact_odds(question)
    return Odds(
        question,
        melds=melds,
        points=points,
        holding=held,
        points_in_hand=_points_in_hand(question),
        simulated=simulated,
    )


@lru_cache(maxsize=32)
def _exact_odds(question: Question) -> tuple[tuple[MeldOdds, ...], tuple[PointsOdds, ...]]:
    """Kept, since a report and a notebook ask the same thing for several tables and charts."""
    draw = question.draw()
    melds = tuple(
        MeldOdds(meld, times, chance)
        for meld in MELDS
        for times, chance in meld_chances(draw, meld, question.trump).items()
    )
    points = points_chances(draw, question.rules, question.trump)
    return melds, tuple(PointsOdds(total, chance) for total, chance in points.items())


def _points_in_hand(question: Question) -> int | None:
    if question.partner or not question.hand:
        return None
    nothing_drawn = replace(question, cards=len(question.hand), lacking=()).draw()
    (points,) = points_chances(nothing_drawn, question.rules, question.trump)
    return points
