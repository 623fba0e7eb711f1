"""A round robin on shared deals: margins, games won and ratings."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from itertools import pairwise, permutations
from typing import Any

import numpy as np

from pinochle_analysis.experiment.lineups import (
    DEFAULT_DEALS,
    Experiment,
    Gains,
    Seats,
    default_deals,
    gain_of,
    read_sizes,
)
from pinochle_analysis.experiment.statistics import Estimate, Sums, flat
from pinochle_analysis.render.result import Result
from pinochle_sim.engine.dealing import read_dealing
from pinochle_sim.engine.outcomes import WHOLE_WIN
from pinochle_sim.inputs.arguments import several
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.numbers import Count
from pinochle_sim.model.strategy import Strategy
from pinochle_sim.rules.house import Rules
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_sim.runner.workers import workers
from pinochle_strategies.loading import Players, distinctly_named, load_strategy
from pinochle_strategies.plugins import Plugins, load_plugins, takes_plugins

USUAL_ENTRANTS = ("random", "plain", "book", "expert")
MOST_ENTRANTS = 16
Matrix = dict[str, dict[str, Estimate]]


@dataclass(frozen=True, repr=False)
class League(Result):
    """Strategies, best first. In `margins[a][b]` and `games_won[a][b]`, b has every other side."""

    _worded_by = "league.words"

    rules: Rules
    deals: int
    whole_games: int
    seed: int
    ratings: dict[str, Estimate]
    leads: dict[str, Estimate]  # each rating less the next one down, paired deal by deal
    margins: Matrix
    games_won: Matrix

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


def _measure(
    experiment: Experiment, seats: Mapping[tuple[str, str], Seats], played: list[Gains]
) -> dict[tuple[str, ...], Sums]:
    """Every pair plays the same deals, so ratings are worked out deal by deal and then summed."""
    scale = experiment.scale * experiment.rules.sides
    gains = {pair: gain_of(played, each).sum(axis=0) for pair, each in seats.items()}
    sums: dict[tuple[str, ...], Sums] = {
        ("gain", *pair): Sums.of(gain, scale) for pair, gain in gains.items()
    }
    # With every pair played, the least-squares rating is a mean of margins for and against.
    ratings = {name: np.zeros(len(played[0].trail), np.int64) for name, _ in seats}
    for (name, other), gain in gains.items():
        ratings[name] += gain
        ratings[other] -= gain
    scale *= 2 * len(ratings)
    sums |= {("rating", name): Sums.of(rating, scale) for name, rating in ratings.items()}
    return sums | {("lead", a, b): Sums.of(ratings[a] - ratings[b], scale) for a, b in seats}


def _entrants(typed: tuple[Players, ...], rules: Rules) -> list[Strategy]:
    if len(typed) == 1 and isinstance(typed[0], str):
        typed = (typed[0].split(","),)  # as --players takes them
    listed = [
        one
        for each in typed or USUAL_ENTRANTS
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

        def played(experiment: Experiment, units: int) -> dict[tuple[str, ...], Sums]:
            seats = {(a.name, b.name): experiment.seat(a, b) for a, b in permutations(entrants, 2)}
            return experiment.run(partial(_measure, experiment, seats), units, crew)

        points = played(by_deal := Experiment(rules, dealing), size)
        wins = played(Experiment(rules, dealing, whole_games=True), games) if games else {}
    names = sorted((each.name for each in entrants), key=lambda n: -points["rating", n].ratio)
    swing = by_deal.swing
    return League(
        rules=rules,
        deals=size,
        whole_games=games,
        seed=dealing.seed,
        ratings={name: points["rating", name].mean(swing) for name in names},
        leads={a: points["lead", a, b].mean(swing) for a, b in pairwise(names)},
        margins={a: {b: points["gain", a, b].mean(swing) for b in names if b != a} for a in names},
        games_won={
            a: {b: wins["gain", a, b].share(step=WHOLE_WIN) for b in names if b != a}
            for a in names
            if wins
        },
    )
