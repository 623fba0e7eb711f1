"""One trump for a whole question, when no suit is named and several quantities depend on it.

A statement holds if it holds with some one suit as trump. A denial, such as `not`, `<` or `= 0`,
says that no suit would do. A sum takes the suit that makes it largest.
"""

from collections.abc import Mapping
from functools import cache

from pinochle_analysis.odds.chance.quantities import MIRRORED, OPPOSITES, DealQuestion
from pinochle_analysis.odds.chance.statements import (
    Compound,
    Quantity,
    Relation,
    Statement,
    Sum,
    quantities_in,
)
from pinochle_analysis.odds.counting.folds import Number, greatest, least, opposite, total
from pinochle_analysis.odds.counting.melds import (
    BEST,
    TRUMP_MELDS,
    gain_as_trump,
    points_without_trump,
    times_held,
)
from pinochle_sim.cards.names import SUITS


def depends_on_trump(asked: Statement | Sum) -> set[Quantity]:
    """The quantities named whose value changes with trump."""
    return {each for each in quantities_in(asked) if each.name in ("meld", *TRUMP_MELDS)}


def _by_suit(question: DealQuestion, quantity: Quantity) -> list[Number]:
    hands, rules = [draw.copies for draw in question.draws_of(quantity)], question.rules
    if quantity.name != "meld":
        return [times_held(hands, quantity.name, suit) for suit in SUITS]
    anyway = points_without_trump(hands, rules)
    return [total([anyway, gain_as_trump(hands, rules, suit)]) for suit in SUITS]


def with_one_trump(question: DealQuestion, known: Mapping[Quantity, Number]) -> Number:
    """The whole question as a number, given its quantities."""
    if question.trump != BEST or len(varying := depends_on_trump(question.asked)) < 2:
        return question.number(question.asked, known)
    values = {each: _by_suit(question, each) for each in known if each in varying}
    under = [{**known, **{each: values[each][suit] for each in values}} for suit in range(4)]

    @cache
    def with_any(asked: Statement | Sum) -> Number:
        if not depends_on_trump(asked):
            return question.number(asked, known)
        if isinstance(asked, Compound) and asked.word == "not":
            return opposite(with_any(asked.parts[0]))
        return greatest(with_suit(asked, suit) for suit in range(4))

    def with_suit(asked: Statement | Sum, suit: int) -> Number:
        asked = _as_lower_bounds(asked) if isinstance(asked, Relation) else asked
        if not depends_on_trump(asked) or (isinstance(asked, Compound) and asked.word == "not"):
            return with_any(asked)
        if isinstance(asked, Compound):
            join = least if asked.word == "and" else greatest
            return join(with_suit(part, suit) for part in asked.parts)
        return question.number(asked, under[suit])

    return with_any(question.asked)


def _as_lower_bounds(relation: Relation) -> Statement:
    """As "run = 1" is "run >= 1 and not run > 1"."""
    left, sign, right = relation.left, relation.sign, relation.right
    if sign == "!=":
        return Compound("not", (Relation(left, "=", right),))
    if bool(depends_on_trump(left)) == bool(depends_on_trump(right)):
        return relation
    if depends_on_trump(right):
        return _as_lower_bounds(Relation(right, MIRRORED[sign], left))
    if sign == "=":
        return Compound("and", (Relation(left, ">=", right), Relation(left, "<=", right)))
    if sign in OPPOSITES:
        return Compound("not", (Relation(left, OPPOSITES[sign], right),))
    return relation
