"""Search for the best list of tips: broadly at first, and then one tip at a time."""

from dataclasses import dataclass
from pathlib import Path

from pinochle_analysis.comparison.result import Comparison
from pinochle_analysis.tuning.contest import Contest, Tips
from pinochle_analysis.tuning.evolving import evolve
from pinochle_analysis.tuning.polishing import improved, polish
from pinochle_sim.model.script import Stage
from pinochle_sim.model.strategy import Strategy
from pinochle_sim.runner.match import Match
from pinochle_sim.runner.workers import progress
from pinochle_strategies.catalog import PLAIN, RANDOM, all_tips
from pinochle_strategies.editing import use_of
from pinochle_strategies.saving import first_stage

POLISHES = 2


@dataclass(frozen=True)
class TunedStrategy:
    """What a search found, and its `gain` over the first strategy on a seed that it never saw."""

    strategy: Strategy
    gain: Comparison
    file: Path | None
    tips: Tips
    base: str  # the strategy that the tips stand ahead of


def best_tips(contest: Contest, start: Strategy, generations: int) -> Tips:
    """The best list that is found among all the game's tips, stage by stage."""
    rules, fixed = contest.rules, {*PLAIN, *RANDOM, *contest.base.tips}
    own = tuple(use for use in start.uses if use.tip.name not in fixed)
    unused = tuple(
        use_of(tip, rules.game)
        for name, tip in sorted(all_tips().items())
        if tip.fits(rules) and name not in fixed and name not in start.tips
    )
    pool = own + unused
    everything = (contest.strategy(pool),) * contest.rules.sides
    Match(contest.rules, (everything,), contest.dealing).compile()
    with progress(f"Tuning {start.name}", generations + POLISHES * len(pool)) as advance:
        tips = improved(contest, own, [evolve(contest, own, unused, generations, advance)])
        for _ in range(POLISHES):
            tips = polish(contest, tips, pool, advance)
    return tuple(sorted(tips, key=lambda use: list(Stage).index(first_stage(use, rules))))
