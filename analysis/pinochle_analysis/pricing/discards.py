"""What to bury or pass: every legal choice races on common deals, and the losers drop out."""

import numpy as np

from pinochle_analysis.pricing.options import Plan
from pinochle_analysis.pricing.returns import Scorer
from pinochle_sim.engine.program import Program
from pinochle_sim.model.layout import Numbers
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.choices import NO_CHOICE
from pinochle_sim.play.pricing import Figures, play_out

# Each heat's deals, and how many choices go on. A network is slower, so it weeds them out sooner.
HEATS = ((128, 24), (512, 6), (2_048, 4))
NETWORK_HEATS = ((8, 256), (32, 64), (96, 16), (248, 4), (640, 4))
AT_ONCE = 2_048
TIE = 0.01  # in units: the weight of what breaks a tie
# The stream that callers deal a race from. Figures come from others, or luck would flatter them.
RACING = 1


def deals_for_a_race(players: Program, most: int) -> int:
    """How many deals the heats can use."""
    return min(sum(length for length, _ in _heats(players)), most)


def _heats(players: Program) -> tuple[tuple[int, int], ...]:
    return NETWORK_HEATS if players.lineup[0].network else HEATS


def _legal_discards(batch: Batch) -> Numbers:
    """Each distinct set that the first hand may put away, in a legal order, [set, card]."""
    batch, found, rules = batch.take([0]), list[Plan]([()]), batch.rules
    for _ in range(rules.kitty_size if batch.decision == "bury" else rules.pass_cards):
        longer: dict[Plan, tuple[int, int]] = {}
        for place, options in enumerate(batch.options().tolist()):
            for card in (card for card in options if card != NO_CHOICE):
                longer.setdefault(tuple(sorted((*found[place], card))), (place, card))
        places, cards = np.array(list(longer.values())).T
        found = [(*found[place], card) for place, card in longer.values()]
        batch = batch.take(places).after(cards)
    return np.array(found)


def best_discards(batch: Batch, players: Program, scorer: Scorer) -> list[Plan]:
    """The few sets of cards that serve the seat to act best, in order; none if it is not asked."""
    if not batch.asked.any():
        return []

    def worths(racing: Numbers, deals: Numbers) -> Figures:
        plans, hands = np.repeat(racing, len(deals), axis=0).T, np.tile(deals, len(racing))
        ended = play_out(batch, hands, plans, players)
        worth = scorer(ended).worth
        if batch.rules.stakes:  # many sets win the same units, and the safest takes most points
            taken = (ended.meld + ended.trick_points)[batch.seat[0]]
            worth = worth + TIE * taken / max(batch.rules.trick_points, 1)
        return np.asarray(worth.reshape(len(racing), -1).sum(axis=1))

    racing, start = _legal_discards(batch.take(batch.asked)), 0
    totals = np.zeros(len(racing))
    for length, survivors in _heats(players):
        if len(deals := np.arange(len(batch))[start : start + length]):
            parts = min(len(racing) * len(deals) // AT_ONCE + 1, len(racing))
            totals += np.concatenate([worths(s, deals) for s in np.array_split(racing, parts)])
        best = np.argsort(-totals, kind="stable")[:survivors]
        racing, totals, start = racing[best], totals[best], start + length
    return [tuple(cards) for cards in racing.tolist()]
