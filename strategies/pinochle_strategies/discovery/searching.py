"""Find the list of sentences for one kind of decision that gives least away on some positions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, reduce
from typing import Any, NamedTuple

import numpy as np

from pinochle_sim.engine.cancellation import stop_if_asked
from pinochle_strategies.discovery.phrases import Question
from pinochle_strategies.discovery.positions import Positions
from pinochle_strategies.discovery.scoring import (
    MOST_RESORTS,
    MOST_WORDS,
    Resort,
    Rule,
    Scorer,
)
from pinochle_strategies.language.sentence import Sentence, opening
from pinochle_strategies.vocabulary.cards import CARD, HIGHEST, kind_of

LONGEST_TIP = 20  # words
MOST_CONDITIONS = 2  # a person can hardly keep more in mind
SEEDS_GROWN = 5
Rules = tuple[Rule, ...]


def words_in(text: str) -> int:
    return len(text.split())


@cache
def sentence_of(question: Question, rule: Rule) -> Sentence:
    """A rule in words."""
    options: list[Any] = [None, *question.options]
    when = tuple(question.conditions[row - len(options)] for row in sorted(rule.when))
    resorts: list[Any] = []
    for rows, is_highest in rule.resorts:
        parts = [options[row] for row in rows]
        if question.is_of_cards:
            nouns = next((each.nouns for each in parts if each.nouns != (CARD,)), (CARD,))
            adjectives = [word for each in parts for word in each.adjectives]
            qualifiers = sorted(
                (q for each in parts for q in each.qualifiers), key=lambda q: len(q.text())
            )
            parts = [kind_of(nouns, adjectives, qualifiers, HIGHEST if is_highest else None)]
        resorts += parts
    if not question.verb:
        return Sentence(resorts[0]).under(when)
    return Sentence(question.verb, tuple(resorts), rule.never).under(when)


def simpler(question: Question, rule: Rule) -> Iterator[Rule]:
    """The rule with each one of its words, conditions or resorts left out."""
    for row in rule.when:
        yield rule._replace(when=_without(rule.when, row))
    for at, resort in enumerate(rule.resorts):
        fewer = [resort._replace(rows=_without(resort.rows, row)) for row in resort.rows]
        for other in (*fewer, resort._replace(is_highest=False)):
            if other != resort and (other.rows or other.is_highest) and question.is_of_cards:
                yield _with_resort(rule, at, other)
        if rule.resorts[1:]:
            yield rule._replace(resorts=_without(rule.resorts, resort))


def _without(items: tuple[Any, ...], item: Any) -> tuple[Any, ...]:
    at = items.index(item)
    return items[:at] + items[at + 1 :]


def _with_resort(rule: Rule, at: int, resort: Resort) -> Rule:
    return Rule((*rule.resorts[:at], resort, *rule.resorts[at + 1 :]), rule.when, rule.never)


def inserted(rules: Rules, place: int, rule: Rule) -> Rules:
    return (*rules[:place], rule, *rules[place:])


class Addition(NamedTuple):
    """A rule, its place in a list, and what it gains there after paying for its words."""

    gain: float
    place: int
    rule: Rule


def _distinct(positions: Positions, rows: range, words: Sequence[int], is_truth: bool) -> list[int]:
    """The rows that tell some positions from others. Of those that do so alike, the shortest."""
    seen, kept = set(), []
    for row in sorted(rows, key=words.__getitem__):
        cells = positions.table[row] & positions.choices
        tells = (cells != 0) if is_truth else (cells != 0) & (cells != positions.choices)
        key = (tells if is_truth else cells * tells).tobytes()
        if key not in seen and 0.002 < tells.mean() < (0.998 if is_truth else 2):
            seen.add(key)
            kept.append(row)
    return sorted(kept)


class Search:
    """Adds to a question's list and improves it. Each word must gain `price` points a hand."""

    def __init__(self, question: Question, positions: Positions, price: float) -> None:
        self.question, self.price = question, price
        first = 1 + len(question.options)
        bare = "bare" if question.is_of_cards else ""
        options = [
            words_in(each.text(bare).replace("card ", "", bare != "")) for each in question.options
        ]
        self._words = [0, *options, *(words_in(opening((each,))) for each in question.conditions)]
        self._options = _distinct(positions, range(1, first), self._words, False)
        self._conditions = [
            0,
            *_distinct(positions, range(first, len(self._words)), self._words, True),
        ]
        self._condition_words = np.array([self._words[row] for row in self._conditions])
        kinds: list[Any] = question.options if question.is_of_cards else []
        self._nouns = {row for row, kind in enumerate(kinds, 1) if kind.nouns != (CARD,)}
        self._adjectives = [row for row in self._options if kinds and kinds[row - 1].adjectives]
        self._phases = question.phases
        self.scorer = Scorer(positions, self._conditions, question.last_resort)

    def words(self, rule: Rule) -> int:
        return words_in(sentence_of(self.question, rule).text())

    def _roughly(self, rule: Rule) -> int:
        """About how many words a rule has, without putting it into words."""
        words = rule.never + sum(map(self._words.__getitem__, rule.when)) - 1
        for rows, is_highest in rule.resorts:
            words += 3 + is_highest + sum(map(self._words.__getitem__, rows))
        return words

    def _is_full(self, rule: Rule) -> bool:
        """Whether it can take no more conditions. Saying whether the stock lasts is free."""
        own = {*rule.when} - {*self._phases}
        return len(own) >= MOST_CONDITIONS or len(rule.when) > MOST_CONDITIONS

    def _ranked(self, rules: Rules, place: int, tried: list[Rule]) -> Iterator[Addition]:
        """The tried rules, each with the condition that suits it best, if any; the best first."""
        stop_if_asked()
        words = np.array([*map(self._roughly, tried)])[:, None] + self._condition_words
        gains = self.scorer.gains(rules, place, tried, with_conditions=True)
        net = np.where(words > LONGEST_TIP, -np.inf, gains - self.price * words)
        net[[*map(self._is_full, tried)], 1:] = -np.inf
        for at in np.argsort(-net.max(axis=1), kind="stable"):
            column = int(net[at].argmax())
            rule = tried[at]._replace(
                when=(*tried[at].when, *[self._conditions[column]] * bool(column))
            )
            if self.words(rule) <= LONGEST_TIP:
                yield Addition(gains[at, column] - self.price * self.words(rule), place, rule)

    def _seeds(self) -> list[Rule]:
        alone = [Resort((row,)) for row in self._options]
        seeds = [Rule((each,)) for each in alone]
        seeds += [Rule((each,), never=True) for each in alone] * bool(self.question.verb)
        if self.question.is_of_cards:
            seeds += [Rule((Resort(rows, True),)) for rows in ((), *(each.rows for each in alone))]
            pairs = (
                (a, b)
                for a in self._adjectives
                for b in self._options
                if b not in self._adjectives or a < b
            )
            seeds += [
                Rule((Resort(rows),)) for rows in pairs if sum(self._words[r] for r in rows) <= 3
            ]
        return [each._replace(when=(row,)) for row in self._phases for each in seeds] or seeds

    def _neighbours(self, rule: Rule) -> list[Rule]:
        """The rule itself, and all that differ from it by one word or one resort."""
        near = [rule, *simpler(self.question, rule)]
        for at, (rows, is_highest) in enumerate(rule.resorts):
            kept = [_without(rows, row) for row in rows]
            if self.question.is_of_cards:
                kept += [rows] * (len(rows) < MOST_WORDS)
                near += [_with_resort(rule, at, Resort(rows, True))] * (not rule.never)
            for others in kept:
                has_noun = not self._nouns.isdisjoint(others)
                near += [
                    _with_resort(rule, at, Resort((*others, row), is_highest))
                    for row in self._options
                    if row not in others and not (has_noun and row in self._nouns)
                ]
        if self.question.verb and not rule.never and len(rule.resorts) < MOST_RESORTS:
            for more in (Resort((row,)) for row in self._options):
                near += [
                    rule._replace(resorts=(*rule.resorts, more)),
                    rule._replace(resorts=(more, *rule.resorts)),
                ]
            near += [rule._replace(resorts=(rule.resorts[0], *rule.resorts))]
        return [each for each in near if each is rule or self._roughly(each) <= LONGEST_TIP]

    def _at_best_place(self, rules: Rules, rule: Rule) -> Addition:
        places = range(len(rules) + 1)
        gains = [self.scorer.gains(rules, place, [rule], False).item() for place in places]
        return Addition(max(gains) - self.price * self.words(rule), gains.index(max(gains)), rule)

    def grown(self, rules: Rules, rule: Rule) -> Addition:
        """A rule, changed a word at a time for as long as that helps, at its best place."""
        best = self._at_best_place(rules, rule)
        while True:
            ranked = self._ranked(rules, best.place, self._neighbours(best.rule))
            better = max((each for each, _ in zip(ranked, range(3), strict=False)), default=best)
            if better.gain <= best.gain + 1e-9:
                return best
            best = self._at_best_place(rules, better.rule)

    def additions(self, rules: Rules) -> list[Addition]:
        """The best rules to add to a list, the best first."""
        seeds, best = self._seeds(), dict[Any, Addition]()
        for place in sorted({0, len(rules) // 3, 2 * len(rules) // 3, len(rules)}) if seeds else ():
            for each, _ in zip(self._ranked(rules, place, seeds), range(SEEDS_GROWN), strict=False):
                key = each.rule.resorts[0].rows[-1:], each.rule.when
                best[key] = max(best.get(key, each), each)
        starts = sorted(best.values(), reverse=True)[:SEEDS_GROWN]
        return sorted({self.grown(rules, each.rule) for each in starts}, reverse=True)

    def worths(self, rules: Rules) -> dict[Rule, float]:
        """What a list would lose without each rule, less the price of that rule's words."""
        whole = self.scorer.value(rules)
        return {
            each: whole - self.scorer.value(_without(rules, each)) - self.price * self.words(each)
            for each in rules
        }

    def _regrown(self, rules: Rules, rule: Rule) -> Rules:
        """A list with one rule grown again beside the others, or without it if it does not pay."""
        if rule not in rules:
            return rules
        rules = _without(rules, rule)
        gain, place, better = self.grown(rules, rule)
        return inserted(rules, place, better) if gain > 0 else rules

    def start(self) -> Rules:
        """A first list, of the best two rules."""
        rules: Rules = ()
        for _ in range(2):
            for gain, place, rule in self.additions(rules)[:1]:
                rules = inserted(rules, place, rule) if gain > 0 else rules
        return rules

    def proposals(self, rules: Rules, tip_price: float) -> list[Rules]:
        """Lists that seem better: with one rule changed, with all, or with one more."""
        changed = {each: other for each in rules if (other := self._regrown(rules, each)) != rules}
        polished = reduce(self._regrown, [*changed][1:], next(iter(changed.values()), rules))
        more = [each for each in self.additions(rules) if each.gain > tip_price / 2]
        lists = [*changed.values(), polished, *(inserted(rules, *each[1:]) for each in more)]
        if more:  # a new rule may let its neighbours be simpler, or go
            lists.append(reduce(self._regrown, rules, inserted(rules, *more[0][1:])))
        return [
            each for each in dict.fromkeys(lists) if each != rules and len({*each}) == len(each)
        ]
