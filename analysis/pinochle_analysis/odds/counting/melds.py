"""The cards that make each meld, and what a hand's melds come to."""

from collections.abc import Callable, Sequence

import numpy as np

from pinochle_analysis.odds.counting.folds import (
    Integers,
    Number,
    greatest,
    least,
    looked_up,
    total,
)
from pinochle_sim.cards.names import SUITS
from pinochle_sim.cards.notation import parse_suit
from pinochle_sim.inputs.errors import naming
from pinochle_sim.rules.house import Rules

BEST, NO_TRUMP = "best", "none"
"""What `--trump` takes besides a suit."""

TRUMP_MELDS = ("run", "royal_marriage", "dix")
AROUNDS = {"aces_around": "A", "kings_around": "K", "queens_around": "Q", "jacks_around": "J"}
_IN_ONE_SUIT = {"run": "ATKQJ", "royal_marriage": "KQ", "marriage": "KQ", "dix": "9"}

Copies = Callable[[str], Number]
"""A hand: how many of a card it has."""


def read_trump(typed: str | None) -> str:
    """A suit's letter, BEST or NO_TRUMP."""
    with naming("--trump"):
        return BEST if typed is None else parse_suit(typed, also=(BEST, NO_TRUMP))


def meld_cards(meld: str, suit: str) -> tuple[str, ...]:
    """One of a meld. The suit matters only to a meld that lies within a suit."""
    if meld in AROUNDS:
        return tuple(AROUNDS[meld] + each for each in SUITS)
    if meld in _IN_ONE_SUIT:
        return tuple(rank + suit for rank in _IN_ONE_SUIT[meld])
    return ("QS", "JD")


def meld_values(rules: Rules, meld: str) -> Integers:
    """The total for holding a meld no times, once, twice, ..."""
    return np.array([rules.meld_points(meld, times) for times in range(rules.copies + 1)])


def runs_and_pairs(rules: Rules, runs: Integers, pairs: Integers, royals: Integers) -> Integers:
    """What trump melds, but for the dix. `royals` counts its kings and queens, paired or not."""
    married = pairs * (pairs > runs) if rules.run_counts_as_marriage else pairs - runs
    beyond_the_runs = meld_values(rules, "royal_marriage")[married]
    if extra := _extra_card(rules):
        beyond_the_runs = np.where(runs > 0, extra * (royals - 2 * runs), beyond_the_runs)
    return np.asarray(meld_values(rules, "run")[runs] + beyond_the_runs)


def _extra_card(rules: Rules) -> int:
    return rules.meld_points("run_extra_card", 1) if rules.has_auction else 0


def _times(hand: Copies, meld: str, suit: str = "S") -> Number:
    return least(map(hand, meld_cards(meld, suit)))


def _trumps(trump: str) -> str:
    return {BEST: SUITS, NO_TRUMP: ""}.get(trump, trump)


def times_held(hands: Sequence[Copies], meld: str, trump: str) -> Number:
    """How many of a meld some hands hold, each by itself. Every king-queen pair is a marriage."""

    def in_suit(suit: str) -> Number:
        return total(_times(hand, meld, suit) for hand in hands)

    if meld in TRUMP_MELDS:
        return greatest([0, *map(in_suit, _trumps(trump))])
    return total(map(in_suit, SUITS)) if meld == "marriage" else in_suit("S")


def points_held(hands: Sequence[Copies], rules: Rules, trump: str) -> Number:
    """What some hands meld, each by itself but all with one trump."""
    gains = [gain_as_trump(hands, rules, suit) for suit in _trumps(trump)]
    best = greatest(gains) if len(gains) > 1 else total(gains)
    return total([points_without_trump(hands, rules), best])


def points_without_trump(hands: Sequence[Copies], rules: Rules) -> Number:
    shapes = [("marriage", suit) for suit in SUITS] + [(m, "S") for m in (*AROUNDS, "pinochle")]
    return total(
        looked_up(_times(hand, meld, suit), meld_values(rules, meld))
        for hand in hands
        for meld, suit in shapes
    )


def gain_as_trump(hands: Sequence[Copies], rules: Rules, suit: str) -> Number:
    """What a suit adds to some hands' meld by being trump."""
    return total(_gain(hand, rules, suit) for hand in hands)


def _gain(hand: Copies, rules: Rules, suit: str) -> Number:
    base = rules.copies + 1
    royals, runs, pairs = np.indices((2 * base, base, base)).reshape(3, -1)
    gains = runs_and_pairs(rules, runs, pairs, royals) - meld_values(rules, "marriage")[pairs]
    digits = [_times(hand, "marriage", suit), _times(hand, "run", suit)]
    digits += [total([hand("K" + suit), hand("Q" + suit)]) if _extra_card(rules) else 0]
    dix = looked_up(hand("9" + suit), meld_values(rules, "dix"))
    return total([looked_up(total(digits, [1, base, base**2]), gains), dix])
