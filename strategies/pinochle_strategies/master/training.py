"""Train a master: rounds of practice, each followed by learning from it."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.model.script import Stage
from pinochle_sim.play.batch import Batch
from pinochle_sim.runner.threads import Workers
from pinochle_sim.runner.whole_games import play_games
from pinochle_strategies.master.files import Drafts
from pinochle_strategies.master.kernels import NETWORKS
from pinochle_strategies.master.learning import Learner, Lessons
from pinochle_strategies.master.network import Master, network_stages
from pinochle_strategies.master.practice import Practice
from pinochle_strategies.master.whole_games import Race
from pinochle_strategies.tip_lists import tip_list

# Trained against one field alone, a network learns that field's faults in place of the game.
RIVALS = {None: 0.4, "expert": 0.35, "book": 0.15, "plain": 0.1}
# What a round practises. A deal has many cards but one contract, so a round of cards has a
# quarter of the deals. A round of whole games practises only the auction.
CARDS, CONTRACTS, WHOLE_GAMES = range(3)
MOST_DEALS, FEWEST_DEALS = 4096, 32  # in a round
FIRST_DEAL = 2**60  # far beyond any deal that is ever reported, whatever the seed
# Until so much of the budget is spent, expert's tips play the cards of a novice's playouts.
QUICK_PART = {CARDS: 0.6, CONTRACTS: 0.7, WHOLE_GAMES: 0.7}
# The size of a decision's results, as a share of the rules' `score_scale`.
SCALES = dict.fromkeys(NETWORKS, 0.8) | {Stage.PLAY: 0.15, Stage.MELD: 0.25}


class Plan(NamedTuple):
    """How a training practises."""

    deals: int  # in a round
    together: int  # rounds that are played with the same weights, and so can share the cores
    rate: float = 0.004  # of learning, at first; it falls to 0 as the budget is spent
    kinds: tuple[float, ...] = (0.55, 0.35, 0.1)  # the shares of CARDS, CONTRACTS and WHOLE_GAMES


def round_size(deals: float) -> int:
    """The nearest number of deals that a round can have."""
    return min(max(int(deals), FEWEST_DEALS), MOST_DEALS)


def _calls_in_an_auction(program: Program, dealing: Dealing) -> float:
    batch, calls = Batch.dealt(program.rules, dealing, FIRST_DEAL + np.arange(256)), 0.0
    while batch.decision == "bid":
        calls += batch.asked.mean()
        batch = batch.after(batch.decide(program))
    return calls


class Trainer:
    """A master in training. What it learns depends on the plan, never on the number of cores."""

    def __init__(self, start: Master, drafts: Drafts | None = None) -> None:
        """Go on from a master, or from later drafts of it. A missing network starts at random."""
        self.rules = rules = start.rules
        self.rivals = {name: tip_list(name, rules) for name in RIVALS if name}
        random, unit = np.random.default_rng(start.seed), rules.score_scale
        self.learners = {
            stage: Learner(NETWORKS[stage], SCALES[stage] * unit, random)
            for stage in network_stages(rules)
        }
        for stage, weights in start.weights.items():
            self.learners[stage].resume(weights)
        for stage, draft in (drafts or {}).items():
            self.learners[stage].restore(draft)
        self.master = self._rounded(start)
        games = FIRST_DEAL // 2**12 + np.arange(256)
        experts = Program(rules, [self.rivals["expert"]] * rules.sides)
        self.race = Race.of(play_games(experts, Dealing(start.seed), games))
        self.calls = _calls_in_an_auction(experts, Dealing(start.seed))

    def compile(self) -> None:
        """Compile all that a round needs, so that a budget of time is all spent on training."""
        for rival in self.rivals.values():
            Program(self.rules, [rival] * self.rules.sides)
        for (stage, _), lessons in self._lessons(0, CARDS, FEWEST_DEALS, 0).items():
            none = Lessons(lessons.shared[:0], lessons.own[:0], lessons.results[:0])
            self.learners[stage].learn(0, none, np.arange(0), 0)

    def drafts(self) -> Drafts:
        return {stage: learner.draft() for stage, learner in self.learners.items()}

    def _rounded(self, like: Master) -> Master:
        return replace(
            like, weights={stage: each.rounded() for stage, each in self.learners.items()}
        )

    def practise(self, plan: Plan, done: float, crew: Workers) -> None:
        """Play the next few rounds and learn from them. `done` is the share of the budget spent."""
        before = self.master
        random = np.random.default_rng([before.seed, before.rounds, plan.together])
        kind = random.choice(len(plan.kinds), p=plan.kinds) if self.rules.has_auction else CARDS
        deals = plan.deals // 4 if kind == CARDS else plan.deals
        rounds = range(before.rounds, before.rounds + plan.together)
        for lessons in crew.map(lambda number: self._lessons(number, kind, deals, done), rounds):
            for (stage, network), each in lessons.items():
                order = random.permutation(len(each.results))
                self.learners[stage].learn(network, each, order, plan.rate * (1 - done))
        practised = before.deals + deals * len(rounds)
        self.master = self._rounded(replace(before, rounds=rounds.stop, deals=practised))

    def _lessons(
        self, number: int, kind: int, deals: int, done: float
    ) -> dict[tuple[Stage, int], Lessons]:
        seed = self.master.seed
        random = np.random.default_rng([seed, number])
        rival = list(RIVALS)[random.choice(len(RIVALS), p=[*RIVALS.values()])]
        is_quick = not self.master.origin and done < QUICK_PART[kind]
        practice = Practice(
            self.master,
            rival=self.rivals[rival] if rival else None,
            stand_in=self.rivals["expert"] if is_quick else None,
            calls=self.calls,
            of_cards=kind == CARDS,
            race=self.race if kind == WHOLE_GAMES else None,
        )
        numbers = FIRST_DEAL + number * MOST_DEALS + np.arange(deals)
        return practice.lessons(Dealing(seed), numbers, random)
