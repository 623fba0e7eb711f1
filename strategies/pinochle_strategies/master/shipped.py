"""Which weights play under some rules: the shipped ones that are nearest, or those in a file."""

import sys
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.files import path_of
from pinochle_sim.model.script import stages_of
from pinochle_sim.model.strategy import Strategy
from pinochle_sim.rules.house import Rules
from pinochle_sim.rules.loading import load_rules
from pinochle_sim.rules.naming import game_name
from pinochle_strategies import catalog
from pinochle_strategies.editing import use_of
from pinochle_strategies.master import files
from pinochle_strategies.master.kernels import NETWORKS
from pinochle_strategies.master.network import Master

SHIPPED = {path.stem: path for path in sorted(Path(__file__).parent.glob("weights/*.npz"))}


def _keys(rules: Rules) -> dict[str, Any]:
    keys = rules.as_dict()
    tables = {
        f"{name}.{key}": v for name in ("card_points", "meld") for key, v in keys.pop(name).items()
    }
    return keys | tables


def _distance(one: Rules, other: Rules) -> int:
    """How many keys differ."""
    return sum(value != _keys(other)[key] for key, value in _keys(one).items())


@cache
def _shipped(name: str) -> Master:
    return replace(files.load(SHIPPED[name]), name="master")


@cache
def _nearest(rules: Rules) -> str:
    tables = {name: load_rules(name) for name in SHIPPED}
    of_the_game = [name for name, table in tables.items() if table.game == rules.game]
    return min(of_the_game, key=lambda name: (_distance(rules, tables[name]), len(name)))


def master_for(rules: Rules, file: str | Path | None = None) -> Strategy:
    """The master in a file, or else the shipped one nearest to these rules.

    A decision that its own rules lacked, such as burying, is left to the tips that `book` has.
    """
    master = _shipped(_nearest(rules)) if file is None else files.load(path_of(file))
    if master.rules.game != rules.game:
        raise PinochleError(
            f"{file} was trained for {master.rules.game}, not for {rules.game}. "
            f"Did you mean --game {master.rules.game}?"
        )
    unlearned = {stage for stage in stages_of(rules) if stage in NETWORKS} - {*master.stages}
    tips = catalog.tips_for(rules, catalog.BOOK + catalog.PLAIN)
    uses = tuple(
        use_of(tip, rules.game)
        for tip in tips
        if unlearned & {*tip.stages} and not {*tip.stages} & {*master.stages}
    )
    return Strategy(master.name, uses, network=master)


def misfit(strategy: Strategy, rules: Rules) -> str | None:
    """A sentence that says so, if a strategy's master was trained for other rules."""
    master = strategy.network
    if not isinstance(master, Master) or master.rules == rules:
        return None
    differing = [key for key, value in _keys(rules).items() if value != _keys(master.rules)[key]]
    keys = ", ".join(differing[:3]) + (f" and {len(differing) - 3} more" if differing[3:] else "")
    name = game_name(master.rules)
    trained_for = name if name in SHIPPED else "other rules"
    return (
        f"{master.name} was trained for {trained_for}, and these rules differ in {keys}. "
        f"For one that fits them, run: pinochle train --game {game_name(rules)} --out my-master.npz"
    )


@cache
def _say_once(sentence: str) -> None:
    print(f"Note: {sentence}", file=sys.stderr)


def announced(strategy: Strategy, rules: Rules) -> Strategy:
    """The strategy, once any misfit has been said on standard error."""
    if sentence := misfit(strategy, rules):
        _say_once(sentence)
    return strategy
