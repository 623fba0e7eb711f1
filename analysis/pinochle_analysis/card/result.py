"""`strategy_card()`, and what it returns."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from pinochle_analysis.card import words
from pinochle_analysis.card.measuring import CardFigures, Level, measure_card
from pinochle_analysis.experiment.lineups import DEFAULT_DEALS, read_sizes
from pinochle_analysis.experiment.statistics import flat
from pinochle_analysis.render.result import Result
from pinochle_analysis.render.tables import Section
from pinochle_analysis.verdicts.strong.judge import load_judge
from pinochle_sim.engine.dealing import read_dealing
from pinochle_sim.inputs.numbers import Count
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_sim.runner.workers import workers
from pinochle_strategies.loading import StrategyLike, load_strategy


class StrategyCard(Result, CardFigures):
    """A strategy's `lines`, each with its worth, and its learning `curve`."""

    def heading(self) -> str:
        return words.heading(self)

    def sections(self) -> list[Section]:
        return list(words.tables(self).values())

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"text": line.tip.text, "lesson": line.lesson} | flat("worth", line.worth)
            for line in self.lines
        ]

    def curve_rows(self) -> list[dict[str, Any]]:
        """The yardsticks and the learning curve, unrounded."""

        def row(player: str, tips: int | None, level: Level) -> dict[str, Any]:
            figures = flat("given_away", level.given_away) | flat("closed", level.closed)
            return {"player": player, "tips": tips} | figures

        others = [row(name, None, level) for name, level in self.yardsticks.items()]
        return others + [row(self.strategy, tips, level) for tips, level in self.curve.items()]

    def to_dict(self) -> dict[str, Any]:
        about = {"game": self.rules.game, "strategy": self.strategy, "seed": self.seed}
        sizes = {"deals": self.deals, "deals_with_master": self.deals_with_master}
        return about | sizes | {"tips": self.rows(), "curve": self.curve_rows()}


def strategy_card(
    strategy: StrategyLike = "basic",
    *,
    game: Game = None,
    deals: Count | None = None,
    seed: Count = 0,
    master: str | Path | None = None,
    jobs: Count | None = None,
) -> StrategyCard:
    """The card of `basic`, or of a file of sentences: each tip's worth, and the learning curve.

    Each tip is left out in turn, for 100,000 deals unless told. The curve takes a tenth as many,
    against `master` or the weights in that file. `report(only="card")` writes the page to print.
    """
    rules = load_rules(game)
    dealing, (size, _) = read_dealing(rules, seed), read_sizes(deals, 0, DEFAULT_DEALS)
    played, judge = load_strategy(strategy, rules), load_judge(rules, master)
    with workers(jobs) as crew:
        return StrategyCard.of(measure_card(played, rules, dealing, size, judge, crew))
