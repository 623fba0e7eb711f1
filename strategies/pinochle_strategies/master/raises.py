"""The bids above the lowest that `master` weighs, to shut others out or to bid once for all.

They are a ladder: every bid at first, and then every third. With stakes they are the stakes' steps.
"""

from functools import lru_cache

import numpy as np

from pinochle_sim.cards.cardsets import NO_CARDS
from pinochle_sim.cards.sets import Cards, helper, small
from pinochle_sim.compiler.networks import MOST_OPTIONS
from pinochle_sim.model.layout import Cells, Numbers
from pinochle_sim.model.state import TableRules, table_rules
from pinochle_sim.model.view import View
from pinochle_sim.rules.bids import (
    bid_numbered,
    legal_bid_from,
    legal_bid_up_to,
    number_of_bid,
    steps_in,
)
from pinochle_sim.rules.checks import MOST_STAKES
from pinochle_sim.rules.house import HIGHEST_BID, Rules

PASS, LOWEST_BID, SHOWING_MELD, FIRST_RAISE = range(4)  # a call's options
RUNGS, EVEN_RUNGS, WIDE_RUNG = MOST_OPTIONS - FIRST_RAISE, 13, 3  # the rest are so many bids apart


def size_matters(rules: Rules) -> bool:
    """Whether a high bid is made for its own sake, so that a jump shows nothing."""
    return rules.one_bid_each or bool(rules.stakes)


@helper
def has_meld_jump(rules: TableRules) -> bool:
    return rules.copies == rules.seats


@helper
def _is_by_stakes(rules: TableRules) -> bool:
    return rules.has_stakes & (not rules.one_bid_each)


@helper
def _stride(rules: TableRules) -> int:
    """How many bids make a point of the standard game, or else one."""
    return max(steps_in(rules.trick_points, rules.usual_trick_points * rules.bid_step), small(1))


@helper
def raised_bid(lowest: int, option: int, rules: TableRules) -> int:
    rung = small(option - FIRST_RAISE + 1)
    strides = small(rung + (WIDE_RUNG - 1) * max(small(rung - EVEN_RUNGS), small(0)))
    bid = bid_numbered(small(number_of_bid(lowest, rules) + strides * _stride(rules)), rules)
    if _is_by_stakes(rules):
        bid = legal_bid_from(rules.stake_bids[min(max(rung, 1), MOST_STAKES) - 1], rules)
    return bid


@helper
def _raises_up_to(bid: int, lowest: int, rules: TableRules) -> Cards:
    strides = steps_in(number_of_bid(bid, rules) - number_of_bid(lowest, rules), _stride(rules))
    rungs = small(
        min(strides, small(EVEN_RUNGS + steps_in(max(strides - EVEN_RUNGS, 0), WIDE_RUNG)))
    )
    stakes, legal = small(0), legal_bid_up_to(bid, rules)
    for step in range(MOST_STAKES):
        stakes = small(stakes + ((rules.stake_bids[step] > 0) & (rules.stake_bids[step] <= legal)))
    rungs = small(min(max(stakes if _is_by_stakes(rules) else rungs, small(0)), small(RUNGS)))
    return Cards(Cards(1 << (rungs & 31)).bits - 1 << FIRST_RAISE)


@helper
def _reach(view: View) -> int:
    """The highest bid worth weighing. Without stakes, only a seat's first bid is ever a jump."""
    rules = view.rules
    counts_on_partner = rules.one_bid_each & (rules.seats == 4)
    reach = small(view.best_meld + rules.trick_points * (1 + counts_on_partner))
    is_last_word = rules.one_bid_each & (view.seat == view.dealer)
    has_a_point = rules.has_stakes | ((view.bids[view.seat] == 0) & (not is_last_word))
    return small(min(reach, HIGHEST_BID) * has_a_point)


@helper
def _highest_meld_jump(view: View) -> int:
    """Up to this bid, partner would take a jump to show meld."""
    rules = view.rules
    is_read = has_meld_jump(rules) & (not view.passed[view.partner]) & (not rules.one_bid_each)
    return small((rules.steps_of_five_from or HIGHEST_BID) * is_read)


@helper
def raises_offered(view: View) -> Cards:
    """Those that are above the lowest bid, and that the side could conceivably make."""
    lowest, reach, rules = view.lowest_bid, _reach(view), view.rules
    if reach <= lowest:  # as at most calls
        return NO_CARDS
    too_low = _raises_up_to(max(lowest, _highest_meld_jump(view)), lowest, rules)
    return _raises_up_to(reach, lowest, rules) & ~too_low


@lru_cache(maxsize=4096)
def _ladder(lowest: int, rules: Rules) -> list[int]:
    raises = range(FIRST_RAISE, MOST_OPTIONS)
    return [lowest] * FIRST_RAISE + [raised_bid(lowest, n, table_rules(rules)) for n in raises]


def raised_bids(lowest: Cells, options: Numbers, rules: Rules) -> Numbers:
    """The bids that some options stand for, [hand, option]."""
    distinct, which = np.unique(lowest, return_inverse=True)
    ladders = np.array([_ladder(each, rules) for each in distinct.tolist()], np.int64)
    return np.asarray(ladders.reshape(-1, MOST_OPTIONS)[which[:, None], options])
