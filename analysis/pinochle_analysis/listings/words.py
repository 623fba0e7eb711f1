"""The strategies and tips that there are, in words."""

from typing import Any

from pinochle_analysis.listings.contents import Listing
from pinochle_analysis.render.tables import Section

GROUPS = {
    "book": "The book's tips",
    "other": "Other tips",
    "yours": "Your tips",
    "plain": "What plain does",
    "random": "What random does",
}


def _in_full(row: dict[str, Any]) -> str:
    parameters = row["parameters"] and f"Parameters: {row['parameters']}."
    return " ".join(filter(None, dict.fromkeys([row["advice"], row["rule"], parameters])))


def heading(listed: Listing) -> str:
    return f"Strategies and tips for {listed.rules.title}"


def tables(listed: Listing) -> dict[str, Section]:
    changes = "Add a tip with plain+TIP, remove one with book~TIP, or name a strategy file."
    changes += " A@B is A with B as partner." * (listed.rules.seats > listed.rules.sides)
    rows = [*listed.descriptions.items()]
    found = {"strategies": Section("Strategies", ["Name", "What it is"], rows, [changes])}
    for group, title in GROUPS.items():
        tips = [
            [r["tip"], r["stage"], _in_full(r)] for r in listed.described() if r["group"] == group
        ]
        if tips:
            found[group] = Section(title, ["Tip", "Stage", "Advice and rule"], tips)
    return found
