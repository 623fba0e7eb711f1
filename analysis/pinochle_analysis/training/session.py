"""Train a master for so many minutes, saving as it goes, and measure it on fresh deals."""

import time
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from pinochle_analysis.comparison.result import Comparison
from pinochle_sim.engine.cancellation import interruptibly
from pinochle_sim.rules.house import Rules
from pinochle_sim.runner.threads import Workers
from pinochle_sim.runner.workers import progress
from pinochle_strategies.master import files
from pinochle_strategies.master.measuring import no_worse_than
from pinochle_strategies.master.network import Master
from pinochle_strategies.master.training import NOVICES_RATE, RATE, Plan, Trainer, round_size

SECONDS_BETWEEN_SAVES = 20
MOST_JOBS = 8  # each holds a round's lessons until they are learned
# A small budget needs small rounds, or the learner would practise only with its first weights.
DEALS_FOR_A_SECOND = 64


@dataclass(frozen=True)
class TrainedMaster:
    """A weights file, and what it gains over other strategies on fresh deals."""

    rules: Rules
    file: Path
    minutes: float
    deals_practised: int
    gains: dict[str, Comparison]
    has_practised: bool  # not if the file had had its minutes already
    has_changed: bool  # not if practice found nothing better


def practise_until(
    budget: float, start: Master, drafts: files.Drafts, path: Path, crew: Workers
) -> None:
    """Train until `budget` seconds are spent in all. The file plays the best weights so far."""
    trainer = interruptibly(partial(Trainer, start, drafts))
    interruptibly(trainer.compile)
    best = start if start.weights else trainer.master
    files.save(best, path, drafts)  # so that a bad --out is found now
    rate = RATE if start.origin else NOVICES_RATE
    plan = Plan(round_size(budget * DEALS_FOR_A_SECOND), min(crew.jobs, MOST_JOBS), rate)
    spent = start.seconds

    def save(is_measured: bool = True) -> Master:
        latest, drafts = replace(trainer.master, seconds=min(spent, budget)), trainer.drafts()
        files.save(replace(latest, weights=best.weights), path, drafts)  # in case of a Ctrl-C now
        if not is_measured:
            return best
        better = no_worse_than(best, latest, crew)
        files.save(better, path, drafts if spent < budget else None)
        return better

    with progress(f"Training for {start.rules.game}", round(1000 * budget)) as advance:
        advance(round(1000 * spent))
        saved_at = measured_at = spent
        try:
            while spent < budget:
                if spent > saved_at + SECONDS_BETWEEN_SAVES:
                    # The last weights are the best, but seldom clearly better than late ones.
                    is_measured = 3 * measured_at < spent < budget / 3
                    best, saved_at = save(is_measured), spent
                    measured_at = spent if is_measured else measured_at
                begun = time.monotonic()
                trainer.practise(plan, spent / budget, crew)
                spent += (took := time.monotonic() - begun)
                advance(round(1000 * took))
        finally:
            save()
