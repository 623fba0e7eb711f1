"""A training, in words."""

from pinochle_analysis.render.tables import Section
from pinochle_analysis.training.session import TrainedMaster


def heading(training: TrainedMaster) -> str:
    return f"A master for {training.rules.title}"


def gains(training: TrainedMaster) -> Section:
    rows = [[name, each.effect.text(signed=True)] for name, each in training.gains.items()]
    measured = training.gains["expert"]
    notes = [
        f"It practised on {training.deals_practised:,} deals in {training.minutes:.3g} minutes, "
        f"and was measured on {measured.size:,} others (seed {measured.seed}). Brackets hold 95% "
        "intervals.",
        f"Its weights are in {training.file}. Name that file as a strategy, or give it to tips, "
        "advise, review and report as --master.",
    ]
    if not training.has_practised:
        notes.insert(
            0,
            "Nothing was trained now: --minutes counts the training in all, and this file has had "
            f"{training.minutes:.3g} already. Ask for more to extend it.",
        )
    elif not training.has_changed:
        notes.insert(0, "This practice found no better weights, so the earlier ones are kept.")
    if measured.effect.low <= 0:
        notes.append("It is not yet shown to beat expert. Run this again with more minutes.")
    return Section("", ["Against", f"Margin, {training.rules.score_unit} a hand"], rows, notes)
