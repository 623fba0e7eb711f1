"""`compare_rules()`, and what it returns."""

from __future__ import annotations

from typing import Any

import numpy as np

from pinochle_analysis.experiment.lineups import DEFAULT_DEALS, default_deals
from pinochle_analysis.experiment.statistics import flat
from pinochle_analysis.render.result import Result
from pinochle_analysis.render.tables import Section
from pinochle_analysis.rule_changes import words
from pinochle_analysis.rule_changes.changes import (
    Figures,
    RuleChanges,
    differing_keys as differing_keys,
    play_both,
)
from pinochle_sim.engine.dealing import read_dealing
from pinochle_sim.inputs.errors import PinochleError, quoted
from pinochle_sim.inputs.numbers import Count, whole_number
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_sim.runner.workers import workers
from pinochle_strategies.loading import StrategyLike, load_strategy
from pinochle_strategies.plugins import Plugins, load_plugins, takes_plugins


class RuleComparison(Result, RuleChanges):
    """Two sets of rules on the same deals: their `figures`, `endings` and `verdicts`."""

    def heading(self) -> str:
        return words.heading(self)

    def sections(self) -> list[Section]:
        return list(words.tables(self).values())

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
    with workers(jobs, scheduler) as crew:
        changes = play_both(both, strategies, dealing, size, bool(verdicts), crew)
    return RuleComparison.of(changes)
