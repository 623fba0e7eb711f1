"""What to bury or pass: every legal choice races on common deals, and the losers drop out."""

from collections import Counter

import numpy as np

from pinochle_analysis.advice.auction import YOU
from pinochle_analysis.advice.known import Discard, Known
from pinochle_analysis.advice.stakes import Returns
from pinochle_sim.cards.names import CARDS, in_order
from pinochle_sim.engine.program import Program
from pinochle_sim.model.layout import Numbers
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.choices import NO_CHOICE, PUTTING_AWAY
from pinochle_sim.play.contracts import held
from pinochle_sim.play.pricing import Figures

# Each heat's deals, and how many choices go on. A network is slower, so it weeds them out sooner.
HEATS = ((128, 24), (512, 6), (2_048, 1))
NETWORK_HEATS = ((8, 256), (32, 64), (96, 16), (248, 4), (640, 1))
AT_ONCE = 2_048


def heats_for(program: Program) -> tuple[tuple[int, int], ...]:
    return NETWORK_HEATS if program.lineup[YOU].network else HEATS


def legal_discards(batch: Batch, size: int) -> Numbers:
    """Each distinct set that the first hand may put away, in a legal order, [set, card]."""
    batch, found = batch.take([0]), list[tuple[int, ...]]([()])
    for _ in range(size):
        longer: dict[tuple[int, ...], tuple[int, int]] = {}
        for place, options in enumerate(batch.options().tolist()):
            for card in (card for card in options if card != NO_CHOICE):
                longer.setdefault(tuple(sorted((*found[place], card))), (place, card))
        places, cards = np.array(list(longer.values())).T
        found = [(*found[place], card) for place, card in longer.values()]
        batch = batch.take(places).after(cards)
    return np.array(found)


def _totals(program: Program, known: Known, batch: Batch, racing: Numbers) -> Figures:
    """What each set of cards is worth, summed over the batch's deals."""
    totals = []
    for some in np.array_split(racing, min(len(racing) * len(batch) // AT_ONCE + 1, len(racing))):
        *first, last = np.repeat(some, len(batch), axis=0).T
        tried = batch.take(np.tile(np.arange(len(batch)), len(some)))
        for cards in first:
            tried = tried.after(cards)
        worth = Returns.of(tried.play_on(program, last), known.score).worth
        totals.append(worth.reshape(len(some), -1).sum(axis=1))
    return np.concatenate(totals)


def best_discard(program: Program, known: Known, batch: Batch) -> Discard:
    """The cards that serve your side best; none if the suit could not be named."""
    if not batch.asked.any():
        return ()
    racing, start = legal_discards(batch.take(batch.asked), known.putting_away), 0
    totals = np.zeros(len(racing))
    for length, survivors in heats_for(program):
        if len(deals := np.arange(len(batch))[start : start + length]):
            totals = totals + _totals(program, known, batch.take(deals), racing)
        best = np.argsort(-totals, kind="stable")[:survivors]
        racing, totals, start = racing[best], totals[best], start + length
    return tuple(CARDS[card] for card in racing[0])


def usual_discard(program: Program, known: Known, named: Batch) -> Discard:
    """The cards of your hand that the strategy puts away more often than not."""
    if named.decision not in PUTTING_AWAY or not named.asked.any():
        return ()
    later = named.take(named.asked).until(program, lambda each: each.decision not in PUTTING_AWAY)
    dealt = Counter(known.dealing.hand)
    gone = np.array([dealt[card] for card in CARDS]) - held(later, YOU)
    copies = np.sort(gone, axis=0)[(len(later) - 1) // 2].clip(0)
    return tuple(in_order(np.repeat(CARDS, copies).tolist()))
