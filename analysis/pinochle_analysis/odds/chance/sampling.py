"""Deal at random, for a question that is too big to count."""

from collections import Counter
from itertools import accumulate

import numpy as np

from pinochle_analysis.experiment.statistics import Sums
from pinochle_analysis.odds.chance.quantities import DealQuestion
from pinochle_analysis.odds.chance.statements import places_in_the_pack
from pinochle_analysis.odds.counting.folds import Drawn, Integers, Number, bottom_up, evaluated
from pinochle_sim.cards.names import CARDS
from pinochle_sim.engine.cancellation import interruptibly
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.play.hands import packs
from pinochle_sim.runner.match import shards
from pinochle_sim.runner.workers import progress

_AT_ONCE = 8192


def sampled(
    question: DealQuestion, number: Number, deals: int, seed: int
) -> tuple[Counter[int], Sums]:
    """How often a number takes each value in the deals that `simulate` would play, and its sums."""
    rules, dealing = question.rules, Dealing(seed, question.hand)
    parts = (part for fold in bottom_up([number]) for part in fold.parts)
    holders = {part.holder for part in parts if isinstance(part, Drawn)}
    ends = {holder: places_in_the_pack(rules, holder).stop for holder in holders}
    if question.cards != rules.hand_size:  # the hands no longer lie as they are dealt
        sizes = (draw.held.total() + draw.size for draw in question.draws.values())
        ends = dict(zip(question.draws, accumulate(sizes), strict=True))
    seen, sums = Counter[int](), Sums()
    interruptibly(lambda: packs(rules, dealing, np.arange(1)))  # the dealer may need compiling
    with progress("Dealing", deals) as advance:
        for shard in shards(deals, _AT_ONCE):
            size, drawn = len(shard), dict[Drawn, Integers]()
            pack = packs(rules, dealing, np.arange(shard.start, shard.stop))
            for holder in holders:
                end = ends[holder]
                cards = pack[:, end - question.draws[holder].size : end].astype(np.int64)
                cells = (cards * size + np.arange(size)[:, None]).ravel()
                copies = np.bincount(cells, minlength=len(CARDS) * size).reshape(-1, size)
                drawn |= {Drawn(holder, card): copies[place] for place, card in enumerate(CARDS)}
            values = evaluated(number, drawn, size)
            found, times = np.unique(values, return_counts=True)
            seen.update(dict(zip(found.tolist(), times.tolist(), strict=True)))
            sums += Sums.of(values)
            advance(size)
    return seen, sums
