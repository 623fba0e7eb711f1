"""Melds, chances and differences, as players say them."""

from collections.abc import Sequence
from fractions import Fraction

from pinochle_analysis.experiment.statistics import Estimate
from pinochle_sim.rules.house import Rules

_MULTIPLES = {1: "", 2: "double ", 3: "triple ", 4: "quadruple "}
_COUNTED = {"royal_marriage": "royal marriages", "marriage": "marriages", "dix": "dixes"}
_LARGE = {10**15: "quadrillion", 10**12: "trillion", 10**9: "billion"}
MARGIN = (
    "Points are margin: a side's score less the mean of the others', so that points taken from an "
    "opponent count both as your gain and as his loss."
)
PLAYERS = {"plain": "beginner", "book": "book player", "expert": "expert"}
"""What pages for players call the built-in strategies."""


def a_hand(rules: Rules) -> str:
    """The unit of a margin: "points a hand", or with stakes "units a hand"."""
    return f"{rules.score_unit} a hand"


def margin_note(rules: Rules) -> str:
    """What a margin is."""
    return "Units are what a player wins from the other two together." if rules.stakes else MARGIN


def meld_name(meld: str, times: int = 1) -> str:
    """Say "Double run" or "2 marriages"."""
    if meld == "run_extra_card":
        return "Extra card with a run" if times == 1 else f"{times} extra cards with a run"
    if times > 1 and meld in _COUNTED:
        return f"{times} {_COUNTED[meld]}"
    return (_MULTIPLES[times] + meld.replace("_", " ")).capitalize()


def percent(chance: Fraction) -> str:
    """A percentage that reads 0% or 100% only when it is."""
    if chance in (0, 1):
        return f"{100 * chance}%"
    if chance < Fraction(1, 10**8):
        return "<0.000001%"
    if 1 - chance < Fraction(1, 10**8):
        return ">99.999999%"
    # Near either end, keep two figures of the distance to it.
    gap = min(chance, 1 - chance) * 100
    places = next(places for places in range(2, 8) if gap * 10**places >= 10)
    return f"{float(100 * chance):.{places}f}%"


def one_in(chance: Fraction) -> str:
    """A chance as "1 in N"."""
    if chance in (0, 1):
        return "always" if chance else "never"
    tries = 1 / chance
    if tries < Fraction(1005, 1000):
        return "almost always"
    if tries < 100:
        return f"1 in {float(tries):.{2 if tries < 10 else 1}f}"
    if tries >= 1000 * max(_LARGE):
        return f"1 in {float(tries):.2e}"
    for size, word in _LARGE.items():
        if tries >= size:
            return f"1 in {float(tries / size):.1f} {word}"
    return f"1 in {round(tries):,}"


def signed(estimate: Estimate | None, percent: bool = False) -> str:
    """A difference, for a cell of a table."""
    return estimate.text(signed=True, percent=percent, short=True) if estimate else "-"


def size_of(estimate: Estimate) -> str:
    """A gain or a loss without its sign, as "4.1 ±0.2"."""
    mirrored = Estimate(-estimate.value, -estimate.high, -estimate.low)
    return (mirrored if estimate.value < 0 else estimate).text(short=True)


def listed(phrases: Sequence[str]) -> str:
    """As "a, b and c"."""
    return " and ".join(filter(None, [", ".join(phrases[:-1]), *phrases[-1:]]))


def capital(text: str) -> str:
    """With its first letter a capital, and the rest as they are."""
    return text[:1].upper() + text[1:]
