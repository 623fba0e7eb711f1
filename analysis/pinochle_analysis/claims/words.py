"""The three two-handed claims, in words."""

from pinochle_analysis.claims.counting import MOST_TRUMPS
from pinochle_analysis.claims.rates import HOLDER, ClaimRates, Figures
from pinochle_analysis.render.tables import Section

ACE_CASES = {"any": "Any", "twin out": "The opponent has its twin", "twin gone": "Its twin is gone"}


def heading(claims: ClaimRates) -> str:
    return f"Three claims about {claims.rules.title}"


def _cells(figures: Figures, *names: str) -> list[str]:
    return [
        figures[name].text(signed=name == "excess", percent=name != "tricks")
        if name in figures
        else "-"
        for name in names
    ]


def tables(claims: ClaimRates) -> dict[str, Section]:
    throws = [
        [f"{thrower}, {case}", *_cells(figures, "duplicate", "base_rate", "excess")]
        for case in ("any", "twin unseen")
        for thrower, cases in claims.duplicates.items()
        if (figures := cases.get(case))
    ]
    trumps = [
        [f"{length}{' or more' * (length == MOST_TRUMPS)}", *_cells(each, "tricks", "last_trick")]
        for length, each in claims.trump_length.items()
    ]
    aces = [
        [ACE_CASES[case], *_cells(figures, "held", "led")]
        for case, figures in claims.singleton_aces.items()
    ]
    return {
        "duplicates": Section(
            "Is a melding card thrown in tricks 1 to 4 a duplicate?",
            ["Thrower, card", "A duplicate", "Base rate", "Excess"],
            throws,
            [
                "A melding card is an ace, king, queen, J♦ or run card, led or given up. "
                "The base rate is for one drawn blindly from the same hand. The twin is unseen "
                "if you neither hold it nor have seen it: only then is there anything to infer."
            ],
        ),
        "trump-length": Section(
            "What does trump length bring in the end game?",
            ["Trumps held", "Tricks of the 12", "Takes the last trick"],
            [*trumps, ["Each one more", *_cells(claims.each_trump, "tricks", "last_trick")]],
            [
                "Book plays book. The last line is the slope between a deal's two players. "
                "It describes such hands, and is not the effect of saving a trump."
            ],
        ),
        "singleton-aces": Section(
            "How often is a singleton ace lost in the end game?",
            ["Ace", "Not led at the first chance", "Led at once"],
            aces,
            [f"Its holder is {HOLDER}, who leads it only by chance, and he plays book."],
        ),
        "notes": Section(
            notes=[f"{claims.deals:,} deals; seed {claims.seed}. Brackets hold 95% intervals."]
        ),
    }


def findings(claims: ClaimRates) -> list[str]:
    """A paragraph on each claim."""
    found = []
    throws = [
        f"{thrown['duplicate'].text(percent=True)} of the time from {who}, against "
        f"{thrown['base_rate'].text(percent=True)} for one picked blindly from his hand"
        for name, who in (("book", "a book player"), ("plain", "a beginner"))
        if (thrown := claims.duplicates[name].get("twin unseen"))
    ]
    if throws:
        found.append(
            "A melding card thrown early, whose twin you have not seen, is a duplicate "
            f"{'; and '.join(throws)}."
        )
    if tricks := claims.each_trump.get("tricks"):
        found.append(f"Each extra trump goes with {tricks.text(short=True)} end-game tricks.")
    losses = [
        f"When {ACE_CASES[case].lower()}, a singleton ace is lost "
        f"{aces['held'].text(percent=True)} of the time if held back, and "
        f"{aces['led'].text(percent=True)} if led at once."
        for case in ("twin out", "twin gone")
        if {"held", "led"} <= (aces := claims.singleton_aces.get(case, {})).keys()
    ]
    return [*found, " ".join(losses)] if losses else found
