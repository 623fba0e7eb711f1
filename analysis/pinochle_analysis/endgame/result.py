"""What strategies, and their tips, give away in the two-handed end game against perfect play."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from pinochle_analysis.experiment.statistics import Estimate, Sums
from pinochle_analysis.render.result import Result
from pinochle_sim.engine.dealing import read_dealing
from pinochle_sim.games.two_handed import STOCK_TRICKS
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.numbers import Count, whole_number
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.reasons import reasons
from pinochle_sim.rules.house import Rules
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_sim.runner.match import Match, shards
from pinochle_sim.runner.workers import progress, workers
from pinochle_strategies.loading import Players, load_players
from pinochle_strategies.plugins import Plugins, load_plugins, takes_plugins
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


@dataclass(frozen=True, repr=False)
class EndGame(Result):
    """Margin given away against perfect play, by strategy and by the tip that decided."""

    rules: Rules
    size: int
    seed: int
    per_hand: dict[Key, Estimate]
    per_choice: dict[Key, Estimate]

    _worded_by = "endgame.words"

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"strategy": name, "tip": tip, **each.as_dict("per_hand")}
            | {
                key if key == "per_choice" else f"per_choice_{key}": figure
                for key, figure in self.per_choice[name, tip].as_dict("per_choice").items()
            }
            for (name, tip), each in self.per_hand.items()
        ]

    def to_dict(self) -> dict[str, Any]:
        return {"deals": self.size, "seed": self.seed, "given_away": self.rows()}


@takes_plugins
def endgame(
    players: Players = "book,plain",
    *,
    game: Game = None,
    deals: Count = 500,
    seed: Count = 0,
    plugin: Plugins = None,
    jobs: Count | None = None,
) -> EndGame:
    """Solve every choice of the last twelve tricks, and add up what each strategy gives away."""
    rules, size = load_rules(game), whole_number("--deals", deals)
    if rules.has_auction:
        raise PinochleError(f"{rules.game} has no open end game. Did you mean --game two-handed?")
    dealing = read_dealing(rules, seed)
    load_plugins(plugin)
    match = Match.in_rotation(rules, load_players(players, rules), dealing)
    match.compile()
    by_hand, by_choice = defaultdict[Key, Sums](Sums), defaultdict[Key, Sums](Sums)
    with workers(jobs) as crew, progress("Solving end games", size) as advance:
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
    return EndGame(rules, size, dealing.seed, per_hand, per_choice)
