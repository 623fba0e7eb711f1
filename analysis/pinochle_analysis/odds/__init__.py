"""Exact odds, for which hands are counted."""

from typing import Any

from pinochle_analysis.odds.answer import Odds
from pinochle_analysis.odds.kitty import KittyOdds, kitty_odds

__all__ = ["KittyOdds", "Odds", "kitty_odds"]


def __getattr__(name: str) -> Any:
    if name != "odds":
        raise AttributeError(name)
    from pinochle_analysis.odds.meld_odds import odds

    return odds
