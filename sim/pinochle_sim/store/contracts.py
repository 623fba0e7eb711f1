"""A stored run's contracts, put together from its hands and its seats."""

import polars as pl

from pinochle_sim.store.record import RunRecord


def _distinct_rotations(record: RunRecord) -> list[int]:
    """Those that seat the players as no earlier one does."""
    players = [each | {"name": ""} for each in record.players]
    lineups = [players[turn:] + players[:turn] for turn in range(len(players))]
    return [turn for turn, lineup in enumerate(lineups) if lineups.index(lineup) == turn]


def contracts_of(hands: pl.LazyFrame, seats: pl.LazyFrame, record: RunRecord) -> pl.LazyFrame:
    """A row for each contract, from the bidder's side. What a hand never came to is null."""
    key = [*["game"] * (record.unit == "games"), "deal", "rotation"]
    if "aces" not in hands.collect_schema():
        hands = hands.with_columns(aces=pl.lit(None, pl.Int32), first_lead=pl.lit(None, pl.String))
    hands = hands.filter(pl.col("rotation").is_in(_distinct_rotations(record)))
    defenders = hands.filter(pl.col("bid").is_null()).group_by(key)
    trumps = seats.select(*key, bidder="seat", trumps="trump_length")
    has_trump, was_played = pl.col("trump").is_not_null(), pl.col("outcome").is_in(["made", "set"])
    rules = record.table_rules
    defenders_melded = (has_trump | rules.no_marriage_keeps_meld) & rules.defenders_meld
    return (
        hands.filter(pl.col("bid").is_not_null())
        .join(defenders.agg(defenders_meld=pl.sum("meld")), key, "left", maintain_order="left")
        .join(trumps, [*key, "bidder"], "left", maintain_order="left")
        .select(
            *(*key, "strategy", "dealer", "bidder", "bid", "trump"),
            pl.when(has_trump).then("meld"),
            pl.when(defenders_melded).then("defenders_meld"),
            pl.when(has_trump).then("trumps"),
            *("aces", "first_lead"),
            pl.when(was_played).then("trick_points"),
            *("score", "outcome"),
        )
    )
