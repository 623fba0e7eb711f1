"""All that you know, and the deals of the hidden cards that fit it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pinochle_analysis.advice.calls import Auction
from pinochle_analysis.advice.playouts import YOU, Playouts, Saved
from pinochle_sim.dealing import Dealing
from pinochle_sim.engine.driver import Numbers
from pinochle_sim.engine.layout import LANES

TRIES = 32  # deals looked at, at most, for each one wanted
FEWEST = 16  # near misses are let in when under one in so many of the deals wanted are found
POINT = 1 << 20  # a point of a seat's limit counts for more than any difference in a jump


@dataclass(frozen=True)
class Position:
    dealing: Dealing  # your hand, the dealer, and the kitty once seen
    auction: Auction
    trump: str | None = None
    received: tuple[str, ...] = ()

    @property
    def cards(self) -> tuple[str, ...]:
        """Every card that you hold now."""
        return (*self.dealing.hand, *self.dealing.bottom, *self.received)

    def tables(self, playouts: Playouts, deals: Numbers) -> Iterator[Saved]:
        """These deals, a tableful at a time, with the calls so far made."""
        for _ in playouts.dealt(self.dealing, deals, self.received):
            playouts.impose_calls(self.auction.bids)
            yield playouts.save()


@dataclass(frozen=True)
class Fit:
    """How well the assumed strategy explains the others' calls."""

    tried: int
    matched: int  # the deals on which it would have bid, or passed, as they did
    stretch: int  # the most that the limits are out by, in points in all, on a deal kept


def _misfit(playouts: Playouts, auction: Auction) -> Numbers:
    """How far each lane's hands are from making these calls; 0 for the very same calls."""
    misfit = np.zeros(LANES, np.int64)
    for seat, bid in auction.calls:
        playouts.consider_call()
        if seat != YOU:
            limit, lowest = playouts["limit"].astype(np.int64), playouts["lowest_bid"]
            misfit += POINT * np.maximum(bid - limit if bid else limit + 1 - lowest, 0)
            if bid:  # the size of a bid tells something too, where the strategy signals with it
                before = playouts.save()
                playouts.make_call()
                misfit += np.abs(playouts["bid"] - bid)
                playouts.restore(before)
        playouts.make_call(bid)
    return misfit[: playouts.table.lanes]


def fitting_deals(playouts: Playouts, position: Position, wanted: int) -> tuple[Numbers, Fit]:
    """Up to `wanted` deals that fit the calls, or the nearest when too few do."""
    misfit = np.zeros(0, np.int64)
    for start in range(0, TRIES * wanted, wanted):
        tables = playouts.dealt(position.dealing, start + np.arange(wanted), position.received)
        misfit = np.concatenate([misfit, *(_misfit(playouts, position.auction) for _ in tables)])
        if misfit.min() < POINT and np.count_nonzero(misfit == misfit.min()) >= wanted:
            break
    fewest = min(max(wanted // FEWEST, LANES // 4), wanted)
    deals = np.flatnonzero(misfit <= np.partition(misfit, fewest - 1)[fewest - 1])[:wanted]
    matched = int(np.count_nonzero(misfit < POINT))
    return deals, Fit(len(misfit), matched, int(misfit[deals].max()) // POINT)
