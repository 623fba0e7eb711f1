"""A discovered strategy, in words."""

from collections.abc import Sequence

from pinochle_analysis.discovery.gaps import DEALS, Discovered
from pinochle_analysis.render.shell import command
from pinochle_analysis.render.tables import Section


def heading(found: Discovered) -> str:
    return f"A basic strategy for {found.rules.title}"


def sections(found: Discovered) -> list[Section]:
    how = "Go down the list: each tip keeps some of what the last one left, or is skipped."
    rows = [
        [name.replace("found", "this one"), gap.text(), f"{found.gap_closed(name):.0%}"]
        for name, gap in found.gives_away.items()
    ]
    columns = ["Strategy", f"{found.rules.score_unit.capitalize()} a hand", "Gap closed"]
    notes = [
        f"On {DEALS:,} deals that the search never saw, with 95% intervals; seed {found.seed}."
    ]
    notes += [f"Written to {found.file}. Edit it, and play it by that name."] * bool(found.file)
    return [
        Section("", ["Tip"], [[line] for line in found.lines], [how]),
        Section("What it gives away to master", columns, rows, notes),
    ]


def as_a_file(lines: Sequence[str], typed: Sequence[object]) -> str:
    """The strategy's file, under the command that finds it again."""
    return "\n".join([f"# Found by: {' '.join(command(typed).split())}", *lines, ""])
