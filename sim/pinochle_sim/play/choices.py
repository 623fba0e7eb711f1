"""Choices as whole numbers, and as people and their programs write them.

A bid is itself, and a pass is 0. Any other choice is a place: a card's in `CARDS`, a suit's in
`SUITS`, a meld's in `Melds.MEMBERS`, and 1 for throwing in. A set of those has a bit for each.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from pinochle_sim.cards.names import CARDS, SUITS, in_order
from pinochle_sim.cards.sets import Melds
from pinochle_sim.model.layout import Cells, Numbers

Choice = str | int | bool | None
"""A choice in words: a bid or None, "S", "QS", True or False, a meld's name or None."""

NO_CHOICE, PASS = -1, 0
NO_MELD = Melds.MEMBERS.index("no meld")
PUTTING_AWAY = ("bury", "pass")
WORDS: dict[str, tuple[Choice, ...]] = {
    "trump": tuple(SUITS),
    "bury": CARDS,
    "pass": CARDS,
    "throw-in": (False, True),
    "play": CARDS,
    "meld": (*Melds.MEMBERS[:NO_MELD], None),
}
DECISIONS = ("bid", *WORDS)
IN_ORDER = np.array([CARDS.index(card) for card in in_order(CARDS)])
"""The cards' places, as a player sorts them."""


def in_words(decision: str, choice: int) -> Choice:
    return int(choice) or None if decision == "bid" else WORDS[decision][choice]


def from_words(decision: str, choice: object) -> int:
    """A choice's number, or NO_CHOICE if the decision has no such choice under any rules."""
    if type(choice) is str and decision != "bid":  # by far the commonest, so tried first
        return _PLACES[decision].get(choice, NO_CHOICE)
    choice = choice.item() if isinstance(choice, np.generic) else choice
    if decision != "bid":
        is_of_its_kind = isinstance(choice, bool if decision == "throw-in" else str | None)
        return _PLACES[decision].get(choice, NO_CHOICE) if is_of_its_kind else NO_CHOICE
    if type(choice) is int and 0 < choice < 2**31:
        return choice
    return PASS if choice is None else NO_CHOICE


_PLACES: dict[str, dict[object, int]] = {
    decision: {word: place for place, word in enumerate(words)} for decision, words in WORDS.items()
}


@lru_cache(maxsize=2**14)
def listed(decision: str, choices: int) -> tuple[Choice, ...]:
    """A set of choices in words, cards as a player sorts them."""
    words = WORDS[decision]
    order = IN_ORDER.tolist() if words is CARDS else range(len(words))
    return tuple(words[place] for place in order if choices >> place & 1)


def members(choices: Cells | Numbers) -> NDArray[np.bool_]:
    """Whether each place is in each set, [..., place]."""
    low_bytes = np.ascontiguousarray(choices, "<i4")[..., None].view(np.uint8)
    return np.unpackbits(low_bytes, -1, len(CARDS), "little").view(np.bool_)


def lowest_place(choices: Cells) -> Numbers:
    """The first member of each set."""
    return np.bitwise_count((choices & -choices) - 1).astype(np.int64)


def packed_left(is_member: NDArray[np.bool_]) -> Numbers:
    """Each row's members, lowest first and padded with NO_CHOICE, [row, member]."""
    counts = is_member.sum(axis=1)
    packed = np.full((len(counts), counts.max(initial=1)), NO_CHOICE)
    packed[np.arange(packed.shape[1]) < counts[:, None]] = is_member.nonzero()[1]
    return packed
