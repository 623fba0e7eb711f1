"""The effect of one strategy over another, with its verdict."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pinochle_analysis.experiment.lineups import Experiment
from pinochle_analysis.experiment.pairing import Difference, Differences, Key, Pairing
from pinochle_analysis.experiment.statistics import Estimate, flat, holm
from pinochle_analysis.render.result import Result
from pinochle_analysis.verdicts.significance import (
    NEGLIGIBLE,
    Verdict,
    size_to_settle,
    verdict_on,
)
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.model.strategy import Strategy, Use
from pinochle_sim.rules.house import Rules
from pinochle_sim.runner.threads import Workers


@dataclass(frozen=True, repr=False)
class Comparison(Result):
    """A over B. `effect` is in points a hand, or for whole games in the share of them won."""

    _worded_by = "verdicts.comparison_words"

    rules: Rules
    a: str
    b: str
    against: str
    size: int
    unit: str  # "deals" or "games"
    effect: Estimate
    applied: Estimate  # the share of deals or games that A and B played differently
    differing: int  # the number of them whose result was not the same
    where_applied: Estimate | None
    verdict: Verdict
    p_value: float  # after Holm's correction, if this is one of a table
    needed: int | None  # the size that should settle an inconclusive verdict
    games_won: Estimate | None  # the change in the share won, if games were played besides deals
    _dealing: Dealing
    _uses: tuple[Use, ...]  # the tips that A and B do not share

    @property
    def seed(self) -> int:
        return self._dealing.seed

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
    """Verdicts on one column of comparisons, corrected together."""
    negligible = NEGLIGIBLE * (1 if experiment.whole_games else experiment.rules.trick_points)
    p_values = holm([found[key].p_value for key in pairings])
    column = {}
    for (key, pairing), p_value in zip(pairings.items(), p_values, strict=True):
        assert pairing.field
        difference = found[key]
        verdict = verdict_on(difference, p_value, negligible)
        column[key] = Comparison(
            rules=experiment.rules,
            a=pairing.a.name,
            b=pairing.b.name,
            against=pairing.field.name,
            size=difference.sums.units,
            unit=experiment.match.unit,
            effect=difference.effect(),
            applied=difference.applied(),
            differing=difference.sums.units - difference.sums.zeros,
            where_applied=difference.where_applied(),
            verdict=verdict,
            p_value=p_value,
            needed=size_to_settle(difference, negligible, len(pairings))
            if verdict == "inconclusive"
            else None,
            games_won=games[key].effect() if key in games else None,
            _dealing=experiment.dealing,
            _uses=_tips_not_shared(pairing.a, pairing.b),
        )
    return column


def _tips_not_shared(a: Strategy, b: Strategy) -> tuple[Use, ...]:
    """Seat by seat. There are none to show if more than tips tells the two apart."""
    seats = [(a, b), (a.partner or a, b.partner or b)]
    if any((one.chooser, one.network) != (other.chooser, other.network) for one, other in seats):
        return ()
    apart = (
        use
        for one, other in seats
        for use in (*one.uses, *other.uses)
        if (use in one.uses) != (use in other.uses)
    )
    return tuple(dict.fromkeys(apart))


def over_whole_games(
    experiment: Experiment, pairings: Mapping[Key, Pairing], size: int, crew: Workers
) -> dict[Key, Difference]:
    """The same pairings, measured by the games that they win."""
    if not size:
        return {}
    games = Experiment(experiment.rules, experiment.dealing, whole_games=True)
    return Differences(games, pairings).run(size, crew)
