"""The count: sentences that add up, for each suit as trump, to how high a hand will bid."""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import NamedTuple

from pinochle_sim.model.formula import (
    FALSE,
    TRUE,
    Formula,
    Term,
    Value,
    all_of,
    any_of,
    choose,
    opposite,
    parts_of,
    substituted,
    term,
)
from pinochle_sim.model.script import Stage
from pinochle_strategies.language.sentence import Sentence
from pinochle_strategies.vocabulary.arithmetic import AMONG, FAR, SUITS, TRUMP, greatest, plus
from pinochle_strategies.vocabulary.bidding import LIMIT, as_limit, as_value, suits_to_count
from pinochle_strategies.vocabulary.melds import MELD_WITH_TRUMP, best_among


def _if(truth: Value, number: Value, otherwise: Value = 0) -> Value:
    if isinstance(truth, int):
        return number if truth else otherwise
    return term(choose, truth, number, otherwise)


def _sum(numbers: Iterable[Value]) -> Value:
    return reduce(plus, [0, *numbers])


def _has_trump(value: Value) -> bool:
    return TRUMP in parts_of(value)


class Sum(NamedTuple):
    """Some points, each of which may depend on trump, and whether they start afresh."""

    points: tuple[Value, ...]
    is_afresh: Value

    @classmethod
    def of(cls, sentences: Sequence[Sentence]) -> "Sum":
        points: list[Value] = []
        is_afresh: Value = FALSE
        for sentence in sentences:
            if sentence.effect.is_afresh:
                points = [_if(opposite(sentence.applies), each) for each in points]
                is_afresh = any_of(is_afresh, sentence.applies)
            points.append(_if(sentence.applies, sentence.effect.points))
        return cls(tuple(each for each in points if each != 0), is_afresh)

    def total(self) -> Value:
        return _sum(self.points)

    def by_suit(self) -> list[Value]:
        """For each suit as trump, those of its points that depend on trump."""
        total = _sum(filter(_has_trump, self.points))
        return [substituted(total, {TRUMP: suit.bits, AMONG: TRUE}) for suit in SUITS]

    def best(self) -> Value:
        """The total in the best suit that could be named."""
        common = _sum(each for each in self.points if not _has_trump(each))
        if not any(map(_has_trump, self.points)):
            return common
        pairs = zip(SUITS, self.by_suit(), strict=True)
        totals = (_if(all_of(Term(suits_to_count), suit), each, -FAR) for suit, each in pairs)
        return plus(common, term(greatest, *totals))


def _reads_the_auction(sentence: Sentence) -> bool:
    return any(phrase.word.reads_the_auction for phrase in sentence.phrases())


def formulas_of_count(sentences: Sequence[Sentence]) -> dict[Stage, Formula]:
    """The formulas that make one count of these sentences."""
    whole, starts = Sum.of(sentences), [each for each in sentences if each.effect.is_afresh]
    if whole.is_afresh == TRUE and not any(map(_reads_the_auction, starts)):
        # What the calls cannot change is counted once, as the cards are picked up.
        early = Sum.of([each for each in sentences if not _reads_the_auction(each)])
        late = Sum.of([e for e in sentences if e.effect.is_afresh or _reads_the_auction(e)])
        news = [each for each in late.points if each not in Sum.of(starts).points]
        is_apart = not any(map(_has_trump, news))
        limit = term(as_limit, LIMIT, _sum(news)) if is_apart else whole.best()
        values = {Stage.VALUE: term(as_value, early.best()), Stage.BID: limit}
    else:
        afresh = any_of(*(substituted(whole.is_afresh, {TRUMP: suit.bits}) for suit in SUITS))
        values = {Stage.BID: plus(_if(afresh, 0, LIMIT), whole.best())}
    return {at: Formula(at, substituted(value, {AMONG: TRUE})) for at, value in values.items()}


def suits_that_count_most(sentences: Sequence[Sentence]) -> Value:
    """Meld stands in for a base strategy's count, which is not made suit by suit."""
    count = Sum.of(sentences)
    meld = _if(opposite(count.is_afresh), MELD_WITH_TRUMP)
    return best_among(count._replace(points=(meld, *count.points)).by_suit())
