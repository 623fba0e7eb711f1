"""The strategies between which a tip is measured: with it and without it."""

from collections.abc import Sequence
from dataclasses import replace

from pinochle_analysis.experiment.pairing import Pairing
from pinochle_sim.engine.fields import reads_any
from pinochle_sim.model.script import Stage
from pinochle_sim.model.strategy import Strategy, Tip
from pinochle_sim.rules.house import Rules
from pinochle_strategies.catalog import BOOK
from pinochle_strategies.editing import with_tip, without_tip
from pinochle_strategies.loading import load_strategy

KEEP_MELD = "keep-meld"


def reads_the_score(tip: Tip) -> bool:
    """Whether a tip looks at how the game stands. In single deals that is always nil all."""
    return reads_any(tip, ["totals", "hands_left"])


def _with_and_without(
    base: Strategy, tips: Sequence[Tip], field: Strategy, rules: Rules
) -> Pairing:
    having = lacking = base
    for tip in tips:
        if tip.name in base.tips:
            lacking = without_tip(lacking, tip)
        else:
            having = with_tip(having, tip, rules.game)
    return Pairing(having, lacking, field)


def kept(tips: Sequence[Tip], rules: Rules) -> Pairing:
    """For a book player: `book` with these tips over `book` without them."""
    book = load_strategy("book", rules)
    return _with_and_without(book, tips, book, rules)


def added(tips: Sequence[Tip], rules: Rules) -> Pairing:
    """For a beginner: `plain` with these tips over `plain` without them."""
    base = plain = load_strategy("plain", rules)
    if all(tip.stages == (Stage.KEEP,) for tip in tips):  # plain never reads what they decide
        base = load_strategy("plain+spare-meld-cards", rules)
    elif all(map(spares_meld, tips)):
        base = load_strategy(f"plain+{KEEP_MELD}", rules)
    return _with_and_without(base, tips, plain, rules)


def spares_meld(tip: Tip) -> bool:
    """Whether it is published advice on burying or passing, which no believer breaks a meld for."""
    puts_away = not {Stage.BURY, Stage.PASS}.isdisjoint(tip.stages)
    return puts_away and tip.name in BOOK and tip.name != KEEP_MELD


def swapped(pairing: Pairing, tip: Tip, other: Tip) -> Pairing:
    """The same comparison, with another tip in this one's place."""
    uses = tuple(replace(use, tip=other) if use.tip is tip else use for use in pairing.a.uses)
    return replace(pairing, a=replace(pairing.a, name=f"{pairing.a.name}, as printed", uses=uses))
