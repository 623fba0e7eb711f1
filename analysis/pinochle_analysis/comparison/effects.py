"""The effect of one strategy over another, with its verdict."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass

from pinochle_analysis.comparison.significance import (
    FEWEST_CHANGED,
    NEGLIGIBLE,
    Verdict,
    rounded_up,
    size_to_settle,
    verdict_on,
)
from pinochle_analysis.experiment.lineups import Experiment
from pinochle_analysis.experiment.pairing import Difference, Differences, Key, Pairing
from pinochle_analysis.experiment.statistics import Estimate, holm
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.model.strategy import Strategy, Use
from pinochle_sim.rules.house import Rules
from pinochle_sim.runner.threads import Workers

LONGEST_PILOT = 256  # times the first, when looking for deals on which a rare tip applies
MOST_DEALS = 10**11


@dataclass(frozen=True)
class Effect:
    """A over B. `effect` is in points a hand, or for whole games in the share of them won."""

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
    dealing: Dealing
    uses: tuple[Use, ...]  # the tips that A and B do not share

    @property
    def seed(self) -> int:
        return self.dealing.seed


def effects_of(
    experiment: Experiment,
    pairings: Mapping[Key, Pairing],
    found: Mapping[Key, Difference],
    games: Mapping[Key, Difference],
) -> dict[Key, Effect]:
    """Verdicts on one column of comparisons, corrected together."""
    negligible = NEGLIGIBLE * (1 if experiment.whole_games else experiment.rules.score_scale)
    p_values = holm([found[key].p_value for key in pairings])
    column = {}
    for (key, pairing), p_value in zip(pairings.items(), p_values, strict=True):
        assert pairing.field
        difference = found[key]
        verdict = verdict_on(difference, p_value, negligible)
        column[key] = Effect(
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
            dealing=experiment.dealing,
            uses=_tips_not_shared(pairing.a, pairing.b),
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


def to_precision(
    differences: Differences[int], half_width: float, pilot: int, crew: Workers
) -> Difference:
    """Size the run from the spread alone. Stopping on the effect would raise false alarms."""
    found = differences.run(pilot, crew)[0]
    longest = pilot * (4 if differences.experiment.match.is_slow else LONGEST_PILOT)
    while True:
        size, effect = found.sums.units, found.effect()
        too_wide = (effect.high - effect.value) / half_width
        if found.changed < FEWEST_CHANGED and size < longest:
            wanted = 4 * size
        elif too_wide <= 1:
            return found
        elif too_wide > math.sqrt(MOST_DEALS / size):
            raise PinochleError(
                f"--precision {half_width:g} would take over {MOST_DEALS:,} deals. "
                "Ask for a wider interval."
            )
        else:
            wanted = rounded_up(size * too_wide**2 * 1.05)
        found += differences.run(wanted - size, crew, start=size)[0]
