"""A card in the making."""

from __future__ import annotations

from dataclasses import dataclass, replace

from pinochle_sim.model.strategy import Strategy
from pinochle_sim.rules.house import Rules
from pinochle_strategies.discovery.counts import Count
from pinochle_strategies.discovery.phrases import Question
from pinochle_strategies.discovery.scoring import Rule
from pinochle_strategies.discovery.searching import sentence_of, words_in
from pinochle_strategies.language.grammar import sentences_in
from pinochle_strategies.language.tips import tip_of
from pinochle_strategies.tip_lists import alone

Line = tuple[Question, Rule]


@dataclass(frozen=True)
class Draft:
    """A count, how far to jump with it, and a list of rules for each kind of decision."""

    rules: Rules
    lists: dict[Question, tuple[Rule, ...]]
    count: Count | None = None
    jump: str = ""  # a sentence, which goes on the count's line

    def with_list(self, question: Question, rules: tuple[Rule, ...]) -> Draft:
        return replace(self, lists={**self.lists, question: rules})

    def without(self, question: Question, rule: Rule) -> Draft:
        return self.with_list(
            question, tuple(each for each in self.lists[question] if each != rule)
        )

    def with_rule(self, question: Question, old: Rule, new: Rule) -> Draft:
        return self.with_list(
            question, tuple(dict.fromkeys(new if r == old else r for r in self.lists[question]))
        )

    @property
    def tips(self) -> list[Line]:
        return [(question, rule) for question, rules in self.lists.items() for rule in rules]

    @property
    def lines(self) -> list[str]:
        """Its file: the count on one line, and then a tip on each."""
        count = [f"{self.count.text(self.rules)} {self.jump}".strip()] if self.count else []
        return [*count, *(sentence_of(*each).text() for each in self.tips)]

    @property
    def words(self) -> int:
        return sum(map(words_in, self.lines))

    def strategy(self) -> Strategy:
        """It is read back from its words, so that what is played is what is printed."""
        return alone([tip_of(sentences_in(line)) for line in self.lines], self.rules, "draft")
