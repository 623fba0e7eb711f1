"""The basic strategy as a coach: what it would do at a turn, and which tip a choice breaks."""

from collections.abc import Sequence

import numpy as np

from pinochle_analysis.pricing.options import Plan
from pinochle_sim.engine.program import Program
from pinochle_sim.history.replaying import in_burying_order
from pinochle_sim.model.strategy import Tip, Use
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.choices import NO_MELD, PASS, PUTTING_AWAY
from pinochle_sim.play.reasons import reasons
from pinochle_sim.rules.house import Rules
from pinochle_strategies.basic import nearest_basic

CARD = "basic"


def card_for(rules: Rules) -> Program:
    """A table that plays the card for these rules, or the nearest one that needs no discovering."""
    return Program(rules, [nearest_basic(rules)] * rules.sides)


def in_one_order(cards: Sequence[int], trump: str | None) -> Plan:
    """Cards to bury or pass, in an order that is legal and the same for the same cards."""
    return tuple(in_burying_order(np.sort([cards]), trump)[0].tolist())


def plan_by(turn: Batch, program: Program, trump: str | None) -> Plan:
    """What a strategy does in a batch of one hand."""
    if turn.decision not in PUTTING_AWAY:
        return (int(turn.advised(program)[0]),)
    cards = []
    for _ in range(turn.rules.kitty_size if turn.decision == "bury" else turn.rules.pass_cards):
        cards.append(int(turn.advised(program)[0]))
        turn = turn.after(cards[-1])
    return in_one_order(cards, trump)


def tip_broken(turn: Batch, card: Program, plan: Plan) -> Tip | None:
    """The first tip that rules a plan out, going down the card; None if the card allows it."""
    tips = {use.tip.name: use.tip for use in card.lineup[0].uses}
    if turn.decision in ("bid", "throw-in"):  # these are the work of several tips together
        agrees = (turn.advised(card)[0] == PASS) == (plan[0] == PASS)
        return None if agrees else tips.get(reasons(turn, card)[0])
    left = list(plan)
    while left:
        asked = card.asked_at(turn.place)
        ways = [asked[after:] for after in range(1, len(asked) + 1)]
        allowed = left
        for at, [kept] in zip(asked, turn.preview(card, "choices", 1, ways), strict=False):
            kept |= (kept == 0) << NO_MELD
            if not (allowed := [choice for choice in allowed if kept >> choice & 1]):
                use = card.calls[at].use
                return use.tip if isinstance(use, Use) else None
        left.remove(allowed[0])
        turn = turn.after(allowed[0]) if left else turn
    return None
