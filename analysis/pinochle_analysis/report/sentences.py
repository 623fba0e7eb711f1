"""Findings in a player's words. Every figure and every verdict comes from a result."""

from __future__ import annotations

from collections.abc import Iterator

from pinochle_analysis.card.result import StrategyCard
from pinochle_analysis.card.words import finding
from pinochle_analysis.comparison.result import Comparison
from pinochle_analysis.league.result import League
from pinochle_analysis.render.phrases import a_hand, capital, size_of
from pinochle_analysis.report.document import Headline, Ruling, Rulings
from pinochle_analysis.runs.result import Summary
from pinochle_analysis.verdicts import sentences as of_tips
from pinochle_analysis.verdicts.table import TipTable, TipVerdict
from pinochle_sim.rules.house import Rules

GROUPS = {
    "follow": "Follow",
    "depends": "It depends on the player",
    "ignore": "Ignore",
    "unsettled": "Not settled by this many deals",
}


def _anchor(table: TipTable, verdict: TipVerdict) -> str:
    """By its place, since a tip's name may be a user's text."""
    return f"tip-{[*table.tips].index(verdict.name) + 1}"


def _games(reader: str, found: Comparison) -> Iterator[str]:
    won = found.games_won
    if won and found.unit == "deals" and not won.low <= 0 <= won.high:
        more = "more" if won.value > 0 else "fewer"
        yield f"{capital(reader)} wins {size_of(won.scaled(100))} {more} games in 100."


def _details(verdict: TipVerdict, rules: Rules) -> Iterator[str]:
    if (rule := of_tips.exact_rule(verdict.use, rules)) != verdict.tips[0].advice:
        yield f"The rule tested: {rule}"
    kept = verdict.readers["kept"]
    share = kept.applied.text(percent=True, short=True)
    yield f"It changes a book player's choice in {share} of {kept.unit}."
    for column, each in verdict.readers.items():
        yield from _games(of_tips.READERS[column], each)
    if change := verdict.bidder_set.get("kept"):
        yield (
            "It is meant to help the other defender too: when all three always follow it, the "
            f"bidder's sets change by {change.scaled(100).text(signed=True, short=True)} in 100 "
            "hands."
        )


def rulings(table: TipTable) -> list[Rulings]:
    """The tips, grouped by their bottom lines."""

    def ruling(each: TipVerdict) -> Ruling:
        details = [*_details(each, table.rules)]
        return Ruling(_anchor(table, each), of_tips.advice(each), of_tips.reason(each), details)

    every = of_tips.best_first(table.tips)
    return [
        Rulings(line, title, tips)
        for line, title in GROUPS.items()
        if (tips := [ruling(each) for each in every if each.bottom_line == line])
    ]


def card_headline(card: StrategyCard) -> Headline:
    first = [f"Learn this first: “{line.tip.text}”" for line in card.first[:1]]
    return Headline("How to play", " ".join([finding(card), *first]), "card")


def tip_headlines(table: TipTable) -> list[Headline]:
    """The tip that matters most among those to follow, to ignore, and that depend on the reader."""
    found = [
        Headline(of_tips.TITLES[line], of_tips.headline(each), _anchor(table, each))
        for line, each in reversed(of_tips.headlines(table).items())
    ]
    return found or [Headline("Tips", f"None is settled by {table.deals:,} deals.", "advice")]


def beats(league: League, name: str, other: str) -> str:
    """As "wins 61.0% (60.1 to 61.9) of games against beginners"."""
    won = league.games_won[name][other].text(percent=True)
    rivals = {"book": "book players", "card": "players of the card"}.get(other, f"{other}s")
    return f"wins {won} of games against {'two ' * (league.rules.sides == 3)}{rivals}"


def run_headlines(summary: Summary) -> Iterator[Headline]:
    unit = "games" if summary.unit == "games" else "hands"
    for name, figures in summary.figures.items():
        text = (
            f"wins {figures[f'{unit}_won'].text(percent=True)} of its {unit}, with a margin of "
            f"{figures['margin'].text(signed=True, short=True)} {a_hand(summary.rules)}."
        )
        if made := figures.get("bids_made"):
            text += f" It makes {made.text(percent=True)} of its bids."
        yield Headline(name, text, "league")
