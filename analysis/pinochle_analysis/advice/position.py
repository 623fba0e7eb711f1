"""All that you know, and the deals of the hidden cards that fit it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from pinochle_analysis.advice.calls import Auction
from pinochle_analysis.advice.playouts import YOU, Playouts, Saved
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.model.layout import LANES, Numbers
from pinochle_sim.model.script import Stage

TRIES = 32  # deals looked at, at most, for each one wanted
FEWEST = 16  # near misses are let in when under one in so many of the deals wanted are found
SIGNAL_DEALS, RAREST_SIGNAL = 2_048, 0.01
POINT = 1 << 20  # a point of a seat's limit counts for more than any difference in a jump


@dataclass(frozen=True)
class Position:
    dealing: Dealing  # your hand, the dealer, and the kitty once seen
    auction: Auction
    trump: str | None = None
    received: tuple[str, ...] = ()
    mute: tuple[int, ...] = ()  # the places of the jumps that are not read as signals

    @property
    def cards(self) -> tuple[str, ...]:
        """Every card that you hold now."""
        return (*self.dealing.hand, *self.dealing.bottom, *self.received)

    def tables(self, playouts: Playouts, deals: Numbers) -> Iterator[Saved]:
        """These deals, a tableful at a time, with the calls so far made."""
        for _ in playouts.dealt(self.dealing, deals, self.received):
            playouts.impose_calls(self.auction.bids, self.mute)
            yield playouts.save()


@dataclass(frozen=True)
class Fit:
    """How well the assumed strategy explains the others' calls."""

    tried: int
    matched: int  # the deals on which it would have bid, or passed, as they did
    stretch: int  # the most that the limits are out by, in points in all, on a deal kept
    signals: bool  # whether the deals kept also fit what the sizes of the bids signal


def with_signals_read(playouts: Playouts, position: Position) -> Position:
    """Mute each jump that the strategy would seldom make.

    People also jump to shut others out, and 60 should not be taken to show 100 meld.
    """
    bids = position.auction.bids
    for place in position.auction.jumps if playouts.strategy.in_stage(Stage.JUMP) else ():
        alike = 0
        for _ in playouts.dealt(position.dealing, np.arange(SIGNAL_DEALS), position.received):
            playouts.impose_calls(bids[:place], position.mute)
            playouts.consider_call()
            playouts.make_call()
            alike += int(np.count_nonzero(playouts["bid"] == bids[place]))
        if alike < RAREST_SIGNAL * SIGNAL_DEALS:
            position = replace(position, mute=(*position.mute, place))
    return position


def _misfit(playouts: Playouts, position: Position) -> Numbers:
    """How far each lane's hands are from making these calls; 0 for the very same calls."""
    misfit = np.zeros(LANES, np.int64)
    for place, (seat, bid) in enumerate(position.auction.calls):
        signals = place not in position.mute
        playouts.consider_call()
        if seat != YOU:
            limit, lowest = playouts["limit"].astype(np.int64), playouts["lowest_bid"]
            misfit += POINT * np.maximum(bid - limit if bid else limit + 1 - lowest, 0)
            if bid and signals:  # the size of a bid may tell something too
                before = playouts.save()
                playouts.make_call()
                misfit += np.abs(playouts["bid"] - bid)
                playouts.restore(before)
        playouts.make_call(bid, signals=signals)
    return misfit[: playouts.table.lanes]


def fitting_deals(playouts: Playouts, position: Position, wanted: int) -> tuple[Numbers, Fit]:
    """Up to `wanted` deals that fit the calls, or the nearest when too few do."""
    misfit = np.zeros(0, np.int64)
    for start in range(0, TRIES * wanted, wanted):
        tables = playouts.dealt(position.dealing, start + np.arange(wanted), position.received)
        misfit = np.concatenate([misfit, *(_misfit(playouts, position) for _ in tables)])
        if misfit.min() < POINT and np.count_nonzero(misfit == misfit.min()) >= wanted:
            break
    fewest = min(max(wanted // FEWEST, LANES // 4), wanted)
    deals = np.flatnonzero(misfit <= np.partition(misfit, fewest - 1)[fewest - 1])[:wanted]
    matched = int(np.count_nonzero(misfit < POINT))
    signals = not (playouts.strategy.in_stage(Stage.JUMP) and np.any(misfit[deals] % POINT))
    return deals, Fit(len(misfit), matched, int(misfit[deals].max()) // POINT, signals)
