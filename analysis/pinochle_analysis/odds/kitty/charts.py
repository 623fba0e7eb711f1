"""The chart of the kitty's odds."""

from fractions import Fraction

from matplotlib.figure import Figure

from pinochle_analysis.odds.kitty.result import KittyOdds
from pinochle_analysis.render import chart_style as style
from pinochle_analysis.render.chart_style import BLUE, INK, SKY


def plot_kitty(kitty: KittyOdds) -> Figure:
    """The exact chance that the kitty fills an open place, from `kitty_odds()`."""
    kitty = style.result_of("kitty_odds()", kitty, KittyOdds)
    chances = {row.places: row.exact for row in kitty.places}
    enough = next(places for places, chance in chances.items() if chance > Fraction(1, 2))
    finding = f"It takes {enough} open places before the kitty is more likely than not to fill one"
    about = f"Exact, for {kitty.rules.game}. An open place is a card that would complete a meld."
    figure, axes = style.canvas(finding, about, 2.7)
    colours = [BLUE if places >= enough else SKY for places in chances]
    bars = axes.bar([*chances], [float(chance) for chance in chances.values()], color=colours)
    axes.bar_label(bars, fmt="{:.0%}", padding=2, size=style.TEXT, color=INK)
    axes.set(ylim=(0, 1.05), xticks=[*chances], yticks=[], xlabel="Open places")
    axes.set_ylabel("Chance of filling one")
    return figure
