"""The higher bids that `master` weighs where the size of a bid matters in itself.

With stakes they are the steps of the stakes. With one bid each they are a ladder above the lowest
bid: two points of the standard game apart at first, and then ever wider.
"""

from functools import lru_cache

import numpy as np

from pinochle_sim.cards.sets import Cards, helper, small
from pinochle_sim.model.layout import Cells, Numbers
from pinochle_sim.model.state import TableRules, table_rules
from pinochle_sim.model.view import View
from pinochle_sim.rules.bids import legal_bid_from
from pinochle_sim.rules.checks import MOST_STAKES
from pinochle_sim.rules.house import HIGHEST_BID, Rules

FIRST_RAISE = 3  # among the options, after a pass, the lowest bid and the jump that shows meld
END_OF_RAISES = FIRST_RAISE + MOST_STAKES


def weighs_raises(rules: Rules) -> bool:
    return rules.one_bid_each or bool(rules.stakes)


@helper
def raised_bid(lowest: int, option: int, rules: TableRules) -> int:
    rung = small(option - FIRST_RAISE + 1)
    rise = small(2 * rung + max(rung - 8, 0) * (rung - 8))
    rise = small(rise * (rules.trick_points / max(rules.usual_trick_points, 1)))
    wanted = small(lowest + rise) if rules.one_bid_each else rules.stake_bids[rung - 1]
    return legal_bid_from(wanted, rules)


@helper
def raises_offered(view: View) -> Cards:
    """Those that are above the lowest bid, each once, and that the side could conceivably make."""
    rules, offered, below = view.rules, small(0), small(view.lowest_bid)
    reach = small(view.best_meld + rules.trick_points * (1 + (rules.seats == 4)))
    reach = small(min(reach, HIGHEST_BID) * (rules.has_stakes | (view.seat != view.dealer)))
    for option in range(FIRST_RAISE, END_OF_RAISES):
        bid = raised_bid(view.lowest_bid, option, rules)
        offered = small(offered | ((below < bid) & (bid <= reach)) << option)
        below = max(below, bid)
    return Cards(offered)


@lru_cache(maxsize=4096)
def _ladder(lowest: int, rules: Rules) -> list[int]:
    raises = range(FIRST_RAISE, END_OF_RAISES)
    return [lowest] * FIRST_RAISE + [raised_bid(lowest, n, table_rules(rules)) for n in raises]


def raised_bids(lowest: Cells, options: Numbers, rules: Rules) -> Numbers:
    """The bids that some options stand for, [hand, option]."""
    distinct, which = np.unique(lowest, return_inverse=True)
    ladders = np.array([_ladder(each, rules) for each in distinct.tolist()], np.int64)
    return np.asarray(ladders.reshape(-1, END_OF_RAISES)[which[:, None], options])
