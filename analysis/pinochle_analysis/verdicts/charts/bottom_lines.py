"""The chart of what each tip is worth to a beginner and to a book player."""

from __future__ import annotations

import textwrap
from collections import Counter
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from pinochle_analysis.render import chart_style as style
from pinochle_analysis.render.chart_style import GRID, INK, MUTED, TooFew
from pinochle_analysis.render.phrases import a_hand, capital, listed, signed
from pinochle_analysis.verdicts import sentences
from pinochle_analysis.verdicts.charts.strong import LEFT_OUT
from pinochle_analysis.verdicts.table import TipTable, TipVerdict

COLOURS = {"follow": style.BLUE, "ignore": style.VERMILION}
SAID = {
    "follow": "to follow",
    "depends": "that depend on the player",
    "ignore": "to ignore",
    "unsettled": "not settled",
}
BARS = {"added": style.SKY, "kept": style.BLUE}
LETTERS_IN_A_LINE = 50
LINE, BAR, GAP = 0.165, 0.15, 0.1  # inches


def _tally(tips: list[TipVerdict]) -> str:
    counts = Counter(f"{each.bottom_line}" for each in tips)
    parts = [f"{counts[line]} {words}" for line, words in SAID.items() if counts[line]]
    said = listed(parts).replace(" 1 that depend ", " 1 that depends ")
    return f"Of {len(tips)} tip{'s' * (len(tips) != 1)}, {said}"


def plot_bottom_lines(table: TipTable) -> Figure:
    """Each tip as it was played, over a bar for a beginner (`added`) and a book player (`kept`)."""
    if not table.judge:
        raise TooFew(LEFT_OUT)
    tips = [each for each in sentences.best_first(table.tips) if each.kept.unit == "deals"]
    if not tips:
        raise TooFew("These tips are judged in whole games, so they have no points to chart.")
    said = map(sentences.advice, tips)
    labels = [
        textwrap.wrap(each, LETTERS_IN_A_LINE, max_lines=6, placeholder=" …") for each in said
    ]
    height = sum(LINE * len(lines) + 2 * BAR + GAP for lines in labels)
    about = f"{table.deals:,} deals of {table.rules.title}; 95% intervals."
    about += " Tips judged by whole games are left out." * (len(tips) < len(table.tips))
    figure, axes = style.canvas(_tally(tips), about, height + 0.9)
    across: dict[str, Any] = {"transform": axes.get_yaxis_transform(), "size": style.SMALL}
    top = 0.0
    for verdict, lines in zip(tips, labels, strict=True):
        words = {"va": "top", "color": INK, "parse_math": False, "bbox": style.BLANK, **across}
        axes.text(0, top, "\n".join(lines), **words).set_in_layout(False)
        line = verdict.bottom_line or "unsettled"
        words |= {"color": COLOURS.get(line, MUTED), "weight": "bold"}
        axes.text(1.02, top, sentences.TITLES[line], **words)
        top += LINE * len(lines)
        for column, found in verdict.readers.items():
            middle, reach = top + BAR / 2, style.reaches([found.effect])
            name = capital(sentences.READERS[column]) if verdict is tips[0] else ""
            bar: dict[str, Any] = {"color": BARS[column], "xerr": reach, "ecolor": INK}
            axes.barh(middle, found.effect.value, 0.8 * BAR, label=name, **bar)
            figure_text = signed(found.effect).replace("-", "−").replace("(too few to tell)", "?")
            axes.text(1.02, middle, figure_text, va="center_baseline", color=INK, **across)
            top += BAR
        top += GAP
    axes.axvline(0, color=MUTED, lw=0.9, zorder=1)
    axes.grid(axis="x", color=GRID, lw=0.7)
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.set(yticks=[], ylim=(top, -GAP / 2), xlabel=f"{capital(a_hand(table.rules))} gained")
    style.legend(figure, 2)
    return figure
