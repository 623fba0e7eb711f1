"""The rules in force, and the strategies and tips that there are."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from pinochle_analysis.render.result import Result
from pinochle_sim.model.script import Stage
from pinochle_sim.model.strategy import Strategy, Tip
from pinochle_sim.rules.house import Rules
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_strategies.catalog import BOOK, DESCRIPTIONS, PLAIN, RANDOM, all_tips
from pinochle_strategies.loading import StrategyLike, load_strategy
from pinochle_strategies.players import PLAYERS
from pinochle_strategies.plugins import Plugins, load_plugins, takes_plugins


def rules(game: Game = None, **changes: object) -> Rules:
    """The rules that `game` names, with any keys changed: `rules("partnership", pass_cards=3)`."""
    return load_rules(game).changed(**changes)


@takes_plugins
def strategy(name: StrategyLike, *, game: Game = None, plugin: Plugins = None) -> Strategy:
    """A strategy by its name, its name with changes, or its file."""
    load_plugins(plugin)
    return load_strategy(name, load_rules(game))


def _group(tip: Tip) -> str:
    groups = {"book": BOOK, "plain": PLAIN, "random": RANDOM}
    other = "other" if tip.built_in else "yours"
    return next((group for group, names in groups.items() if tip.name in names), other)


@dataclass(frozen=True, repr=False)
class Strategies(Result):
    """The built-in strategies, and every tip that applies to a game."""

    rules: Rules
    tips: tuple[Tip, ...]
    descriptions: dict[str, str]
    """What each strategy is, your own players included."""

    _worded_by = "listings.words"

    def _parameters(self, tip: Tip) -> str:
        return ", ".join(
            f"{each.name} = {each.default_in(self.rules.game)} ({each.low} to {each.high})"
            for each in tip.parameters
        )

    def rows(self) -> list[dict[str, Any]]:
        return [
            {
                "tip": tip.name,
                "group": _group(tip),
                "stage": ", ".join(stage.value for stage in tip.stages),
                "family": tip.family,
                "advice": tip.advice,
                "rule": tip.rule,
                "parameters": self._parameters(tip),
            }
            for tip in self.tips
        ]

    def to_dict(self) -> dict[str, Any]:
        listed = [{"name": name, "description": text} for name, text in self.descriptions.items()]
        return {"game": self.rules.game, "strategies": listed, "tips": self.rows()}


@takes_plugins
def strategies(*, game: Game = None, plugin: Plugins = None) -> Strategies:
    """List the built-in strategies and the game's tips, your own included."""
    table = load_rules(game)
    load_plugins(plugin)

    def place(tip: Tip) -> tuple[int, int]:
        return list(Stage).index(tip.stages[0]), BOOK.index(tip.name) if tip.name in BOOK else 0

    tips = (tip for tip in all_tips().values() if tip.fits(table))
    players = {name: player.advice for name, player in PLAYERS.get().items()}
    return Strategies(table, tuple(sorted(tips, key=place)), DESCRIPTIONS | players)
