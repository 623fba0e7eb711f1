"""The players that `advise` and `review` assume."""

from pathlib import Path

from pinochle_sim.engine.program import Program
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.rules.house import Rules
from pinochle_strategies.loading import StrategyLike, load_strategy
from pinochle_strategies.master.loading import load_master


def assumed_players(rules: Rules, assume: StrategyLike, master: str | Path | None) -> Program:
    """A table at which every side plays the strategy `assume`, or the weights in `master`."""
    if master is None:
        strategy = load_strategy(assume, rules)
    elif isinstance(assume, str) and assume == "master":
        strategy = load_master(rules, master)
    else:
        raise PinochleError("--master and --assume each name who plays. Leave one out.")
    if strategy.chooser or (strategy.partner and strategy.partner.chooser):
        raise PinochleError(f"{strategy.name} is too slow to assume. Try --assume master.")
    return Program(rules, [strategy] * rules.sides)
