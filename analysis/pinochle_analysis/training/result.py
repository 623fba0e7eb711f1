"""`train`: teach a master a table's rules, and measure it on fresh deals."""

from __future__ import annotations

import math
import threading
import time
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any

from pinochle_analysis.render.result import Result
from pinochle_analysis.verdicts.compare import compare
from pinochle_analysis.verdicts.effects import Comparison
from pinochle_sim.engine.cancellation import interruptibly
from pinochle_sim.engine.dealing import read_dealing
from pinochle_sim.inputs.errors import PinochleError, naming, quoted
from pinochle_sim.inputs.files import path_of
from pinochle_sim.inputs.numbers import Count, whole_number
from pinochle_sim.rules.house import Rules
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_sim.runner.threads import Workers
from pinochle_sim.runner.workers import progress, workers
from pinochle_strategies.loading import load_strategy
from pinochle_strategies.master import files
from pinochle_strategies.master.network import Master
from pinochle_strategies.master.shipped import master_for
from pinochle_strategies.master.training import RIVALS, School

SECONDS_BETWEEN_SAVES = 20
MOST_MINUTES = 100_000
MOST_JOBS = 8  # each holds a round's lessons, and they take turns to learn from them


@dataclass(frozen=True, repr=False)
class Training(Result):
    """A master that has been trained, and what it gains over other strategies on fresh deals."""

    rules: Rules
    file: Path
    minutes: float
    deals_practised: int
    gains: dict[str, Comparison]
    _worded_by = "training.words"

    def rows(self) -> list[dict[str, Any]]:
        return [each.rows()[0] for each in self.gains.values()]

    def to_dict(self) -> dict[str, Any]:
        about = {"game": self.rules.game, "file": str(self.file), "minutes": self.minutes}
        gains = {name: each.to_dict() for name, each in self.gains.items()}
        return about | {"deals_practised": self.deals_practised, "gains": gains}


def _read_minutes(typed: float | str) -> float:
    try:
        minutes = float(typed)
    except (TypeError, ValueError):
        minutes = math.nan
    if not 0 < minutes <= MOST_MINUTES:
        raise PinochleError(
            f"--minutes must be a number above 0 and at most {MOST_MINUTES:,}, not {quoted(typed)}."
        )
    return minutes


def _so_far(path: Path, rules: Rules, seed: int) -> Master | None:
    """What an earlier run of the same training left in the file. Nothing else is overwritten."""
    if not path.exists():
        return None
    with naming("--out names a file that is there already"):
        master = files.load(path)
    if (master.rules, master.seed) != (rules, seed):
        other = f"seed {master.seed}" if master.rules == rules else "other rules"
        raise PinochleError(f"{path} holds a master trained with {other}. Choose another --out.")
    return master


def _practise(school: School, path: Path, budget: float, crew: Workers) -> None:
    """Play rounds until the time is up, saving now and then, and at the end however it comes."""
    begun, numbers = time.monotonic() - school.master.seconds, count(school.master.rounds)
    saved, saving = [time.monotonic()], threading.Lock()

    def save() -> None:
        with saving:
            saved[0] = time.monotonic()
            files.save(replace(school.master, seconds=min(saved[0] - begun, budget)), path)

    with progress(f"Training for {school.rules.game}", round(1000 * budget)) as advance:
        shown = [0]

        def work(_: int) -> None:
            while (spent := time.monotonic() - begun) < budget:
                advance(round(1000 * spent) - shown[0])
                shown[0] = round(1000 * spent)
                school.play_round(next(numbers), spent / budget, budget)
                if time.monotonic() > saved[0] + SECONDS_BETWEEN_SAVES:
                    save()

        try:
            list(crew.map(work, range(min(crew.jobs, MOST_JOBS))))
        finally:
            save()


def train(
    *,
    out: str | Path,
    game: Game = None,
    minutes: float | str = 5,
    start: str | Path | None = None,
    deals: Count = 20_000,
    seed: Count = 0,
    jobs: Count | None = None,
) -> Training:
    """Train a master for some rules. Its file is then a strategy.

    The file is saved as it goes. The same call resumes a training that was stopped, and more
    minutes extend it.

    Args:
        out: The weights file.
        minutes: How long to train in all, compiling and measuring apart.
        start: "master", or a weights file, to learn on from; by default it starts from nothing.
        deals: How many fresh deals to measure it on, against expert, book and plain.
    """
    rules, path, budget = load_rules(game), path_of(out), 60 * _read_minutes(minutes)
    number, size = read_dealing(rules, seed).seed, whole_number("--deals", deals)
    earlier = _so_far(path, rules, number)
    first = (
        None if start is None else master_for(rules, None if start == "master" else start).network
    )
    assert first is None or isinstance(first, Master)
    rivals = {name: load_strategy(name, rules) for name in RIVALS if name}
    with workers(jobs) as crew:
        if not earlier or earlier.seconds < budget:
            school = interruptibly(lambda: School(rules, rivals, number, earlier, first))
            files.save(school.master, path)  # so that a bad --out is found now
            _practise(school, path, budget, crew)
    master = files.load(path)
    gains = {
        name: compare(path, name, game=rules, deals=size, seed=number, jobs=jobs) for name in rivals
    }
    return Training(rules, path, master.seconds / 60, master.deals, gains)
