"""`endgame()`, and what it returns."""

from __future__ import annotations

from typing import Any

from pinochle_analysis.endgame import words
from pinochle_analysis.endgame.losses import Losses, solve_end_games
from pinochle_analysis.render.result import Result
from pinochle_analysis.render.tables import Section
from pinochle_sim.engine.dealing import read_dealing
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.numbers import Count, whole_number
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_sim.runner.match import Match
from pinochle_sim.runner.workers import workers
from pinochle_strategies.loading import Players, load_players
from pinochle_strategies.plugins import Plugins, load_plugins, takes_plugins


class EndGame(Result, Losses):
    """Margin given away against perfect play, `per_hand` and `per_choice`."""

    def heading(self) -> str:
        return words.heading(self)

    def sections(self) -> list[Section]:
        return list(words.tables(self).values())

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
    with workers(jobs) as crew:
        return EndGame.of(solve_end_games(match, size, crew))
