"""The function behind `pinochle odds`."""

from collections.abc import Iterable
from dataclasses import replace

from pinochle_analysis.meld_words import BEST
from pinochle_analysis.odds.answer import HoldingOdds, MeldOdds, Odds, PointsOdds
from pinochle_analysis.odds.events import holding_chance, meld_chances
from pinochle_analysis.odds.points import points_chances
from pinochle_analysis.odds.question import Question, ask
from pinochle_sim.notation import Typed, parse_cards
from pinochle_sim.rules import MELDS
from pinochle_sim.rules_files import Game, load_rules
from pinochle_sim.textfiles import naming


def odds(
    *,
    game: Game = None,
    trump: str = BEST,
    cards: int | str | None = None,
    hand: Typed | None = None,
    holding: str | Iterable[Typed] | None = None,
    lacking: Typed | None = None,
    partner: bool = False,
) -> Odds:
    """The exact chance of every meld, and the whole distribution of meld points, as fractions.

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

    >>> odds(game="three-handed", hand="AS TS KS QS", lacking="JS", holding="JS").holding.exact
    Fraction(31, 176)
    """
    rules = load_rules(game)
    question = ask(rules, trump, cards, hand, lacking, partner)
    with naming("--holding"):
        typed = [holding] if isinstance(holding, str) else holding or ()
        any_of = tuple(dict.fromkeys(parse_cards(each, rules) for each in typed))
    draw = question.draw()
    points = points_chances(draw, rules, question.trump)
    return Odds(
        question,
        melds=tuple(
            MeldOdds(meld, times, chance)
            for meld in MELDS
            for times, chance in meld_chances(draw, meld, question.trump).items()
        ),
        points=tuple(PointsOdds(total, chance) for total, chance in points.items()),
        holding=HoldingOdds(any_of, holding_chance(draw, any_of)) if any_of else None,
        points_in_hand=_points_in_hand(question),
    )


def _points_in_hand(question: Question) -> int | None:
    if question.partner or not question.hand:
        return None
    nothing_drawn = replace(question, cards=len(question.hand), lacking=()).draw()
    (points,) = points_chances(nothing_drawn, question.rules, question.trump)
    return points
