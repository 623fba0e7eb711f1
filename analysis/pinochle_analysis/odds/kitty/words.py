"""The kitty's odds as a table."""

from pinochle_analysis.odds.kitty.places import KittyChances
from pinochle_analysis.render.phrases import one_in, percent
from pinochle_analysis.render.tables import Section


def heading(kitty: KittyChances) -> str:
    return f"Exact odds for the kitty in {kitty.rules.title}"


def tables(kitty: KittyChances) -> dict[str, Section]:
    rows = [
        [str(row.places), percent(row.exact), one_in(row.exact), str(row.exact)]
        for row in kitty.places
    ]
    columns = ["Open places", "Chance", "How often", "Exactly"]
    note = "An open place is a card that would complete a meld, of which you hold no copy."
    return {"places": Section("The kitty fills at least one place", columns, rows, [note])}
