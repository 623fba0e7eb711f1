"""Dealt cards are not stored, since the seed gives them again."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from pinochle_sim.cards.cardsets import ACES, CLUBS, DIAMONDS, HEARTS, JACKS, KINGS, QUEENS, SPADES
from pinochle_sim.cards.names import CARDS, SUIT_NAMES, in_order
from pinochle_sim.cards.sets import Hand
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.games.counting import PAIRS, PINOCHLE_CARDS, gain_as_trump, meld_without_trump
from pinochle_sim.model.state import table_rules
from pinochle_sim.play.hands import packs
from pinochle_sim.rules.house import Rules

Array = NDArray[Any]

IN_ORDER = in_order(CARDS)
PLACE_IN_ORDER = np.array([IN_ORDER.index(card) for card in CARDS], np.uint8)
EACH_SUIT = (SPADES, HEARTS, DIAMONDS, CLUBS)
WITHOUT_TRUMP = (ACES, KINGS, QUEENS, JACKS, PINOCHLE_CARDS, *(PAIRS & suit for suit in EACH_SUIT))


def dealt_hands(rules: Rules, dealing: Dealing, deals: Array, seats: Array) -> Array:
    """The cards of each of these seats in its deal, [hand, card], as places in CARDS."""
    distinct, which = np.unique(deals, return_inverse=True)
    dealt = packs(rules, dealing, distinct)[:, : rules.seats * rules.hand_size]
    return dealt.reshape(len(distinct), rules.seats, rules.hand_size)[which, seats]


class MeldCounter:
    """Counts many hands' meld by the kernels' own code, run once for each kind of hand."""

    def __init__(self, rules: Rules) -> None:
        self.rules = table_rules(rules)
        self.known: list[dict[int, int]] = [{} for _ in range(1 + len(EACH_SUIT))]

    def __call__(self, held: Array) -> tuple[Array, Array]:
        """Each hand's meld with no trump, and with each suit as trump, [suit, hand]."""
        by_card = np.ascontiguousarray(held.T)
        copies = {card: (by_card == at).sum(axis=0, dtype=np.int8) for at, card in enumerate(CARDS)}

        def counted(part: int, features: list[Array], count: Callable[[Hand], int]) -> Array:
            kind, known = np.ravel_multi_index(features, (5,) * len(features)), self.known[part]
            kinds, examples, which = np.unique(kind, return_index=True, return_inverse=True)
            for each, example in zip(kinds.tolist(), examples.tolist(), strict=True):
                if each not in known:
                    known[each] = count(Hand.of(CARDS[card] for card in held[example]))
            return np.array([known[each] for each in kinds.tolist()], np.int32)[which]

        times = [np.min([copies[card] for card in meld], axis=0) for meld in WITHOUT_TRUMP]
        sure = counted(-1, times, partial(meld_without_trump, rules=self.rules))
        gain = partial(gain_as_trump, rules=self.rules)
        gains = [
            counted(at, [copies[card] for card in suit], partial(gain, trump=suit))
            for at, suit in enumerate(EACH_SUIT)
        ]
        return sure, sure + np.array(gains)


def with_dealt_cards(seats: pl.LazyFrame, rules: Rules, dealing: Dealing) -> pl.LazyFrame:
    """Add each seat's dealt cards in order, its suit lengths and its meld as dealt."""
    melds = MeldCounter(rules)

    def add(rows: pl.DataFrame) -> pl.DataFrame:
        held = dealt_hands(rules, dealing, rows["deal"].to_numpy(), rows["seat"].to_numpy())
        names = pl.Series(IN_ORDER).gather(np.sort(PLACE_IN_ORDER[held], axis=1).ravel())
        lengths = {
            suit: (held % 4 == place).sum(axis=1, dtype=np.int32)
            for place, suit in enumerate(SUIT_NAMES.values())
        }
        cards = names.reshape((len(rows), rules.hand_size)).arr.to_list()
        sure, by_trump = melds(held)
        return rows.with_columns(
            cards=cards, **lengths, dealt_meld=sure, dealt_meld_best=by_trump.max(axis=0)
        )

    counts = (*SUIT_NAMES.values(), "dealt_meld", "dealt_meld_best")
    added = {"cards": pl.List(pl.String)} | dict.fromkeys(counts, pl.Int32())
    return seats.map_batches(
        add,
        schema={**seats.collect_schema(), **added},
        streamable=True,
        predicate_pushdown=False,
        projection_pushdown=False,
    )
