"""The chart of a quantity's distribution."""

from __future__ import annotations

from collections import defaultdict
from fractions import Fraction
from itertools import accumulate, count

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from pinochle_analysis.experiment.statistics import Estimate
from pinochle_analysis.odds.chance.result import Chance
from pinochle_analysis.odds.chance.shares import Share
from pinochle_analysis.odds.chance.statements import Sum
from pinochle_analysis.odds.chance.words import sum_in_words
from pinochle_analysis.render import chart_style as style
from pinochle_analysis.render.phrases import percent
from pinochle_sim.cards.names import show_hand
from pinochle_sim.inputs.arguments import of_type
from pinochle_sim.inputs.errors import PinochleError

MOST_SHAPES, MOST_BARS = 12, 30
TAIL = Fraction(1, 200)  # what lies further out would only stretch the axis


def plot_chance(answer: Chance) -> Figure:
    """The distribution of a quantity, from `chance("aces")` or `chance("shape")`."""
    question = of_type("What to plot", answer, Chance, 'a result like chance("aces")').question
    if not isinstance(question.asked, Sum):
        raise PinochleError('A chart shows a distribution. Ask for a quantity alone, like "aces".')
    what = style.short(sum_in_words(question.asked), 80)
    what = what[0].upper() + what[1:]
    given = f", when you hold {show_hand(question.hand)}" if question.hand else ""
    how = f"{answer.deals:,} simulated deals, with 95% intervals" if answer.deals else "Exact"
    about = f"As dealt in {question.rules.game}{given}. {how}."
    return (_shapes if question.asked.is_a_shape else _numbers)(answer, what, about)


def _reaches(answer: Chance, shares: list[Share]) -> list[list[float]] | None:
    estimates = [Estimate(each.chance, each.low, each.high) for each in shares]
    return style.reaches(estimates) if answer.deals else None


def _shapes(answer: Chance, what: str, about: str) -> Figure:
    names = [*map(str, answer.distribution)][:MOST_SHAPES]
    shares = [answer.distribution[name] for name in names]
    if rest := 1 - sum(each.fraction for each in shares):
        about += f" Rarer shapes make up the other {percent(Fraction(rest))}."
    finding = f"{what} is most often {names[0]}, in {shares[0].chance:.0%} of deals"
    figure, axes = style.canvas(finding, about, 0.7 + style.ROW * len(names))
    chances = [each.chance for each in shares]
    axes.barh(range(len(names)), chances, 0.66, color=style.BLUE, xerr=_reaches(answer, shares))
    axes.set_xlabel("Share of deals")
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(PercentFormatter(1, 0))
    axes.grid(axis="x", color=style.GRID, lw=0.7)
    style.name_rows(axes, names)
    style.figures_beside(axes, [f"{chance:.1%}" for chance in chances])
    return figure


def _numbers(answer: Chance, what: str, about: str) -> Figure:
    shares = {int(value): each.fraction for value, each in answer.distribution.items()}
    so_far = dict(zip(shares, accumulate(shares.values()), strict=True))
    low, first, third, high = (
        next(value for value, share in so_far.items() if share >= mark)
        for mark in (TAIL / 10, Fraction(1, 4), Fraction(3, 4), 1 - TAIL)
    )
    # Where every value is a multiple of ten, a narrower band would leave gaps.
    unit = 10 if all(value % 10 == 0 for value in shares) and any(shares) else 1
    widths = (unit * step * 10**power for power in count() for step in (1, 2, 5, 10))
    width: int = next(width for width in widths if high - low < width * MOST_BARS)
    bars: dict[int, Fraction] = defaultdict(Fraction)
    for value, share in shares.items():
        if low // width <= value // width <= high // width:
            bars[value // width * width] += share
    if (beyond := 1 - sum(bars.values())) > 0:
        about += f" The {percent(Fraction(beyond))} of deals that lie further out are not drawn."
    usual = f"{first:,}" if first == third else f"{first:,} to {third:,}"
    within = so_far[third] - so_far[first] + shares[first]
    figure, axes = style.canvas(f"{what}: {usual} in {float(within):.0%} of deals", about, 2.7)
    heights = [Share.of(share, answer.deals) for share in bars.values()]
    places = [start + (width / 2 if width > unit else 0) for start in bars]
    chances, reaches = [each.chance for each in heights], _reaches(answer, heights)
    axes.bar(places, chances, 0.85 * width, color=style.BLUE, yerr=reaches)
    label = style.short(what, 36) + (f", in bands of {width:,}" if width > unit else "")
    axes.set(xlabel=label, ylabel="Share of deals")
    axes.xaxis.set_major_locator(MaxNLocator(12, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
    axes.grid(axis="y", color=style.GRID, lw=0.7)
    return figure
