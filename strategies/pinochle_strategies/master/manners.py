"""What a player would think silly. In practice it costs a little, so it is done only if it pays."""

from functools import lru_cache

import numpy as np

from pinochle_sim.engine.program import Program
from pinochle_sim.model.layout import Numbers
from pinochle_sim.model.strategy import Strategy, Use
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.pricing import Figures
from pinochle_sim.rules.house import Rules
from pinochle_strategies.catalog import find_tip
from pinochle_strategies.master.raises import FIRST_RAISE, PASS, size_matters

# What it costs to go against them, as a share of the rules' `score_scale`.
FINES = {"bid": 0.04, "pass": 0.02, "play": 0.02}
FINE_FOR_A_RAISE = 0.01


def manners(rules: Rules) -> list[str]:
    """As sentences, those that have a meaning at this table."""
    are_in_force = {
        "When you are last to play and an opponent is winning, "
        "follow with a winner, or else a non-counter.": rules.has_auction,
        "Never pass back a trump or ace.": rules.pass_cards,
        "When partner holds the bid and both opponents have passed, pass.": rules.seats == 4,
        "When you do not hold a marriage, pass.": rules.marriage_to_name_trump,
    }
    return [sentence for sentence, is_in_force in are_in_force.items() if is_in_force]


@lru_cache(maxsize=16)
def mannerly(rules: Rules) -> Program:
    """Players who have those manners, and no other view."""
    player = Strategy("", tuple(Use(find_tip(each, rules), ()) for each in manners(rules)))
    return Program(rules, [player] * rules.sides)


def fines(batch: Batch, places: Numbers) -> Figures:
    """In points, for the options at these places in a note, [hand, option]."""
    rules, fine = batch.rules, FINES.get(batch.decision, 0.0)
    if batch.decision == "bid":
        should_pass = batch.narrowed(mannerly(rules), "call")[:, None] != 0
        shares = fine * (should_pass & (places != PASS))
        shares += FINE_FOR_A_RAISE * (places >= FIRST_RAISE) * (not size_matters(rules))
    else:
        shares = fine * (batch.narrowed(mannerly(rules))[:, None] >> places & 1 == 0)
    return np.asarray(shares * rules.score_scale)
