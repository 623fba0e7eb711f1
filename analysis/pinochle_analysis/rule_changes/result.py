"""What a house rule changes: the bids, the scores and the verdicts, on the same deals."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from pinochle_analysis.experiment.changes import Change, Ratio
from pinochle_analysis.experiment.lineups import DEFAULT_DEALS, add_up, bidder_is_set, default_deals
from pinochle_analysis.experiment.statistics import Estimate, flat
from pinochle_analysis.render.result import Result
from pinochle_analysis.verdicts.table import Verdicts, verdicts_on
from pinochle_sim.engine.dealing import read_dealing
from pinochle_sim.engine.outcomes import Hands
from pinochle_sim.inputs.errors import PinochleError, quoted
from pinochle_sim.inputs.numbers import Count, whole_number
from pinochle_sim.model.state import MADE, OUTCOMES, VOID
from pinochle_sim.rules.endings import possible_outcomes
from pinochle_sim.rules.house import Rules
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_sim.runner.match import Match
from pinochle_sim.runner.workers import workers
from pinochle_strategies.catalog import advice_for
from pinochle_strategies.loading import StrategyLike, load_strategy
from pinochle_strategies.plugins import Plugins, load_plugins, takes_plugins

SHARES = {"bids_set", *OUTCOMES[MADE:]}
Figures = dict[str, dict[str, Estimate]]


@dataclass(frozen=True, repr=False)
class RuleComparison(Result):
    """Two rule sets. `figures["bids_set"]` has `a`, `b` and `change`, which is B less A.

    `endings["thrown-in"]` is likewise the share of deals that ended so. It is empty if both
    sets of rules have every hand played out.
    """

    _worded_by = "rule_changes.words"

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

    def rows(self) -> list[dict[str, Any]]:
        return _rows(self.figures | self.endings)

    def to_dict(self) -> dict[str, Any]:
        return {
            "a": self.a.as_dict(),
            "b": self.b.as_dict(),
            "player": self.player,
            "deals": self.deals,
            "seed": self.seed,
            "figures": _rows(self.figures),
            "endings": _rows(self.endings),
            "changed_verdicts": self.changed_verdicts,
            "verdicts": [each.to_dict() for each in self.verdicts],
        }


def _rows(figures: Figures) -> list[dict[str, Any]]:
    return [
        {"measure": name}
        | flat("a", row.get("a"))
        | flat("b", row.get("b"))
        | flat("change", row.get("change"))
        for name, row in figures.items()
    ]


def differing_keys(a: Rules, b: Rules) -> dict[str, tuple[Any, Any]]:
    """The house-rule keys that differ between two sets of rules for one game, with both values."""
    one, other = _by_key(a), _by_key(b)
    return {key: (one[key], other[key]) for key in one if one[key] != other[key]}


def _by_key(rules: Rules) -> dict[str, Any]:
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


@takes_plugins
def compare_rules(
    a: Game,
    b: Game,
    *,
    player: StrategyLike = "book",
    deals: Count | None = None,
    verdicts: bool = True,
    seed: Count = 0,
    plugin: Plugins = None,
    jobs: Count | None = None,
    scheduler: str | None = None,
) -> RuleComparison:
    """Play the same deals (100,000 unless told) under two sets of rules for one game.

    `player` takes every seat. Every tip is also judged under both, unless `verdicts` is false.
    """
    if not isinstance(verdicts, int | np.bool_):
        raise PinochleError(f"verdicts must be True or False, not {quoted(verdicts)}.")
    one, other = both = load_rules(a), load_rules(b)
    if one.game != other.game:
        raise PinochleError(
            f"{one.game} and {other.game} are different games, with no deals in common. "
            "Give two sets of rules for one game, or simulate each."
        )
    dealing = read_dealing(one, seed)
    load_plugins(plugin)
    strategies = [load_strategy(player, rules) for rules in both]
    size = whole_number(
        "--deals", default_deals(DEFAULT_DEALS, strategies) if deals is None else deals
    )
    matches = [
        Match(rules, ([strategy] * rules.sides,), dealing)
        for rules, strategy in zip(both, strategies, strict=True)
    ]
    with workers(jobs, scheduler) as crew:
        for match in matches:
            match.compile()
        work = partial(_measure, matches)
        totals = add_up(work, size, matches[0].shard_size, crew, "Playing both sets of rules")
        tables = tuple(
            verdicts_on(advice_for(rules), rules, dealing, size, 0, crew)
            for rules in both
            if verdicts
        )
    found = {name: _estimates(name, change, one, other) for name, change in totals.items()}
    figures = {name: row for name, row in found.items() if name not in OUTCOMES}
    ways = {*possible_outcomes(one), *possible_outcomes(other)}
    is_news = any(map(_may_go_unplayed, both))
    endings = {name: row for name, row in found.items() if is_news and name in ways}
    name = strategies[0].name
    return RuleComparison(one, other, name, size, dealing.seed, figures, tables, endings)
