"""`rules()`, `strategy()` and `strategies()`."""

from __future__ import annotations

from typing import Any

from pinochle_analysis.listings import words
from pinochle_analysis.listings.contents import Listing
from pinochle_analysis.render.result import Result
from pinochle_analysis.render.tables import Section
from pinochle_sim.model.script import Stage
from pinochle_sim.model.strategy import Strategy, Tip
from pinochle_sim.rules.house import Rules
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_strategies.catalog import BOOK, DESCRIPTIONS, all_tips
from pinochle_strategies.loading import StrategyLike, load_strategy
from pinochle_strategies.players import PLAYERS
from pinochle_strategies.plugins import Plugins, load_plugins, takes_plugins


class Strategies(Result, Listing):
    """The built-in strategies, and every tip that applies to a game."""

    def heading(self) -> str:
        return words.heading(self)

    def sections(self) -> list[Section]:
        return list(words.tables(self).values())

    def rows(self) -> list[dict[str, Any]]:
        return self.described()

    def to_dict(self) -> dict[str, Any]:
        listed = [{"name": name, "description": text} for name, text in self.descriptions.items()]
        return {"game": self.rules.game, "strategies": listed, "tips": self.rows()}


def rules(game: Game = None, **changes: object) -> Rules:
    """The rules that `game` names, with any keys changed: `rules("partnership", pass_cards=3)`."""
    return load_rules(game).changed(**changes)


@takes_plugins
def strategy(name: StrategyLike, *, game: Game = None, plugin: Plugins = None) -> Strategy:
    """A strategy by its name, its name with changes, or its file."""
    load_plugins(plugin)
    return load_strategy(name, load_rules(game))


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
