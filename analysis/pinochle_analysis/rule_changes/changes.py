"""What a house rule changes: the bids, the scores and the verdicts, on the same deals."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from pinochle_analysis.experiment.changes import Change, Ratio
from pinochle_analysis.experiment.lineups import add_up, bidder_is_set
from pinochle_analysis.experiment.statistics import Estimate
from pinochle_analysis.verdicts.result import Verdicts
from pinochle_analysis.verdicts.table import verdicts_on
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.outcomes import Hands
from pinochle_sim.model.state import MADE, OUTCOMES, VOID
from pinochle_sim.model.strategy import Strategy
from pinochle_sim.rules.endings import possible_outcomes
from pinochle_sim.rules.house import Rules
from pinochle_sim.runner.match import Match
from pinochle_sim.runner.threads import Workers
from pinochle_strategies.catalog import advice_for

SHARES = {"bids_set", *OUTCOMES[MADE:]}
Figures = dict[str, dict[str, Estimate]]


@dataclass(frozen=True)
class RuleChanges:
    """Two rule sets. `figures["bids_set"]` has `a`, `b` and `change`, which is B less A.

    `endings["thrown-in"]` is likewise the share of deals that ended so. It is empty if both
    sets of rules have every hand played out.
    """

    a: Rules
    b: Rules
    player: str
    deals: int
    seed: int
    figures: Figures
    verdicts: tuple[Verdicts, ...]  # under A and under B, or none
    endings: Figures

    @property
    def keys(self) -> dict[str, tuple[Any, Any]]:
        """The house-rule keys that differ, with their values under A and B."""
        return differing_keys(self.a, self.b)

    @property
    def changed_verdicts(self) -> list[str]:
        """The tips whose verdict for a book player is not the same under both."""
        if not self.verdicts:
            return []
        a, b = (each.tips for each in self.verdicts)
        return [name for name in a if name in b and a[name].kept.verdict != b[name].kept.verdict]


def differing_keys(a: Rules, b: Rules) -> dict[str, tuple[Any, Any]]:
    """The house-rule keys that differ between two sets of rules for one game, with both values."""
    one, other = by_key(a), by_key(b)
    return {key: (one[key], other[key]) for key in one if one[key] != other[key]}


def by_key(rules: Rules) -> dict[str, Any]:
    """Every key in force, with those of a table as "meld.run"."""
    keys: dict[str, Any] = {}
    for key, value in rules.as_dict().items():
        is_table = isinstance(value, dict)
        keys |= (
            {f"{key}.{name}": each for name, each in value.items()} if is_table else {key: value}
        )
    return keys


def _observed(hands: Hands) -> dict[str, Ratio]:
    """Each measure, deal by deal. The bidder's are over the deals that had one."""
    seen: dict[str, Ratio] = {}
    if hands.rules.has_auction:
        has_bidder = (~hands.is_void).view(np.int8)
        score = hands.score[hands.bidding_side, np.arange(len(hands.deals))]
        of_bidder = {"bids_set": bidder_is_set(hands), "bid": hands.bid, "bidder_score": score}
        seen |= {
            name: (np.asarray(each) * has_bidder, has_bidder) for name, each in of_bidder.items()
        }
        seen |= {str(OUTCOMES[way]): (hands.outcome == way, 1) for way in range(MADE, VOID + 1)}
    for name in ("score", "meld", "trick_points"):
        seen[name] = getattr(hands, name).sum(axis=0), hands.rules.sides
    return seen


def _measure(matches: list[Match], shard: range) -> dict[str, Change]:
    a, b = (_observed(match.play(shard)[0].hands) for match in matches)
    return {name: Change.of(a[name], b[name]) for name in a}


def _estimates(name: str, change: Change, a: Rules, b: Rules) -> dict[str, Estimate]:
    """Under A, under B and the change. Rules that left every deal void have no bidder's figures."""

    def swing(*under: Rules) -> int:
        if name in OUTCOMES and not any(name in possible_outcomes(rules) for rules in under):
            return 0
        if name == "trick_points" and not any(map(_may_go_unplayed, under)):
            return 0  # every hand gives out the same
        if name == "score":
            return max(rules.score_scale for rules in under)
        return 1 if name in SHARES else max(1, *(rules.trick_points for rules in under))

    found = {
        column: sums.share(certain=not swing(rules)) if name in SHARES else sums.mean(swing(rules))
        for column, sums, rules in (("a", change.a, a), ("b", change.b, b))
        if sums.x
    }
    if len(found) == 2:
        found["change"] = change.difference().mean(0 if a == b else swing(a, b))
    return found


def _may_go_unplayed(rules: Rules) -> bool:
    return bool(set(possible_outcomes(rules)) - {"made", "set"})


def play_both(
    both: tuple[Rules, Rules],
    strategies: list[Strategy],
    dealing: Dealing,
    size: int,
    verdicts: bool,
    crew: Workers,
) -> RuleChanges:
    """Play the same deals under both sets of rules, each with its strategy in every seat."""
    one, other = both
    matches = [
        Match(rules, ([strategy] * rules.sides,), dealing)
        for rules, strategy in zip(both, strategies, strict=True)
    ]
    for match in matches:
        match.compile()
    work = partial(_measure, matches)
    totals = add_up(work, size, matches[0].shard_size, crew, "Playing both sets of rules")
    tables = tuple(
        Verdicts.of(verdicts_on(advice_for(rules), rules, dealing, size, 0, crew))
        for rules in both
        if verdicts
    )
    found = {name: _estimates(name, change, one, other) for name, change in totals.items()}
    figures = {name: row for name, row in found.items() if name not in OUTCOMES}
    ways = {*possible_outcomes(one), *possible_outcomes(other)}
    is_news = any(map(_may_go_unplayed, both))
    endings = {name: row for name, row in found.items() if is_news and name in ways}
    name = strategies[0].name
    return RuleChanges(one, other, name, size, dealing.seed, figures, tables, endings)
