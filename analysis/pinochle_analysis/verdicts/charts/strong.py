"""Charts of the verdict of strong play."""

from __future__ import annotations

import textwrap
from collections import Counter

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from pinochle_analysis.render import chart_style as style
from pinochle_analysis.render.chart_style import BLUE, GRID, INK, MUTED, VERMILION, TooFew, short
from pinochle_analysis.render.phrases import signed
from pinochle_analysis.verdicts.sentences import best_first
from pinochle_analysis.verdicts.strong.verdict import Situation, StrongVerdict
from pinochle_analysis.verdicts.strong.words import FINDINGS
from pinochle_analysis.verdicts.table import TipTable, TipVerdict

LEFT_OUT = "These verdicts were made without strong play. Leave out --no-strong."
# Each kind of situation's colour and marker.
MARKS = {"right": (BLUE, ">"), "an exception": (VERMILION, "<"), "neither": ("#9aa5ab", "o")}
SAID = {"follow-except": "follow, except", "only-when": "only when", "inconclusive": "not settled"}
LETTERS_IN_A_LINE = 62


def _kind(situation: Situation) -> str:
    if situation.is_exception:
        return "an exception"
    return "right" if situation.finding == "right" else "neither"


def _axis(axes: Axes, unit: str) -> None:
    axes.axvline(0, color=MUTED, lw=0.9, zorder=1)
    axes.margins(x=0.08)
    axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    if unit == "games":
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.set_xlabel(f"{'Chance of the game' if unit == 'games' else unit.title()} gained each time")


def _tally(verdicts: dict[str, StrongVerdict]) -> str:
    counts = Counter(each.verdict for each in verdicts.values())
    said = {
        "follow": "to follow",
        "follow-except": "to follow with exceptions",
        "only-when": "to follow at times",
        "avoid": "to avoid",
    }
    parts = [f"{counts[verdict]} {words}" for verdict, words in said.items() if counts[verdict]]  # type: ignore[index]
    return f"Under strong play: {', '.join(parts) or 'no tip is shown to be right or wrong'}"


def plot_strong(verdicts: TipTable) -> Figure:
    """A row for each tip, with a mark for each of its situations."""
    if not verdicts.judge:
        raise TooFew(LEFT_OUT)
    tips = (each for each in best_first(verdicts.tips) if each.kept.unit == "deals")
    found = {each.name: each.strong for each in tips if each.strong}
    about = (
        f"{next(iter(found.values())).size:,} deals of {verdicts.rules.title}; 95% intervals. "
        "Each mark is a situation, sized by how often it arises."
    )
    figure, axes = style.canvas(_tally(found), about, 1 + style.ROW * len(found))
    every = [(row, each) for row, tip in enumerate(found.values()) for each in tip.situations]
    for kind, (colour, marker) in MARKS.items():
        if chosen := [(row, each) for row, each in every if _kind(each) == kind]:
            rows, gains = [row for row, _ in chosen], [each.gain for _, each in chosen]
            values, reaches = [each.value for each in gains], style.reaches(gains)
            sizes = [14 + 70 * each.share.value for _, each in chosen]
            axes.errorbar(values, rows, xerr=reaches, fmt="none", ecolor=colour, lw=1, zorder=2)
            axes.scatter(values, rows, sizes, colour, marker=marker, lw=0, label=kind, zorder=3)
    _axis(axes, verdicts.rules.score_unit)
    axes.grid(color=GRID, lw=0.7)
    style.name_rows(axes, [*found])
    said = [SAID.get(each.verdict, each.verdict.replace("-", " ")) for each in found.values()]
    style.figures_beside(axes, said)
    if every:
        style.legend(figure, len(MARKS))
    return figure


def plot_situations(verdict: TipVerdict) -> Figure:
    """What following one tip gains in each of its situations."""
    if not (found := verdict.strong):
        raise TooFew(LEFT_OUT)
    if not found.situations:
        raise TooFew(f"{verdict.name} never had anything to say. Play more deals.")
    situations = sorted(found.situations, key=lambda each: -each.gain.value)
    about = (
        f"“{short(verdict.tips[0].advice, 150)}” Strong play in {found.size:,} {found.unit} of "
        f"{verdict.kept.rules.game}; 95% intervals."
    )
    finding = FINDINGS[found.verdict].rstrip(".")
    figure, axes = style.canvas(finding, about, 1 + 0.66 * len(situations))
    for kind, (colour, _) in MARKS.items():
        if chosen := {row: e.gain for row, e in enumerate(situations) if _kind(e) == kind}:
            values, reaches = [e.value for e in chosen.values()], style.reaches([*chosen.values()])
            axes.barh([*chosen], values, 0.26, xerr=reaches, color=colour, ecolor=INK, label=kind)
    for row, each in enumerate(situations):
        words = f"{each.when[0].upper()}{each.when[1:]} ({each.share.value:.0%})"
        label = axes.text(
            0,
            row - 0.19,
            textwrap.fill(words, LETTERS_IN_A_LINE),
            transform=axes.get_yaxis_transform(),
            va="bottom",
            size=style.SMALL,
            color=INK,
            bbox=style.BLANK,
        )
        label.set_in_layout(False)
    _axis(axes, "games" if found.unit == "games" else verdict.kept.rules.score_unit)
    axes.set(yticks=[], ylim=(len(situations) - 0.7, -0.75))
    style.figures_beside(axes, [signed(each.gain, found.unit == "games") for each in situations])
    style.legend(figure, len(MARKS))
    return figure
