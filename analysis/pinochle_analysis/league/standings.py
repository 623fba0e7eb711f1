"""A round robin on shared deals: margins, games won and ratings."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from itertools import pairwise, permutations

import numpy as np

from pinochle_analysis.experiment.lineups import Experiment, Gains, Seats, gain_of
from pinochle_analysis.experiment.statistics import Estimate, Sums
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.outcomes import WHOLE_WIN
from pinochle_sim.model.strategy import Strategy
from pinochle_sim.rules.house import Rules
from pinochle_sim.runner.threads import Workers

Matrix = dict[str, dict[str, Estimate]]


@dataclass(frozen=True)
class Standings:
    """Strategies, best first. In `margins[a][b]` and `games_won[a][b]`, b has every other side."""

    rules: Rules
    deals: int
    whole_games: int
    seed: int
    ratings: dict[str, Estimate]
    leads: dict[str, Estimate]  # each rating less the next one down, paired deal by deal
    margins: Matrix
    games_won: Matrix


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


def play_league(
    rules: Rules, dealing: Dealing, entrants: list[Strategy], size: int, games: int, crew: Workers
) -> Standings:
    """Play `size` deals and `games` whole games between every pair."""

    def played(experiment: Experiment, units: int) -> dict[tuple[str, ...], Sums]:
        seats = {(a.name, b.name): experiment.seat(a, b) for a, b in permutations(entrants, 2)}
        return experiment.run(partial(_measure, experiment, seats), units, crew)

    points = played(by_deal := Experiment(rules, dealing), size)
    wins = played(Experiment(rules, dealing, whole_games=True), games) if games else {}
    names = sorted((each.name for each in entrants), key=lambda n: -points["rating", n].ratio)
    swing = by_deal.swing
    return Standings(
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
