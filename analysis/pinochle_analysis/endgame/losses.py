"""What strategies, and their tips, give away in the two-handed end game against perfect play."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from pinochle_analysis.experiment.statistics import Estimate, Sums
from pinochle_sim.games.two_handed import STOCK_TRICKS
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.reasons import reasons
from pinochle_sim.rules.house import Rules
from pinochle_sim.runner.match import Match, shards
from pinochle_sim.runner.threads import Workers
from pinochle_sim.runner.workers import progress
from pinochle_strategies.search.solver import perfect_margins

DEALS_IN_A_SHARD = 32
EVERY_CHOICE, NO_TIP = "all", "lowest"
Key = tuple[str, str]  # a strategy, and the tip that decided


def _losses(match: Match, deals: range) -> dict[Key, tuple[Sums, Sums]]:
    """The sums of what each tip lost in a hand, and in a choice."""
    lost: dict[Key, Any] = defaultdict(lambda: np.zeros((2, len(deals))))
    for program in match.compile():
        turns = Batch.dealt(match.rules, match.dealing, deals).turns(program)
        solved = ((b, perfect_margins(b)) for b, _ in turns if b.over or b.trick > STOCK_TRICKS)
        for (batch, before), (_, after) in pairwise(solved):
            tips, losses = reasons(batch, program), abs(before - after)
            for hand in np.flatnonzero(batch.has_choice):
                for tip in (EVERY_CHOICE, tips[hand] or NO_TIP):
                    lost[program.lineup[batch.seat[hand]].name, tip][:, hand] += losses[hand], 1
    hands = Counter(strategy.name for lineup in match.lineups for strategy in lineup)
    return {key: (Sums.of(y, hands[key[0]]), Sums.of(y, x)) for key, (y, x) in lost.items()}


@dataclass(frozen=True)
class Losses:
    """Margin given away against perfect play, by strategy and by the tip that decided."""

    rules: Rules
    size: int
    seed: int
    per_hand: dict[Key, Estimate]
    per_choice: dict[Key, Estimate]


def solve_end_games(match: Match, size: int, crew: Workers) -> Losses:
    """Play `size` deals, and set each choice of the end game against the best."""
    match.compile()
    by_hand, by_choice = defaultdict[Key, Sums](Sums), defaultdict[Key, Sums](Sums)
    with progress("Solving end games", size) as advance:
        for found in crew.map(partial(_losses, match), shards(size, DEALS_IN_A_SHARD)):
            for key, (in_a_hand, in_a_choice) in found.items():
                by_hand[key] += in_a_hand
                by_choice[key] += in_a_choice
            advance(DEALS_IN_A_SHARD)
    names = [strategy.name for strategy in match.lineups[0]]
    order = sorted(by_hand, key=lambda key: (names.index(key[0]), -by_hand[key].y, key[1]))
    per_hand, per_choice = {}, {}
    for key in order:
        # A tip that decided nothing in some shard lost nothing on its deals.
        unseen = Sums.of(np.zeros(size - by_hand[key].units), by_hand[key].x / by_hand[key].units)
        per_hand[key] = (by_hand[key] + unseen).mean()
        per_choice[key] = by_choice[key].mean()
    return Losses(match.rules, size, match.dealing.seed, per_hand, per_choice)
