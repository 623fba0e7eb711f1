"""Findings in a player's words. Every figure and every verdict comes from a result."""

from __future__ import annotations

from collections.abc import Iterator

from pinochle_analysis.comparison.result import Comparison
from pinochle_analysis.league.result import League
from pinochle_analysis.report.document import Ruling, Rulings
from pinochle_analysis.runs.result import Summary
from pinochle_analysis.verdicts.result import Verdicts
from pinochle_analysis.verdicts.strong import words as strong
from pinochle_analysis.verdicts.strong.verdict import StrongVerdict
from pinochle_analysis.verdicts.table import TipVerdict
from pinochle_analysis.verdicts.words import COLUMNS, disagreement, strong_verdicts, worth


def _games(found: Comparison) -> str:
    won = found.games_won
    is_clear = found.unit == "deals" and found.verdict in ("helps", "hurts")
    if not (won and is_clear) or won.low <= 0 <= won.high:
        return ""
    link = "and" if (won.value > 0) == (found.verdict == "helps") else "yet"
    return f", {link} {strong.change(won, 'games')}"


def _ruling(verdict: TipVerdict, found: StrongVerdict) -> Ruling:
    kept, details = verdict.kept, [f"The rule tested: {verdict.use.rule}"]
    if found.followed and found.chance:
        details.append(
            f"It comes up {found.occasions.text(short=True)} times a hand. Strong play follows it "
            f"{found.followed.text(percent=True)} of the time, where chance would give "
            f"{found.chance.text(percent=True)}."
        )
    details += [f"{COLUMNS[c]} it {worth(e)}{_games(e)}." for c, e in verdict.columns.items()]
    if change := verdict.bidder_set.get("kept"):
        details.append(
            "It is meant to help the other defender too: when all follow it, the bidder's sets "
            f"change by {change.scaled(100).text(signed=True, short=True)} in 100 hands."
        )
    details.append(
        f"It changed a book player's choice in {kept.applied.text(percent=True)} of {kept.unit}."
    )
    said = " ".join(filter(None, [strong.ruling(found), disagreement(verdict)]))
    return Ruling(verdict.name, verdict.tips[0].advice, said, details)


def rulings(verdicts: Verdicts) -> list[Rulings]:
    """The tips, sorted by the verdict of strong play."""
    found = strong_verdicts(verdicts).items()
    return [
        Rulings(kind, title, tips)
        for kind, title in strong.GROUPS.items()
        if (tips := [_ruling(verdicts.tips[n], each) for n, each in found if each.verdict == kind])
    ]


def tip_headlines(verdicts: Verdicts) -> Iterator[tuple[str, str]]:
    """The best tip with no exception, the best with one, and one that loses."""
    found = {n: each for n, each in strong_verdicts(verdicts).items() if each.unit == "deals"}
    advice = {name: f"“{each.tips[0].advice}”" for name, each in verdicts.tips.items()}

    def first(*kinds: str) -> list[tuple[str, StrongVerdict]]:
        return [(name, each) for name, each in found.items() if each.verdict in kinds][:1]

    for name, each in first("follow"):
        assert each.gain
        yield "Do", f"{advice[name]} It {strong.change(each.gain, each.unit)} each time."
    if excepted := [name for name, each in found.items() if each.verdict == "follow-except"]:
        name = max(excepted, key=lambda name: found[name].worth.value)
        gain, worst = found[name].gain, found[name].exceptions[0]
        assert gain
        yield (
            "Mostly",
            f"{advice[name]} It {strong.change(gain, 'deals')} each time. But not {worst.when}: "
            f"there it {strong.change(worst.gain, 'deals')}.",
        )
    idle = [
        (name, each)
        for name, each in found.items()
        if each.verdict == "no-help" and each.exceptions and each.gain and each.gain.high < 0
    ]
    for name, each in first("avoid") or sorted(idle, key=lambda pair: pair[1].obeying.value)[-1:]:
        assert each.gain
        yield "Ignore", f"{advice[name]} It {strong.change(each.gain, each.unit)} each time."
    if not first("follow", "follow-except", "avoid"):
        yield "Tips", f"None is shown to be right or wrong by a study of {verdicts.deals:,} deals."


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
