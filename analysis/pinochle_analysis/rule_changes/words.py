"""Two sets of rules, in words."""

from collections.abc import Mapping

from pinochle_analysis.comparison.result import Comparison
from pinochle_analysis.comparison.words import advice_section
from pinochle_analysis.experiment.statistics import Estimate
from pinochle_analysis.render.phrases import signed
from pinochle_analysis.render.tables import Section
from pinochle_analysis.rule_changes.changes import SHARES, RuleChanges

LABELS = {
    "bids_set": "The bidder is set",
    "bid": "Winning bid",
    "bidder_score": "The bidder's score",
    "score": "A side's score",
    "meld": "A side's meld",
    "trick_points": "A side's trick points",
    "made": "Made",
    "set": "Set in play",
    "thrown-in": "Thrown in",
    "no-marriage": "No marriage to name",
    "void": "Void",
}


def heading(result: RuleChanges) -> str:
    return f"Two sets of rules for {result.a.title}"


def tables(result: RuleChanges) -> dict[str, Section]:
    keys = [[key, *(str(each).lower() for each in both)] for key, both in result.keys.items()]
    found = {
        "keys": Section("What differs", ["Key", "A", "B"], keys)
        if keys
        else Section("Nothing differs"),
        "figures": _side_by_side(f"With {result.player} in every seat", result.figures),
    }
    if result.endings:
        found["endings"] = _side_by_side("How the deals end", result.endings)
    if result.verdicts:
        found |= _verdicts(result)
    return found | {"notes": Section(notes=_notes(result))}


def _side_by_side(title: str, figures: Mapping[str, Mapping[str, Estimate]]) -> Section:
    def cell(name: str, column: str) -> str:
        estimate = figures[name].get(column)
        return estimate.text(signed=column == "change", percent=name in SHARES) if estimate else "-"

    rows = [[LABELS[name], *(cell(name, key) for key in ("a", "b", "change"))] for name in figures]
    return Section(title, ["", "A", "B", "B less A"], rows)


def _verdicts(result: RuleChanges) -> dict[str, Section]:
    def cell(kept: Comparison | None) -> str:
        return f"{signed(kept.effect)} {kept.verdict}" if kept else "-"

    a, b = (each.tips for each in result.verdicts)
    tips = a | b | a  # in A's order, and with its parameters
    rows = [[name, *(cell(t[name].kept if name in t else None) for t in (a, b))] for name in tips]
    notes = [
        f"Verdicts that change: {', '.join(result.changed_verdicts) or 'none'}. A change to or "
        "from inconclusive may be chance, so compare the intervals."
    ]
    if a.keys() != b.keys():
        notes.append("A dash marks a tip about a choice that those rules do not give.")
    title = "Each tip for a book player: its gain in a hand"
    return {
        "verdicts": Section(title, ["Tip", "A", "B"], rows, notes),
        "advice": advice_section(each.use for each in tips.values()),
    }


def _notes(result: RuleChanges) -> list[str]:
    a, b = result.a, result.b
    same = "the same" if a.hand_size == b.hand_size else "dealt from the same shuffles"
    notes = [
        f"{result.deals:,} deals, {same} under both; seed {result.seed}. Intervals are 95%. "
        "Strategies keep their parameters, where people would adapt to the rules."
    ]
    if a.trick_points != b.trick_points:
        notes.append(
            f"A hand has {a.trick_points:,} trick points under A and {b.trick_points:,} under B, "
            "so their points are not on one scale."
        )
    if result.endings.keys() & {"thrown-in", "no-marriage"}:
        notes.append("A bidder who goes down without playing the hand counts as set.")
    if "void" in result.endings:
        notes.append("A void deal has no bidder, and counts as 0 in a side's figures.")
    return notes
