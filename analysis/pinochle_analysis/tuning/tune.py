"""`tune`: improve a strategy, write it as a file, and measure the gain on fresh deals."""

from __future__ import annotations

import os
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pinochle_analysis.experiment.lineups import unnamed
from pinochle_analysis.render.result import Result
from pinochle_analysis.tuning.contest import Contest, Tips
from pinochle_analysis.tuning.evolving import evolve
from pinochle_analysis.tuning.polishing import improved, polish
from pinochle_analysis.verdicts.compare import compare
from pinochle_analysis.verdicts.effects import Comparison
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.inputs.arguments import several
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.files import path_of, write_text, writing
from pinochle_sim.inputs.numbers import Count, whole_number
from pinochle_sim.model.script import Stage
from pinochle_sim.model.strategy import PYTHON_PACE, Strategy
from pinochle_sim.play.choices import DECISIONS
from pinochle_sim.players.player import Player
from pinochle_sim.rules.house import Rules
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_sim.rules.naming import game_name
from pinochle_sim.runner.match import Match
from pinochle_sim.runner.workers import progress, workers
from pinochle_strategies.catalog import PLAIN, RANDOM, all_tips
from pinochle_strategies.editing import use_of
from pinochle_strategies.loading import StrategyLike, load_strategy
from pinochle_strategies.plugins import Plugins, load_plugins, takes_plugins
from pinochle_strategies.saving import first_stage, strategy_file

USUAL_DEALS, FEWEST_DEALS = 4000, 100
POLISHES = 2
FRESH_ROUNDS = 50
MARK = "Tuned by this command:"


@dataclass(frozen=True, repr=False)
class Tuning(Result):
    """The tuned strategy, and its `gain` over the first on a seed that tuning never saw."""

    _worded_by = "tuning.words"

    strategy: Strategy
    gain: Comparison
    file: Path | None
    _tips: Tips
    _base: str  # the strategy that the tips stand ahead of
    _words: tuple[str, ...]  # of the command that does the same

    def rows(self) -> list[dict[str, Any]]:
        return [
            {
                "stage": first_stage(use, self.gain.rules).value,
                "tip": use.tip.name,
                "parameters": ", ".join(f"{k} = {v}" for k, v in use.parameters.items()),
            }
            for use in self._tips
        ]

    def to_dict(self) -> dict[str, Any]:
        tips = [{"tip": use.tip.name, "parameters": use.parameters} for use in self._tips]
        return {"tips": tips, "gain": self.gain.to_dict(), "file": self.file and str(self.file)}


def _check_writable(path: Path) -> None:
    """Refuse now what would fail, or lose a file, after minutes of tuning."""
    with writing(path):
        is_taken = path.exists() and not (path.is_file() and MARK.encode() in _start_of(path))
        if is_taken:
            raise PinochleError(f"{path} exists, and tune did not write it. Choose another --out.")
        if not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
            raise PinochleError(
                f"Cannot write in {path.parent}. Name a file in a folder that exists."
            )


def _start_of(path: Path) -> bytes:
    with path.open("r+b") as file:  # which also proves that it can be written
        return file.read(200)


def _search(contest: Contest, start: Strategy, generations: int) -> Tips:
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


def _tunable(typed: StrategyLike, rules: Rules) -> Strategy:
    strategy = load_strategy(typed, rules)
    if strategy.pace < PYTHON_PACE:
        raise PinochleError(f"{strategy.name} is too slow to tune with. Did you mean expert?")
    return strategy


def _base_of(start: Strategy, rules: Rules) -> Strategy:
    """The part of a strategy that tuning leaves alone, under the name that a file would give it."""
    if isinstance(player := start.chooser, Player):
        if player.decisions == DECISIONS:
            raise PinochleError(
                f"{player.name} makes every decision itself, so no tip has a say. To tune a "
                f"strategy against it, use --against {player.name}."
            )
        return load_strategy(player, rules)
    return load_strategy(start.network.name if start.network else "plain", rules)


def _check_nameable(base: Strategy, rules: Rules) -> None:
    with suppress(PinochleError):
        if unnamed(load_strategy(base.name, rules)) == unnamed(base):
            return
    raise PinochleError(
        f"A file cannot name {base.name}. Mark it with @player, or leave out --out."
    )


@takes_plugins
def tune(
    strategy: StrategyLike = "book",
    *,
    out: str | Path | None = None,
    against: StrategyLike | None = None,
    game: Game = None,
    deals: Count | None = None,
    generations: Count = 100,
    seed: Count = 0,
    plugin: Plugins = None,
    jobs: Count | None = None,
) -> Tuning:
    """Search every tip of the game, your own included, for the list with the best margin.

    The field is the strategy itself unless `against` names another. Each generation plays
    `deals` deals with each candidate: 4,000 unless told, 1,000 with `master` and 100 with a Python
    player. The gain is then measured on the next seed.

    Of `A@B`, only A is tuned. `master` or a Python player stays as it is, under the new tips.
    """
    rules = load_rules(game)
    rounds = whole_number("--generations", generations, 1, 10**6)
    dealing = Dealing(whole_number("--seed", seed, 0, 2**63 - 2))
    path = None if out is None else path_of(out)
    if path:
        _check_writable(path)
    load_plugins(plugin)
    start = _tunable(strategy, rules)
    field = start if against is None else _tunable(against, rules)
    usual = min(USUAL_DEALS, max(min(start.pace, field.pace) // 40, FEWEST_DEALS))
    size = whole_number("--deals", usual if deals is None else deals, 2, 10**6)
    base = _base_of(start, rules)
    if path:
        _check_nameable(base, rules)
    with workers(jobs) as crew:
        contest = Contest(rules, dealing, replace(base, partner=start.partner), field, crew, size)
        tips = _search(contest, start, rounds)
    name = path.stem if path else "tuned"
    name += f"@{start.partner.name}" if start.partner else ""
    tuned = replace(contest.strategy(tips), name=name)
    fresh = FRESH_ROUNDS * size
    gain = compare(
        tuned, start, against=field, game=rules, deals=fresh, seed=dealing.seed + 1, jobs=jobs
    )
    words: list[object] = ["tune", _typed(strategy, start), "--game", game_name(game)]
    words += [] if against is None else ["--against", _typed(against, field)]
    words += [word for file in several("--plugin", plugin) for word in ("--plugin", file)]
    words += ["--deals", size, "--generations", rounds, "--seed", dealing.seed]
    words += ["--out", path.name] if path else []
    tuning = Tuning(tuned, gain, path, tips, base.name, tuple(map(str, words)))
    if path:
        origin = tuning._wording.origin(tuning)
        write_text(path, strategy_file(tuning._base, tips, rules, origin))
    return tuning


def _typed(given: StrategyLike, loaded: Strategy) -> str:
    """What to type for a strategy. One made in Python has only its name."""
    return str(given) if isinstance(given, str | Path) else loaded.name
