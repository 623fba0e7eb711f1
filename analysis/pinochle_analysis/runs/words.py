"""A summary of a run, in words."""

from pinochle_analysis.render.phrases import margin_note, meld_name
from pinochle_analysis.render.tables import Section
from pinochle_analysis.runs.summaries import MEANS, RunFigures
from pinochle_sim.rules.house import MELDS

LABELS = {
    "games_won": "Games won",
    "game_length": "Hands in a game",
    "hands_won": "Hands won",
    "margin": "Margin",
    "score": "Score",
    "meld": "Meld",
    "trick_points": "Trick points",
    "bids_taken": "Takes the bid",
    "bid": "Winning bid",
    "bids_made": "Makes its bid",
    "bids_thrown_in": "Throws its bid in",
}
ENDINGS = {
    "made": "Made",
    "set": "Set",
    "thrown-in": "Thrown in",
    "no-marriage": "Not played: no marriage",
    "void": "Void",
}


def heading(summary: RunFigures) -> str:
    return f"{' against '.join(summary.players)} at {summary.rules.title}"


def tables(summary: RunFigures) -> dict[str, Section]:
    who = "seat 0" if summary.dealing.is_fixed else "a player"
    melds = {meld: meld_name(meld) for meld in MELDS}
    return {
        "results": _by_strategy(summary, "Results", LABELS),
        **({"endings": _endings(summary)} if summary.outcomes else {}),
        "melds": _by_strategy(summary, f"How often {who} scores each meld", melds),
        "notes": Section(notes=_notes(summary)),
    }


def _endings(summary: RunFigures) -> Section:
    rows = [[ENDINGS[each], share.text(percent=True)] for each, share in summary.outcomes.items()]
    void = "In every figure, a void hand counts as a tie in which nobody bids, melds or scores."
    notes = [void] if "void" in summary.outcomes else []
    return Section("How hands end", ["", "Share of hands"], rows, notes)


def _by_strategy(summary: RunFigures, title: str, labels: dict[str, str]) -> Section:
    rows = [
        [label, *_cells(summary, measure)]
        for measure, label in labels.items()
        if any(measure in figures for figures in summary.figures.values())
    ]
    return Section(title, ["", *summary.figures], rows)


def _cells(summary: RunFigures, measure: str) -> list[str]:
    cells = [
        figures[measure].text(percent=measure not in MEANS, signed=measure == "margin")
        if measure in figures
        else "-"
        for figures in summary.figures.values()
    ]
    # Three figures with their intervals are too wide for one line of a terminal.
    return [cell.replace(" (", "\n(") for cell in cells] if len(cells) > 2 else cells


def _notes(summary: RunFigures) -> list[str]:
    rotations = summary.dealing.rotations(summary.rules)
    played = "only side 0 is studied" if rotations == 1 else f"each played {rotations} ways round"
    unit = summary.unit if summary.size > 1 else summary.unit.removesuffix("s")
    return [
        f"{summary.size:,} {unit}, {played}; {summary.dealing.describe()}. "
        "Brackets hold 95% intervals.",
        margin_note(summary.rules),
        *([f"Stored in {summary.folder}."] if summary.folder else []),
    ]
