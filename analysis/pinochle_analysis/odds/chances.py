"""The function behind `pinochle chance`."""

from __future__ import annotations

from collections import Counter
from fractions import Fraction
from typing import Any

import numpy as np

from pinochle_analysis.experiment.statistics import Estimate
from pinochle_analysis.odds.chance_answer import Chance, Share
from pinochle_analysis.odds.counting import OutOfReach, deals_by_value, deals_of
from pinochle_analysis.odds.folds import Drawn, Fold, Number, evaluated, opposite
from pinochle_analysis.odds.melds import BEST, read_trump
from pinochle_analysis.odds.parsing import parse_question
from pinochle_analysis.odds.points import points_chances
from pinochle_analysis.odds.quantities import DealQuestion, shape_of
from pinochle_analysis.odds.statements import Quantity, Sum, quantities_in
from pinochle_sim.cards.names import SUITS
from pinochle_sim.cards.notation import Typed
from pinochle_sim.engine.dealing import read_dealing
from pinochle_sim.inputs.arguments import several
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.numbers import Count, whole_number
from pinochle_sim.rules.loading import Game, load_rules

DEFAULT_DEALS = 500_000
_FEW_CARDS = 4


def chance(
    question: str,
    *,
    game: Game = None,
    hand: Typed | None = None,
    trump: str = BEST,
    deals: Count | None = None,
    seed: Count = 0,
) -> Chance:
    """The chance of any statement about the cards as dealt, or the distribution of a quantity.

    The answer is an exact fraction wherever the count is in reach, and is otherwise simulated.

    Args:
        question: Such as "nines >= 5", "shape = 6-5-5-4 and partner.aces = 0", or "side.meld".
        game: A game's name, a rules file or rules.
        hand: Cards that you hold: all of your hand, or a part.
        trump: A suit; "best" for the suit that melds most; or "none".
        deals: How many deals to simulate, if it comes to that: 500,000 unless told.
        seed: Seeds those deals.

    >>> chance("nines >= 5", game="partnership").exact
    Fraction(63293, 3811606)
    """
    rules = load_rules(game)
    dealing = read_dealing(rules, seed, several("--hand", hand) or None)
    size = whole_number("--deals", DEFAULT_DEALS if deals is None else deals)
    asked = DealQuestion(rules, parse_question(question, rules), dealing.hand, read_trump(trump))
    if asked.trump not in SUITS and any(q.name == "trumps" for q in quantities_in(asked.asked)):
        raise PinochleError(
            "The question counts trumps, but no suit is named. Add --trump hearts, or ask about "
            "the longest suit."
        )
    known = asked.numbers()
    try:
        shares = _counted(asked, known)
    except OutOfReach:
        from pinochle_analysis.odds.sampling import sampled  # the dealer is slow to import

        seen, sums = sampled(asked, asked.number(asked.asked, known), size, dealing.seed)
        shares = {value: Fraction(times, size) for value, times in seen.items()}
        return _answer(asked, shares, sums.mean(swing=1), size, dealing.seed)
    mean = sum((value * share for value, share in shares.items()), Fraction())
    return _answer(asked, shares, mean, None, dealing.seed)


def _counted(question: DealQuestion, known: dict[Quantity, Number]) -> dict[int, Fraction]:
    """The exact chance of each value of the question."""
    unknown = [quantity for quantity, number in known.items() if isinstance(number, Fold)]
    melding = [draw for q in unknown if q.name == "meld" for draw in question.draws_of(q)]
    if len({draw.holder for draw in melding if draw.size > _FEW_CARDS}) > 1:
        raise OutOfReach  # two hands' meld ties every card to every other
    if len(unknown) == 1 and unknown[0].name == "meld" and len(question.draws_of(unknown[0])) == 1:
        return _by_meld_alone(question, known, unknown[0])
    number = question.number(question.asked, known)
    sizes = {holder: draw.size for holder, draw in question.draws.items()}
    deals = deals_of(question.pool, list(sizes.values()))
    if isinstance(question.asked, Sum):
        ways = deals_by_value(question.pool, sizes, number)
        return {value: Fraction(each, deals) for value, each in ways.items()}
    # The count drops a deal as soon as it fails, so "a or b" is quicker as "not a and not b".
    flip = isinstance(number, Fold) and number.combine is np.maximum
    ways = deals_by_value(question.pool, sizes, given=opposite(number) if flip else number)
    share = Fraction(ways.get(0, 0), deals)
    return {1: 1 - share if flip else share}


def _by_meld_alone(
    question: DealQuestion, known: dict[Quantity, Number], meld: Quantity
) -> dict[int, Fraction]:
    """One hand's meld has a quicker count of its own, and the question is put to each total."""
    totals = points_chances(question.draws_of(meld)[0], question.rules, question.trump)
    points = Drawn(meld.whose, meld.name)
    number = question.number(question.asked, known | {meld: Fold(np.add, {points: 1})})
    values = evaluated(number, {points: np.array([*totals])}, len(totals))
    shares: dict[int, Any] = Counter()
    for value, share in zip(values.tolist(), totals.values(), strict=True):
        shares[value] += share
    return shares


def _answer(
    question: DealQuestion,
    shares: dict[int, Fraction],
    mean: Fraction | Estimate,
    deals: int | None,
    seed: int,
) -> Chance:
    if not isinstance(question.asked, Sum):
        return Chance(question, deals, seed, Share.of(Fraction(shares.get(1, 0)), deals))
    if question.asked.is_a_shape:
        order = sorted(shares, key=lambda code: (-shares[code], code))
        shapes = {str(shape_of(code)): Share.of(shares[code], deals) for code in order}
        return Chance(question, deals, seed, distribution=shapes)
    values = {value: Share.of(shares[value], deals) for value in sorted(shares)}
    return Chance(question, deals, seed, distribution=values, mean=mean)
