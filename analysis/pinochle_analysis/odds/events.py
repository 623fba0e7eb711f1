"""The chance of each meld, and of holding given cards."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from operator import add

from pinochle_analysis.odds.draw import Draw
from pinochle_analysis.odds.shapes import TRUMP_MELDS, meld_cards
from pinochle_analysis.present.words import BEST, NO_TRUMP
from pinochle_sim.cards.names import SUITS, in_order

Needs = frozenset[tuple[str, int]]
"""The cards that a holding still needs, each with its number of copies."""

_FOUND: frozenset[Needs] = frozenset([frozenset()])


def meld_chances(draw: Draw, meld: str, trump: str) -> dict[int, Fraction]:
    """The chance of holding a meld at least once, twice, ..., as far as it is possible."""
    suits = {BEST: SUITS, NO_TRUMP: ""}.get(trump, trump) if meld in TRUMP_MELDS else SUITS
    groups = list(dict.fromkeys(meld_cards(meld, suit) for suit in suits))
    exactly = _times_held(draw, groups, add if meld == "marriage" else max)
    return {
        times: sum((chance for held, chance in exactly.items() if held >= times), Fraction())
        for times in range(1, max(exactly) + 1)
    }


def _times_held(
    draw: Draw, groups: Sequence[Sequence[str]], combine: Callable[[int, int], int]
) -> dict[int, Fraction]:
    """The chance of each number of complete groups, when no card is in two of them."""
    firsts, lasts = {group[0] for group in groups}, {group[-1] for group in groups}

    def step(state: tuple[int, int], card: str, copies: int) -> tuple[int, int]:
        times, fewest = state
        fewest = copies if card in firsts else min(fewest, copies)
        return (combine(times, fewest), 0) if card in lasts else (times, fewest)

    chances = draw.follow((card for group in groups for card in group), (0, 0), step)
    return {times: chance for (times, _), chance in chances.items()}


def holding_chance(draw: Draw, holdings: Iterable[Sequence[str]]) -> Fraction:
    """The chance that the hand contains at least one of the holdings."""

    def step(open_needs: frozenset[Needs], card: str, copies: int) -> frozenset[Needs]:
        met = {(card, wanted) for wanted in range(copies + 1)}
        left = (needs - met for needs in open_needs)
        alive = frozenset(needs for needs in left if all(each != card for each, _ in needs))
        return _FOUND if alive >= _FOUND else alive

    start = frozenset(frozenset(Counter(cards).items()) for cards in holdings)
    cards = in_order({card for needs in start for card, _ in needs})
    return draw.follow(cards, start, step).get(_FOUND, Fraction())
