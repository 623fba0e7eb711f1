"""The chart of a league."""

import numpy as np
from matplotlib.colors import CenteredNorm, LinearSegmentedColormap
from matplotlib.figure import Figure

from pinochle_analysis.league.result import League
from pinochle_analysis.render import chart_style as style
from pinochle_analysis.render.chart_style import INK, short
from pinochle_analysis.render.phrases import a_hand

SHADES = LinearSegmentedColormap.from_list("", ["#F0A56E", "#FFFFFF", "#72B7E2"])
MOST_LABELLED = 6  # beyond so many strategies, a matrix's cells have no room for figures


def plot_league(league: League) -> Figure:
    """The matrix of a `league()`: games won, or margins if it played no whole games."""
    league = style.result_of("league()", league, League)
    names, rules, is_share = [*league.ratings], league.rules, bool(league.games_won)
    matrix = league.games_won or league.margins
    best, second = names[:2]
    finding = f"{short(best)} and {short(second)} cannot be told apart at the top"
    if league.leads[best].low > 0:
        lead = league.leads[best].text(short=True)
        finding = f"{short(best)} rates highest, {lead} {a_hand(rules)} above {short(second)}"
    measure = (
        f"Share of {league.whole_games:,} games won" if is_share else f"Margin, {a_hand(rules)},"
    )
    against = "two of the column" if rules.sides == 3 else "the column"
    about = f"{measure} by the row against {against}, at {rules.game}; 95% intervals."
    par = 1 / rules.sides if is_share else 0
    about += f" Level is {par:.0%}." if is_share else ""
    figure, axes = style.canvas(finding, about, 0.8 + min(0.55 * len(names), 4))
    cells = [[matrix[a][b].value if a != b else np.nan for b in names] for a in names]
    shades = SHADES.with_extremes(bad="#f1f3f4")
    places = np.arange(len(names))
    axes.pcolormesh(places, places, cells, cmap=shades, norm=CenteredNorm(par), ec="white", lw=2)
    for row, name in enumerate(names if len(names) <= MOST_LABELLED else ()):
        for other, estimate in matrix[name].items():
            shown = estimate.scaled(100) if is_share else estimate
            text = shown.text(signed=not is_share, short=True).replace("-", "−")
            text = text.replace(" ", "%\n" if is_share else "\n", 1).replace(
                "(too few to tell)", "?"
            )
            size = style.TEXT * min(1, 40 / max(map(len, text.splitlines())) / len(names))
            axes.text(names.index(other), row, text, ha="center", va="center", size=size, color=INK)
    labels = [short(name, 14) for name in names]
    style.name_rows(axes, labels)
    is_tight = max(map(len, labels)) * len(names) > 42
    axes.set_xticks(places, labels, parse_math=False, rotation=90 * is_tight)
    axes.spines["bottom"].set_visible(False)
    return figure
