"""Strong play on one tip, in a player's words."""

from __future__ import annotations

from pinochle_analysis.render.phrases import signed, size_of
from pinochle_analysis.render.tables import Section
from pinochle_analysis.verdicts.strong.verdict import StrongVerdict

BAR = 12  # characters, for the largest gain or loss
FINDINGS = {
    "follow": "Strong play bears it out, and found no exception.",
    "follow-except": "Strong play bears it out, exceptions apart.",
    "only-when": "Strong play bears it out only at times.",
    "avoid": "Strong play finds it wrong.",
    "no-help": "Strong play does not bear it out.",
    "inconclusive": "Strong play has not settled it.",
}


def finding(found: StrongVerdict, unit: str) -> list[str]:
    """What strong play made of a tip, with no exception played."""
    if found.arose_in and not found.gain:
        worth = signed(found.worth, found.unit == "games")
        return [
            f"{FINDINGS[found.verdict]} A signal needs a partner who reads it, so two strong "
            f"partners both kept to it, for a change of {worth} "
            f"{'in games won' if found.unit == 'games' else f'{unit} a hand'}."
        ]
    if not (found.gain and found.followed and found.chance):
        return [FINDINGS[found.verdict]]
    gain = f"{size_of(found.gain)} {unit}"
    if found.unit == "games":
        gain = f"{size_of(found.gain.scaled(100))} games in 100"
    return [
        f"{FINDINGS[found.verdict]} It comes up {found.occasions.text(short=True)} times a hand. "
        f"On one occasion, master's best way of following it "
        f"{'loses' if found.gain.value < 0 else 'gains'} {gain} over its best way of breaking it.",
        f"Master's own choice obeys it {found.followed.text(percent=True)} of the time, and a "
        f"random one would {found.chance.text(percent=True)}. A tip is right only if it both gains "
        "and is obeyed more often than that.",
    ]


def situations_table(found: StrongVerdict, unit: str) -> Section:
    """A tip's situations, each over a bar in text, so that a terminal has the chart too."""
    gains = [each.gain.value for each in found.situations]
    lengths = [round(BAR * gain / (max(map(abs, gains)) or 1)) for gain in gains]
    left, right = max(0, -min(lengths)), max(0, *lengths)
    rows = [
        [
            f"{each.when}\n{'█' * -length:·>{left}}│{'█' * length:·<{right}}",
            each.share.text(percent=True, short=True),
            signed(each.gain, found.unit == "games"),
            f"{each.followed.text(percent=True, short=True)}\n({each.chance.value:.0%} by chance)",
            each.finding,
        ]
        for each, length in zip(found.situations, lengths, strict=True)
    ]
    gain = f"{'Games' if found.unit == 'games' else unit.title()} each time"
    note = "They were found on other deals than those that measure them."
    columns = ["Situation", "Share", gain, "Master obeys", "Finding"]
    return Section("When it is right for a strong player", columns, rows, [note])
