"""The rows of a stored run: from what the engine reports to parquet, and back."""

import io
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from pinochle_sim.cards import SUITS
from pinochle_sim.dealing import DEALS_PER_GAME, Dealing
from pinochle_sim.games.counting import TALLY_SHIFTS
from pinochle_sim.outcomes import (
    OUTCOME_ROWS,
    WHOLE_WIN,
    Games,
    Hands,
    Played,
    melds_in,
    outcome_rows,
)
from pinochle_sim.rules import MELDS, Rules

Array = NDArray[Any]


def _rows(columns: Sequence[Array], room: Array) -> Array:
    """One column from each rotation's [side, deal] array, in the order deal, rotation, side."""
    if len({column.shape for column in columns}) > 1:
        return np.concatenate([column.T.ravel() for column in columns])
    places, deals = columns[0].shape
    rows = room.view(columns[0].dtype)[: len(room)].reshape(deals, len(columns), places)
    for rotation, column in enumerate(columns):
        for place in range(places):
            rows[:, rotation, place] = column[place]
    return rows.ravel()


def _table(by_rotation: Sequence[Mapping[str, Any]], place: str, places: int) -> pl.DataFrame:
    """A table from each rotation's columns, the first of which numbers the deals or games."""
    unit = next(iter(by_rotation[0]))
    full: list[dict[str, Array]] = []
    for rotation, columns in enumerate(by_rotation):
        keys = {"rotation": np.int32(rotation), place: np.arange(places, dtype=np.int32)[:, None]}
        shape = (places, len(columns[unit]))
        every = {unit: columns[unit], **keys, **columns}
        full.append({name: np.broadcast_to(column, shape) for name, column in every.items()})
    # One block with room for the widest type: numpy gives it huge pages, and so few page faults.
    block = np.empty((len(full[0]), sum(each[unit].size for each in full)), np.int64)
    rooms = zip(full[0], block, strict=True)
    return pl.DataFrame({name: _rows([each[name] for each in full], room) for name, room in rooms})


def tables(
    played: Sequence[Played], names: Sequence[str], dealing: Dealing
) -> dict[str, pl.DataFrame]:
    """The tables for one shard. `played` is by rotation, and `names` are the players'."""
    rules = played[0].hands.rules
    sides = np.arange(rules.sides, dtype=np.int32)[:, None]
    hands, seats, games = [], [], []
    for rotation, (each, whole) in enumerate((one.hands, one.games) for one in played):
        player = (sides + rotation) % rules.sides
        dealer = each.deals % rules.seats if dealing.dealer is None else np.array(dealing.dealer)
        hands.append(
            {
                "deal": each.deals,
                "strategy": player,
                "dealer": dealer.astype(np.int32),
                "trump": each.suit + 1,
                "bid": np.where(each.bidding_side == sides, each.bid, -1),
                "meld": each.meld,
                "trick_points": each.trick_points,
                "score": each.score,
            }
        )
        counts = {"meld": each.seat_meld, "tricks": each.tricks, "trump_length": each.trump_length}
        seats.append({"deal": each.deals, **counts, "tally": each.tally})
        if whole:
            results = {"hands": whole.lengths, "score": whole.score, "win": whole.win / WHOLE_WIN}
            games.append({"game": whole.games, "strategy": player, **results})

    def in_words(table: pl.DataFrame, column: str, words: Sequence[str | None]) -> pl.Series:
        return pl.Series(column, words, pl.String).gather(table[column])

    by_side, by_seat = _table(hands, "side", rules.sides), _table(seats, "seat", rules.seats)
    tally = by_seat.drop_in_place("tally").to_numpy()
    by_seat = by_seat.hstack(list(map(pl.Series, MELDS, melds_in(tally))))
    by_side = by_side.with_columns(
        in_words(by_side, "strategy", names),
        in_words(by_side, "trump", [None, *SUITS]),
        pl.when(pl.col("bid") >= 0).then("bid"),
    )
    if not games:
        return {"hands": by_side, "seats": by_seat}
    game = (pl.col("deal") // DEALS_PER_GAME).alias("game")
    by_game = _table(games, "side", rules.sides)
    return {
        "hands": by_side.select(game, pl.all()).sort("deal", "rotation", "side"),
        "seats": by_seat.select(game, pl.all()).sort("deal", "rotation", "seat"),
        "games": by_game.with_columns(in_words(by_game, "strategy", names)),
    }


def as_parquet(table: pl.DataFrame) -> bytes:
    file = io.BytesIO()
    table.write_parquet(file, compression="zstd", compression_level=1, statistics=False)
    return file.getvalue()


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
    cells = np.zeros((OUTCOME_ROWS, len(deals)), np.int32)
    for name, rows in fields.items():
        cells[outcome_rows(name)][: len(rows)] = rows
    return Hands(rules, deals, cells)


def _games(table: pl.DataFrame, rules: Rules) -> Games:
    games, lengths, score, win = (
        _by_place(table[name], rules.sides) for name in ("game", "hands", "score", "win")
    )
    sixths = np.rint(win * WHOLE_WIN).astype(np.int32)
    return Games(games[0], lengths[0], score, sixths, np.zeros_like(lengths[0]))
