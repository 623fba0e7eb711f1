"""Build a card in rounds, from `master`'s values on the card's own play; then prove it in play."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import ceil, hypot
from typing import Any

from pinochle_sim.model.formula import substituted
from pinochle_sim.model.strategy import Strategy
from pinochle_sim.rules.house import Rules
from pinochle_sim.runner.threads import Workers
from pinochle_sim.runner.workers import progress
from pinochle_strategies.discovery.contests import Contest, Gain
from pinochle_strategies.discovery.counts import (
    Count,
    Counter,
    rows_for_counting,
    shows_meld,
    step_of,
)
from pinochle_strategies.discovery.drafts import Draft
from pinochle_strategies.discovery.phrases import Question, questions
from pinochle_strategies.discovery.positions import Positions, gather
from pinochle_strategies.discovery.scoring import Rule
from pinochle_strategies.discovery.searching import Search, sentence_of, simpler, words_in
from pinochle_strategies.language.counting import suits_that_count_most
from pinochle_strategies.language.grammar import sentences_in
from pinochle_strategies.master.loading import load_master
from pinochle_strategies.tip_lists import tip_list
from pinochle_strategies.vocabulary.bidding import COUNTS_MOST

LOG = lambda *a: os.environ.get("LOG") and print(f"[{time.process_time():.0f}]", *a, flush=True)

MOST_WORDS = 380
PRICE_OF_A_WORD = 0.0002  # as a share of what plain gives away to master
POSITIONS, DEALS, ROUNDS = 8_192, 32_768, 7
CLEAR = 2.0  # standard errors
SUSPECTS = 5  # of the tips that seem to do least, so many are played for before one is dropped


class Discovery:
    """One search. Master's values on stored positions propose each change, and play decides."""

    def __init__(
        self, rules: Rules, most_tips: int, seed: int, crew: Workers, effort: float = 1
    ) -> None:
        """`effort` scales how many rounds there are, and the positions and deals in each."""
        self.rules, self.most_tips, self.crew = rules, most_tips, crew
        self.size, self.deals = round(POSITIONS * effort), round(DEALS * effort)
        self.deals *= (
            1 if rules.has_auction else 2
        )  # its scores swing more, and it has no count to find
        self.rounds = ceil(ROUNDS * effort)
        self.contest, self.master = Contest(rules, seed, crew), load_master(rules)
        [gap] = self.contest.gains(
            tip_list("plain", rules), [self.master], [self.master], self.deals // 8
        )
        # Against master alone, a card would learn to exploit it.
        self.fields = [self.master, tip_list("book", rules)]
        self.word_price = PRICE_OF_A_WORD * max(gap.mean, gap.error)
        self.tip_price = 0.0  # once the card is full, a new tip must do more than the one it ousts
        self.counting = Question("call", rules)
        self.positions: dict[Question, Positions] = {}
        self.searches: dict[Question, Search] = {}

    def look_at(self, draft: Draft, players: Sequence[Strategy]) -> None:
        """Add positions from these players' hands. Half the old ones stay, so that mended faults do not return."""
        count = sentences_in(draft.count.text(self.rules)) if draft.count else ()
        changes: Any = {COUNTS_MOST: suits_that_count_most(count)}
        wanted = {each: [substituted(v, changes) for v in each.values()] for each in draft.lists}
        wanted |= {self.counting: rows_for_counting(self.rules)} if draft.count else {}
        contest, judge = self.contest, self.master.network
        programs = [contest.program(each, self.master) for each in players]
        assert judge
        found = gather(
            wanted, self.size, programs, judge, contest.dealing, contest.fresh, self.crew
        )
        for question, new in found.items():
            # What a call loses depends on the count, so older ones would mislead.
            old = (
                self.positions.get(question)
                if question.moment != "call" or question is self.counting
                else None
            )
            self.positions[question] = new + old.halved() if old else new
        self.searches = {
            q: Search(q, self.positions[q], self.word_price)
            for q in draft.lists
            if q in self.positions
        }

    def best_of(self, draft: Draft, rivals: list[Draft]) -> list[Draft]:
        """Those rivals that beat a draft in play, after paying for their length; the best first."""
        costs = [
            self.word_price * (each.words - draft.words)
            + self.tip_price * (len(each.tips) - len(draft.tips))
            for each in rivals
        ]
        strategies = [each.strategy() for each in rivals]
        return [
            rivals[at]
            for at in self.contest.best(
                draft.strategy(), strategies, self.fields, self.deals, costs
            )
        ]

    def with_better_lists(self, draft: Draft) -> Draft:
        """For each kind of decision, the best in play of the changes that its search proposes."""
        lists, least = draft.lists, self.tip_price
        proposed = self.crew.map(
            lambda each: each.proposals(lists[each.question], least), self.searches.values()
        )
        for question, others in zip(self.searches, [*proposed], strict=True):
            if others:
                draft = [
                    *self.best_of(draft, [draft.with_list(question, each) for each in others]),
                    draft,
                ][0]
        return draft

    def with_better_count(self, draft: Draft, climbs: int) -> Draft:
        counter = Counter(self.rules, self.positions[self.counting], self.word_price)
        for _ in range(climbs):
            assert draft.count
            rivals = [replace(draft, count=each) for each in counter.rivals(draft.count)]
            rivals += [
                replace(draft, jump=each) for each in _jumps(self.rules) if each != draft.jump
            ]
            if not (better := self.best_of(draft, rivals)):
                break
            draft = better[0]
        return draft

    def worths(
        self,
        draft: Draft,
        tips: list[tuple[Question, Rule]],
        fields: Sequence[Strategy],
        deals: int,
    ) -> list[Gain]:
        """What a draft would lose in play without each of some tips."""
        rivals = [draft.without(*each).strategy() for each in tips]
        losses = self.contest.gains(
            draft.strategy(), rivals, fields, deals, lambda gain, _: gain.at_most(5) <= 0
        )
        return [Gain(-each.mean, each.error) for each in losses]

    def trimmed(self, draft: Draft) -> Draft:
        """Within the limits on tips and on words, by leaving out those that do least."""
        while len(draft.tips) > self.most_tips or draft.words > MOST_WORDS:
            seeming = {
                (question, rule): worth
                for question, search in self.searches.items()
                for rule, worth in zip(
                    draft.lists[question], search.worths(draft.lists[question]), strict=True
                )
            }
            tips = sorted(seeming, key=seeming.__getitem__)[:SUSPECTS]
            worths = self.worths(draft, tips, self.fields, self.deals)
            net = [
                w.mean - self.word_price * words_in(sentence_of(*tip).text())
                for w, tip in zip(worths, tips, strict=True)
            ]
            draft, self.tip_price = draft.without(*tips[net.index(min(net))]), max(min(net), 0)
        return draft

    def without_idle_words(self, draft: Draft, tips: list[tuple[Question, Rule]]) -> Draft:
        """Leave out each word of these tips that play does not show to matter."""
        shorter = [
            (question, rule, less) for question, rule in tips for less in simpler(question, rule)
        ]
        rivals = [draft.with_rule(*each).strategy() for each in shorter]
        is_clear: Any = lambda gain, _: gain.at_most(3) <= 0 or gain.at_least(3) >= 0  # noqa: E731
        gains = (
            self.contest.gains(draft.strategy(), rivals, self.fields, 2 * self.deals, is_clear)
            if rivals
            else []
        )
        idle = sorted((-g.mean, at) for at, g in enumerate(gains) if g.at_most(1) >= 0)
        if not idle:
            return draft
        # A tip may seem idle only because its neighbour does its work, so each list changes once.
        changed, again = dict[Question, Rule](), []
        for question, rule, less in (shorter[at] for _, at in idle):
            if question not in changed:
                LOG("idle", sentence_of(question, rule).text(), sentence_of(question, less).text())
                draft, changed[question] = draft.with_rule(question, rule, less), less
            again += [(question, rule), (question, less)]
        return self.without_idle_words(draft, [each for each in draft.tips if each in again])

    def proved(self, draft: Draft) -> Draft:
        """Only the tips that are shown to pay: against master, and against both fields together."""
        tips = draft.tips
        while tips:
            strong, usual = (
                self.worths(draft, tips, [each], 3 * self.deals) for each in self.fields
            )
            both = (
                Gain((a.mean + b.mean) / 2, hypot(a.error, b.error) / 2)
                for a, b in zip(strong, usual, strict=True)
            )
            worths = {
                tip: min(a.at_least(CLEAR), b.at_least(CLEAR))
                for tip, a, b in zip(tips, strong, both, strict=True)
            }
            doubtful = sorted((each for each in tips if worths[each] <= 0), key=worths.__getitem__)
            if doubtful:
                LOG("drop", worths[doubtful[0]], sentence_of(*doubtful[0]).text())
            draft, tips = draft.without(*doubtful[0]) if doubtful else draft, doubtful[1:]
        return draft

    def run(self, advance: Callable[[int], None]) -> Draft:
        rules = self.rules
        draft = Draft(
            rules,
            dict.fromkeys(questions(rules), ()),
            Count(0) if rules.has_auction else None,
            _jumps(rules)[0],
        )
        self.look_at(draft, [self.master, tip_list("expert", rules)])
        if draft.count:
            draft = replace(
                draft,
                count=Counter(rules, self.positions[self.counting], self.word_price).fitted(
                    draft.count
                ),
            )
        # Play would judge a first tip for one decision by a card that is helpless at all the others.
        draft = replace(
            draft,
            lists=draft.lists
            | {q: s.start() for q, s in self.searches.items() if q.moment != "call"},
        )
        self.show(draft)
        for done in range(self.rounds):
            if done == self.rounds // 2:  # early, so that better tips can take their places
                draft = self.proved(draft)
            draft = self.with_better_count(draft, 2) if draft.count else draft
            LOG("count")
            self.look_at(draft, [draft.strategy()])
            for _ in range(1 if draft.count else 2):  # two-handed has fewer lists, and longer
                draft = self.trimmed(self.with_better_lists(draft))
            self.show(draft, 0)
            advance(1)
        draft = self.without_idle_words(draft, draft.tips)
        self.show(draft, 0)
        advance(1)
        draft = self.with_better_count(draft, self.rounds // 2) if draft.count else draft
        advance(1)
        draft = self.proved(draft)
        self.show(draft, 0)
        return draft

    def show(self, draft, lines=1):
        if os.environ.get("LOG"):
            c = Contest(self.rules, 777, self.crew)
            LOG(
                len(draft.tips),
                draft.words,
                c.gains(self.master, [draft.strategy()], [self.master], 24000),
                self.tip_price,
                [round(s.scorer.value(draft.lists[q]), 2) for q, s in self.searches.items()],
                *(["\n   " + x for x in draft.lines] if lines and os.environ["LOG"] == "2" else []),
            )


def _jumps(rules: Rules) -> list[str]:
    """The ways of going beyond the lowest bid that are worth trying. The first is the usual one."""
    if shows_meld(rules):
        return ["Show your meld within your count.", "Show your meld."]
    jumps = [""]
    if rules.one_bid_each:
        jumps += [
            f"Bid {how}, unless you dealt." for how in ("your count", "halfway to your count")
        ]
    if rules.stakes:
        spares = (step_of(rules) * each for each in (0, 2, 4, 6, 8, 12))
        jumps += [f"Bid the highest stake that leaves {each} to spare." for each in spares]
    return jumps


def discovered(
    rules: Rules, most_tips: int, seed: int, crew: Workers, effort: float = 1
) -> list[str]:
    """The lines of a basic strategy for these rules."""
    with progress("Discovering a basic strategy", ceil(ROUNDS * effort) + 3) as advance:
        return Discovery(rules, most_tips, seed, crew, effort).run(advance).lines
