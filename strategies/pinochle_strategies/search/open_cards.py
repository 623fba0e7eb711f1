"""Best play of the last tricks among three or four, when everyone sees all the cards.

Every legal card is tried, a turn at a time, and lines that meet are followed only once. Each side
plays for its own points.
"""

import numpy as np

from pinochle_sim.engine.program import Program
from pinochle_sim.model.layout import Numbers
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.choices import NO_CHOICE

WIDEST = 40_000  # positions at one turn, of some kilobytes each
# All that the rest of the play depends on.
_POSITION = ("hands", "leader", "suit_led", "top_of_suit", "winning_card", "winner", "pot")


def best_points(batch: Batch, players: Program) -> tuple[Numbers, bool]:
    """Each side's trick points at the end, [side, hand], and whether they are exact.

    They are not if the lines grow too many to follow: `players` then finish each one.
    """
    sides, levels = batch.rules.sides, []
    so_far = batch.field("points")[:sides]
    while not batch.over and np.count_nonzero((options := batch.options()) != NO_CHOICE) <= WIDEST:
        parents, column = np.nonzero(options != NO_CHOICE)
        after = batch.take(parents).after(options[parents, column])
        gained = after.field("points")[:sides] - batch.field("points")[:sides, parents]
        position = np.vstack([after.field(name) for name in _POSITION])
        _, first, merged = np.unique(position, axis=1, return_index=True, return_inverse=True)
        levels.append((batch.seat[parents] % sides, parents, gained, merged.ravel()))
        batch = after.take(first)
    to_come = batch.play_on(players).trick_points - batch.field("points")[:sides]
    for side, parents, gained, merged in reversed(levels):
        outcomes = gained + to_come[:, merged]
        best_first = np.lexsort((-outcomes[side, np.arange(len(side))], parents))
        to_come = outcomes[:, best_first[np.unique(parents, return_index=True)[1]]]
    return (so_far + to_come).astype(np.int64), batch.over
