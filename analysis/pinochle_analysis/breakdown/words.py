"""A breakdown of hands, in words."""

from pinochle_analysis.breakdown.curves import Curve, HandFigures
from pinochle_analysis.render.phrases import meld_name, percent
from pinochle_analysis.render.tables import Section

HEADINGS: dict[Curve, tuple[str, str, str]] = {
    "meld_points": ("A player's meld at the table", "Meld", "Share of hands"),
    "made_by_bid": ("Bids made, by the bid", "Bid", "Made"),
    "made_by_meld": ("Bids made, by the meld of the bidder's side", "Meld", "Made"),
    "tricks_by_trumps": ("A player's tricks, by trumps held", "Trumps", "Tricks"),
}


def heading(hands: HandFigures) -> str:
    return f"Hands at {hands.rules.title}, with {who_played(hands)}"


def tables(hands: HandFigures) -> dict[str, Section]:
    size = f"{hands.summary.size:,} {hands.summary.unit}; seed {hands.summary.seed}"
    return {
        "melds": melds_table(hands),
        **{curve: curve_table(hands, curve) for curve, points in hands.curves.items() if points},
        "notes": Section(notes=[f"{size}. Brackets hold 95% intervals."]),
    }


def who_played(hands: HandFigures) -> str:
    names = hands.summary.players
    return f"{names[0]} in every seat" if len(set(names)) == 1 else " against ".join(names)


def as_dealt(hands: HandFigures) -> str:
    """What the exact figures take to be trump."""
    is_best = hands.exact.question.trump == "best"
    return "in the suit that melds most" if is_best else "with trump named before the deal"


def case_name(hands: HandFigures, curve: Curve, case: int) -> str:
    is_banded = "meld" in curve and hands.band > 1
    return f"{case:,} to {case + hands.band - 1:,}" if is_banded else f"{case:,}"


def melds_table(hands: HandFigures) -> Section:
    figures = hands.summary.figures
    rows = [
        [meld_name(meld), percent(chance)]
        + [each[meld].text(percent=True) for each in figures.values()]
        for meld, chance in hands.dealt.items()
    ]
    note = (
        "As dealt, any king and queen of a suit is a marriage. As scored, a marriage is in a "
        "side suit, and a run's own pair is no royal marriage. "
    ) + (
        f"The exact figures are {as_dealt(hands)}."
        if hands.rules.has_auction
        else "The upcard names trump."
    )
    if "void" in hands.summary.outcomes:
        note += " A void hand counts as one in which nobody scores a meld."
    columns = ["Meld", "Dealt (exact)", *(f"Scored by {name}" for name in figures)]
    return Section("How often a player has each meld", columns, rows, [note])


def curve_table(hands: HandFigures, curve: Curve) -> Section:
    title, *columns = HEADINGS[curve]
    is_share = curve != "tricks_by_trumps"
    rows = [
        [case_name(hands, curve, case), each.estimate.text(percent=is_share), f"{each.cases:,}"]
        for case, each in hands.curves[curve].items()
    ]
    endings = hands.summary.outcomes
    if curve == "tricks_by_trumps":
        notes = ["Only hands that were played out are counted."] * (len(endings) > 2)
    else:
        notes = ["Void hands are left out."] * ("void" in endings)
    if "made" in curve and "thrown-in" in endings:
        notes.append("A hand thrown in is a bid not made.")
    return Section(title, [*columns, "Hands"], rows, notes)
