"""Find the nearest of the shipped weights. Each game and each included rule set has some."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from pinochle_sim.rules.house import Rules
from pinochle_sim.rules.loading import load_rules
from pinochle_strategies.master import files
from pinochle_strategies.master.network import Master, network_stages
from pinochle_strategies.master.similarity import differences

SHIPPED = {path.stem: path for path in sorted(Path(__file__).parent.glob("weights/*.npz"))}
# Runs of format 2 name these by their hashes, and do not hold them. Strength is measured from them.
EARLIER = {path.stem: path for path in sorted(Path(__file__).parent.glob("weights/earlier/*.npz"))}
# Practice under these rule sets found nothing better than the weights of a table like them.
SHARING = {
    "two-handed-classic": "two-handed",
    "double-deck-as-printed": "double-deck",
    "double-deck-strict": "double-deck-club",
}


@cache
def _shipped(name: str) -> Master:
    if name in SHARING:
        return _shipped(SHARING[name]).moved_to(load_rules(name))
    return replace(files.load(SHIPPED[name]), name="master")


@cache
def _tables() -> dict[str, Rules]:
    return {name: load_rules(name) for name in (*sorted(SHIPPED, key=len), *SHARING)}


def shipped_for(game: str) -> Iterator[Master]:
    """All that ship for a game, the earlier ones last."""
    names = [name for name, table in _tables().items() if table.game == game]
    yield from map(_shipped, names)
    yield from (files.load(EARLIER[name]) for name in names if name in EARLIER)


@cache
def nearest(rules: Rules) -> Master:
    """The shipped master of this game whose rules differ least from these."""

    def distance(name: str) -> tuple[int, ...]:
        table = _tables()[name]
        scores_otherwise = bool(table.stakes) != bool(rules.stakes)
        return table.copies != rules.copies, scores_otherwise, differences(rules, table)

    names = (name for name, table in _tables().items() if table.game == rules.game)
    return _shipped(min(names, key=distance))


def starting_point(master: Master, rules: Rules) -> Master:
    """A master moved to other rules, before any practice under them.

    For a decision that it has never met, such as burying, it borrows a shipped master's network.
    """
    weights = dict(master.moved_to(rules).weights)
    for stage in set(network_stages(rules)) - weights.keys():
        lender = next(name for name, table in _tables().items() if stage in network_stages(table))
        weights[stage] = _shipped(lender).moved_to(rules).weights[stage]
    return Master(rules, {each: weights[each] for each in network_stages(rules)}, name=master.name)
