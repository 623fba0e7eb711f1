"""Every tip of a game, in words."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from pinochle_analysis.comparison.result import Comparison
from pinochle_analysis.comparison.words import advice_section, verdict_section
from pinochle_analysis.render.phrases import MARGIN, signed
from pinochle_analysis.render.tables import Section
from pinochle_analysis.verdicts.disputes import Dispute
from pinochle_analysis.verdicts.strong import words as strong
from pinochle_analysis.verdicts.strong.verdict import StrongVerdict
from pinochle_analysis.verdicts.table import TipTable, TipVerdict

MORE = "See one tip in depth with `pinochle tips TIP`, or add those in no book with --all."
COLUMNS = {"kept": "For a book player", "added": "For a beginner"}
WHY_THEY_DIFFER = (
    "A book player or a beginner obeys a tip blindly, among other tips that may do its job or undo "
    "it. A strong player picks the best card that obeys, and plays well afterwards."
)


def heading(verdicts: TipTable) -> str:
    return f"Which tips work at {verdicts.rules.title}"


def strong_verdicts(verdicts: TipTable) -> dict[str, StrongVerdict]:
    """Those that there are, best first."""
    return strong.best_first({n: each.strong for n, each in verdicts.tips.items() if each.strong})


def tables(verdicts: TipTable) -> dict[str, Section]:
    best_first = sorted(verdicts.tips.values(), key=lambda each: -each.kept.effect.value)
    every = {each.name: each for each in best_first}
    every |= {f"all {name}": each for name, each in verdicts.families.items()}
    lines = {name: each for name, each in every.items() if each.kept.unit == "deals"}
    kept = {name: each.kept for name, each in lines.items()}
    added = {name: each.added for name, each in lines.items()}
    where = [[n, signed(kept[n].where_applied), signed(added[n].where_applied)] for n in lines]
    members = [
        f"All {name}: {', '.join(tip.name for tip in each.tips)}."
        for name, each in verdicts.families.items()
    ]
    found = strong_tables(verdicts) | {
        "kept": verdict_section(
            "For a book player (kept): book with the tip, over book without", "Tip", kept
        ),
        "added": verdict_section(
            "For a beginner (added): plain with the tip, over plain", "Tip", added
        ),
        "applied": Section(
            "Points a hand on the deals where it applied", ["Tip", *COLUMNS.values()], where
        ),
    }
    if in_games := {name: each for name, each in every.items() if name not in lines}:
        rows = [
            [name, *(f"{signed(c.effect, True)}, {c.verdict}" for c in each.columns.values())]
            for name, each in in_games.items()
        ]
        title = "Games won, for the tips that read the score"
        found["in-games"] = Section(title, ["Tip", *COLUMNS.values()], rows)
    return found | {
        **special_tables(verdicts),
        "advice": replace(advice_section(each.use for each in best_first), notes=members),
        "notes": Section(notes=[*method(verdicts), MORE]),
    }


def strong_tables(verdicts: TipTable) -> dict[str, Section]:
    if not verdicts.judge:
        return {}
    found, misfit = strong_verdicts(verdicts), verdicts.judge.misfit
    advice = {name: each.tips[0].advice for name, each in verdicts.tips.items()}
    differing = [
        f"{name}: {words}" for name in found if (words := disagreement(verdicts.tips[name]))
    ]
    named = {
        "judge": Section(notes=[misfit]) if misfit else None,
        "rulings": strong.rulings_table(found, advice),
        "strong": strong.figures_table(found),
        "disagreements": Section("Where the measures disagree", notes=[*differing, WHY_THEY_DIFFER])
        if differing
        else None,
    }
    return {name: section for name, section in named.items() if section}


def worth(found: Comparison) -> str:
    """As "gains 7.8 ±0.2 points a hand"."""
    if found.verdict == "never-applied":
        return "never changed a choice"
    is_games = found.unit == "games"
    if found.verdict in ("helps", "hurts"):
        return strong.change(found.effect, found.unit) + " a hand" * (not is_games)
    return (
        f"comes to {signed(found.effect, is_games)} {'of games' if is_games else 'points a hand'}"
    )


def disagreement(verdict: TipVerdict) -> str | None:
    """A sentence, if strong play, the book player and the beginner do not all point one way."""
    if not verdict.strong:
        return None
    right, wrong = "It is right for a strong player", "It is wrong for a strong player"
    said, at_odds = {
        "follow": (right, ["hurts"]),
        "follow-except": (f"{right}, exceptions apart", ["hurts"]),
        "only-when": (f"{right} only at times", []),
        "avoid": (wrong, ["helps"]),
        "no-help": ("It is no help to a strong player", ["helps"]),
        "inconclusive": ("Strong play has not settled it", []),
    }[verdict.strong.verdict]
    columns = verdict.columns
    if not at_odds and {each.verdict for each in columns.values()} == {"helps", "hurts"}:
        at_odds = ["helps", "hurts"]
    others = [
        f"{COLUMNS[column].lower()} it {worth(each)}"
        for column, each in columns.items()
        if each.verdict in at_odds
    ]
    return f"{said}; yet {', and '.join(others)}." if others else None


def dispute(found: Dispute) -> str:
    """How a dispute came out, with its figure."""
    effect = found.comparison.effect
    if not found.winner:
        ruling = "is not settled" if found.comparison.needed else "is too close to matter"
        return f"{found.advice} against {found.rival} {ruling} ({signed(effect)} points a hand)."
    loser = found.rival if found.winner == found.advice else found.advice
    return f"{found.winner} beats {loser} by {strong.amount(effect, 'deals')} a hand."


def _disputes(disputes: Mapping[str, Dispute]) -> Section:
    def ruling(each: Dispute) -> str:
        if each.winner:
            return f"{each.winner} wins"
        return "not settled" if each.comparison.needed else "too close to matter"

    notes = [f"{d.tip}, {d.advice} over {d.rival}: {ruling(d)}." for d in disputes.values()]
    lines = {tip: each.comparison for tip, each in disputes.items()}
    return verdict_section("Disputed advice, head to head", "Tip", lines, *notes)


def special_tables(verdicts: TipTable) -> dict[str, Section]:
    """The measures that only some tips have."""
    found = {}
    if rows := [
        [name, *(signed(each.bidder_set[column], percent=True) for column in COLUMNS)]
        for name, each in verdicts.tips.items()
        if each.bidder_set
    ]:
        found["cooperative"] = Section(
            "How much more often the bidder is set when all three seats follow the tip",
            ["Tip", "Among book players", "Among beginners"],
            rows,
            ["A tip that helps the other defender as much as its user shows little in a margin."],
        )
    return found | ({"disputes": _disputes(verdicts.disputes)} if verdicts.disputes else {})


def method(verdicts: TipTable) -> list[str]:
    games = f" and {verdicts.whole_games:,} whole games" if verdicts.whole_games else ""
    shares = [c.applied for each in verdicts.tips.values() for c in each.columns.values()]
    reach = max(max(each.high - each.value, each.value - each.low) for each in shares)
    judge = verdicts.judge
    return [
        f"{verdicts.deals:,} deals{games}, each from every side; seed {verdicts.seed}. Each ± is a "
        "95% interval; verdicts are on points, after Holm's correction within each table.",
        *([strong.method(judge, strong_verdicts(verdicts).values())] if judge else []),
        f"Applied is the share of deals on which the tip changed a choice (±{reach:.1%}).",
        MARGIN,
    ]
