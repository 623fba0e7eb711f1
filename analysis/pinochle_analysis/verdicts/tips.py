"""`tips`: the whole table, or one tip in depth."""

from __future__ import annotations

from pathlib import Path
from typing import TypedDict, Unpack, overload

from pinochle_analysis.experiment.lineups import read_sizes
from pinochle_analysis.verdicts.depth import TipStudy, study
from pinochle_analysis.verdicts.strong.exhibits import exhibits
from pinochle_analysis.verdicts.strong.judge import appointed, strong_tallies
from pinochle_analysis.verdicts.table import Verdicts, verdicts_on, with_strong
from pinochle_sim.engine.dealing import read_dealing
from pinochle_sim.inputs.arguments import of_type, several, yes_or_no
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.numbers import Count
from pinochle_sim.model.strategy import Tip
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_sim.rules.naming import game_name
from pinochle_sim.runner.workers import workers
from pinochle_strategies.catalog import advice_for, find_tip
from pinochle_strategies.plugins import Plugins, load_plugins, takes_plugins

TIP_DEALS = 200_000


class Flags(TypedDict, total=False):
    all: bool
    strong: bool
    master: str | Path | None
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
    strong: bool = True,
    master: str | Path | None = None,
    game: Game = None,
    deals: Count | None = None,
    whole_games: Count | None = None,
    seed: Count = 0,
    plugin: Plugins = None,
    jobs: Count | None = None,
    scheduler: str | None = None,
) -> Verdicts | TipStudy:
    """A verdict on each of the game's published tips and on your own, or one tip in depth.

    `all` adds the tips that are in no book. It plays 200,000 deals unless told, and for the change
    in games won a tenth as many whole games; `whole_games=0` leaves those out. The verdict of
    strong play takes a tenth as many deals and most of the time; `strong=False` leaves it out, and
    `master` names a file of weights to give it in place of the shipped ones.
    """
    rules = load_rules(game)
    dealing = read_dealing(rules, seed)
    size, games = read_sizes(deals, whole_games, TIP_DEALS)
    all, strong = yes_or_no("--all", all), yes_or_no("strong", strong)
    if master is not None and not strong:
        raise PinochleError("--master judges strong play, which was left out. Give only one.")
    if tip is not None and not isinstance(tip, Tip):
        of_type("The tip", tip, str, "one tip or its name (for them all, give none)")
    files = several("--plugin", plugin)
    load_plugins(files)
    chosen = advice_for(rules, all) if tip is None else [find_tip(tip, rules)]
    judge = appointed(rules, master) if strong else None
    with workers(jobs, scheduler) as crew:
        table = verdicts_on(chosen, rules, dealing, size, games, crew)
        if judge:
            tallies = strong_tallies(chosen, rules, dealing, judge[1], size, crew)
            table = with_strong(table, judge[0], tallies)
        if tip is None:
            return table
        [(name, verdict)] = table.tips.items()
        positions = exhibits(tallies[name], verdict.strong) if verdict.strong else ()
        flags = ["--game", game_name(game), *(["--seed", str(dealing.seed)] * bool(dealing.seed))]
        flags += [word for file in files for word in ("--plugin", str(file))]
        return study(table, positions, dealing, crew, flags)
