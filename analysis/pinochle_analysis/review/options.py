"""The options worth pricing at a turn. Each is a plan: one choice, or a whole burial or pass."""

import numpy as np

from pinochle_analysis.review.answer import Pick
from pinochle_sim.cards.names import CARDS, in_order
from pinochle_sim.engine.program import Program
from pinochle_sim.history.retelling import in_burying_order
from pinochle_sim.history.story import Event
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.choices import NO_CHOICE, PUTTING_AWAY, from_words, in_words
from pinochle_strategies.master.valuing import valued

Plan = tuple[int, ...]


def plan_of(event: Event, trump: str | None) -> Plan:
    if event.kind in PUTTING_AWAY:
        return _in_one_order([*map(CARDS.index, event.cards)], trump)
    return (from_words(event.kind, event.choice),)


def pick_of(decision: str, plan: Plan) -> Pick:
    if decision in PUTTING_AWAY:
        return tuple(in_order(CARDS[card] for card in plan))
    return in_words(decision, plan[0])


def _in_one_order(cards: list[int], trump: str | None) -> Plan:
    return tuple(in_burying_order(np.sort([cards]), trump)[0].tolist())


def plans_at(turn: Batch, chosen: Plan | None, program: Program, trump: str | None) -> list[Plan]:
    """The options of a batch of one hand, with any that was chosen first."""
    legal = turn.options()[0].tolist()
    if turn.decision == "bid":
        legal += valued(turn, program.lineup[0])[0][0].tolist()
    plans: list[Plan] = [(choice,) for choice in legal if choice != NO_CHOICE]
    if turn.decision in PUTTING_AWAY:
        # There are too many sets to price. These start from each card, or from all but one of
        # those chosen, and `master` picks the rest.
        starts = [chosen[:at] + chosen[at + 1 :] for at in range(len(chosen))] if chosen else []
        plans = [
            _in_one_order(cards, trump) for cards in _completed(turn, [*plans, *starts], program)
        ]
    return list(dict.fromkeys([chosen, *plans] if chosen else plans))


def _completed(turn: Batch, starts: list[Plan], program: Program) -> list[list[int]]:
    batch, picks = turn.take([0] * len(starts)), []
    for step in range(turn.rules.kitty_size if turn.decision == "bury" else turn.rules.pass_cards):
        given = np.array([start[step] if step < len(start) else NO_CHOICE for start in starts])
        picks.append(np.where(batch.allows(given), given, batch.advised(program)))
        batch = batch.after(picks[-1])
    return list(np.transpose(picks).tolist())
