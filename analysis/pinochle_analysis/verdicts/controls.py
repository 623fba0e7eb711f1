"""The strategies between which a tip is measured: with it and without it."""

from collections.abc import Sequence

from pinochle_analysis.experiment.pairing import Pairing
from pinochle_sim.engine.fields import reads_any
from pinochle_sim.model.formula import TRUE
from pinochle_sim.model.script import Stage
from pinochle_sim.model.strategy import Strategy, Tip
from pinochle_sim.rules.house import Rules
from pinochle_strategies.catalog import BOOK
from pinochle_strategies.editing import ahead_of, use_of, with_tip, without_tip
from pinochle_strategies.language.tips import adds_to_the_bases_count
from pinochle_strategies.loading import load_strategy

KEEP_MELD = "keep-meld"


def reads_the_score(tip: Tip) -> bool:
    """Whether a tip looks at how the game stands. In single deals that is always nil all."""
    return reads_any(tip, {"totals", "hands_left"})


def _with_and_without(
    base: Strategy, tips: Sequence[Tip], field: Strategy, rules: Rules
) -> Pairing:
    """Each strategy is named so that `compare` would play it the same."""
    having = lacking = base
    for tip in tips:
        if tip.name in base.tips:
            lacking = without_tip(lacking, tip)
        elif tip.as_typed == tip.name or tip.only_when != TRUE:
            having = with_tip(having, tip, rules.game)
        if tip.as_typed != tip.name:
            having = ahead_of(having, [tip], rules.game, f"{having.name}+{tip.as_typed}")
    return Pairing(having, lacking, field)


def needs_a_reader(tip: Tip) -> bool:
    """Whether it is a signal that master has not learned. It does read the book's meld jump."""
    return tip.is_signal and tip.name not in BOOK


def agreed(tip: Tip, master: Strategy, rules: Rules) -> Pairing:
    """Strong partners who keep to a signal, over the same who do not.

    A network has no count to add to, so `expert` stands in where the signal needs one.
    """
    has_count = adds_to_the_bases_count(Strategy("", (use_of(tip, rules.game),)))
    base = load_strategy("expert", rules) if has_count else master
    return _with_and_without(base, [tip], base, rules)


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
