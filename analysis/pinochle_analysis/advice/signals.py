"""The double-deck convention: a seat's first bid shows its meld by a jump, a step for each ten.

People use it whether or not the strategy that is assumed does.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from pinochle_analysis.advice.auction import Auction, Call
from pinochle_sim.inputs.calls import PASS
from pinochle_sim.play.batch import Batch, Mask
from pinochle_sim.play.contracts import sure_melds
from pinochle_sim.rules.house import STANDARD, Rules

# People also jump to shut others out: a long way, or to the bid from which fives begin.
MOST_TENS, MOST_TENS_UP_TO_THE_FIVES = 9, 4


@dataclass(frozen=True)
class Signal:
    """A bid that shows meld, counted with no trump."""

    place: int  # among the calls
    seat: int
    bid: int
    least: int
    most: int | None  # None where the bid could not have shown more


def _ten(rules: Rules) -> float:
    """Ten points of the standard game, in this table's scoring."""
    return max(10 * rules.trick_points / STANDARD[rules.game].trick_points, 1)


def _base(rules: Rules, before: Sequence[Call], seat: int) -> int | None:
    """The bid from which a seat's steps are counted, or None if it cannot signal now."""
    has_spoken = any(call.seat == seat for call in before)
    if rules.game != "double-deck" or has_spoken or Call((seat + 2) % 4, PASS) in before:
        return None
    # An opening 52 shows 20 whether bids start at 50 or at 51.
    opening = max(rules.first_bid - rules.bid_step, min(rules.dropped_bid, rules.first_bid))
    return max((call.bid for call in before), default=0) or opening


def _most_tens(rules: Rules, base: int) -> int:
    if not rules.steps_of_five_from:
        return MOST_TENS
    room = (rules.steps_of_five_from - base) // rules.bid_step
    return room if room <= MOST_TENS_UP_TO_THE_FIVES else min(room - 1, MOST_TENS)


def signals_in(rules: Rules, auction: Auction) -> Iterator[Signal]:
    """Every call that shows meld, in order."""
    for place in auction.jumps:
        seat, bid = auction.calls[place]
        base = _base(rules, auction.calls[:place], seat)
        if base and 2 <= (tens := (bid - base) // rules.bid_step) <= _most_tens(rules, base):
            is_capped = rules.lowest_bid_after(bid) > bid + rules.bid_step
            most = None if is_capped else round((tens + 1) * _ten(rules)) - 1
            yield Signal(place, seat, bid, round(tens * _ten(rules)), most)


def has_meld_shown(batch: Batch, signals: Sequence[Signal]) -> Mask:
    """Whether each hand of an auction bears these signals out."""
    fits, melds = np.ones(len(batch), np.bool_), sure_melds(batch)
    for each in signals:
        fits &= (each.least <= melds[each.seat]) & (melds[each.seat] <= (each.most or np.inf))
    return fits


def bid_that_shows(rules: Rules, auction: Auction, meld: int) -> int | None:
    """The bid that tells the truth about the meld of the seat to speak; None if any bid would."""
    base = None if auction.turn is None else _base(rules, auction.calls, auction.turn)
    if not base or _most_tens(rules, base) < 2:
        return None
    tens = min(int(meld / _ten(rules)), _most_tens(rules, base))
    return base + tens * rules.bid_step if tens >= 2 else auction.lowest
