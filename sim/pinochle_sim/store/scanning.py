"""A run's tables as frames of the newest format, and as what the engine reported."""

from collections.abc import Iterable, Mapping
from functools import partial, reduce
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from pinochle_sim.cards.names import SUITS
from pinochle_sim.engine.outcomes import (
    REPORTED_ROWS,
    WHOLE_WIN,
    Games,
    Hands,
    Played,
    reported_rows,
)
from pinochle_sim.games.counting import TALLY_SHIFTS
from pinochle_sim.model.state import MADE, NO_MARRIAGE, OUTCOMES, SET
from pinochle_sim.rules.house import MELDS, Rules
from pinochle_sim.store.folder import RunFolder

Array = NDArray[Any]


def scan(
    folder: RunFolder, table: str, shards: Iterable[range], rows: int | None = None
) -> pl.LazyFrame:
    """These shards of one table. With `rows`, only so many of one shard's first."""
    files = [folder.file(table, shard).absolute() for shard in shards]
    scanned = partial(pl.scan_parquet, n_rows=rows, glob=False, hive_partitioning=False)
    if table == "hands" and folder.record.format == 1:
        return pl.concat(_with_endings(scanned(file), folder.record.table_rules) for file in files)
    return scanned(files)


def _with_endings(hands: pl.LazyFrame, rules: Rules) -> pl.LazyFrame:
    """Format 1 has no `outcome` or `bidder`. Its rows tell the one, and only the other's side."""
    bid, row = pl.col("bid"), pl.int_range(pl.len())
    reached = pl.col("score") >= bid + rules.bid_must_be_exceeded
    made = reached & (pl.col("trick_points") >= rules.bidder_minimum_points)
    ending = (
        pl.when(pl.col("trump").is_null()).then(NO_MARRIAGE).when(made).then(MADE).otherwise(SET)
    )

    def of_the_bidder(figure: pl.Expr) -> pl.Expr:
        by_side = pl.when(bid.is_not_null()).then(figure)
        return pl.coalesce(by_side.gather(row - pl.col("side") + s) for s in range(rules.sides))

    seat = of_the_bidder(pl.col("side")) if rules.seats == 3 else pl.lit(None, pl.Int32)
    return hands.with_columns(
        bidder=seat, outcome=pl.lit(pl.Series(OUTCOMES)).gather(of_the_bidder(ending))
    )


def read_tables(folder: RunFolder, shard: range) -> dict[str, pl.DataFrame]:
    """One shard's tables, but for its decisions."""
    tables = (table for table in folder.record.tables if table != "decisions")
    return {table: scan(folder, table, [shard]).collect() for table in tables}


def read_shard(folder: RunFolder, shard: range) -> list[Played]:
    """A shard by rotation, with no trail. In format 1 a bidder is his side's first seat."""
    return played_in(read_tables(folder, shard), folder.record.table_rules)


def played_in(tables: Mapping[str, pl.DataFrame], rules: Rules) -> list[Played]:
    """What the engine reported of the hands in these tables, by rotation."""
    by_hand = tables["hands"].select("deal", "rotation", "trump", "bidder", "outcome")
    by_hand = by_hand.gather_every(rules.sides)
    cells = _cells(by_hand, tables["hands"], tables["seats"], rules)
    deals, rotations = by_hand["deal"].to_numpy(), by_hand["rotation"].to_numpy()
    played = []
    for rotation in range(rotations.max() + 1):
        own = np.flatnonzero(rotations == rotation)
        games = tables["games"].filter(rotation=rotation) if "games" in tables else None
        hands = Hands(rules, deals[own], cells.take(own, axis=1))
        played.append(Played(hands, None if games is None else _games(games, rules)))
    return played


def _by_place(column: pl.Series, places: int) -> Array:
    return column.to_numpy().reshape(-1, places).T


def _places(words: pl.Series, among: Iterable[str | None]) -> Array:
    """Each word's place in a list, from 1; 0 for a null."""
    return (words.cast(pl.Enum(filter(None, among))).to_physical() + 1).fill_null(0).to_numpy()


def _cells(
    by_hand: pl.DataFrame, by_side: pl.DataFrame, by_seat: pl.DataFrame, rules: Rules
) -> Array:
    bids = list(_by_place(by_side["bid"].fill_null(-1), rules.sides))
    side = sum((bid >= 0) * (place + 1) for place, bid in enumerate(bids)) - 1
    seat = by_hand["bidder"].fill_null(-1).to_numpy()
    tally: Any = sum(
        by_seat[meld].to_numpy() << at for meld, at in zip(MELDS, TALLY_SHIFTS, strict=False)
    )
    fields: dict[str, Any] = {
        "trump": [1 << _places(by_hand["trump"], SUITS) >> 1],  # its nine
        "bidder": [np.maximum(seat, side)],
        "outcome": [_places(by_hand["outcome"], OUTCOMES)],
        "bid": [reduce(np.maximum, bids, np.int32(0))],
        "points": _by_place(by_side["trick_points"], rules.sides),
        "score": _by_place(by_side["score"], rules.sides),
        "tally": _by_place(pl.Series(tally), rules.seats),
    } | {name: _by_place(by_seat[name], rules.seats) for name in ("meld", "tricks", "trump_length")}
    cells = np.zeros((REPORTED_ROWS, len(by_hand)), np.int32)
    for name, rows in fields.items():
        cells[reported_rows(name)][: len(rows)] = rows
    return cells


def _games(table: pl.DataFrame, rules: Rules) -> Games:
    games, lengths, score, win = (
        _by_place(table[name], rules.sides) for name in ("game", "hands", "score", "win")
    )
    sixths = np.rint(win * WHOLE_WIN).astype(np.int32)
    return Games(games[0], lengths[0], score, sixths, np.zeros_like(lengths[0]))
