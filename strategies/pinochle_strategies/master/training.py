"""Rounds of practice and of learning, on a schedule that fits any budget of time."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.model.script import Stage, stages_of
from pinochle_sim.model.strategy import Strategy
from pinochle_sim.rules.house import Rules
from pinochle_sim.runner.whole_games import play_games
from pinochle_strategies.master.kernels import NETWORKS
from pinochle_strategies.master.learning import Learner
from pinochle_strategies.master.network import Master, Weights
from pinochle_strategies.master.practice import Practice
from pinochle_strategies.master.whole_games import Race

# Trained against one field alone, a network learns that field's faults in place of the game.
RIVALS = {None: 0.4, "expert": 0.35, "book": 0.15, "plain": 0.1}
# What a round practises, and how often. A deal has many cards but one contract, so rounds of
# contracts have more deals, and those of whole games practise only the auction.
CARDS, CONTRACTS, WHOLE_GAMES = range(3)
KINDS = (0.55, 0.35, 0.1)
MOST_DEALS, DEALS_FOR_A_SECOND = 4096, 64
FIRST_DEAL = 2**60  # far beyond any deal that is ever reported, whatever the seed
# Until so much of the budget is spent, expert's tips play the cards of a novice's playouts.
QUICK_PART = {CARDS: 0.6, CONTRACTS: 0.7, WHOLE_GAMES: 0.7}
RATE = 0.004
# The size of a decision's results, in trick points of a hand; learning works in these units.
SCALES = dict.fromkeys(NETWORKS, 0.8) | {Stage.PLAY: 0.15, Stage.MELD: 0.25}


class School:
    """A master in training. Several threads may play rounds at once; they take turns to learn."""

    def __init__(
        self,
        rules: Rules,
        rivals: Mapping[str, Strategy],
        seed: int,
        earlier: Master | None = None,
        first: Master | None = None,
    ) -> None:
        """Go on from an `earlier` run of this training, a `first` master, or nothing."""
        self.rules, self.rivals, self.is_novice = rules, rivals, first is None
        random, unit = np.random.default_rng(seed), max(rules.trick_points, 1)
        stages = [stage for stage in stages_of(rules) if stage in NETWORKS]
        self.learners = {
            each: Learner(NETWORKS[each], SCALES[each] * unit, random) for each in stages
        }
        if start := earlier or first:
            for stage in self.learners.keys() & start.weights.keys():
                self.learners[stage].resume(
                    start.weights[stage], unit / max(start.rules.trick_points, 1)
                )
        self.master = replace(earlier or Master(rules, {}, seed), weights=self._rounded(stages))
        self._lock = threading.Lock()
        # Everything is compiled now, so that the budget is all spent on training.
        for rival in (Strategy("", (), network=self.master), *rivals.values()):
            Program(rules, [rival] * rules.sides)
        games, experts = FIRST_DEAL // 2**12 + np.arange(256), [rivals["expert"]] * rules.sides
        self.race = Race.of(play_games(Program(rules, experts), Dealing(seed), games))
        self.play_round(0, 1, 0)

    def _rounded(self, stages: Iterable[Stage]) -> dict[Stage, Weights]:
        return {stage: self.learners[stage].rounded() for stage in stages}

    def play_round(self, number: int, done: float, budget: float) -> None:
        """Practise on a round's own deals, and learn. `done` is the share of the budget spent."""
        seed = self.master.seed
        random = np.random.default_rng([seed, number])
        rival = list(RIVALS)[random.choice(len(RIVALS), p=[*RIVALS.values()])]
        kind = random.choice(len(KINDS), p=KINDS) if self.rules.has_auction else CARDS
        is_quick = self.is_novice and done < QUICK_PART[kind]
        practice = Practice(
            self.master,
            rival=self.rivals[rival] if rival else None,
            stand_in=self.rivals["expert"] if is_quick else None,
            of_cards=kind == CARDS,
            race=self.race if kind == WHOLE_GAMES else None,
        )
        # A small budget needs small rounds, or the learner would practise with its first weights.
        size = int(np.clip(budget * DEALS_FOR_A_SECOND, 32, MOST_DEALS)) // (
            4 if kind == CARDS else 1
        )
        deals = FIRST_DEAL + number * MOST_DEALS + np.arange(size)
        lessons = practice.lessons(Dealing(seed), deals, random)
        with self._lock:
            for (stage, network), each in lessons.items():
                order = random.permutation(len(each.results))
                self.learners[stage].learn(network, each, order, RATE * (1 - done))
            weights = {**self.master.weights, **self._rounded({stage for stage, _ in lessons})}
            rounds, practised = max(self.master.rounds, number + 1), self.master.deals + size
            self.master = replace(self.master, weights=weights, rounds=rounds, deals=practised)
