"""What a house rule changes: the bids, the scores and the verdicts, on the same deals."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pinochle_analysis.experiment.lineups import DEFAULT_DEALS, add_up, bidder_is_set, default_deals
from pinochle_analysis.experiment.result import Result
from pinochle_analysis.experiment.statistics import Estimate, Sums
from pinochle_analysis.present.tables import Section
from pinochle_analysis.verdicts.comparison import advice_section, flat, signed
from pinochle_analysis.verdicts.table import Verdicts, verdicts_on
from pinochle_sim.engine.dealing import read_dealing
from pinochle_sim.engine.outcomes import Hands
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.numbers import Count, whole_number
from pinochle_sim.rules.house import Rules
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_sim.runner.match import Match
from pinochle_sim.runner.workers import workers
from pinochle_strategies.catalog import advice_for
from pinochle_strategies.loading import StrategyLike, load_strategy
from pinochle_strategies.plugins import Plugins, load_plugins, takes_plugins

LABELS = {
    "bids_set": "The bidder is set",
    "bid": "Winning bid",
    "bidder_score": "The bidder's score",
    "score": "A side's score",
    "meld": "A side's meld",
    "trick_points": "A side's trick points",
}


@dataclass(frozen=True, repr=False)
class RuleComparison(Result):
    """Two rule sets. `figures["bids_set"]` has `a`, `b` and `change`, which is B less A."""

    a: Rules
    b: Rules
    player: str
    deals: int
    seed: int
    figures: dict[str, dict[str, Estimate]]
    verdicts: tuple[Verdicts, ...]  # under A and under B, or none

    @property
    def keys(self) -> dict[str, tuple[Any, Any]]:
        """The house-rule keys that differ, with their values under A and B."""
        a, b = _by_key(self.a), _by_key(self.b)
        return {key: (a[key], b[key]) for key in a if a[key] != b[key]}

    @property
    def changed_verdicts(self) -> list[str]:
        """The tips whose verdict for a book player is not the same under both."""
        if not self.verdicts:
            return []
        a, b = (each.tips for each in self.verdicts)
        return [name for name in a if a[name].kept.verdict != b[name].kept.verdict]

    def heading(self) -> str:
        return f"Two sets of rules for {self.a.title}"

    def _verdict_sections(self) -> Iterator[Section]:
        a, b = (each.tips for each in self.verdicts)
        rows = [
            [name, *(f"{signed(t[name].kept.effect)} {t[name].kept.verdict}" for t in (a, b))]
            for name in a
        ]
        notes = [
            f"Verdicts that change: {', '.join(self.changed_verdicts) or 'none'}. A change to or "
            "from inconclusive may be chance, so compare the intervals."
        ]
        yield Section(
            "Each tip for a book player, in points a hand", ["Tip", "A", "B"], rows, notes
        )
        yield advice_section(each.use for each in a.values())

    def sections(self) -> list[Section]:
        keys = [[key, *(str(v).lower() for v in values)] for key, values in self.keys.items()]
        figures = [
            [LABELS[name]]
            + [e.text(signed=key == "change", percent=name == "bids_set") for key, e in row.items()]
            for name, row in self.figures.items()
        ]
        note = (
            f"{self.deals:,} deals, the same under both; seed {self.seed}. Intervals are 95%. "
            "Strategies keep their parameters, where people would adapt to the rules."
        )
        return [
            Section("What differs", ["Key", "A", "B"], keys)
            if keys
            else Section("Nothing differs"),
            Section(f"With {self.player} in every seat", ["", "A", "B", "B less A"], figures),
            *(self._verdict_sections() if self.verdicts else ()),
            Section(notes=[note]),
        ]

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"measure": name}
            | flat("a", row["a"])
            | flat("b", row["b"])
            | flat("change", row["change"])
            for name, row in self.figures.items()
        ]

    def to_dict(self) -> dict[str, Any]:
        return {
            "a": self.a.as_dict(),
            "b": self.b.as_dict(),
            "player": self.player,
            "deals": self.deals,
            "seed": self.seed,
            "figures": self.rows(),
            "changed_verdicts": self.changed_verdicts,
            "verdicts": [each.to_dict() for each in self.verdicts],
        }


def _by_key(rules: Rules) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    for key, value in rules.as_dict().items():
        is_table = isinstance(value, dict)
        keys |= (
            {f"{key}.{name}": each for name, each in value.items()} if is_table else {key: value}
        )
    return keys


def _observed(hands: Hands) -> Iterator[tuple[str, NDArray[Any], int]]:
    """Each measure's total for each deal, and how many it is a total of."""
    if hands.rules.has_auction:
        yield "bids_set", bidder_is_set(hands), 1
        yield "bid", hands.bid, 1
        yield "bidder_score", hands.score[hands.bidding_side, np.arange(len(hands.deals))], 1
    for name in ("score", "meld", "trick_points"):
        yield name, getattr(hands, name).sum(axis=0), hands.rules.sides


def _measure(matches: list[Match], shard: range) -> dict[tuple[str, str], Sums]:
    sums: dict[tuple[str, str], Sums] = {}
    under_a, under_b = (_observed(match.play(shard)[0].hands) for match in matches)
    for (name, a, of), (_, b, _) in zip(under_a, under_b, strict=True):
        sums |= {(name, k): Sums.of(y, of) for k, y in (("a", a), ("b", b), ("change", b - a))}
    return sums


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
            verdicts_on(advice_for(rules.game), rules, dealing, size, 0, crew)
            for rules in both
            if verdicts
        )
    figures: dict[str, dict[str, Estimate]] = {}
    for (name, key), sums in totals.items():
        is_share = name == "bids_set" and key != "change"
        swing = 1 if name == "bids_set" else max(rules.trick_points for rules in both)
        swing *= not (key == "change" and one == other)
        figures.setdefault(name, {})[key] = sums.share() if is_share else sums.mean(swing)
    return RuleComparison(one, other, strategies[0].name, size, dealing.seed, figures, tables)
