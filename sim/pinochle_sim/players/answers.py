"""Check what a person's program answers at a turn."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from pinochle_sim.cards.notation import parse_suit, read_sequence
from pinochle_sim.cards.sets import Melds
from pinochle_sim.inputs.calls import PASS, read_calls
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.names import canonical
from pinochle_sim.model.layout import Numbers
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.choices import NO_CHOICE, PUTTING_AWAY, from_words, lowest_place, members

_IN_WORDS: dict[str, dict[str, object]] = {
    "throw-in": {"throw-in": True, "play-on": False},
    "meld": {canonical(name): name for name in Melds.MEMBERS}
    | dict.fromkeys(("no-meld", "none", "pass")),
}


def read_answers(batch: Batch, hands: Numbers, answers: Sequence[object]) -> Numbers:
    """The answers for some hands as choices, [step, hand]. An illegal one begins with NO_CHOICE.

    A list of cards finishes a burial or a pass, and so takes several steps.
    """
    decision, every = batch.decision, np.full(len(batch), NO_CHOICE)
    answers = [_respelt(decision, answer) for answer in answers]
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


def _respelt(decision: str, answer: object) -> object:
    """An answer as `Turn.legal` spells it, if it was typed another way: "spades", "pass", "10♠"."""
    if from_words(decision, answer) != NO_CHOICE or not isinstance(answer, str | list | tuple):
        return answer
    with suppress(PinochleError):  # it is then reported as illegal, beside the legal choices
        if decision in ("play", *PUTTING_AWAY):
            cards = read_sequence(answer)
            return cards[0] if len(cards) == 1 and isinstance(answer, str) else cards
        if not isinstance(answer, str):
            return answer
        if decision == "trump":
            return parse_suit(answer)
        if decision == "bid" and len(calls := read_calls(answer)) == 1:
            return None if calls[0] == PASS else calls[0]
        return _IN_WORDS.get(decision, {}).get(canonical(answer), answer)
    return answer


def _in_a_legal_order(batch: Batch, cards: Numbers) -> Numbers:
    """Each hand's cards, [step, hand]. An ace may be buried, but only after the other cards."""
    wanted, order = members(1 << cards).sum(axis=1), []
    for _ in range(cards.shape[1]):
        legal = batch.legal & ((wanted > 0) << np.arange(wanted.shape[1])).sum(axis=1)
        order.append(np.where(legal, lowest_place(legal), NO_CHOICE))
        wanted[np.arange(len(batch)), order[-1]] -= legal != 0
        batch = batch.after(order[-1])
    return np.where(np.min(order, axis=0) == NO_CHOICE, NO_CHOICE, order)
