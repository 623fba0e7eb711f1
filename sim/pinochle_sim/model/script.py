"""A hand is a script: a list of steps, some of which put a decision to the strategies."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

from pinochle_sim.model.state import Deal


class Stage(Enum):
    """When a tip is asked, and so what it is given and must return."""

    VALUE = "value"  # a number: how high the cards alone are worth bidding; 0 until a tip says
    BID = "bid"  # a number: the limit, at each turn of the auction
    JUMP = "jump"  # a number: how far to bid beyond the lowest legal bid
    TRUMP = "trump"  # cards: the suits that may be named
    BURY = "bury"  # cards
    PASS = "pass"  # cards
    KEEP = "keep"  # cards: those worth keeping for meld
    TAKE = "take"  # cards, when following: win the trick or duck it?
    PLAY = "play"  # cards
    MELD = "meld"  # melds

    @property
    def is_numeric(self) -> bool:
        return self in (Stage.VALUE, Stage.BID, Stage.JUMP)


@dataclass(frozen=True)
class Step:
    """One kernel, run on every lane.

    A step with stages offers choices, and the tips of those stages then narrow them. Offering
    again changes nothing, so a hand can be stopped at any such step and resumed from it. The
    next step acts on what is left.
    """

    kernel: Callable[[Deal], bool | None]
    stages: tuple[Stage, ...] = ()
    trick: int = 0
    position: int = 0
    stock_lasts: bool = False
    back: int = 0  # go back this many steps while the kernel returns true for any lane

    @property
    def decision(self) -> str | None:
        """What is decided here: bid, trump, bury, pass, play or meld."""
        if not self.stages or Stage.VALUE in self.stages:
            return None
        return "bid" if Stage.BID in self.stages else self.stages[-1].value
