"""Three facts that the two-handed advice asserts, measured.

- A melding card thrown in tricks 1 to 4 is probably a duplicate: the share whose thrower held the
  twin, against a melding card drawn blindly from the same hand.
- Long trump wins end-game tricks, and the last: both, by trumps held when the end game starts.
- A singleton ace is lost unless it is led: the share lost when led at once, and when not.

These are rates seen in play. What acting on one is worth is the matching tip's verdict.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import Any

from pinochle_analysis.claims import counting
from pinochle_analysis.claims.counting import Moments
from pinochle_analysis.experiment.lineups import OPPONENTS, SMALLEST_SHARD, add_up
from pinochle_analysis.experiment.statistics import Estimate, Sums
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.model.strategy import Strategy
from pinochle_sim.rules.house import Rules
from pinochle_sim.runner.match import Match
from pinochle_sim.runner.threads import Workers
from pinochle_strategies.loading import load_strategy

HOLDER = "book~cash-singleton-ace"  # leads a singleton ace only when he happens on its suit
Figures = dict[str, Estimate]
MEANS = ("excess", "tricks")  # the other measures are shares


@dataclass(frozen=True)
class ClaimRates:
    """The three claims. A case that never arose is left out.

    `duplicates[thrower]["any" or "twin unseen"]` has `duplicate`, `base_rate` and `excess`.
    `trump_length[trumps]` and `each_trump` have `tricks` and `last_trick`.
    `singleton_aces["any", "twin out" or "twin gone"]` has the share lost when `led` and `held`.
    """

    rules: Rules
    deals: int
    seed: int
    duplicates: dict[str, dict[str, Figures]]
    trump_length: dict[int, Figures]
    each_trump: Figures
    singleton_aces: dict[str, Figures]


def _watch(
    rules: Rules, dealing: Dealing, players: dict[str, Strategy], deals: range
) -> dict[tuple[Any, ...], Sums]:
    """Each player has seat 0 against book. The deal alternates, so one seat sees both roles."""
    found: dict[tuple[Any, ...], Sums] = {}
    for name, player in players.items():
        seen = Moments.of(Program(rules, [player, players["book"]]), dealing, deals)
        count = counting.singleton_aces if name == HOLDER else counting.early_throws
        found |= {(name, *key): sums for key, sums in count(seen, 0)}
        if name == "book":
            found |= {("trumps", *key): sums for key, sums in counting.long_trump(seen)}
    return found


def measure_claims(rules: Rules, dealing: Dealing, size: int, crew: Workers) -> ClaimRates:
    """Watch `size` deals with each kind of player."""
    players = {name: load_strategy(name, rules) for name in (*OPPONENTS, HOLDER)}
    Match(rules, tuple([each, players["book"]] for each in players.values()), dealing).compile()
    work = partial(_watch, rules, dealing, players)
    totals = add_up(work, size, SMALLEST_SHARD, crew, f"Watching {size:,} deals")
    found: dict[str, dict[Any, Figures]] = {name: {} for name in (*players, "trumps")}
    for (group, case, measure), sums in totals.items():
        if sums.x:
            is_mean = measure in MEANS or case == "each trump"
            found[group].setdefault(case, {})[measure] = sums.mean(1) if is_mean else sums.share()
    each_trump = found["trumps"].pop("each trump", {})
    duplicates = {name: found[name] for name in OPPONENTS}
    return ClaimRates(
        rules, size, dealing.seed, duplicates, found["trumps"], each_trump, found[HOLDER]
    )
