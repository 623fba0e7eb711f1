"""Train a master: rounds of practice, each followed by learning from it."""

from __future__ import annotations

from collections.abc import Sequence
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
# These are the shares of rounds with each rival and partner; None is the learner itself.
COMPANY = {
    (None, None): 0.4,
    ("expert", None): 0.3,
    ("book", None): 0.12,
    ("plain", None): 0.06,
    (None, "expert"): 0.06,
    ("book", "book"): 0.06,
}
# What a round practises. A deal has many cards but one contract, so a round of cards has a
# quarter of the deals. A round of whole games practises only the auction.
CARDS, CONTRACTS, WHOLE_GAMES = range(3)
MOST_DEALS, FEWEST_DEALS = 4096, 32  # in a round
FIRST_DEAL = 2**60  # far beyond any deal that is ever reported, whatever the seed
QUICK_PART = 0.4  # of the budget: until then, expert's tips play out a novice's contracts
# The size of a decision's results, as a share of the rules' `score_scale`.
SCALES = dict.fromkeys(NETWORKS, 0.8) | {Stage.PLAY: 0.4, Stage.MELD: 0.25}
FADING = dict.fromkeys(NETWORKS, 1e-3) | {Stage.PLAY: 3e-4}  # more, where there is more luck
# Of learning, at first; it falls to 0 as the budget is spent. A high one unsettles good weights.
NOVICES_RATE, RATE = 0.003, 0.001
CALLS_PACE = 0.5  # what a call comes to is nearly all luck


class Plan(NamedTuple):
    """How a training practises."""

    deals: int  # in a round
    together: int  # rounds that are played with the same weights, and so can share the cores
    rate: float = NOVICES_RATE
    kinds: tuple[float, ...] = (0.55, 0.35, 0.1)  # the shares of CARDS, CONTRACTS and WHOLE_GAMES


def round_size(deals: float) -> int:
    """The nearest number of deals that a round can have."""
    return min(max(int(deals), FEWEST_DEALS), MOST_DEALS)


def _in_turn(shares: Sequence[float], turn: int, stride: float) -> int:
    """Which share a turn falls to. An irrational stride spreads each one's turns evenly."""
    return int(np.searchsorted(np.cumsum(shares)[:-1], turn * stride % 1))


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
        self.rivals = {name: tip_list(name, rules) for name in ("expert", "book", "plain")}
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
        kinds = plan.kinds if self.rules.has_auction else [1]
        kind = _in_turn(kinds, before.rounds // plan.together, 2**0.5)
        deals = plan.deals // 4 if kind == CARDS else plan.deals
        rounds = range(before.rounds, before.rounds + plan.together)
        for lessons in crew.map(lambda number: self._lessons(number, kind, deals, done), rounds):
            for (stage, network), each in lessons.items():
                order = random.permutation(len(each.results))
                rate = plan.rate * (1 - done) * (CALLS_PACE if stage is Stage.BID else 1)
                self.learners[stage].learn(network, each, order, rate, FADING[stage])
        practised = before.deals + deals * len(rounds)
        self.master = self._rounded(replace(before, rounds=rounds.stop, deals=practised))

    def _lessons(
        self, number: int, kind: int, deals: int, done: float
    ) -> dict[tuple[Stage, int], Lessons]:
        seed = self.master.seed
        random = np.random.default_rng([seed, number])
        rival, partner = [*COMPANY][_in_turn([*COMPANY.values()], number, 3**0.5)]
        is_quick = kind != CARDS and not self.master.origin and done < QUICK_PART
        practice = Practice(
            self.master,
            rival=self.rivals[rival] if rival else None,
            partner=self.rivals[partner] if partner else None,
            stand_in=self.rivals["expert"] if is_quick else None,
            calls=self.calls,
            of_cards=kind == CARDS,
            race=self.race if kind == WHOLE_GAMES else None,
        )
        numbers = FIRST_DEAL + number * MOST_DEALS + np.arange(deals)
        return practice.lessons(Dealing(seed), numbers, random)
