"""A tip's bottom line as a player reads it. Every page and table takes its wording from here."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from itertools import groupby

from pinochle_analysis.comparison.result import Comparison
from pinochle_analysis.experiment.statistics import ENOUGH
from pinochle_analysis.render.phrases import a_hand, size_of
from pinochle_analysis.verdicts import controls
from pinochle_analysis.verdicts.bottom_line import BottomLine
from pinochle_analysis.verdicts.strong.verdict import StrongVerdict
from pinochle_analysis.verdicts.table import TipTable, TipVerdict
from pinochle_sim.model.strategy import Use
from pinochle_sim.rules.house import STANDARD, Rules

TITLES: dict[BottomLine, str] = {
    "follow": "Follow",
    "depends": "Depends",
    "ignore": "Ignore",
    "unsettled": "Unsettled",
}
READERS = {"added": "a beginner", "kept": "a book player"}
FOR_A_STRONG_PLAYER = {"avoid": "is wrong for", "no-help": "is no help to"}


def best_first(verdicts: Mapping[str, TipVerdict]) -> list[TipVerdict]:
    """By bottom line, and within one by how much is at stake for its readers."""

    def place(verdict: TipVerdict) -> tuple[int, str, float]:
        effects = [each.effect.value for each in verdict.readers.values()]
        group = [*TITLES].index(verdict.bottom_line) if verdict.bottom_line else 0
        stakes = {"ignore": -min(effects), "depends": max(map(abs, effects))}
        return group, verdict.kept.unit, -stakes.get(verdict.bottom_line or "", sum(effects))

    return sorted(verdicts.values(), key=place)


def advice(verdict: TipVerdict) -> str:
    """The tip as it is printed, and so as it was played."""
    return verdict.printed.advice + " Break no meld for it." * controls.spares_meld(verdict.printed)


def exact_rule(use: Use, rules: Rules) -> str:
    """A tip's rule with each parameter's value in its place. House rules may need fine print."""
    values = {name: f"{value:g}" for name, value in use.parameters.items()}
    rule = use.tip.rule.removesuffix(use.tip.fine_print * (rules == STANDARD[rules.game]))
    return re.sub(r"`(\w+)`", lambda name: values.get(name[1], name[0]), rule).strip()


def amount(found: Comparison) -> str:
    """The size of a gain or a loss, with its unit."""
    if found.unit == "games":
        return f"{size_of(found.effect.scaled(100))} games in 100"
    return f"{size_of(found.effect)} {a_hand(found.rules)}"


def _clause(reader: str, found: Comparison, figures: bool) -> tuple[str, str]:
    """A verb and what follows it, as "gains" and "a beginner 7.8 ±0.2 points a hand"."""
    if found.verdict not in ("helps", "hurts"):
        return f"makes no {'clear ' * (found.verdict == 'inconclusive')}difference to", reader
    if not figures:
        return found.verdict, reader
    return "gains" if found.verdict == "helps" else "costs", f"{reader} {amount(found)}"


def effect_on(reader: str, found: Comparison) -> str:
    """As "gains a beginner 7.8 ±0.2 points a hand"."""
    return " ".join(_clause(reader, found, figures=True))


def _joined(clauses: Sequence[tuple[str, str]]) -> str:
    """With a verb said once for all its objects."""
    groups = (
        f"{verb} {(' or ' if ' no ' in verb else ' and ').join(rest for _, rest in same)}"
        for verb, same in groupby(clauses, lambda clause: clause[0])
    )
    return ", and ".join(groups)


def reason(verdict: TipVerdict, *, figures: bool = True) -> str:
    """One sentence on whom a tip helps and whom it hurts, or on why that is not yet known."""
    strong, line = verdict.strong, verdict.bottom_line
    if strong and line == "unsettled":
        return _why_unsettled(strong, verdict.needed or 0)
    said: dict[str, list[tuple[str, str]]] = {"helps": [], "hurts": [], "neither": []}
    for column, each in verdict.readers.items():
        side = each.verdict if each.verdict in said else "neither"
        said[side].append(_clause(READERS[column], each, figures))
    if strong and strong.verdict != "inconclusive" and line != "follow":
        verb = FOR_A_STRONG_PLAYER.get(strong.verdict, "is right for")
        said["helps" if strong.bears_it_out else "hurts"].append((verb, "a strong player"))
    if line == "depends":
        return f"It {_joined(said['helps'])}, but {_joined(said['hurts'])}."
    found = f"It {_joined([clause for clauses in said.values() for clause in clauses])}."
    is_narrow = strong and strong.verdict == "only-when" and line == "follow"
    if strong and is_narrow and sum(each.share.value for each in strong.right) < 0.5:
        found += " Its limits leave out most of the times that it comes up."
    return found


def _why_unsettled(strong: StrongVerdict, needed: int) -> str:
    played = f"{strong.size:,} {strong.unit} of strong play"
    if not strong.arose_in:
        return f"It never came up in {played}. It would take over {needed:,} deals to tell."
    why = "Its gain to a strong player is not yet measured closely enough."
    if strong.arose_in < ENOUGH:
        why = f"It came up in {strong.arose_in:,} of {played}, and a verdict takes {ENOUGH}."
    return f"{why} About {needed:,} deals should settle it."


def headlines(table: TipTable) -> dict[BottomLine, TipVerdict]:
    """For each bottom line that is settled, the tip that matters most."""
    found: dict[BottomLine, TipVerdict] = {}
    for each in best_first(table.tips):
        if each.bottom_line and each.bottom_line != "unsettled":
            found.setdefault(each.bottom_line, each)
    return found


def headline(verdict: TipVerdict) -> str:
    return f"“{advice(verdict)}” {reason(verdict)}"
