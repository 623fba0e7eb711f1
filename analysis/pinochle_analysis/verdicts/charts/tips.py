"""`plot_tips()`, and the forest plot of comparisons."""

from __future__ import annotations

from collections.abc import Mapping

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from pinochle_analysis.comparison.result import Comparison
from pinochle_analysis.render import chart_style as style
from pinochle_analysis.render.chart_style import GRID, MUTED, ROW, short
from pinochle_analysis.render.phrases import a_hand, capital, signed
from pinochle_analysis.verdicts.charts.bottom_lines import plot_bottom_lines
from pinochle_analysis.verdicts.charts.strong import plot_situations, plot_strong
from pinochle_analysis.verdicts.result import TipStudy, Verdicts
from pinochle_analysis.verdicts.sentences import READERS, effect_on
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

    `bottom-line` shows both readers, each tip as it is printed. Of one tip in depth it draws
    the situations, or for another column the kinds of opponent. It also takes your own
    comparisons, by name.
    """
    if column is None:
        column = "strong" if isinstance(verdicts, TipStudy) and verdicts.verdict.strong else "kept"
    column = look_up("column", column, (*READERS, "strong", "bottom-line"))
    if column == "bottom-line":
        if isinstance(verdicts, TipStudy):
            return plot_bottom_lines(verdicts.table)
        return plot_bottom_lines(style.result_of("tips()", verdicts, Verdicts))
    if column == "strong":
        if isinstance(verdicts, TipStudy):
            return plot_situations(verdicts.verdict)
        return plot_strong(style.result_of("tips()", verdicts, Verdicts))
    if isinstance(verdicts, TipStudy):
        found = verdicts.verdict.columns[column]
        against = verdicts.opponents if column == "kept" else {found.against: found}
        finding = f"{short(verdicts.tip.name, 40)} {effect_on(READERS[column], found)}"
        return _forest({f"against {name}": each for name, each in against.items()}, finding)
    if isinstance(verdicts, Verdicts):
        every = {name: each.columns[column] for name, each in verdicts.tips.items()}
        in_points = {name: each for name, each in every.items() if each.unit == "deals"}
        return _forest(in_points, who=f"For {READERS[column]}: ")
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
    axes.set_xlabel("Change in games won" if is_games else f"{capital(a_hand(first.rules))} gained")
    style.name_rows(axes, [*effects])
    style.figures_beside(axes, [signed(each.effect, is_games) for each in effects.values()])
    style.legend(figure, len(MARKS))
    return figure
