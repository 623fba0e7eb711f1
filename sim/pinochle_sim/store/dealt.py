"""Dealt cards are not stored, since the seed gives them again."""

import numpy as np
import polars as pl

from pinochle_sim.cards.names import CARDS, SUIT_NAMES, in_order
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.play.hands import packs
from pinochle_sim.rules.house import Rules

IN_ORDER = in_order(CARDS)
PLACE_IN_ORDER = np.array([IN_ORDER.index(card) for card in CARDS], np.uint8)


def with_dealt_cards(seats: pl.LazyFrame, rules: Rules, dealing: Dealing) -> pl.LazyFrame:
    """Add each seat's dealt cards, in order, and its suit lengths."""

    def add(rows: pl.DataFrame) -> pl.DataFrame:
        deals, which = np.unique(rows["deal"].to_numpy(), return_inverse=True)
        dealt = packs(rules, dealing, deals)[:, : rules.seats * rules.hand_size]
        by_seat = dealt.reshape(len(deals), rules.seats, rules.hand_size)
        held = by_seat[which, rows["seat"].to_numpy()]
        names = pl.Series(IN_ORDER).gather(np.sort(PLACE_IN_ORDER[held], axis=1).ravel())
        lengths = {
            suit: (held % 4 == place).sum(axis=1, dtype=np.int32)
            for place, suit in enumerate(SUIT_NAMES.values())
        }
        cards = names.reshape((len(rows), rules.hand_size)).arr.to_list()
        return rows.with_columns(cards=cards, **lengths)

    added = {"cards": pl.List(pl.String)} | dict.fromkeys(SUIT_NAMES.values(), pl.Int32())
    return seats.map_batches(
        add,
        schema={**seats.collect_schema(), **added},
        streamable=True,
        predicate_pushdown=False,
        projection_pushdown=False,
    )
