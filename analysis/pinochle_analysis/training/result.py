"""`train()`, and what it returns."""

import math
from dataclasses import replace
from pathlib import Path
from typing import Any

from pinochle_analysis.comparison.result import compare
from pinochle_analysis.render.result import Result
from pinochle_analysis.render.tables import Section
from pinochle_analysis.training import words
from pinochle_analysis.training.session import TrainedMaster, practise_until
from pinochle_sim.engine.dealing import read_dealing
from pinochle_sim.inputs.errors import PinochleError, naming, quoted
from pinochle_sim.inputs.files import path_of
from pinochle_sim.inputs.numbers import Count, whole_number
from pinochle_sim.rules.house import Rules
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_sim.runner.workers import workers
from pinochle_strategies.master import files
from pinochle_strategies.master.loading import load_weights
from pinochle_strategies.master.nearest import starting_point
from pinochle_strategies.master.network import Master

MOST_MINUTES = 100_000
MEASURED_AGAINST = ("expert", "book", "plain")


class Training(Result, TrainedMaster):
    """A master that has been trained, with its `file` and its `gains` over other strategies."""

    def heading(self) -> str:
        return words.heading(self)

    def sections(self) -> list[Section]:
        return [words.gains(self)]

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


def _first_weights(rules: Rules, start: str | Path | None, seed: int) -> Master:
    if start is None:
        return Master(rules, {}, seed)
    master, origin = load_weights(rules, None if start == "master" else start)
    return replace(starting_point(master, rules), seed=seed, origin=origin)


def _resumed(path: Path, first: Master) -> tuple[Master, files.Drafts]:
    """What an earlier run of the same training left in the file. Nothing else is overwritten."""
    with naming("--out names a file that is there already"):
        master, drafts = files.load_with_drafts(path)
    if master.rules != first.rules:
        raise PinochleError(
            f"{path} holds a master trained with other rules. Choose another --out."
        )
    if first.origin not in ("", master.origin):
        raise PinochleError(
            f"{path} holds a master that did not begin from this --start. Leave out --start to "
            "go on with its training, or choose another --out."
        )
    if master.seed != first.seed:
        raise PinochleError(
            f"{path} holds a master trained with seed {master.seed}. Give that --seed to go on "
            "with its training, or choose another --out."
        )
    return master, drafts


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
    minutes extend it. Its weights are replaced only by ones that are measured to be better.

    Args:
        out: The weights file.
        minutes: How long to train in all, compiling and measuring apart.
        start: "master", or a weights file, to learn on from; by default it starts from nothing.
        deals: How many fresh deals to measure it on, against expert, book and plain.
    """
    rules, path, budget = load_rules(game), path_of(out), 60 * _read_minutes(minutes)
    number, size = read_dealing(rules, seed).seed, whole_number("--deals", deals)
    first = _first_weights(rules, start, number)
    before, drafts = _resumed(path, first) if path.exists() else (first, {})
    if has_practised := before.seconds < budget:
        with workers(jobs) as crew:
            practise_until(budget, before, drafts, path, crew)
    master = files.load(path)
    gains = {
        name: compare(path, name, game=rules, deals=size, seed=number, jobs=jobs)
        for name in MEASURED_AGAINST
    }
    has_changed = master.digest != before.digest
    return Training(
        rules, path, master.seconds / 60, master.deals, gains, has_practised, has_changed
    )
