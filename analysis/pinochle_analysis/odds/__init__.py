"""Exact odds, for which hands are counted; and beside them, two-handed melds as really laid."""

from pinochle_analysis.odds.answer import Odds
from pinochle_analysis.odds.exact import odds
from pinochle_analysis.odds.kitty import KittyOdds, kitty_odds

__all__ = ["KittyOdds", "Odds", "kitty_odds", "odds"]
