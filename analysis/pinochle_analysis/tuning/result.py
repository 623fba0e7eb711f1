"""`tune()`, and what it returns."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from pinochle_analysis.comparison.result import compare
from pinochle_analysis.experiment.lineups import unnamed
from pinochle_analysis.render.files import check_output, save
from pinochle_analysis.render.result import Result
from pinochle_analysis.render.tables import Section
from pinochle_analysis.tuning import words
from pinochle_analysis.tuning.contest import Contest
from pinochle_analysis.tuning.search import TunedStrategy, best_tips
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.inputs.arguments import several
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.files import path_of, read_text
from pinochle_sim.inputs.numbers import Count, whole_number
from pinochle_sim.model.strategy import PYTHON_PACE, Strategy
from pinochle_sim.play.choices import DECISIONS
from pinochle_sim.players.player import Player
from pinochle_sim.rules.house import Rules
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_sim.rules.naming import game_name
from pinochle_sim.runner.workers import workers
from pinochle_strategies.loading import StrategyLike, load_strategy
from pinochle_strategies.plugins import Plugins, load_plugins, takes_plugins
from pinochle_strategies.saving import is_unedited, strategy_file

USUAL_DEALS, FEWEST_DEALS = 4000, 100
FRESH_ROUNDS = 50


class Tuning(Result, TunedStrategy):
    """The tuned `strategy`, and its `gain` over the first on a seed that tuning never saw."""

    def heading(self) -> str:
        return words.heading(self)

    def sections(self) -> list[Section]:
        return [words.tips(self)]

    def rows(self) -> list[dict[str, Any]]:
        return words.rows(self)

    def to_dict(self) -> dict[str, Any]:
        tips = [{"tip": use.tip.name, "parameters": use.parameters} for use in self.tips]
        return {"tips": tips, "gain": self.gain.to_dict(), "file": self.file and str(self.file)}


def _checked_output(out: str | Path) -> Path:
    """Refuse now what would fail, or lose a file, after minutes of tuning."""
    path = check_output(out, words.MARK, "tuned strategy")
    if path.exists() and not is_unedited(read_text(path)):
        raise PinochleError(
            f"{path} may have been edited since it was tuned, so it is left alone. "
            "Choose another --out, or move it away."
        )
    return path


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
    if start.network:
        return Strategy(start.network.name, (), network=start.network)
    return load_strategy("plain", rules)


def _name_in_a_file(base: Strategy, typed: StrategyLike, rules: Rules) -> str:
    """What a strategy file's `base` must say. Weights of the user's own go by their full path."""
    weights = [str(path_of(typed).absolute())] if isinstance(typed, str | Path) else []
    for name in (*weights * bool(base.network), base.name):
        with suppress(PinochleError):
            if unnamed(load_strategy(name, rules)) == unnamed(base):
                return name
    mend = "Mark it with @player" if base.chooser else "Tune its weights file by itself"
    raise PinochleError(f"A file cannot name {base.name}. {mend}, or leave out --out.")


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
    path = None if out is None else _checked_output(out)
    load_plugins(plugin)
    start = _tunable(strategy, rules)
    field = start if against is None else _tunable(against, rules)
    usual = min(USUAL_DEALS, max(min(start.pace, field.pace) // 40, FEWEST_DEALS))
    size = whole_number("--deals", usual if deals is None else deals, 2, 10**6)
    base = _base_of(start, rules)
    base_name = _name_in_a_file(base, strategy, rules) if path else base.name
    with workers(jobs) as crew:
        contest = Contest(rules, dealing, replace(base, partner=start.partner), field, crew, size)
        tips = best_tips(contest, start, rounds)
    name = path.stem if path else "tuned"
    name += f"@{start.partner.name}" if start.partner else ""
    tuned = replace(contest.strategy(tips), name=name)
    fresh = FRESH_ROUNDS * size
    gain = compare(
        tuned, start, against=field, game=rules, deals=fresh, seed=dealing.seed + 1, jobs=jobs
    )
    typed: list[object] = ["tune", _as_typed(strategy, start), "--game", game_name(game)]
    typed += [] if against is None else ["--against", _as_typed(against, field)]
    typed += [word for file in several("--plugin", plugin) for word in ("--plugin", file)]
    typed += ["--deals", size, "--generations", rounds, "--seed", dealing.seed]
    typed += ["--out", path.name] if path else []
    if path:
        text = strategy_file(base_name, tips, rules, words.origin(typed, rules))
        save(_checked_output(path), text.encode("utf-8", "replace"))  # it may have changed since
    return Tuning(tuned, gain, path, tips, base.name)


def _as_typed(given: StrategyLike, loaded: Strategy) -> str:
    """What to type for a strategy. One made in Python has only its name."""
    return str(given) if isinstance(given, str | Path) else loaded.name
