"""The chance of each meld, and of holding given cards."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction

from pinochle_analysis.odds.counting.deals import OutOfReach
from pinochle_analysis.odds.counting.draw import Draw
from pinochle_analysis.odds.counting.folds import Number, at_least, greatest, least, opposite
from pinochle_analysis.odds.counting.melds import times_held
from pinochle_sim.inputs.errors import PinochleError


def meld_chances(draw: Draw, meld: str, trump: str) -> dict[int, Fraction]:
    """The chance of holding a meld at least once, twice, ..., as far as it is possible."""
    exactly = draw.chances(times_held([draw.copies], meld, trump))
    return {
        times: sum((chance for held, chance in exactly.items() if held >= times), Fraction())
        for times in range(1, max(exactly) + 1)
    }


def holding_chance(draw: Draw, holdings: Iterable[Sequence[str]]) -> Fraction:
    """The chance that the hand contains at least one of the holdings."""

    def holds(cards: Sequence[str]) -> Number:
        return least(at_least(draw.copies(card), n) for card, n in Counter(cards).items())

    try:
        return 1 - draw.chances(given=opposite(greatest(map(holds, holdings)))).get(0, Fraction())
    except OutOfReach:
        raise PinochleError(
            "These sets of --holding overlap in too many ways to count. Give fewer."
        ) from None
