"""A tuned strategy, in words."""

import json

from pinochle_analysis.render.shell import command
from pinochle_analysis.render.tables import Section
from pinochle_analysis.rule_changes.result import differing_keys
from pinochle_analysis.tuning.tune import MARK, Tuning
from pinochle_sim.rules.loading import load_rules
from pinochle_sim.rules.naming import UNSAVED


def heading(tuning: Tuning) -> str:
    gain = tuning.gain
    return f"{gain.b} tuned against {gain.against} at {gain.rules.title}"


def tables(tuning: Tuning) -> dict[str, Section]:
    gain = tuning.gain
    notes = [
        f"It gains {gain.effect.text(signed=True)} points a hand over {gain.b}, on "
        f"{gain.size:,} fresh deals with seed {gain.seed}. Verdict: {gain.verdict}.",
        *([f"Written to {tuning.file}."] if tuning.file else []),
    ]
    if partner := tuning.strategy.partner:
        notes.append(f"These tips are for one seat. Its partner was {partner.name}, unchanged.")
    rows = [list(row.values()) for row in tuning.rows()]
    title = f"In order, ahead of {tuning._base}'s"
    return {"tips": Section(title, ["Stage", "Tip", "Parameters"], rows, notes)}


def origin(tuning: Tuning) -> list[str]:
    """The lines that head the file: the command, and the rules if it has no name for them."""
    lines, rules = [MARK, command(tuning._words)], tuning.gain.rules
    if UNSAVED in tuning._words:
        changes = differing_keys(load_rules(rules.game), rules)
        keys = {"game": rules.game} | {key: ours for key, (_, ours) in changes.items()}
        lines += [f"where {UNSAVED} holds:", *(f"  {k} = {json.dumps(v)}" for k, v in keys.items())]
    return lines
