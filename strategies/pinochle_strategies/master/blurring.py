"""A hand's margin, averaged over a few trick points either way.

A bid made or set by one point swamps what any one card did. Blurred, a counter is still worth most
when the bid is close, and far fewer hands are needed to see it.
"""

import numpy as np

from pinochle_sim.engine.outcomes import Hands
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.pricing import Figures, margins
from pinochle_sim.play.what_ifs import rescored

STEP = 1 / 25  # as a share of a hand's trick points
# In steps either way. What is buried or passed can be a gamble, which much blurring would misprice.
BEFORE_PLAY, AT_FIRST_TRICK, AT_LAST_TRICK = 4, 8, 3


def blur_for(batch: Batch) -> int:
    """There is none for a call, which must be made on the true odds."""
    if batch.decision in ("bid", "throw-in") or not batch.rules.has_auction:
        return 0
    in_play = np.interp(batch.trick, (1, batch.rules.tricks), (AT_FIRST_TRICK, AT_LAST_TRICK))
    return round(float(in_play)) if batch.trick else BEFORE_PLAY


def blurred_margins(blur: int, hands: Hands, _: object = None) -> Figures:
    """By side. The engine scores each hand again, with points moved to or from the bidder."""
    rules = hands.rules
    if not blur or not len(hands.deals):
        return margins(hands)
    is_bidder = np.arange(rules.sides)[:, None] == hands.bidding_side
    # Among three the points come from no one: a defender's last counter may be saving his meld.
    moved = np.where(is_bidder, 1, rules.sides - 3) * hands.is_played
    shifts = np.rint(np.arange(-blur, blur + 1) * STEP * rules.trick_points).astype(np.int64)
    ends = rescored(hands, (hands.trick_points + moved * shift for shift in shifts))
    return np.asarray(sum(map(margins, ends)) / len(shifts))
