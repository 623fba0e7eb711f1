"""The double-deck convention: a first bid shows meld by its size, a step for each ten.

The raise is counted from the highest bid. An opening is counted from 50, which is one step below
the first bid of 51, and is itself the first bid at a club: at either table, 52 shows 20.
"""

from pinochle_sim.cards.sets import helper, small
from pinochle_sim.model.view import View
from pinochle_sim.rules.bids import legal_bid_after, steps_in

LEAST_SHOWN = 2  # tens: one step is an ordinary bid


@helper
def _steps_in_lowest_bid(view: View, lowest: int) -> int:
    """How many steps the lowest legal bid is itself taken to show."""
    rules = view.rules
    is_round = lowest == steps_in(lowest, 10 * rules.bid_step) * 10 * rules.bid_step
    return small(0 if is_round & (lowest == legal_bid_after(0, rules)) else 1)


@helper
def jump_to_show(view: View, meld: int) -> int:
    """How far beyond the lowest bid a call goes to show this meld; 0 if none can.

    It must be your first bid, with partner still in, and it stops where bids begin to go in fives.
    """
    rules = view.rules
    tens = steps_in(meld * rules.usual_trick_points, 10 * rules.trick_points)
    jump = small((tens - _steps_in_lowest_bid(view, view.lowest_bid)) * rules.bid_step)
    fives_from = rules.steps_of_five_from
    jump = small(min(jump, fives_from - view.lowest_bid) if fives_from else jump)
    is_too_late = (view.bids[view.seat] > 0) | view.passed[view.partner] | rules.one_bid_each
    return small(0 if is_too_late | (tens < LEAST_SHOWN) else max(jump, small(0)))


@helper
def jump_that_shows_meld(view: View) -> int:
    """That jump, for your meld outside trump."""
    return jump_to_show(view, view.sure_meld)


@helper
def tens_shown_by(view: View, seat: int) -> int:
    """The tens of meld that a seat's first bid showed; 0 if it showed none."""
    jump = view.jumps[seat]
    lowest = small(view.first_bids[seat] - jump)
    tens = small(steps_in(jump, view.rules.bid_step) + _steps_in_lowest_bid(view, lowest))
    return small(0 if (tens < LEAST_SHOWN) | view.rules.one_bid_each else tens)
