"""All that you know of a hand, and its deals at each point that advice starts from."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from pinochle_analysis.advice.auction import Auction
from pinochle_analysis.advice.signals import Signal
from pinochle_analysis.advice.stakes import GameScore
from pinochle_sim.cards.names import CARDS, SUITS
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.model.layout import Numbers
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.choices import NO_CHOICE
from pinochle_sim.play.contracts import after_quietly, dealt_with
from pinochle_sim.rules.house import Rules

Discard = tuple[str, ...]


@dataclass(frozen=True)
class Known:
    rules: Rules
    dealing: Dealing  # your hand, the dealer, and the kitty once seen
    auction: Auction
    trump: str | None = None
    buried: Discard = ()  # asked for only where cards are passed afterwards
    received: Discard = ()
    score: GameScore | None = None
    signals: tuple[Signal, ...] = ()  # the others' bids that are read as meld
    mute: tuple[int, ...] = ()  # the places of the jumps into which nothing is read

    @property
    def cards(self) -> tuple[str, ...]:
        """Every card that has come into your hand."""
        kitty = () if self.auction.you_passed else self.dealing.bottom
        return (*self.dealing.hand, *kitty, *self.received)

    @property
    def putting_away(self) -> int:
        """How many cards you are to bury or pass now, with all in sight to choose from."""
        if self.received or self.auction.you_passed:
            return self.rules.pass_cards
        return len(self.dealing.bottom)

    def dealt(self, deals: Numbers) -> Batch:
        """These deals, before the first call."""
        totals = self.score.rows() if self.score else None
        return dealt_with(self.rules, self.dealing, self.received, deals, totals)

    def after_call(self, batch: Batch, place: int) -> Batch:
        bid = self.auction.calls[place].bid
        return after_quietly(batch, bid) if place in self.mute else batch.after(bid)

    def called(self, deals: Numbers, calls: int | None = None) -> Batch:
        """These deals after the calls so far, or after so many of them."""
        batch = self.dealt(deals)
        for place in range(len(self.auction.calls[:calls])):
            batch = self.after_call(batch, place)
        return batch


def after_all(batch: Batch, choices: Iterable[int | str]) -> Batch:
    """The batch after these calls, or cards, in turn."""
    for choice in choices:
        batch = batch.after(CARDS.index(choice) if isinstance(choice, str) else choice)
    return batch


def with_trump(batch: Batch, suit: str | None) -> Batch:
    """The batch once trump is named. Where the suit may not be, the hand is lost unplayed."""
    if suit is None:
        return batch
    wanted = np.full(len(batch), SUITS.index(suit))
    return batch.after(np.where(batch.allows(wanted), wanted, NO_CHOICE))
