"""Wording that the questions about odds share."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate, count, groupby

from pinochle_analysis.odds.counting.melds import BEST, NO_TRUMP
from pinochle_analysis.render.phrases import meld_name as meld_name
from pinochle_sim.cards.names import SUIT_NAMES
from pinochle_sim.rules.house import Rules

_MOST_ROWS = 40
_EVEN_BANDS = 20


def trump_sentence(trump: str) -> str:
    """Say what `--trump` was taken to mean."""
    if trump == NO_TRUMP:
        return "There is no trump."
    return f"Trump is {'the suit that melds most' if trump == BEST else SUIT_NAMES[trump]}."


def misdeals_note(rules: Rules) -> list[str]:
    """That odds count every deal, where the rules throw some in."""
    nines = rules.misdeal_nines
    return [f"Deals that are void for {nines} or more nines are counted too."] if nines else []


def bands(chances: Mapping[int, Fraction]) -> list[tuple[str, Fraction, Fraction]]:
    """Rows that fit a screen: each a label, its chance, and the chance of that or more.

    Many values are grouped: evenly up to the 99th percentile, and then coarsely.
    """
    groups = [[value] for value in chances]
    if len(chances) > _MOST_ROWS:
        so_far = zip(chances, accumulate(chances.values()), strict=True)
        low, high = min(chances), next(value for value, share in so_far if 100 * share >= 99)
        widths = (step * 10**power for power in count() for step in (1, 2, 5))
        width: int = next(width for width in widths if high - low <= width * _EVEN_BANDS)

        def band(value: int) -> int:
            beyond = value // width - high // width
            return beyond.bit_length() if beyond > 0 else beyond

        groups = [list(values) for _, values in groupby(chances, band)]
    rows, or_more = [], Fraction(1)
    for group in groups:
        chance = sum((chances[value] for value in group), Fraction())
        label = f"{group[0]:,}" if len(group) == 1 else f"{group[0]:,} to {group[-1]:,}"
        rows.append((label, chance, or_more))
        or_more -= chance
    return rows
