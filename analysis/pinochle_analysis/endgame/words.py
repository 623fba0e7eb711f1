"""What is given away in the two-handed end game, in words."""

from pinochle_analysis.endgame.losses import Losses
from pinochle_analysis.render.tables import Section


def heading(found: Losses) -> str:
    return f"Points given away in the end game of {found.rules.title}"


def tables(found: Losses) -> dict[str, Section]:
    rows = [
        [name, tip, each.text(), found.per_choice[name, tip].text()]
        for (name, tip), each in found.per_hand.items()
    ]
    notes = [
        "Each choice is solved exactly: its cost is how far it lowers the margin that perfect play "
        "by both would reach. It is put down to the tip that decided it, or to playing the lowest "
        "card. Brackets hold 95% intervals.",
        f"{found.size:,} deals, each played both ways round; seed {found.seed}.",
    ]
    columns = ["Strategy", "Decided by", "Points a hand", "A choice"]
    return {"given away": Section("", columns, rows, notes)}
