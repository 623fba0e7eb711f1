"""The chart of a run."""

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from pinochle_analysis.render import chart_style as style
from pinochle_analysis.render.chart_style import INK, MUTED, short
from pinochle_analysis.runs.result import Summary


def plot_wins(summary: Summary) -> Figure:
    """Each strategy's share of the games, or of the hands, from `simulate()` or `summary()`."""
    summary = style.result_of("simulate() or summary()", summary, Summary)
    unit = "games" if summary.unit == "games" else "hands"
    shares = {name: each[f"{unit}_won"] for name, each in summary.figures.items()}
    best, par = max(shares, key=lambda name: shares[name].value), 1 / summary.rules.sides
    finding = f"{short(best, 40)} wins {shares[best].text(percent=True)} of its {unit}"
    about = (
        f"{summary.size:,} {summary.unit} of {summary.rules.game}; 95% intervals. "
        f"The line is an even share, {par:.0%}."
    )
    figure, axes = style.canvas(finding, about, 0.7 + 0.4 * len(shares))
    values, reaches = [e.value for e in shares.values()], style.reaches([*shares.values()])
    axes.barh(range(len(shares)), values, 0.6, xerr=reaches, color=style.SKY, ecolor=INK)
    axes.axvline(par, color=MUTED, lw=0.9)
    axes.set(xlim=(0, 1), xticks=[0, 0.5, 1], xlabel=f"Share of {unit} won")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    style.name_rows(axes, [*shares])
    style.figures_beside(axes, [f"{each.value:.1%}" for each in shares.values()])
    return figure
