"""A hand's margin, averaged over a few trick points either way.

A bid made or set by one point swamps what any one card did. Blurred, a counter is still worth most
when the bid is close, and far fewer hands are needed to see it.
"""

import numpy as np

from pinochle_sim.engine.outcomes import Hands
from pinochle_sim.engine.program import bare_program
from pinochle_sim.engine.stack import Stack
from pinochle_sim.games.scoring import score_side
from pinochle_sim.model.state import REPORTED, Deal
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.pricing import Figures, margins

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
    rules, total = hands.rules, np.zeros(hands.trick_points.shape)
    if not blur or not len(hands.deals):
        return margins(hands)
    program, stack = bare_program(rules), Stack.empty(rules, len(hands.deals))
    scoring = next(at for at, step in enumerate(program.script) if step.kernel is score_side)
    is_bidder = np.arange(rules.sides)[:, None] == hands.bidding_side
    # Among three the points come from no one: a defender's last counter may be saving his meld.
    moved = np.where(is_bidder, 1, rules.sides - 3) * hands.is_played
    stack[REPORTED], first = hands.cells, Deal.FIELDS["points"].row
    for shift in np.rint(np.arange(-blur, blur + 1) * STEP * rules.trick_points):
        stack[first : first + rules.sides] = hands.trick_points + moved * int(shift)
        stack.run(program, scoring)
        total += margins(Hands(rules, hands.deals, stack[REPORTED]))
    return total / (2 * blur + 1)
