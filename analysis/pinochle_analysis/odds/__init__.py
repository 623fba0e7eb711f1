"""Exact odds: hands are counted, never sampled."""

from pinochle_analysis.odds.answer import Odds
from pinochle_analysis.odds.exact import odds
from pinochle_analysis.odds.kitty import KittyOdds, kitty_odds

__all__ = ["KittyOdds", "Odds", "kitty_odds", "odds"]
