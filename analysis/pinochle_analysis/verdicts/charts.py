"""Charts of tips and strategies."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np
from matplotlib.colors import CenteredNorm, LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from pinochle_analysis.league.result import League
from pinochle_analysis.render import chart_style as style
from pinochle_analysis.render.chart_style import GRID, INK, MUTED, ROW, short
from pinochle_analysis.runs.summaries import Summary
from pinochle_analysis.verdicts.comparison_words import signed
from pinochle_analysis.verdicts.depth import TipStudy
from pinochle_analysis.verdicts.effects import Comparison
from pinochle_analysis.verdicts.strong.charts import plot_situations, plot_strong
from pinochle_analysis.verdicts.table import Verdicts
from pinochle_analysis.verdicts.words import COLUMNS, worth
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.names import look_up

# Each kind of verdict's colour, marker and fill.
MARKS = {
    "helps": (style.BLUE, ">", style.BLUE),
    "hurts": (style.VERMILION, "<", style.VERMILION),
    "no matter": (MUTED, "o", MUTED),
    "not settled": (MUTED, "o", "white"),
}
KINDS = {"negligible": "no matter", "never-applied": "no matter", "inconclusive": "not settled"}
SHADES = LinearSegmentedColormap.from_list("", ["#F0A56E", "#FFFFFF", "#72B7E2"])
MOST_LABELLED = 6  # beyond so many strategies, a matrix's cells have no room for figures


def _tally(effects: Mapping[str, Comparison], who: str) -> str:
    helps = [name for name, each in effects.items() if each.verdict == "helps"]
    hurt = sum(each.verdict == "hurts" for each in effects.values())
    if not helps and not hurt:
        return f"{who}no tip is shown to help or to hurt".capitalize()
    tally = (
        f"{who}of {len(effects)} tip{'s' * (len(effects) > 1)}, {len(helps) or 'none'} "
        f"help{'s' * (len(helps) < 2)} and {hurt or 'none'} hurt{'s' * (hurt < 2)}"
    ).capitalize()
    return f"{tally}; {short(helps[0], 40)} gains most" if len(helps) > 1 else tally


def plot_tips(
    verdicts: Verdicts | TipStudy | Mapping[str, Comparison], *, column: str | None = None
) -> Figure:
    """A forest plot of `tips()`: for a book player (`kept`, unless told), `added` or `strong`.

    Of one tip in depth it draws the situations, or for another column the kinds of opponent. It
    also takes your own comparisons, by name.
    """
    if column is None:
        column = "strong" if isinstance(verdicts, TipStudy) and verdicts.verdict.strong else "kept"
    column = look_up("column", column, (*COLUMNS, "strong"))
    if column == "strong":
        if isinstance(verdicts, TipStudy):
            return plot_situations(verdicts.verdict)
        return plot_strong(style.result_of("tips()", verdicts, Verdicts))
    if isinstance(verdicts, TipStudy):
        found = verdicts.verdict.columns[column]
        against = verdicts.opponents if column == "kept" else {found.against: found}
        finding = f"{COLUMNS[column]}, {short(verdicts.tip.name, 40)} {worth(found)}"
        return _forest({f"against {name}": each for name, each in against.items()}, finding)
    if isinstance(verdicts, Verdicts):
        every = {name: each.columns[column] for name, each in verdicts.tips.items()}
        in_points = {name: each for name, each in every.items() if each.unit == "deals"}
        return _forest(in_points, who=f"{COLUMNS[column]}: ")
    if isinstance(verdicts, Comparison):
        verdicts = {verdicts.a: verdicts}
    if not isinstance(verdicts, Mapping):
        style.result_of("tips()", verdicts, Verdicts)
    named = {str(n): style.result_of("compare()", each, Comparison) for n, each in verdicts.items()}
    return _forest(named)


def _forest(verdicts: Mapping[str, Comparison], finding: str = "", who: str = "") -> Figure:
    if len({(each.rules, each.unit) for each in verdicts.values()}) != 1:
        raise PinochleError("Give one or more comparisons, all under the same rules and unit.")
    effects = dict(sorted(verdicts.items(), key=lambda item: -item[1].effect.value))
    first, sizes = next(iter(effects.values())), {each.size for each in effects.values()}
    is_games = first.unit == "games"
    about = (
        f"{min(sizes):,}{' or more' * (len(sizes) > 1)} {first.unit} of {first.rules.title}; "
        "95% intervals."
    )
    figure, axes = style.canvas(finding or _tally(effects, who), about, 1 + ROW * len(effects))
    for kind, (colour, marker, fill) in MARKS.items():
        rows = {
            row: each.effect
            for row, each in enumerate(effects.values())
            if KINDS.get(each.verdict, each.verdict) == kind
        }
        if rows:
            values, reaches = [e.value for e in rows.values()], style.reaches([*rows.values()])
            axes.errorbar(values, [*rows], xerr=reaches, fmt="none", ecolor=colour, lw=1.6)
            axes.plot(values, [*rows], marker, color=colour, mfc=fill, ms=6, label=kind)
    axes.axvline(0, color=MUTED, lw=0.9, zorder=1)
    axes.grid(color=GRID, lw=0.7)
    axes.margins(x=0.08)
    axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    if is_games:
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.set_xlabel("Change in games won" if is_games else "Points a hand gained")
    style.name_rows(axes, [*effects])
    style.figures_beside(axes, [signed(each.effect, is_games) for each in effects.values()])
    style.legend(figure, len(MARKS))
    return figure


def plot_league(league: League) -> Figure:
    """The matrix of a `league()`: games won, or margins if it played no whole games."""
    league = style.result_of("league()", league, League)
    names, rules, is_share = [*league.ratings], league.rules, bool(league.games_won)
    matrix = league.games_won or league.margins
    best, second = names[:2]
    finding = f"{short(best)} and {short(second)} cannot be told apart at the top"
    if league.leads[best].low > 0:
        lead = league.leads[best].text(short=True)
        finding = f"{short(best)} rates highest, {lead} points a hand above {short(second)}"
    measure = f"Share of {league.whole_games:,} games won" if is_share else "Margin, points a hand,"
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
            text = estimate.text(percent=is_share, signed=not is_share).replace("-", "−")
            text = text.replace(" (", "\n").removesuffix(")").replace("too few to tell", "?")
            letters = max(14, *map(len, text.splitlines()))
            size = style.SMALL * min(1, 50 / letters / len(names))
            axes.text(names.index(other), row, text, ha="center", va="center", size=size, color=INK)
    labels = [short(name, 14) for name in names]
    style.name_rows(axes, labels)
    is_tight = max(map(len, labels)) * len(names) > 36
    axes.set_xticks(places, labels, parse_math=False, rotation=90 * is_tight)
    axes.spines["bottom"].set_visible(False)
    return figure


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
