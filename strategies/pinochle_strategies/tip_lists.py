"""The built-in strategies that are only lists of tips: random, plain, book and expert."""

from collections.abc import Sequence
from pathlib import Path

from pinochle_sim.inputs.files import read_toml
from pinochle_sim.model.strategy import Strategy, Tip
from pinochle_sim.rules.house import Rules
from pinochle_strategies import catalog
from pinochle_strategies.editing import on_top, with_parameters

EXPERTS = Path(__file__).parent / "experts"


def tip_list(name: str, rules: Rules) -> Strategy:
    """One of those four, with the tips that fit these rules."""
    if name == "expert":
        return _expert(rules)
    tips = {"random": catalog.RANDOM, "plain": catalog.PLAIN, "book": catalog.BOOK + catalog.PLAIN}
    return on_top(Strategy(name, ()), catalog.tips_for(rules, tips[name]), rules.game, name)


def alone(tips: Sequence[Tip], rules: Rules, name: str) -> Strategy:
    """Sentences as a whole strategy. Where they are silent, it passes, or takes a last resort."""
    last_resorts = catalog.tips_for(rules, catalog.LAST_RESORTS)
    return on_top(Strategy(name, ()), [*tips, *last_resorts], rules.game, name)


def _expert(rules: Rules) -> Strategy:
    tuned = read_toml(EXPERTS / f"{rules.game}.toml")
    tips = [catalog.find_tip(name, rules) for name in tuned["tips"]]
    expert = on_top(tip_list("plain", rules), tips, rules.game, "expert")
    for name, values in tuned["parameters"].items():
        expert = with_parameters(expert, catalog.find_tip(name, rules), values)
    return on_top(expert, catalog.tips_added_to(expert, rules), rules.game, "expert")
