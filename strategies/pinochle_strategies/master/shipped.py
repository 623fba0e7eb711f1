"""Names that are on their way out."""

from pinochle_sim.model.strategy import Strategy
from pinochle_sim.rules.house import Rules
from pinochle_strategies.master.loading import load_master as master_for

__all__ = ["master_for", "misfit"]


def misfit(strategy: Strategy, rules: Rules) -> str | None:
    return None
