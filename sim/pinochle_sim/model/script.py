"""A hand is a script: a list of steps, some of which put a decision to the strategies."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import cached_property, lru_cache

from pinochle_sim.model.state import Deal
from pinochle_sim.rules.house import STANDARD, Rules


class Stage(Enum):
    """When a tip is asked, and so what it is given and must return."""

    VALUE = "value"  # a number: how high the cards alone are worth bidding; 0 until a tip says
    BID = "bid"  # a number: the limit, at each turn of the auction
    JUMP = "jump"  # a number: how far to bid beyond the lowest legal bid
    CALL = "call"  # a number: a bid or PASS_CALL, whatever the limit; 0 until a tip says
    TRUMP = "trump"  # cards: the suits that may be named
    BURY = "bury"  # cards
    PASS = "pass"  # cards
    THROW_IN = "throw-in"  # a truth: whether to give up after the meld; False until a tip says
    KEEP = "keep"  # cards: those worth keeping for meld
    TAKE = "take"  # cards, when following: win the trick or duck it?
    PLAY = "play"  # cards
    MELD = "meld"  # melds

    __hash__ = object.__hash__  # an enum's own is written in Python, and stages key many tables

    @property
    def is_numeric(self) -> bool:
        return self in (Stage.VALUE, Stage.BID, Stage.JUMP, Stage.CALL)


def stages_of(rules: Rules) -> list[Stage]:
    """The stages that a hand has under these rules."""
    has = dict.fromkeys([s for s in Stage if s.is_numeric or s is Stage.TRUMP], rules.has_auction)
    has |= {Stage.BURY: rules.kitty_cards > 0, Stage.PASS: rules.pass_cards > 0}
    has |= {Stage.THROW_IN: rules.throw_in == "allowed"}
    has |= dict.fromkeys([Stage.KEEP, Stage.MELD], not rules.has_auction)
    return [stage for stage in Stage if has.get(stage, True)]


@lru_cache(maxsize=64)
def added_stages(rules: Rules) -> frozenset[Stage]:
    """The stages that the game has only by its house rules."""
    return frozenset(stages_of(rules)) - {*stages_of(STANDARD[rules.game])}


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
    keeps: tuple[str, ...] = ()  # if any, it only keeps these fields up to date, for the tips
    number: int = 0  # keys its random draws

    @cached_property
    def decision(self) -> str | None:
        """What is decided here: bid, trump, bury, pass, throw-in, play or meld."""
        if not self.stages or Stage.VALUE in self.stages:
            return None
        return "bid" if Stage.BID in self.stages else self.stages[-1].value
