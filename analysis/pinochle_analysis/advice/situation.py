"""What advice is asked about, and the deals and players that it is worked out with."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pinochle_analysis.beliefs.hidden_cards import Beliefs
from pinochle_analysis.pricing.returns import Scorer
from pinochle_sim.cards.names import SUITS
from pinochle_sim.engine.program import Program
from pinochle_sim.history.history import YOU, Held, History
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.choices import NO_CHOICE
from pinochle_sim.runner.threads import Workers


@dataclass(frozen=True)
class Position:
    """What you have seen as seat 0, and the only trump to consider, if there is one."""

    history: History
    trump: str | None = None

    @property
    def hand(self) -> Held:
        return self.history.hands[YOU] or ()

    @property
    def received(self) -> Held:
        return self.history.cards("pass")

    @property
    def cards(self) -> Held:
        """Every card that has come into your hand."""
        return (*self.hand, *self.history.cards("kitty", YOU), *self.received)

    @property
    def you_passed(self) -> bool:
        return self.history.has_passed(YOU)

    @property
    def is_putting_away(self) -> bool:
        """Whether you are to bury or pass now, with all the cards to choose from in sight."""
        return bool(self.received or self.you_passed or self.history.cards("kitty"))


@dataclass(frozen=True)
class Situation:
    """A position, with what it takes to price the choices in it."""

    position: Position
    players: Program
    deals: int  # how many are wanted
    seed: int
    crew: Workers

    @cached_property
    def beliefs(self) -> Beliefs:
        return Beliefs(self.position.history, YOU, self.players, self.seed)

    @cached_property
    def scorer(self) -> Scorer:
        return Scorer(self.position.history, YOU, self.players)


def after_all(batch: Batch, choices: Iterable[int]) -> Batch:
    """The batch after these choices, in turn."""
    for choice in choices:
        batch = batch.after(choice)
    return batch


def with_trump(batch: Batch, suit: str | None) -> Batch:
    """The batch once trump is named. Where the suit may not be, the hand is lost unplayed."""
    if suit is None or batch.decision != "trump":
        return batch
    wanted = np.full(len(batch), SUITS.index(suit))
    return batch.after(np.where(batch.allows(wanted), wanted, NO_CHOICE))
