"""Add the dealt cards, suit lengths and meld to a run's rows. They come from its seed."""

from collections import defaultdict
from functools import lru_cache
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from pinochle_sim.cards.cardsets import ACES, CLUBS, DIAMONDS, HEARTS, JACKS, KINGS, QUEENS, SPADES
from pinochle_sim.cards.names import CARDS, SUIT_NAMES, in_order
from pinochle_sim.cards.sets import Cards, Hand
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


@lru_cache(maxsize=16)
def _counted_so_far(rules: Rules) -> dict[Cards, dict[int, int]]:
    """The memo of `dealt_meld`: points by trump, and by kind of hand."""
    return defaultdict(dict)


def dealt_meld(held: Array, rules: Rules) -> tuple[Array, Array]:
    """Each hand's meld with no trump, and with each suit as trump, [suit, hand].

    The kernels' own code counts it, once for each kind of hand: hands are of one kind if they hold
    each meld, or each card of the trump suit, as many times (0 to 4).
    """
    by_card, values = np.ascontiguousarray(held.T), table_rules(rules)
    copies = {card: (by_card == at).sum(axis=0, dtype=np.int8) for at, card in enumerate(CARDS)}

    def counted(trump: Cards, features: list[Array]) -> Array:
        kind, known = (
            np.ravel_multi_index(features, (5,) * len(features)),
            _counted_so_far(rules)[trump],
        )
        kinds, examples, which = np.unique(kind, return_index=True, return_inverse=True)
        for each, example in zip(kinds.tolist(), examples.tolist(), strict=True):
            if each not in known:
                hand = Hand.of(CARDS[card] for card in held[example])
                known[each] = (
                    gain_as_trump(hand, trump, values)
                    if trump
                    else meld_without_trump(hand, values)
                )
        return np.array([known[each] for each in kinds.tolist()], np.int32)[which]

    times = [np.min([copies[card] for card in meld], axis=0) for meld in WITHOUT_TRUMP]
    sure = counted(Cards(0), times)
    gains = [counted(suit, [copies[card] for card in suit]) for suit in EACH_SUIT]
    return sure, sure + np.array(gains)


def with_dealt_cards(seats: pl.LazyFrame, rules: Rules, dealing: Dealing) -> pl.LazyFrame:
    """Add each seat's dealt cards in order, its suit lengths and its meld as dealt."""

    def add(rows: pl.DataFrame) -> pl.DataFrame:
        held = dealt_hands(rules, dealing, rows["deal"].to_numpy(), rows["seat"].to_numpy())
        names = pl.Series(IN_ORDER).gather(np.sort(PLACE_IN_ORDER[held], axis=1).ravel())
        lengths = {
            suit: (held % 4 == place).sum(axis=1, dtype=np.int32)
            for place, suit in enumerate(SUIT_NAMES.values())
        }
        cards = names.reshape((len(rows), rules.hand_size)).arr.to_list()
        sure, by_trump = dealt_meld(held, rules)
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
