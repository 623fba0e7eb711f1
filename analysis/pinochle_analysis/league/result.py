"""`league()`, and what it returns."""

from __future__ import annotations

from typing import Any

from pinochle_analysis.experiment.lineups import DEFAULT_DEALS, OPPONENTS, default_deals, read_sizes
from pinochle_analysis.experiment.statistics import flat
from pinochle_analysis.league import words
from pinochle_analysis.league.standings import Matrix, Standings, play_league
from pinochle_analysis.render.result import Result
from pinochle_analysis.render.tables import Section
from pinochle_sim.engine.dealing import read_dealing
from pinochle_sim.inputs.arguments import several
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.numbers import Count
from pinochle_sim.model.strategy import Strategy
from pinochle_sim.rules.house import Rules
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_sim.runner.workers import workers
from pinochle_strategies.loading import Players, distinctly_named, load_strategy, names_in
from pinochle_strategies.plugins import Plugins, load_plugins, takes_plugins

MOST_ENTRANTS = 16


class League(Result, Standings):
    """Strategies, best first, with their `ratings`, `margins` and `games_won`."""

    def heading(self) -> str:
        return words.heading(self)

    def sections(self) -> list[Section]:
        return list(words.tables(self).values())

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"strategy": name} | rating.as_dict("rating") | flat("lead", self.leads.get(name))
            for name, rating in self.ratings.items()
        ]

    def to_dict(self) -> dict[str, Any]:
        def listed(matrix: Matrix, measure: str) -> list[dict[str, Any]]:
            return [
                {"strategy": name, "against": other} | each.as_dict(measure)
                for name, row in matrix.items()
                for other, each in row.items()
            ]

        return {
            "game": self.rules.game,
            "seed": self.seed,
            "deals": self.deals,
            "games": self.whole_games,
            "ratings": self.rows(),
            "margins": listed(self.margins, "margin"),
            "games_won": listed(self.games_won, "share"),
        }


def _entrants(typed: tuple[Players, ...], rules: Rules) -> list[Strategy]:
    if len(typed) == 1 and isinstance(typed[0], str):
        typed = (names_in(typed[0]),)  # as --players takes them
    listed = [
        one
        for each in typed or OPPONENTS
        for one in ([each] if callable(each) else several("A league", each))
    ]
    entrants = distinctly_named([load_strategy(each, rules) for each in listed])
    if not 2 <= len(entrants) <= MOST_ENTRANTS:
        raise PinochleError(
            f"A league needs from 2 to {MOST_ENTRANTS} strategies, not {len(entrants)}. "
            "Name them with spaces between, as in: league plain book expert"
        )
    if twice := [each.name for each in entrants if entrants.count(each) > 1]:
        raise PinochleError(f"{twice[0]} is entered twice. Keep one.")
    return entrants


@takes_plugins
def league(
    *strategies: Players,
    game: Game = None,
    deals: Count | None = None,
    whole_games: Count | None = None,
    seed: Count = 0,
    plugin: Plugins = None,
    jobs: Count | None = None,
    scheduler: str | None = None,
) -> League:
    """Play every strategy against every other: random, plain, book and expert unless told.

    Each pair plays 100,000 deals, or fewer for slow players as in `compare`, and a tenth as many
    whole games. `whole_games=0` leaves those out.
    """
    rules = load_rules(game)
    dealing = read_dealing(rules, seed)
    load_plugins(plugin)
    entrants = _entrants(strategies, rules)
    size, games = read_sizes(deals, whole_games, default_deals(DEFAULT_DEALS, entrants))
    with workers(jobs, scheduler) as crew:
        return League.of(play_league(rules, dealing, entrants, size, games, crew))
