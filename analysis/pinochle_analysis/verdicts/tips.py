"""`tips`: the whole table, or one tip in depth."""

from __future__ import annotations

from pathlib import Path
from typing import TypedDict, Unpack, overload

from pinochle_analysis.experiment.lineups import read_sizes
from pinochle_analysis.verdicts.depth import TipStudy, study
from pinochle_analysis.verdicts.table import Verdicts, verdicts_on
from pinochle_sim.engine.dealing import read_dealing
from pinochle_sim.inputs.numbers import Count
from pinochle_sim.model.strategy import Tip
from pinochle_sim.rules.house import STANDARD, Rules
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_sim.runner.workers import workers
from pinochle_strategies.catalog import advice_for, find_tip
from pinochle_strategies.plugins import Plugins, load_plugins, takes_plugins

TIP_DEALS = 200_000


class Flags(TypedDict, total=False):
    all: bool
    game: Game
    deals: Count | None
    whole_games: Count | None
    seed: Count
    plugin: Plugins
    jobs: Count | None
    scheduler: str | None


@overload
def tips(tip: None = None, **flags: Unpack[Flags]) -> Verdicts: ...
@overload
def tips(tip: str | Tip, **flags: Unpack[Flags]) -> TipStudy: ...
@takes_plugins
def tips(
    tip: str | Tip | None = None,
    *,
    all: bool = False,
    game: Game = None,
    deals: Count | None = None,
    whole_games: Count | None = None,
    seed: Count = 0,
    plugin: Plugins = None,
    jobs: Count | None = None,
    scheduler: str | None = None,
) -> Verdicts | TipStudy:
    """A verdict on each of the game's published tips and on your own, or one tip in depth.

    `all` adds the tips that are in no book, from which the experts are made. It plays 200,000
    deals unless told, and for the change in games won a tenth as many whole games.
    `whole_games=0` leaves those out.
    """
    rules = load_rules(game)
    dealing = read_dealing(rules, seed)
    sizes = read_sizes(deals, whole_games, TIP_DEALS)
    files = [plugin] if isinstance(plugin, str | Path) else list(plugin or ())
    load_plugins(files)
    chosen = None if tip is None else find_tip(tip, rules.game)
    with workers(jobs, scheduler) as crew:
        if chosen is None:
            return verdicts_on(advice_for(rules.game, all), rules, dealing, *sizes, crew)
        flags = _game_flag(game, rules) + (["--seed", str(dealing.seed)] if dealing.seed else [])
        flags += [word for file in files for word in ("--plugin", str(file))]
        return study(chosen, rules, dealing, sizes, crew, flags)


def _game_flag(game: Game, rules: Rules) -> list[str]:
    if rules == STANDARD[rules.game]:
        return ["--game", rules.game]
    if game is None:  # $PINOCHLE_GAME named them, and will again
        return []
    # Rules made in Python have no name: `to_toml()` gives the file to save.
    return ["--game", "YOUR-RULES.toml" if isinstance(game, Rules) else str(game)]
