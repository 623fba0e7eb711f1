"""Findings in a player's words. Every figure and every verdict comes from a result."""

from __future__ import annotations

from collections.abc import Iterator

from pinochle_analysis.experiment.statistics import Estimate
from pinochle_analysis.present.report.document import Ruling, Rulings
from pinochle_analysis.studies.league import League
from pinochle_analysis.studies.summaries import Summary
from pinochle_analysis.verdicts.comparison import Comparison
from pinochle_analysis.verdicts.disputes import Dispute
from pinochle_analysis.verdicts.table import TipVerdict, Verdicts

GROUPS = {
    "do": ("Do", ("helps",)),
    "avoid": ("Ignore: following these costs points", ("hurts",)),
    "idle": ("Take or leave: these make no real difference", ("negligible", "never-applied")),
    "open": ("Not settled by this many deals", ("inconclusive",)),
}


def _negated(estimate: Estimate) -> Estimate:
    return Estimate(-estimate.value, -estimate.high, -estimate.low)


def worth(found: Comparison) -> str:
    """As "gains 7.8 ±0.2 points a hand"."""
    if found.verdict == "never-applied":
        return "never changed a choice"
    if found.verdict == "helps":
        return f"gains {found.effect.text(short=True)} points a hand"
    if found.verdict == "hurts":
        return f"costs {_negated(found.effect).text(short=True)} points a hand"
    return f"comes to {found.effect.text(signed=True, short=True)} points a hand"


def _games(found: Comparison) -> str:
    won = found.games_won
    if not won or won.low <= 0 <= won.high or found.verdict not in ("helps", "hurts"):
        return ""
    change = (won if won.value > 0 else _negated(won)).scaled(100).text(short=True)
    link = "and" if (won.value > 0) == (found.verdict == "helps") else "yet"
    return f", {link} wins {change} {'more' if won.value > 0 else 'fewer'} games in 100"


def _ruling(verdict: TipVerdict) -> Ruling:
    tip, kept, added = verdict.tips[0], verdict.kept, verdict.added
    found = f"It {worth(kept)}{_games(kept)}."
    if kept.needed:
        found += f" About {kept.needed:,} deals should settle it."
    beginner = f"For a beginner it {worth(added)}."
    is_otherwise = added.verdict in ("helps", "hurts") and added.verdict != kept.verdict
    found += f" {beginner}" if is_otherwise else ""
    if change := verdict.bidder_set.get("kept"):
        found += (
            " It is meant to help the other defender too: when all follow it, the bidder's sets "
            f"change by {change.scaled(100).text(signed=True, short=True)} in 100 hands."
        )
    values = [f"{each.name} is {each.default_in(kept.rules.game):g}" for each in tip.parameters]
    details = [
        f"The rule tested: {verdict.use.rule}",
        *([f"Here {', '.join(values)}."] if values else []),
        f"It changed a choice in {kept.applied.text(percent=True)} of deals.",
        *([] if is_otherwise else [beginner]),
    ]
    return Ruling(tip.name, tip.advice, found, details)


def _largest_first(verdicts: Verdicts, *kinds: str) -> list[TipVerdict]:
    chosen = (each for each in verdicts.tips.values() if each.kept.verdict in kinds)
    return sorted(chosen, key=lambda each: -abs(each.kept.effect.value))


def rulings(verdicts: Verdicts) -> list[Rulings]:
    """The tips, sorted into what to do and what to ignore."""
    return [
        Rulings(kind, title, [_ruling(each) for each in tips])
        for kind, (title, kinds) in GROUPS.items()
        if (tips := _largest_first(verdicts, *kinds))
    ]


def dispute(found: Dispute) -> str:
    effect = found.comparison.effect
    if not found.winner:
        ruling = "is not settled" if found.comparison.needed else "is too close to matter"
        figure = effect.text(signed=True, short=True)
        return f"{found.advice} against {found.rival} {ruling} ({figure} points a hand)."
    loser = found.rival if found.winner == found.advice else found.advice
    gain = (effect if effect.value > 0 else _negated(effect)).text(short=True)
    return f"{found.winner} beats {loser} by {gain} points a hand."


def tip_headlines(verdicts: Verdicts) -> Iterator[tuple[str, str]]:
    """The tip that gains most and the one that costs most."""
    for label, kind in (("Do", "helps"), ("Ignore", "hurts")):
        # A cooperative tip's margin is only half of its story, so it makes no headline.
        tips = [each for each in _largest_first(verdicts, kind) if not each.bidder_set]
        for each in tips[:1]:
            yield label, f"“{each.tips[0].advice}” It {worth(each.kept)}."
    if not _largest_first(verdicts, "helps", "hurts"):
        yield "Tips", f"None is shown to help or to hurt in {verdicts.deals:,} deals."


def beats(league: League, name: str, other: str) -> str:
    """As "wins 61.0% (60.1 to 61.9) of games against beginners"."""
    won = league.games_won[name][other].text(percent=True)
    rival = {"plain": "beginner", "book": "book player"}.get(other, other)
    if league.rules.sides == 3:
        return f"wins {won} of games against two {rival}s, where a third is level"
    return f"wins {won} of games against {rival}s"


def run_headlines(summary: Summary) -> Iterator[tuple[str, str]]:
    unit = "games" if summary.unit == "games" else "hands"
    for name, figures in summary.figures.items():
        text = (
            f"wins {figures[f'{unit}_won'].text(percent=True)} of its {unit}, with a margin of "
            f"{figures['margin'].text(signed=True, short=True)} points a hand."
        )
        if made := figures.get("bids_made"):
            text += f" It makes {made.text(percent=True)} of its bids."
        yield name, text
