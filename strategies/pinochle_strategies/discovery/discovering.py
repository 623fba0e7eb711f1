"""Build a card in rounds: `master`'s values propose each change, and paired play decides."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from pinochle_sim.model.formula import substituted
from pinochle_sim.model.strategy import Strategy
from pinochle_sim.rules.house import Rules
from pinochle_sim.runner.threads import Workers
from pinochle_sim.runner.workers import progress
from pinochle_strategies.discovery.contests import Contest
from pinochle_strategies.discovery.counts import Count, Counter, jumps, rows_for_counting
from pinochle_strategies.discovery.drafts import Draft
from pinochle_strategies.discovery.phrases import Question, questions
from pinochle_strategies.discovery.positions import Positions, gather
from pinochle_strategies.discovery.searching import Search
from pinochle_strategies.discovery.trials import Trials
from pinochle_strategies.language.counting import suits_that_count_most
from pinochle_strategies.language.grammar import sentences_in
from pinochle_strategies.master.loading import load_master
from pinochle_strategies.tip_lists import tip_list
from pinochle_strategies.vocabulary.bidding import COUNTS_MOST

MOST_WORDS = 380
PRICE_OF_A_WORD = 0.0002  # as a share of what plain gives away to master
POSITIONS, DEALS, ROUNDS = 8_192, 32_768, 7
SUSPECTS = 5  # of the tips that seem to do least, so many are played for before one is dropped


class Discovery:
    """One search for a card of at most so many tips."""

    def __init__(self, rules: Rules, most_tips: int, seed: int, crew: Workers) -> None:
        self.rules, self.most_tips, self.crew = rules, most_tips, crew
        self.contest, self.master = Contest(rules, seed, crew), load_master(rules)
        deals = DEALS if rules.has_auction else 2 * DEALS  # two-handed scores swing more
        self.trials = Trials(self.contest, self.master, tip_list("book", rules), deals)
        plain, strong = tip_list("plain", rules), [self.master]
        [gap] = self.contest.gains(plain, strong, strong, deals // 8)
        self.word_price = PRICE_OF_A_WORD * max(gap.mean, gap.error)
        self.tip_price = 0.0  # once the card is full, a new tip must do more than the one it ousts
        self.counting = Question("call", rules)
        self.positions: dict[Question, Positions] = {}
        self.searches: dict[Question, Search] = {}

    def run(self, advance: Callable[[int], None]) -> Draft:
        draft = self.first_draft()
        for done in range(ROUNDS):
            if done == ROUNDS // 2:  # early, so that better tips can take their places
                draft = self.trials.proved(draft)
            draft = self.with_better_count(draft, 2)
            self.look_at(draft, [draft.strategy()])
            for _ in range(1 if draft.count else 2):  # two-handed has fewer lists, and longer
                draft = self.trimmed(self.with_better_lists(draft))
            advance(1)
        draft = self.trials.without_idle_words(draft, draft.tips)
        advance(1)
        draft = self.with_better_count(draft, ROUNDS // 2)
        advance(1)
        return self.trials.proved(draft)

    def first_draft(self) -> Draft:
        """From master's values alone: in play, a card with one list is helpless at the others."""
        rules = self.rules
        count = Count(0) if rules.has_auction else None
        draft = Draft(rules, dict.fromkeys(questions(rules), ()), count, jumps(rules)[0])
        self.look_at(draft, [self.master, tip_list("expert", rules)])
        lists = {q: search.start() for q, search in self.searches.items() if q.moment != "call"}
        count = self.counter().fitted(count) if count else None
        return replace(draft, count=count, lists=draft.lists | lists)

    def look_at(self, draft: Draft, players: Sequence[Strategy]) -> None:
        """Add positions from these players. Half the old stay, so that mended faults stay so."""
        count = sentences_in(draft.count.text(self.rules)) if draft.count else ()
        changes: Any = {COUNTS_MOST: suits_that_count_most(count)}
        wanted = {each: [substituted(v, changes) for v in each.values()] for each in draft.lists}
        wanted |= {self.counting: rows_for_counting(self.rules)} if draft.count else {}
        contest, judge = self.contest, self.master.network
        programs = [contest.program(each, self.master) for each in players]
        assert judge
        found = gather(
            wanted, POSITIONS, programs, judge, contest.dealing, contest.fresh, self.crew
        )
        for question, new in found.items():
            # What a call loses depends on the count, so older ones would mislead.
            is_stale = question.moment == "call" and question is not self.counting
            old = None if is_stale else self.positions.get(question)
            self.positions[question] = new + old.halved() if old else new
        asked = (each for each in draft.lists if each in self.positions)
        self.searches = {q: Search(q, self.positions[q], self.word_price) for q in asked}

    def counter(self) -> Counter:
        return Counter(self.rules, self.positions[self.counting], self.word_price)

    def best_of(self, draft: Draft, rivals: list[Draft]) -> Draft:
        """The rival that does best in play, after paying for its length; or else the draft."""
        costs = [
            self.word_price * (each.words - draft.words)
            + self.tip_price * (len(each.tips) - len(draft.tips))
            for each in rivals
        ]
        return [*self.trials.better(draft, rivals, costs), draft][0]

    def with_better_lists(self, draft: Draft) -> Draft:
        """For each kind of decision, the best in play of the changes that its search proposes."""
        lists, least = draft.lists, self.tip_price
        proposed = self.crew.map(
            lambda each: each.proposals(lists[each.question], least), self.searches.values()
        )
        for question, others in zip(self.searches, [*proposed], strict=True):
            draft = self.best_of(draft, [draft.with_list(question, each) for each in others])
        return draft

    def with_better_count(self, draft: Draft, climbs: int) -> Draft:
        if not draft.count or not climbs:
            return draft
        rivals = [replace(draft, count=each) for each in self.counter().rivals(draft.count)]
        rivals += [replace(draft, jump=each) for each in jumps(self.rules) if each != draft.jump]
        best = self.best_of(draft, rivals)
        return draft if best is draft else self.with_better_count(best, climbs - 1)

    def trimmed(self, draft: Draft) -> Draft:
        """Within the limits on tips and on words, by leaving out those that do least."""
        while len(draft.tips) > self.most_tips or draft.words > MOST_WORDS:
            seeming = {
                (question, rule): worth
                for question, search in self.searches.items()
                for rule, worth in search.worths(draft.lists[question]).items()
            }
            tips = sorted(seeming, key=seeming.__getitem__)[:SUSPECTS]
            prices = (self.word_price * self.searches[asked].words(rule) for asked, rule in tips)
            net = [w.mean - p for w, p in zip(self.trials.worths(draft, tips), prices, strict=True)]
            draft, self.tip_price = draft.without(*tips[net.index(min(net))]), max(min(net), 0)
        return draft


def discovered(rules: Rules, most_tips: int, seed: int, crew: Workers) -> list[str]:
    """The lines of a basic strategy for these rules."""
    with progress("Discovering a basic strategy", ROUNDS + 3) as advance:
        return Discovery(rules, most_tips, seed, crew).run(advance).lines
