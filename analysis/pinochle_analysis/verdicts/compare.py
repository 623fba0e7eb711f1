"""`compare`: one strategy against another, for a fixed size or to a wanted precision."""

from __future__ import annotations

import math

from pinochle_analysis.experiment.lineups import DEFAULT_DEALS, Experiment, default_deals
from pinochle_analysis.experiment.pairing import Difference, Differences, Pairing
from pinochle_analysis.verdicts.effects import Comparison, judged
from pinochle_analysis.verdicts.significance import FEWEST_CHANGED, rounded_up
from pinochle_sim.engine.dealing import TypedCards, read_dealing
from pinochle_sim.inputs.errors import PinochleError, quoted
from pinochle_sim.inputs.numbers import Count
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_sim.runner.match import read_size
from pinochle_sim.runner.threads import Workers
from pinochle_sim.runner.workers import workers
from pinochle_strategies.loading import StrategyLike, distinctly_named, load_strategy
from pinochle_strategies.plugins import Plugins, load_plugins, takes_plugins

PILOT_DEALS = 4000
LONGEST_PILOT = 256  # times the first, when looking for deals on which a rare tip applies
MOST_DEALS = 10**11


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
            found = _to_precision(differences, half_width, min(size, PILOT_DEALS), crew)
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


def _to_precision(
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
