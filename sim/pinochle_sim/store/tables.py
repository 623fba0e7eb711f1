"""The rows of a stored run: from what the engine reports to parquet, and back."""

import io
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from pinochle_sim.cards.names import SUITS
from pinochle_sim.engine.dealing import DEALS_PER_GAME, Dealing
from pinochle_sim.engine.outcomes import (
    REPORTED_ROWS,
    WHOLE_WIN,
    Games,
    Hands,
    Played,
    reported_rows,
)
from pinochle_sim.games.counting import TALLY_SHIFTS
from pinochle_sim.model.state import MADE, NO_MARRIAGE, SET
from pinochle_sim.rules.house import MELDS, Rules

Array = NDArray[Any]
# Small counts stay narrow until they are written, since fresh memory costs more than widening does.
BYTE = np.int8


def _rows(columns: Sequence[Array]) -> Array:
    """One column from each rotation's [side, deal] array, in the order deal, rotation, side."""
    if len({column.shape for column in columns}) > 1:
        return np.concatenate([column.T.ravel() for column in columns])
    return np.stack([place for column in columns for place in column], axis=1).ravel()


def _table(by_rotation: Sequence[Mapping[str, Any]], place: str, places: int) -> pl.LazyFrame:
    """A table from each rotation's columns, the first of which numbers the deals or games."""
    unit = next(iter(by_rotation[0]))
    full: list[dict[str, Array]] = []
    for rotation, columns in enumerate(by_rotation):
        keys = {"rotation": BYTE(rotation), place: np.arange(places, dtype=BYTE)[:, None]}
        shape = (places, len(columns[unit]))
        every = {unit: columns[unit], **keys, **columns}
        full.append({name: np.broadcast_to(column, shape) for name, column in every.items()})
    return pl.LazyFrame({name: _rows([each[name] for each in full]) for name in full[0]})


def _in_words(column: str, words: Sequence[str | None]) -> pl.Expr:
    return pl.lit(pl.Series(column, words, pl.String)).gather(pl.col(column))


def _players(rotation: int, sides: int) -> Array:
    """Who plays each side, as a place among the players' names."""
    return (np.arange(sides, dtype=BYTE)[:, None] + rotation) % sides


def _hands_table(
    by_rotation: Sequence[Hands], names: Sequence[str], dealing: Dealing
) -> pl.LazyFrame:
    rules = by_rotation[0].rules
    sides, columns = np.arange(rules.sides, dtype=np.int32)[:, None], []
    for rotation, each in enumerate(by_rotation):
        dealer = each.deals % rules.seats if dealing.dealer is None else np.array(dealing.dealer)
        columns.append(
            {
                "deal": each.deals,
                "strategy": _players(rotation, len(names)),
                "dealer": dealer.astype(BYTE),
                "trump": (each.suit + 1).astype(BYTE),
                "bid": np.where(each.bidding_side == sides, each.bid, -1),
                "meld": each.meld,
                "trick_points": each.trick_points,
                "score": each.score,
            }
        )
    return _table(columns, "side", rules.sides).with_columns(
        _in_words("strategy", names),
        _in_words("trump", [None, *SUITS]),
        pl.when(pl.col("bid") >= 0).then("bid"),
    )


def _seats_table(by_rotation: Sequence[Hands]) -> pl.LazyFrame:
    columns = [
        {
            "deal": each.deals,
            "meld": each.seat_meld,
            "tricks": each.tricks.astype(BYTE),
            "trump_length": each.trump_length.astype(BYTE),
            **{meld: each.times(meld).astype(BYTE) for meld in MELDS},
        }
        for each in by_rotation
    ]
    return _table(columns, "seat", by_rotation[0].rules.seats)


def _games_table(by_rotation: Sequence[Games], names: Sequence[str]) -> pl.LazyFrame:
    columns = [
        {
            "game": each.games,
            "strategy": _players(rotation, len(names)),
            "hands": each.lengths,
            "score": each.score,
            "win": each.win / WHOLE_WIN,
        }
        for rotation, each in enumerate(by_rotation)
    ]
    return _table(columns, "side", len(names)).with_columns(_in_words("strategy", names))


def _as_parquet(table: pl.LazyFrame) -> bytes:
    file, rows = io.BytesIO(), table.cast({pl.Int8: pl.Int32})
    rows.sink_parquet(file, compression="zstd", compression_level=1, statistics=False)
    return file.getvalue()


def files_of(played: Sequence[Played], names: Sequence[str], dealing: Dealing) -> dict[str, bytes]:
    """One shard as parquet, by table. `played` is by rotation, and `names` are the players'."""
    hands, games = [each.hands for each in played], [each.games for each in played if each.games]

    def by_deal(table: pl.LazyFrame) -> bytes:
        if games:
            game = (pl.col("deal") // DEALS_PER_GAME).alias("game")
            table = table.sort(table.collect_schema().names()[:3]).select(game, pl.all())
        return _as_parquet(table)

    files = {
        "hands": by_deal(_hands_table(hands, names, dealing)),
        "seats": by_deal(_seats_table(hands)),
    }
    if games:
        files["games"] = _as_parquet(_games_table(games, names))
    return files


def played_in(shard: Mapping[str, pl.DataFrame], rules: Rules) -> list[Played]:
    """Read a shard's tables back, by rotation. The bidder's seat and the trail are not stored."""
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
    tally = by_seat.select(
        pl.sum_horizontal(pl.col(m) * (1 << at) for m, at in zip(MELDS, TALLY_SHIFTS, strict=False))
    )
    fields: dict[str, Any] = {
        "trump": _by_place(nine_of_trump, rules.sides)[:1],
        "bidder": [bids.argmax(axis=0) if rules.has_auction else -np.ones(len(deals))],
        "bid": [bids.max(axis=0, initial=0)],
        "points": _by_place(by_side["trick_points"], rules.sides),
        "score": _by_place(by_side["score"], rules.sides),
        "tally": _by_place(tally.to_series(), rules.seats),
    } | {name: _by_place(by_seat[name], rules.seats) for name in ("meld", "tricks", "trump_length")}
    if rules.has_auction:
        [bidder], [bid], each = fields["bidder"], fields["bid"], np.arange(len(deals))
        reached = fields["score"][bidder, each] >= bid + rules.bid_must_be_exceeded
        made = reached & (fields["points"][bidder, each] >= rules.bidder_minimum_points)
        fields["outcome"] = np.where(fields["trump"], np.where(made, MADE, SET), NO_MARRIAGE)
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
