"""The tables of a stored run, from what the engine reports."""

from collections.abc import Sequence

import numpy as np

from pinochle_sim.cards.names import CARDS, SUITS
from pinochle_sim.engine.dealing import DEALS_PER_GAME
from pinochle_sim.engine.outcomes import WHOLE_WIN, Games, Hands, Played
from pinochle_sim.games.counting import TALLY_SHIFTS, tally_mask
from pinochle_sim.model.state import OUTCOMES
from pinochle_sim.rules.house import MELDS
from pinochle_sim.runner.match import Match
from pinochle_sim.store.parquet import Array, Column, as_parquet, numbers, words
from pinochle_sim.store.record import RunRecord

SINCE_FORMAT = {"bidder": 2, "outcome": 2, "aces": 3, "first_lead": 3}
NULLABLE = ("trump", "bid", *SINCE_FORMAT)


def _interleaved(rows: Sequence[Array] | Array) -> Array:
    """One column from a [place, hand] array, with each hand's places together."""
    return np.stack(list(rows), axis=1).ravel()


def _in_order(by_rotation: Sequence[Hands], whole_games: bool) -> tuple[Hands, Array]:
    """All the hands by deal and then by rotation, and the rotation of each."""
    rules, turns = by_rotation[0].rules, np.arange(len(by_rotation), dtype=np.int32)
    deals, cells = [each.deals for each in by_rotation], [each.cells for each in by_rotation]
    if not whole_games:
        merged = np.stack(cells, axis=2).reshape(len(cells[0]), -1)
        return Hands(rules, _interleaved(deals), merged), np.tile(turns, len(deals[0]))
    order = np.argsort(every := np.concatenate(deals), kind="stable")
    rotations = np.repeat(turns, list(map(len, deals)))[order]
    return Hands(rules, every[order], np.concatenate(cells, axis=1).take(order, 1)), rotations


def _keys(units: dict[str, Array], rotations: Array, place: str, places: int) -> dict[str, Column]:
    by_hand = units | {"rotation": rotations}
    columns = {name: _interleaved([values] * places) for name, values in by_hand.items()}
    columns[place] = np.tile(np.arange(places, dtype=np.int32), len(rotations))
    return {name: numbers(values) for name, values in columns.items()}


def _strategies(rotations: Array, names: Sequence[str]) -> Column:
    distinct = list(dict.fromkeys(names))
    places = np.array([distinct.index(name) for name in names], np.int32)
    by_side = [np.roll(places, -side).take(rotations) for side in range(len(names))]
    return words(_interleaved(by_side), distinct)


def _deals(hands: Hands, record: RunRecord) -> dict[str, Array]:
    game = {"game": hands.deals // DEALS_PER_GAME} if record.unit == "games" else {}
    return game | {"deal": hands.deals}


def _hands_table(hands: Hands, rotations: Array, record: RunRecord) -> dict[str, Column]:
    rules, sides = hands.rules, hands.rules.sides

    def on_each_side(by_hand: Array) -> Array:
        return _interleaved([by_hand.astype(np.int32, copy=False)] * sides)

    fixed = record.dealer
    dealer = hands.deals % rules.seats if fixed is None else np.full(len(rotations), fixed)
    has_bid = _interleaved(hands.bidding_side == np.arange(sides, dtype=np.int32)[:, None])
    bidder = on_each_side(hands.bidder)
    columns = _keys(_deals(hands, record), rotations, "side", sides) | {
        "strategy": _strategies(rotations, record.names),
        "dealer": numbers(on_each_side(dealer)),
        "trump": words(on_each_side(hands.suit), SUITS),
        "bid": numbers(on_each_side(hands.bid), has_bid),
        "meld": numbers(_interleaved(hands.meld)),
        "trick_points": numbers(_interleaved(hands.trick_points)),
        "score": numbers(_interleaved(hands.score)),
        "bidder": numbers(bidder, bidder >= 0),
        "outcome": words(on_each_side(hands.outcome - 1), list(filter(None, OUTCOMES))),
    }
    if rules.has_auction:
        columns["aces"] = numbers(on_each_side(hands.bidders_aces), has_bid)
        columns["first_lead"] = words(on_each_side(hands.first_lead), CARDS)
    # A run keeps its format when it is extended, since other readers need its files to agree.
    return {
        name: each for name, each in columns.items() if SINCE_FORMAT.get(name, 1) <= record.format
    }


def _seats_table(hands: Hands, rotations: Array, record: RunRecord) -> dict[str, Column]:
    tally = _interleaved(hands.tally)
    return _keys(_deals(hands, record), rotations, "seat", hands.rules.seats) | {
        "meld": numbers(_interleaved(hands.seat_meld)),
        "tricks": numbers(_interleaved(hands.tricks)),
        "trump_length": numbers(_interleaved(hands.trump_length)),
        **{m: numbers(tally >> TALLY_SHIFTS[at] & tally_mask(at)) for at, m in enumerate(MELDS)},
    }


def _games_table(by_rotation: Sequence[Games], names: Sequence[str]) -> dict[str, Column]:
    games = _interleaved([each.games for each in by_rotation])
    rotations = np.arange(len(games), dtype=np.int32) % len(by_rotation)
    return _keys({"game": games}, rotations, "side", len(names)) | {
        "strategy": _strategies(rotations, names),
        "hands": numbers(_interleaved([each.lengths for each in by_rotation for _ in names])),
        "score": numbers(_interleaved([row for each in by_rotation for row in each.score])),
        "win": numbers(_interleaved([row for each in by_rotation for row in each.win]) / WHOLE_WIN),
    }


def played_and_files(
    match: Match, record: RunRecord, shard: range
) -> tuple[list[Played], dict[str, bytes]]:
    """Play a shard. Return it by rotation, and as parquet by table."""
    files = {}
    if record.decisions:
        from pinochle_sim.store.decisions import played_with_decisions  # it needs polars

        played, files["decisions"] = played_with_decisions(match, shard)
    else:
        played = match.play(shard)
    games = [each.games for each in played if each.games]
    hands, rotations = _in_order([each.hands for each in played], bool(games))
    files["hands"] = as_parquet(_hands_table(hands, rotations, record), NULLABLE)
    files["seats"] = as_parquet(_seats_table(hands, rotations, record))
    if games:
        files["games"] = as_parquet(_games_table(games, record.names))
    return played, files
