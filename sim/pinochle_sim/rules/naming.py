"""The name by which a command can be given the rules that were used."""

import os

from pinochle_sim.rules.house import GAMES
from pinochle_sim.rules.loading import RULE_SETS, Game, included, load_rules

UNSAVED = "YOUR-RULES.toml"
"""Stands for rules made in Python, which have no name until `to_toml()` is saved."""


def game_name(game: Game) -> str:
    """What to type after --game for these same rules, whatever $PINOCHLE_GAME is by then."""
    rules = load_rules(game)
    for name in (*GAMES, *RULE_SETS):
        if included(name) == rules:
            return name
    if game is None:
        return os.environ["PINOCHLE_GAME"]
    return os.fspath(game) if isinstance(game, str | os.PathLike) else UNSAVED
