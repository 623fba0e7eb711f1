"""Play a stored shard again, where the record alone cannot show that the players are the same."""

import numpy as np

from pinochle_sim.engine.outcomes import Hands
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.model.strategy import PYTHON_PACE
from pinochle_sim.runner.match import Match
from pinochle_sim.store.folder import RunFolder
from pinochle_sim.store.format_1 import fits_its_deals
from pinochle_sim.store.scanning import Array, read_shard


def refuse_unless_played_by(match: Match, folder: RunFolder, shard: range) -> None:
    """Raise unless the match makes the same hands. A search repeats only the first deal or game."""
    if folder.record.format == 1 and not fits_its_deals(folder, shard):
        raise folder.foreign(shard)
    again = match.play(shard if match.pace >= PYTHON_PACE else shard[:1])
    for now, stored in zip(again, read_shard(folder, shard), strict=True):
        figures = _figures(now.hands)
        if not np.array_equal(figures, _figures(stored.hands)[:, : figures.shape[1]]):
            raise PinochleError(
                f"These players do not make the hands in {folder.file('hands', shard)}: one of "
                "them has changed, or that file is not of this run. Choose another --out."
            )


def _figures(hands: Hands) -> Array:
    by_seat = (hands.seat_meld, hands.tally, hands.tricks, hands.trump_length)
    by_side = (hands.trick_points, hands.score)
    figures = np.vstack([hands.deals, hands.suit, hands.bid, *by_seat, *by_side])
    return figures[:, np.argsort(hands.deals)]
