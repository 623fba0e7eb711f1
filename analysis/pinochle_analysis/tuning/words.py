"""A tuned strategy, in words."""

from collections.abc import Sequence

import tomlkit

from pinochle_analysis.render.shell import command
from pinochle_analysis.render.tables import Section
from pinochle_analysis.rule_changes.changes import differing_keys
from pinochle_analysis.tuning.search import TunedStrategy
from pinochle_sim.rules.house import STANDARD, Rules
from pinochle_sim.rules.naming import UNSAVED
from pinochle_strategies.saving import first_stage

MARK = "Tuned by this command:"


def heading(tuning: TunedStrategy) -> str:
    gain = tuning.gain
    return f"{gain.b} tuned against {gain.against} at {gain.rules.title}"


def rows(tuning: TunedStrategy) -> list[dict[str, str]]:
    return [
        {
            "stage": first_stage(use, tuning.gain.rules).value,
            "tip": use.tip.name,
            "parameters": ", ".join(f"{name} = {value}" for name, value in use.parameters.items()),
        }
        for use in tuning.tips
    ]


def tips(tuning: TunedStrategy) -> Section:
    gain = tuning.gain
    notes = [
        f"It gains {gain.effect.text(signed=True)} {gain.rules.score_unit} a hand over {gain.b}, "
        f"on {gain.size:,} fresh deals with seed {gain.seed}. Verdict: {gain.verdict}.",
        *([f"Written to {tuning.file}."] if tuning.file else []),
    ]
    if partner := tuning.strategy.partner:
        notes.append(f"These tips are for one seat. Its partner was {partner.name}, unchanged.")
    cells = [[*row.values()] for row in rows(tuning)]
    title = f"In order, ahead of {tuning.base}'s"
    return Section(title, ["Stage", "Tip", "Parameters"], cells, notes)


def origin(typed: Sequence[object], rules: Rules) -> list[str]:
    """The lines that head the file: the command, and the rules if it has no name for them."""
    lines = [MARK, command(typed)]
    if UNSAVED in typed:
        changes = differing_keys(STANDARD[rules.game], rules)
        keys = {"game": rules.game} | {key: ours for key, (_, ours) in changes.items()}
        lines += [f"where {UNSAVED} holds:"]
        lines += [f"  {key} = {tomlkit.item(value).as_string()}" for key, value in keys.items()]
    return lines
