"""Charts of results. Each is a matplotlib figure, made without pyplot and without rcParams."""

from pinochle_analysis.present.charts.hands import (
    plot_bids,
    plot_kitty,
    plot_meld_points,
    plot_melds,
    plot_trump_length,
)
from pinochle_analysis.present.charts.strategies import plot_league, plot_tips, plot_wins

__all__ = [
    "plot_bids",
    "plot_kitty",
    "plot_league",
    "plot_meld_points",
    "plot_melds",
    "plot_tips",
    "plot_trump_length",
    "plot_wins",
]
