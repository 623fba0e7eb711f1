"""How the hand plays with each suit as trump, and the chance of making each bid.

A deal is played once for each suit and then scored at every bid. A bid's chance counts only the
deals on which no one would go higher, since being left with it says what the others hold.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pinochle_analysis.advice.calls import Auction, left_to_you
from pinochle_analysis.advice.discards import HEATS, Discard, best_discard
from pinochle_analysis.advice.playouts import YOU, Playouts, Saved
from pinochle_analysis.advice.position import Position
from pinochle_analysis.experiment.statistics import Estimate, Sums
from pinochle_sim.cards.names import SUITS
from pinochle_sim.cards.sets import Hand
from pinochle_sim.engine.outcomes import Hands
from pinochle_sim.games.bidding import legal_bid_from
from pinochle_sim.model.layout import LANES, Cells, Numbers
from pinochle_sim.rules.house import HIGHEST_BID

Mask = NDArray[np.bool_]
MOST_BIDS, LOWEST_BIDS = 56, 16  # a longer ladder keeps its lowest bids, and is thinned above them
FEWEST_STANDING = 50
PILOT = 4  # tablefuls played to find how high the ladder should go


@dataclass(frozen=True)
class Contract:
    """The deals played with one trump, or with None for a suit named on seeing the kitty."""

    suit: str | None
    discard: Discard  # searched for, once all the cards to choose from are known
    hands: Hands
    stands: Mask  # [bid, deal]: whether no one would go higher
    made: Mask  # [bid, deal]
    margin: NDArray[np.float64]  # [bid, deal]
    fits: bool  # whether the deals also fit the trump that partner named or the cards he passed

    def chances(self) -> list[Estimate]:
        pairs = zip(self.made, self.stands, strict=True)
        chances = [Sums.of(made[stands]).share() for made, stands in pairs]
        return _never_rising(chances, self.stands.sum(axis=1))

    def worth(self, rung: int) -> tuple[float, float]:
        """What suits are ranked by: the margin at one bid, and then the points taken."""
        taken = self.hands.meld[YOU] + self.hands.trick_points[YOU]
        return float(self.margin[rung, self.stands[rung]].mean()), float(taken.mean())


@dataclass(frozen=True)
class Prospects:
    tables: list[Saved]  # the deals, with the calls so far made
    bids: list[int]
    seldom: tuple[int, ...]  # the bids that someone nearly always goes above
    contracts: list[Contract]

    def best_at(self, rung: int) -> Contract:
        return max(self.contracts, key=lambda each: each.worth(rung))


def _never_rising(chances: list[Estimate], deals: Numbers) -> list[Estimate]:
    """Each bid is judged on its own deals, so noise could make a higher one look easier."""
    values = np.array([chance.value for chance in chances])
    if np.all(np.diff(values) <= 0):
        return chances
    from scipy.optimize import isotonic_regression

    pooled = isotonic_regression(values, weights=deals, increasing=False).x.clip(0, 1).tolist()
    return [
        Estimate(value, min(value, chance.low), max(value, chance.high))
        for value, chance in zip(pooled, chances, strict=True)
    ]


def _won(playouts: Playouts, tables: Sequence[Saved], bids: Sequence[int]) -> list[Saved]:
    """The tables once these further calls have ended the auction."""
    won = []
    for table in tables:
        playouts.restore(table)
        playouts.impose_calls(bids)
        playouts.run_to(playouts.first["trump"])
        won.append(playouts.save())
    return won


def _ladder(playouts: Playouts, tables: Sequence[Saved], won: Auction) -> list[int]:
    """The legal bids, from the cheapest contract to one that is all but out of reach."""
    taken = []
    for suit in SUITS:
        hands = []
        for table in tables[:PILOT]:
            playouts.restore(table)
            playouts.name_trump(suit)
            hands.append(playouts.finish())
        taken.append(np.concatenate([each.meld[YOU] + each.trick_points[YOU] for each in hands]))
    sure, top = np.quantile(taken, [0.01, 0.99], axis=1).max(axis=1)
    rules, bids = playouts.table.lane(0).rules, [won.bid]
    while bids[-1] <= top and bids[-1] + 5 <= HIGHEST_BID:
        bids.append(legal_bid_from(max(bids[-1] + 1, playouts.rules.first_bid), rules))
    if len(bids) <= MOST_BIDS:
        return bids
    start = min(int(np.searchsorted(bids, sure)), len(bids) - (MOST_BIDS - LOWEST_BIDS))
    spread = np.linspace(max(start, LOWEST_BIDS), len(bids) - 1, MOST_BIDS - LOWEST_BIDS)
    return bids[:LOWEST_BIDS] + [bids[round(place)] for place in spread]


def _stands(playouts: Playouts, table: Saved, wait: int, bids: Sequence[int]) -> Mask:
    """Whether each bid, made when `wait` others have spoken, would win the auction."""
    playouts.restore(table)
    for _ in range(wait):
        playouts.consider_call()
        playouts.make_call()
    your_turn, stands = playouts.save(), np.empty((len(bids), LANES), np.bool_)
    for row, bid in zip(stands, bids, strict=True):
        playouts.restore(your_turn)
        playouts.bid_outright(bid)
        row[:] = (playouts["bidder"] == YOU) & (playouts["bid"] == bid)
    return stands[:, : table.lanes]


def _as_partner_did(playouts: Playouts, table: Saved, suit: str, received: Discard) -> Mask:
    """The lanes in which partner would pass you these cards or, as the bidder, name this suit."""
    playouts.restore(table)
    playouts.name_trump(suit if received else None)
    if not received:
        return np.asarray(playouts.finish().suit == SUITS.index(suit))
    playouts.run_to(playouts.discarding[len(received)])
    given: Cells = playouts.table.field("given").reshape(4, -1, LANES)[playouts.partner]
    cards = Hand.of(received)
    return np.asarray((given[0] == cards.once.bits) & (given[1] == cards.twice.bits))[: table.lanes]


def _played(
    playouts: Playouts,
    tables: Sequence[Saved],
    suit: str | None,
    put_away: Discard,
    bids: Sequence[int],
) -> tuple[Hands, Cells]:
    outcomes, scores = [], []
    for table in tables:
        playouts.restore(table)
        playouts.name_trump(suit)
        playouts.put_away(put_away)
        outcomes.append(playouts.finish().cells)
        scores.append(playouts.scored_at(bids))
    cells = np.concatenate(outcomes, axis=-1)
    return Hands(playouts.rules, np.arange(cells.shape[1]), cells), np.concatenate(scores, axis=-1)


def _widen(stands: Mask) -> list[int]:
    """Judge a bid that seldom stands on the deals of the next that does. Return those rungs."""
    seldom = stands.sum(axis=1) < min(FEWEST_STANDING, stands.shape[1] // 16 + 1)
    for rung in np.flatnonzero(seldom)[::-1]:
        stands[rung] = stands[rung + 1] if rung + 1 < len(stands) else True
    return [int(rung) for rung in np.flatnonzero(seldom)]


def contracts(playouts: Playouts, position: Position, deals: Numbers) -> Prospects:
    """The bids that could be left to your side, and how each trump fares at them."""
    rules, auction, received = playouts.rules, position.auction, position.received
    won = left_to_you(playouts, auction)
    further = won.calls[len(auction.calls) :]
    ending = [call.bid for call in further]
    tables = list(position.tables(playouts, deals))
    at_trump = _won(playouts, tables, ending)
    bids = _ladder(playouts, at_trump, won)
    stands = np.ones((len(bids), len(deals)), np.bool_)
    if further:
        wait = next((n for n, call in enumerate(further) if call.seat == YOU), len(further))
        stands = np.concatenate([_stands(playouts, each, wait, bids) for each in tables], axis=1)
    seldom = tuple(bids[rung] for rung in _widen(stands))

    knows_the_cards = bool(position.dealing.bottom or received or won.bidder != YOU)
    namings: list[str | None] = [position.trump] if position.trump else [*SUITS]
    if rules.kitty_size and not knows_the_cards and not position.trump:
        namings.append(None)
    found = []
    for suit in namings:
        own, counted, fits, discard = at_trump, stands, True, Discard()
        if suit and (received or won.bidder != YOU):
            fit = np.concatenate([_as_partner_did(playouts, t, suit, received) for t in at_trump])
            if fits := bool(fit.sum() >= min(LANES, len(deals) / 8)):
                own = _won(playouts, list(position.tables(playouts, deals[fit])), ending)
                counted = stands[:, fit]
        if suit and knows_the_cards and playouts.discarding:
            # The choice is made on some deals and reported on others, or luck would flatter it.
            choosing = min(sum(length for length, _ in HEATS), len(own) // 2)
            discard = best_discard(playouts, own[: choosing or 1], suit, received)
            own, counted = own[choosing:], counted[:, choosing * LANES :]
            counted = counted | ~counted.any(axis=1, keepdims=True)
        hands, scores = _played(playouts, own, suit, (*received, *discard), bids)
        yours = scores[:, YOU]
        margin = yours - np.delete(scores, YOU, axis=1).mean(axis=1)
        made = yours > -np.array(bids)[:, None]
        found.append(Contract(suit, discard, hands, counted, made, margin, fits))
    return Prospects(tables, bids, seldom, found)
