"""Charts of melds, bids and trump."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from fractions import Fraction
from itertools import accumulate

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from pinochle_analysis.breakdown.curves import Curve, Point
from pinochle_analysis.breakdown.result import Breakdown
from pinochle_analysis.breakdown.words import as_dealt, case_name, who_played
from pinochle_analysis.render import chart_style as style
from pinochle_analysis.render.chart_style import BLUE, GRID, SKY, TooFew, short
from pinochle_analysis.render.phrases import meld_name
from pinochle_sim.inputs.names import look_up

RAREST = 0.002  # a case rarer than this would only stretch the axis
HEIGHT = 2.7


def _source(hands: Breakdown) -> str:
    size = f"{hands.summary.size:,} {hands.summary.unit} of {hands.rules.game}"
    return f"{size}, {short(who_played(hands), 70)}; 95% intervals."


def _usual(hands: Breakdown, curve: Curve) -> dict[int, Point]:
    """A curve without its rarest points, whose intervals would swamp the chart."""
    points = hands.curves[curve]
    if not points:
        raise TooFew(f"These {hands.rules.game} hands are too few to chart. Play more deals.")
    total = sum(point.cases for point in points.values())
    least = min(RAREST * total, max(point.cases for point in points.values()))
    return {case: point for case, point in points.items() if point.cases >= least}


def _cases_at(points: dict[int, Point], *shares: float) -> list[int]:
    """Percentiles of the cases: a title quotes those, and so never picks by the result."""
    so_far = list(accumulate(point.cases for point in points.values()))
    return sorted({[*points][bisect_left(so_far, share * so_far[-1])] for share in shares})


def _share(share: float) -> str:
    return "over 99%" if share > 0.99 else "under 1%" if share < 0.01 else f"{share:.0%}"


def _draw(axes: Axes, points: dict[int, Point], shift: float = 0, label: str = "") -> None:
    estimates = [point.estimate for point in points.values()]
    places, values = [case + shift for case in points], [each.value for each in estimates]
    axes.errorbar(places, values, style.reaches(estimates), fmt="none", ecolor=BLUE, lw=1.3)
    axes.plot(places, values, "o-", color=BLUE, ms=4.5, lw=0.8, label=label, clip_on=False)
    axes.grid(axis="y", color=GRID, lw=0.7)
    axes.xaxis.set_major_locator(MaxNLocator(8, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))


def plot_melds(hands: Breakdown) -> Figure:
    """How often each meld is dealt, exactly, beside how often it is scored in play."""
    hands = style.result_of("breakdown()", hands, Breakdown)
    melds = sorted(hands.dealt, key=lambda meld: -hands.dealt[meld])
    figures = hands.summary.figures
    name, first = next(iter(figures.items()))
    is_any = hands.rules.has_auction and hands.exact.question.trump == "best"
    suit = (
        "in any suit" if is_any else "in one given suit" if hands.rules.has_auction else "in trump"
    )
    finding = (
        f"A run {suit} is dealt in {float(hands.dealt['run']):.1%} of hands. "
        f"In play, {short(name)} scores one in {first['run'].value:.1%}"
    )
    about = (
        "Bars are exact, and count every king and queen of a suit as a marriage. "
        f"Marks are from {_source(hands)}"
    )
    figure, axes = style.canvas(finding, about, 1.1 + 0.3 * len(melds))
    dealt = [float(hands.dealt[meld]) for meld in melds]
    axes.barh(range(len(melds)), dealt, 0.66, color=SKY, label="dealt")
    for place, (name, each) in enumerate(figures.items()):
        colour, marker = style.SERIES[place]
        scored = [each[meld] for meld in melds]
        rows = [row + 0.22 * (place - (len(figures) - 1) / 2) for row in range(len(melds))]
        values, label = [one.value for one in scored], f"scored by {short(name, 16)}"
        axes.errorbar(values, rows, xerr=style.reaches(scored), fmt="none", ecolor=colour)
        axes.plot(values, rows, marker, color=colour, ms=5, label=label, clip_on=False)
    axes.set(xlim=(0, 1), xlabel="Share of a player's hands")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="x", color=GRID, lw=0.7)
    style.name_rows(axes, [meld_name(meld) for meld in melds])
    style.legend(figure, 2)
    return figure


def plot_meld_points(hands: Breakdown) -> Figure:
    """The distribution of a player's meld: as dealt, exactly, and as scored in play."""
    hands = style.result_of("breakdown()", hands, Breakdown)
    points, band = _usual(hands, "meld_points"), hands.band
    dealt: dict[int, Fraction] = defaultdict(Fraction)
    for row in hands.exact.points:
        dealt[row.points // band * band] += row.exact
    bars = {low: float(chance) for low, chance in dealt.items() if chance >= RAREST}
    mark = _cases_at(points, 0.5)[0] + band
    under = sum(point.estimate.value for low, point in points.items() if low < mark)
    finding = (
        f"Meld is under {mark:,} in {_share(1 - float(hands.exact.at_least(mark)))} of hands as "
        f"dealt, and in {_share(under)} as scored"
    )
    about = f"Bars are exact, {as_dealt(hands)}. Marks are from {_source(hands)}"
    figure, axes = style.canvas(finding, about, HEIGHT + 0.3)
    axes.bar(
        [low + band / 2 for low in bars], [*bars.values()], 0.9 * band, color=SKY, label="dealt"
    )
    _draw(axes, points, band / 2, "scored")
    axes.set(ylim=(0, None), xlabel=f"A player's meld, in bands of {band} points")
    axes.set_ylabel("Share of hands")
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
    style.legend(figure, 2)
    return figure


def plot_bids(hands: Breakdown, *, by: str = "bid") -> Figure:
    """How often the bid is made, by the `bid` or by the `meld` of the bidder's side."""
    hands = style.result_of("breakdown()", hands, Breakdown)
    by_meld = look_up("way to sort bids", by, ("bid", "meld")) == "meld"
    if not hands.rules.has_auction:
        raise TooFew(f"{hands.rules.game} has no bids. Chart one of the auction games.")
    curve: Curve = "made_by_meld" if by_meld else "made_by_bid"
    points = _usual(hands, curve)
    words = "{} of the time " + ("with {} meld" if by_meld else "at {}")
    finding = "The bid is made " + ", and ".join(
        words.format(_share(points[case].estimate.value), case_name(hands, curve, case))
        for case in _cases_at(points, 0.1, 0.9)
    )
    figure, axes = style.canvas(finding, _source(hands), HEIGHT)
    _draw(axes, points, hands.band / 2 * by_meld)
    meld = f"Meld of the bidder's side, in bands of {hands.band}"
    axes.set(ylim=(0, 1.02), xlabel=meld if by_meld else "Winning bid", ylabel="Bids made")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    return figure


def plot_trump_length(hands: Breakdown) -> Figure:
    """A player's tricks, by the trumps that he holds."""
    hands = style.result_of("breakdown()", hands, Breakdown)
    points = _usual(hands, "tricks_by_trumps")
    finding = "A player takes " + ", and ".join(
        f"{points[case].estimate.value:.1f} tricks with {case} trump{'s' * (case != 1)}"
        for case in _cases_at(points, 0.1, 0.9)
    )
    figure, axes = style.canvas(finding, _source(hands), HEIGHT)
    _draw(axes, points)
    when = "play" if hands.rules.has_auction else "the end game"
    axes.set(ylim=(0, None), xlabel=f"Trumps held when {when} starts")
    axes.set_ylabel(f"Tricks taken, of {hands.rules.tricks}")
    axes.yaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    return figure
