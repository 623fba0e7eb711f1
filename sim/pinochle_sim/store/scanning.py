"""A run's tables as frames of the newest format, and as what the engine reported."""

from collections.abc import Iterable, Mapping
from pathlib import Path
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


def scan(folder: RunFolder, table: str, shards: Iterable[range]) -> pl.LazyFrame:
    """These shards of one table."""
    files = [folder.file(table, shard).absolute() for shard in shards]
    if table == "hands" and folder.record.format == 1:
        return pl.concat(_with_endings(_scan([file]), folder.record.table_rules) for file in files)
    return _scan(files)


def _scan(files: list[Path]) -> pl.LazyFrame:
    return pl.scan_parquet(files, glob=False, hive_partitioning=False)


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


def played_in(shard: Mapping[str, pl.DataFrame], rules: Rules) -> list[Played]:
    parts = {name: table.partition_by("rotation") for name, table in shard.items()}
    return [
        Played(
            _hands(parts["hands"][rotation], parts["seats"][rotation], rules),
            _games(parts["games"][rotation], rules) if "games" in parts else None,
        )
        for rotation in range(len(parts["hands"]))
    ]


def _by_place(column: pl.Series, places: int) -> Array:
    return column.to_numpy().reshape(-1, places).T


def _hands(by_side: pl.DataFrame, by_seat: pl.DataFrame, rules: Rules) -> Hands:
    deals = _by_place(by_side["deal"], rules.sides)[0]
    bids = _by_place(by_side["bid"].fill_null(-1), rules.sides)
    nine_of_trump = by_side["trump"].replace_strict(list(SUITS), [1, 2, 4, 8], default=0)
    outcome = by_side["outcome"].replace_strict(OUTCOMES[1:], range(1, len(OUTCOMES)), default=0)
    seat = _by_place(by_side["bidder"].fill_null(-1), rules.sides)[0]
    side = np.where(bids.max(axis=0) < 0, -1, bids.argmax(axis=0))
    tally = by_seat.select(
        pl.sum_horizontal(pl.col(m) * (1 << at) for m, at in zip(MELDS, TALLY_SHIFTS, strict=False))
    )
    fields: dict[str, Any] = {
        "trump": _by_place(nine_of_trump, rules.sides)[:1],
        "bidder": [np.where(seat < 0, side, seat)],
        "outcome": _by_place(outcome, rules.sides)[:1],
        "bid": [bids.max(axis=0, initial=0)],
        "points": _by_place(by_side["trick_points"], rules.sides),
        "score": _by_place(by_side["score"], rules.sides),
        "tally": _by_place(tally.to_series(), rules.seats),
    } | {name: _by_place(by_seat[name], rules.seats) for name in ("meld", "tricks", "trump_length")}
    cells = np.zeros((REPORTED_ROWS, len(deals)), np.int32)
    for name, rows in fields.items():
        cells[reported_rows(name)][: len(rows)] = rows
    return Hands(rules, deals, cells)


def _games(table: pl.DataFrame, rules: Rules) -> Games:
    games, lengths, score, win = (
        _by_place(table[name], rules.sides) for name in ("game", "hands", "score", "win")
    )
    sixths = np.rint(win * WHOLE_WIN).astype(np.int32)
    return Games(games[0], lengths[0], score, sixths, np.zeros_like(lengths[0]))
