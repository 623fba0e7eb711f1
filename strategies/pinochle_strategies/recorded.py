"""Seat a stored run's players as it recorded them, since their files may have moved or changed."""

from typing import Any

from pinochle_sim.model.strategy import Strategy, Use
from pinochle_sim.store.folder import RunFolder, stored_weights
from pinochle_strategies.catalog import find_tip
from pinochle_strategies.loading import load_strategy
from pinochle_strategies.master.loading import master_with_digest, reusing


def recorded_players(run: RunFolder) -> list[Strategy]:
    """A strategy for each side. Tips and players written in Python must have been loaded."""
    with reusing(stored_weights(run.path)):
        return [_strategy(player, run) for player in run.record.players]


def _strategy(player: dict[str, Any], run: RunFolder) -> Strategy:
    rules = run.record.table_rules
    if player.keys() & {"search", "python"}:
        return load_strategy(player["name"], rules)
    uses = (
        Use(find_tip(use.get("text", use["tip"]), rules), tuple(use["parameters"].values()))
        for use in player["tips"]
    )
    network, partner = player.get("network"), player.get("partner")
    return Strategy(
        player["name"],
        tuple(uses),
        network=network and master_with_digest(network["weights"], rules),
        partner=partner and _strategy(partner, run),
    )
