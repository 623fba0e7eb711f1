"""Check what a person's program answers at a turn."""

from collections.abc import Sequence

import numpy as np

from pinochle_sim.model.layout import Numbers
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.choices import NO_CHOICE, PUTTING_AWAY, from_words, lowest_place, members


def read_answers(batch: Batch, hands: Numbers, answers: Sequence[object]) -> Numbers:
    """The answers for some hands as choices, [step, hand]. An illegal one begins with NO_CHOICE.

    A list of cards finishes a burial or a pass, and so takes several steps.
    """
    decision, every = batch.decision, np.full(len(batch), NO_CHOICE)
    every[hands] = [from_words(decision, answer) for answer in answers]
    plans = np.where(batch.allows(every), every, NO_CHOICE)[None, hands]
    if decision in PUTTING_AWAY:
        size = batch.rules.kitty_size if decision == "bury" else batch.rules.pass_cards
        left = size - batch.position % size
        lists = {
            at: [from_words(decision, card) for card in answer]
            for at, answer in enumerate(answers)
            if isinstance(answer, list | tuple) and len(answer) == left
        }
        if lists := {at: cards for at, cards in lists.items() if NO_CHOICE not in cards}:
            plans = np.pad(plans, ((0, left - 1), (0, 0)), constant_values=NO_CHOICE)
            plans[:, [*lists]] = _in_a_legal_order(
                batch.take(hands[[*lists]]), np.array([*lists.values()])
            )
    return plans


def _in_a_legal_order(batch: Batch, cards: Numbers) -> Numbers:
    """Each hand's cards, [step, hand]. An ace may be buried, but only after the other cards."""
    wanted, order = members(1 << cards).sum(axis=1), []
    for _ in range(cards.shape[1]):
        legal = batch.legal & ((wanted > 0) << np.arange(wanted.shape[1])).sum(axis=1)
        order.append(np.where(legal, lowest_place(legal), NO_CHOICE))
        wanted[np.arange(len(batch)), order[-1]] -= legal != 0
        batch = batch.after(order[-1])
    return np.where(np.min(order, axis=0) == NO_CHOICE, NO_CHOICE, order)
