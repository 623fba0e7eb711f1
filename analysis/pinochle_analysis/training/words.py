"""A training, in words."""

from pinochle_analysis.render.tables import Section
from pinochle_analysis.training.result import Training


def heading(training: Training) -> str:
    return f"A master for {training.rules.title}"


def tables(training: Training) -> dict[str, Section]:
    rows = [[name, each.effect.text(signed=True)] for name, each in training.gains.items()]
    measured = training.gains["expert"]
    notes = [
        f"It practised on {training.deals_practised:,} deals in {training.minutes:.3g} minutes, "
        f"and was measured on {measured.size:,} others (seed {measured.seed}). Brackets hold 95% "
        "intervals.",
        f"Its weights are in {training.file}. Name that file as a strategy, or give it to tips, "
        "advise, review and report as --master.",
    ]
    if measured.effect.low <= 0:
        notes.append("It is not yet shown to beat expert. Run this again with more minutes.")
    return {"gains": Section("", ["Against", "Margin, points a hand"], rows, notes)}
