"""Find the count: whole numbers, for a few things in a hand, that bid as `master` would."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from pinochle_sim.model.formula import Term, Value, substituted
from pinochle_sim.model.layout import Cells
from pinochle_sim.rules.house import Rules
from pinochle_strategies.discovery.phrases import spelt_out
from pinochle_strategies.discovery.positions import BIDDING, IS_COUNTED, PASSING, Positions
from pinochle_strategies.discovery.searching import words_in
from pinochle_strategies.language.counting import Sum
from pinochle_strategies.language.grammar import sentences_in
from pinochle_strategies.vocabulary.arithmetic import SUITS, TRUMP
from pinochle_strategies.vocabulary.bidding import LOWEST_BID, suits_to_count
from pinochle_strategies.vocabulary.needs import MELD_JUMP

MOST_TERMS, NEW_TERMS, STEPS_TRIED = 9, 5, (1, 2, 4, 7)
_FOR_EACH = """[ace/ten/trump/side ace/trump ace/trump ten/run card/counter/trump counter/void];
    trump over [2/3/4/5/6/7]; ace over [1/2/3];
    side [nine/jack or nine/queen/king or queen/non-counter];
    [ace or ten/ace or trump/singleton/side singleton/likely trick/open place/top card];
    pinochle card; ten of a suit with your ace; card of your longest side suit"""
_WHEN = """partner has [bid/passed/bid twice/shown meld]; partner [holds the bid/dealt/has not bid];
    [no one/an opponent] has bid; [an opponent has/both opponents have] passed;
    you [dealt/have not bid];
    an opponent [holds the bid/dealt]; you [hold/lack] a [royal marriage/run]; trump is spades;
    you hold no [trump ace/ace]; trump is spades or diamonds;
    you hold at [least/most] [3/4/5/6] trumps;
    partner holds the bid and [an opponent has/both opponents have] passed;
    no one has bid and [partner/an opponent] dealt; an opponent has bid twice;
    partner has passed and an opponent has bid; you hold at least [3/4/5/6] aces"""
_SHOWN = "Count the meld that partner has shown."


class Count(NamedTuple):
    """Meld, a base, and so much for each of some terms, which are sentences with a gap for that."""

    base: int
    terms: tuple[tuple[str, int], ...] = ()

    def changed(self, term: str, by: int) -> Count:
        terms = dict(self.terms)
        terms[term] = terms.get(term, 0) + by
        return Count(self.base, tuple(each for each in terms.items() if each[1]))

    def text(self, rules: Rules) -> str:
        terms = [*[("Count {}.", self.base)] * bool(self.base), *self.terms]
        terms.sort(key=lambda each: (each[0].startswith("When"), each[1] < 0))
        said = [_sentence(*each) for each in terms] + [_SHOWN] * shows_meld(rules)
        return " ".join(["Count your meld.", *said])


def shows_meld(rules: Rules) -> bool:
    return bool(MELD_JUMP.is_met(rules, "call"))


def jumps(rules: Rules) -> list[str]:
    """The ways of going beyond the lowest bid that are worth trying. The usual one is first."""
    if shows_meld(rules):
        return ["Show your meld within your count.", "Show your meld."]
    ways = [""]
    if rules.one_bid_each:
        ways += [f"Bid {how}, unless you dealt." for how in ("your count", "halfway to your count")]
    if rules.stakes:
        spares = (step_of(rules) * each for each in (0, 2, 4, 6, 8, 12))
        ways += [f"Bid the highest stake that leaves {each} to spare." for each in spares]
    return ways


def _sentence(term: str, points: int) -> str:
    more = " more" * term.startswith("When")
    return term.format(f"{points}{more}" if points > 0 else f"{-points} less")


def step_of(rules: Rules) -> int:
    """The smallest number worth counting: 1, or 5 at a table that scores in tens."""
    return max(round(rules.trick_points / rules.usual_trick_points / 2), 1)


@cache
def _terms(rules: Rules) -> list[str]:
    terms = [f"Count {{}} for each {each}." for each in spelt_out(_FOR_EACH)]
    terms += [f"When {each}, count {{}}." for each in spelt_out(_WHEN)]
    return [each for each in terms if not sentences_in(each.format(1))[0].meaningless(rules)]


def rows_for_counting(rules: Rules) -> list[Value]:
    """What a `Counter` needs to know of each call."""
    rows: list[Value] = [LOWEST_BID, Term(suits_to_count)]
    for text in (Count(0).text(rules), *(each.format(1) for each in _terms(rules))):
        points = Sum.of(sentences_in(text)).total()
        rows += [substituted(points, {TRUMP: suit.bits}) for suit in SUITS]
    return rows


class Counter:
    """Scores counts on some calls. Each word must gain `price` points a hand."""

    def __init__(self, rules: Rules, calls: Positions, price: float) -> None:
        self.rules, self.price, self.step = rules, price, step_of(rules)
        is_counted = calls.values[:, IS_COUNTED] != 0
        lowest, nameable, *by_suit = calls.table[:, is_counted]
        meld, *terms = np.reshape(by_suit, (-1, len(SUITS), len(lowest)))
        self._terms: dict[str, Cells] = dict(zip(_terms(rules), terms, strict=True))
        barred = np.array([nameable & suit.bits == 0 for suit in SUITS])
        self._start = (meld - lowest - barred * 10**7).astype(np.int32)
        gains = calls.values[is_counted, BIDDING] - calls.values[is_counted, PASSING]
        self._gains = gains.astype(np.float64) / calls.deals

    def _totals(self, count: Count) -> Cells:
        """For each suit, how far the count without its base is above the lowest bid."""
        return sum((points * self._terms[term] for term, points in count.terms), self._start)

    def _with_best_base(self, count: Count, totals: Cells) -> tuple[float, Count]:
        """A count with the base that suits it best, and what it then gains over always passing."""
        reach = 4 * self.rules.trick_points // self.step
        needed = np.clip(-(totals.max(axis=0) // self.step), -reach, reach) + reach
        gains = np.bincount(needed, self._gains).cumsum()
        words = sum(words_in(_sentence(*each)) for each in count.terms)
        base = (int(gains.argmax()) - reach) * self.step
        return gains.max() - self.price * words, count._replace(base=base)

    def _changes(self, count: Count) -> Iterator[list[tuple[str, int]]]:
        held = dict(count.terms)
        for term in self._terms if len(held) < MOST_TERMS else held:
            yield from ([(term, sign * n * self.step)] for n in STEPS_TRIED for sign in (1, -1))
        for term, points in count.terms:
            yield [(term, -points)]
            alike = (other for other in self._terms if other[:4] == term[:4] and other not in held)
            yield from ([(term, -points), (other, points)] for other in alike)
        for pair, signs in product(combinations(held, 2), product((1, -1), repeat=2)):
            yield [(term, sign * self.step) for term, sign in zip(pair, signs, strict=True)]

    def _nearby(self, count: Count) -> Iterator[tuple[float, Count]]:
        totals = self._totals(count)
        for changes in self._changes(count):
            other, more = count, totals
            for term, by in changes:
                other, more = other.changed(term, by), more + by * self._terms[term]
            yield self._with_best_base(other, more)

    def fitted(self, count: Count) -> Count:
        """The best count that single changes lead to."""
        best = self._with_best_base(count, self._totals(count))
        while (better := max(self._nearby(best[1])))[0] > best[0] + 1e-9:
            best = better
        return best[1]

    def rivals(self, count: Count) -> list[Count]:
        """Counts worth trying in play: other bases, each term a step off, and a few more terms.

        A changed term is offset in the base, so that it bids as often.
        """
        steps, own = (-self.step, self.step), self._with_best_base(count, self._totals(count))[1]
        near = [count.changed(term, by) for term, _ in count.terms for by in steps]
        near += [count.changed(term, -points) for term, points in count.terms]
        new = (
            e
            for _, e in sorted(self._nearby(count), reverse=True)
            if dict(e.terms).keys() - dict(count.terms)
        )
        near += [each for each, _ in zip(new, range(NEW_TERMS), strict=False)]
        rivals = [count._replace(base=count.base + by * times) for by in steps for times in (1, 2)]
        for each in near:
            base = self._with_best_base(each, self._totals(each))[1].base
            rivals.append(each._replace(base=base + count.base - own.base))
        return [*dict.fromkeys(rivals)]
