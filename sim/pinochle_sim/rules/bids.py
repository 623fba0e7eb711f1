"""Which numbers may be bid. Kernels and plain Python share these."""

from typing import Protocol

import numpy as np

from pinochle_sim.cards.sets import helper, small


class BiddingRules(Protocol):
    """The rules, or the same laid out for kernels."""

    @property
    def bid_step(self) -> int: ...
    @property
    def first_bid(self) -> int: ...
    @property
    def steps_of_five_from(self) -> int: ...


@helper
def steps_in(points: int, step: int) -> int:
    """How many whole steps. Vector code divides only floats, and these are exact to 16 million."""
    at_least_one = max(small(step), small(1))  # so that no test for 0 keeps the loop scalar
    return small(float(np.float32(small(points)) / np.float32(at_least_one)))


@helper
def _down_to(bid: int, step: int) -> int:
    return small(steps_in(bid, step) * step)


@helper
def _last_single_step(rules: BiddingRules) -> int:
    return _down_to(rules.steps_of_five_from, rules.bid_step)


@helper
def _step_at(bid: int, rules: BiddingRules) -> int:
    in_fives = (rules.steps_of_five_from > 0) & (small(bid) > _last_single_step(rules))
    return small(rules.bid_step * 5 if in_fives else rules.bid_step)


@helper
def legal_bid_from(bid: int, rules: BiddingRules) -> int:
    """The lowest legal bid that is at least this."""
    step = _step_at(bid, rules)
    return _down_to(bid + step - 1, step)


@helper
def legal_bid_up_to(bid: int, rules: BiddingRules) -> int:
    """The highest legal bid that is at most this."""
    step = _step_at(bid, rules)
    return max(_down_to(bid, step), small(_last_single_step(rules) * (step > rules.bid_step)))


@helper
def legal_bid_after(bid: int, rules: BiddingRules) -> int:
    """The lowest bid that may follow this one, or open the auction after 0."""
    return legal_bid_from(max(small(bid + 1), rules.first_bid), rules)


@helper
def number_of_bid(bid: int, rules: BiddingRules) -> int:
    """How many bids up to this one would be legal, if the bidding began from nothing."""
    turn, five = _last_single_step(rules) if rules.steps_of_five_from else bid, 5 * rules.bid_step
    by_fives = small(max(steps_in(bid, five) - steps_in(turn, five), 0))
    return small(steps_in(min(small(bid), small(turn)), rules.bid_step) + by_fives)


@helper
def bid_numbered(number: int, rules: BiddingRules) -> int:
    turn, five = _last_single_step(rules), 5 * rules.bid_step
    by_fives = small((number - steps_in(turn, rules.bid_step)) * (rules.steps_of_five_from > 0))
    return small(
        _down_to(turn, five) + by_fives * five if by_fives > 0 else number * rules.bid_step
    )


def bids_up_to(highest: int, rules: BiddingRules) -> int:
    """How many legal bids there are, from the opening one up to this."""
    return max(
        number_of_bid(highest, rules) - number_of_bid(legal_bid_after(0, rules), rules) + 1, 0
    )
