"""`compare()`, and what it returns."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

from pinochle_analysis.comparison import words
from pinochle_analysis.comparison.effects import Effect, effects_of, to_precision
from pinochle_analysis.experiment.lineups import DEFAULT_DEALS, Experiment, default_deals
from pinochle_analysis.experiment.pairing import Difference, Differences, Key, Pairing
from pinochle_analysis.experiment.statistics import flat
from pinochle_analysis.render.result import Result
from pinochle_analysis.render.tables import Section
from pinochle_sim.engine.dealing import TypedCards, read_dealing
from pinochle_sim.inputs.errors import PinochleError, quoted
from pinochle_sim.inputs.numbers import Count
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_sim.runner.match import read_size
from pinochle_sim.runner.workers import workers
from pinochle_strategies.loading import StrategyLike, distinctly_named, load_strategy
from pinochle_strategies.plugins import Plugins, load_plugins, takes_plugins

PILOT_DEALS = 4000


class Comparison(Result, Effect):
    """A over B: the `effect`, with its `verdict`."""

    def heading(self) -> str:
        return words.heading(self)

    def sections(self) -> list[Section]:
        return list(words.tables(self).values())

    def to_dict(self) -> dict[str, Any]:
        found = self.effect.as_dict("effect") | {
            self.unit: self.size,
            "applied": self.applied.value,
            "verdict": self.verdict,
            "needed": self.needed,
            "p_value": self.p_value,
            "applied_interval": {"low": self.applied.low, "high": self.applied.high},
            "where_applied": self.where_applied and self.where_applied.as_dict("effect"),
        }
        if self.games_won:
            found["games_won"] = self.games_won.as_dict("effect")
        about = {"a": self.a, "b": self.b, "against": self.against}
        return found | about | {"game": self.rules.game, "seed": self.seed}

    def rows(self) -> list[dict[str, Any]]:
        about = {"a": self.a, "b": self.b, "against": self.against, self.unit: self.size}
        return [
            about
            | self.effect.as_dict("effect")
            | {"verdict": self.verdict, "needed": self.needed, "p_value": self.p_value}
            | flat("applied", self.applied)
            | flat("where_applied", self.where_applied)
            | (flat("games_won", self.games_won) if self.games_won else {})
        ]


def judged(
    experiment: Experiment,
    pairings: Mapping[Key, Pairing],
    found: Mapping[Key, Difference],
    games: Mapping[Key, Difference],
) -> dict[Key, Comparison]:
    """The results of one column of comparisons, whose verdicts are corrected together."""
    effects = effects_of(experiment, pairings, found, games)
    return {key: Comparison.of(each) for key, each in effects.items()}


@takes_plugins
def compare(
    a: StrategyLike,
    b: StrategyLike,
    *,
    against: StrategyLike | None = None,
    game: Game = None,
    deals: Count | None = None,
    precision: float | str | None = None,
    whole_games: Count | None = None,
    seed: Count = 0,
    hand: TypedCards | None = None,
    dealer: Count | None = None,
    upcard: str | None = None,
    plugin: Plugins = None,
    jobs: Count | None = None,
    scheduler: str | None = None,
) -> Comparison:
    """The effect of A over B, when each plays the same deals from every side against a field.

    The field is B unless `against` names another. The size is `deals`, or `whole_games`, or enough
    deals to bring the interval's half-width to `precision`. By default it is 100,000 deals: 80,000
    with `master`, 2,000 with a Python player and 300 with `search`.
    """
    rules = load_rules(game)
    dealing = read_dealing(rules, seed, hand, dealer, upcard)
    if precision is not None and (deals is not None or whole_games is not None):
        raise PinochleError("--precision replaces --deals and --whole-games. Give one of them.")
    half_width = None if precision is None else _read_precision(precision)
    load_plugins(plugin)
    typed = [a, b] if against is None else [a, b, against]
    players = distinctly_named([load_strategy(each, rules) for each in typed])
    size, is_whole = read_size(deals, whole_games, default_deals(DEFAULT_DEALS, players))
    pairings = {0: Pairing(players[0], players[1], players[-1])}
    differences = Differences(Experiment(rules, dealing, is_whole), pairings)
    with workers(jobs, scheduler) as crew:
        if half_width is None:
            found = differences.run(size, crew)[0]
        else:
            found = to_precision(differences, half_width, min(size, PILOT_DEALS), crew)
    return judged(differences.experiment, pairings, {0: found}, {})[0]


def _read_precision(typed: float | str) -> float:
    try:
        half_width = float(typed)
    except (ValueError, TypeError, OverflowError):
        half_width = math.nan
    if not 0 < half_width < math.inf:
        raise PinochleError(
            f"--precision must be a number of points above 0, such as 0.5, not {quoted(typed)}."
        )
    return half_width
